// The dice pool in a proof.

/** @type {Partial<Proving>} */
const DICE_PROVING = {
  agrees({ type, command, result, claims, draw, redo }) {
    if (type !== "dice.rolled") return !claims.length;
    const blind = claims.map(({ says, count }) => [says, count]);
    if (blind.length) return same(blind, [[result.dice, result.pool]]);
    const chance = draw ?? redo;
    const dice = (chance ? chance.dice : command.reported) ?? [];
    const due = [dice, dice.length, successesIn(dice), rollOutcome(successesIn(dice))];
    return same([result.dice, result.pool, result.successes, result.outcome], due);
  },
  caption(entry, excerpt) {
    if (entry.type !== "dice.rolled") return PLAIN_PROVING.caption(entry, excerpt);
    const { who, blind, traits, opponent, purpose } = entry.command;
    const kind = (blind ? "blind " : "") + (entry.command.private ? "private " : "");
    let told = `is a ${kind}roll for ${excerpt.name(who, entry.seq)}`;
    if (traits.length) told += ` of ${traits.join(" + ")}`;
    if (opponent) told += ` against ${excerpt.name(opponent, entry.seq)}`;
    const typed = entry.reported === undefined ? "" : ". Its dice were typed in from the table";
    return told + quoted(purpose) + typed;
  },
  proven: (_, said, { seq }) =>
    `the dice of #${seq} are those that its draw gives: ${inWords(said)}`,
};
