// Freeform in a proof.

/** @type {Record<string, string | undefined>} */
const HAND_MOVES = { "cards.played": "play", "cards.discarded": "discard", "cards.given": "gift" };

/** @param {Included} entry */
async function rollAgrees({ command, result, claims, request, draw, redo }) {
  const { expression, blind, reported } = command;
  if (!isRollable(expression)) return false;
  if (request?.draw && !same(request.draw.stakes, await stakesOfRoll(command))) return false;
  if (blind) {
    const sealed = isSealed(result.dice) && same(result, { dice: result.dice, dropped: [] });
    const claimed = claims.map((claim) => [claim.says, claim.expression]);
    return sealed && !reported && same(claimed, [[result.dice, expression]]);
  }
  const worked = !isSealed(result.dice) && !claims.length && workRoll(expression, result.dice);
  if (!worked || !same(result, resultOfRoll(worked))) return false;
  const chance = draw ?? redo;
  if (!chance) return same(reported, result.dice);
  const thrown = worked.groups.flatMap(({ group, dice }) =>
    dice.map(({ face }) => [group.sides, face - faceShown(group, 0)]),
  );
  const drawn = chance.sides.map((sides, i) => [sides, chance.dice?.[i]]);
  return !reported && same(drawn, thrown);
}

/** @type {Proving["caption"]} */
function rollCaption({ seq, command, result }, excerpt) {
  const { who, expression, blind, reported, opponent, purpose } = command;
  let told = `is a ${blind ? "blind " : ""}roll for ${excerpt.name(who, seq)} of `;
  told += writtenRoll(expression).split(SPACE).filter(Boolean).join(" ");
  if (opponent !== undefined) told += ` against ${excerpt.name(opponent, seq)}`;
  told += quoted(purpose);
  if (!blind) told += `: ${writtenWorking(expression, result.dice)}`;
  return reported ? `${told}. Its dice were typed in from the table` : told;
}

/** @type {Partial<Proving>} */
const FREEFORM_PROVING = {
  agrees(entry, excerpt) {
    const { type, command, result, claims, draw, openings, shares } = entry;
    if (type === "dice.rolled") return rollAgrees(entry);
    if (claims.length) return false;
    if (type === "cards.drawn") {
      const decks = [...excerpt.entries.values()].flatMap(({ deck }) => deck ?? []);
      if (decks.some(({ deck, name }) => deck === draw?.deck && name !== command.deck)) return false;
      return same(result.cards, draw && (draw.slots ?? []).map((slot) => `${draw.deck}:${slot}`));
    }
    const passed = [...openings, ...shares].map(({ ref }) => ref);
    return !HAND_MOVES[type] || same(passed, command.refs);
  },
  caption(entry, excerpt) {
    const { seq, type, command } = entry;
    if (type === "dice.rolled") return rollCaption(entry, excerpt);
    const move =
      type === "cards.drawn" ? `draw from the deck ${inWords(command.deck)}` : HAND_MOVES[type];
    if (!move) return PLAIN_PROVING.caption(entry, excerpt);
    const to = type === "cards.given" ? ` to ${excerpt.name(command.to, seq)}` : "";
    return `is ${excerpt.name(command.who, seq)}'s ${move}${to}${quoted(command.purpose)}`;
  },
  proven: (/** @type {any} */ { expression }, /** @type {any} */ said, { seq }) =>
    `the dice of #${seq} are those that its draw gives: ${writtenWorking(expression, said)}`,
  fromHand: ({ type, command }) => (HAND_MOVES[type] ? command.refs : []),
};
