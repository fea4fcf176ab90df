// Freeform on a phone: what she cannot know of others' hands and of the decks, and what she holds.

/** The entry that began a hand's move or a pool's change: itself, or the one that it voids. */
const movedBy = (/** @type {Freeform} */ { past }, /** @type {Entry} */ entry) =>
  entry.type === "entry.voided" ? past.entries[entry.command.entry] : entry;

/**
 * A draw that is short of its count has emptied the deck, if unseen draws could have taken the rest.
 * @type {(state: Freeform, sight: Sight, entry: Entry) => void}
 */
function fillShortDraw({ secrets }, { unseen }, { command, draw }) {
  const [deck, slots] = [secrets.decks.get(draw?.deck ?? ""), draw?.slots ?? []];
  if (!deck || unseen < deck.seq || slots.length >= command.count) return;
  for (let slot = 0; slot < deck.size; slot++) {
    if (!slots.includes(slot) && !deck.taken.has(slot)) deck.taken.set(slot, unseen);
  }
}

/** @type {(entry: Entry) => void} */
function demandOwnRefunds({ result: { about, cards, pool } }) {
  const whose = [cards?.giver, cards?.taker, pool?.who];
  const own = whose.every((who) => who === undefined || about.who.includes(who));
  demand(own, "wrong-result", "The void changes what a character holds who had no part in it.");
}

/** @type {SliceGame<Freeform>["fill"]} */
function fillFreeform(state, sight, entry) {
  const { type, command, result } = entry;
  if (type === "cards.drawn") fillShortDraw(state, sight, entry);
  if (type === "entry.voided") demandOwnRefunds(entry);
  if (type === "draw.asked") return command.type !== "cards.drawn" || sight.knows(command.who);
  if (type === "cards.given" && !sight.isMine(command.who)) {
    state.moveCards({ refs: command.refs, taker: command.who, since: result.since });
    return true;
  }
  const moved = movedBy(state, entry);
  if (!moved || !/^(cards|pool)\./.test(moved.type)) return true;
  // She has only some of what came of an older entry, and so cannot tell what its void gives back.
  if (moved.seq < sight.floor) return false;
  const hers = moved.step.characters(moved).filter((who) => sight.isMine(who));
  return hers.every((who) => sight.knows(who));
}

/** @type {(state: Freeform, reckoning: Reckoning) => FreeformHoldings} */
function freeformHoldings(state, { entries, sight }) {
  const { secrets } = state;
  return {
    knows: (who) => sight.fromFirst.has(who),
    sheet: (who) => state.sheets.get(who) ?? new Map(),
    hand: (who) =>
      [...(state.hands.get(who) ?? [])].map(([ref, since]) => {
        return { ref, since, face: secrets.face(ref) };
      }),
    pools: (who) => state.pools.get(who) ?? new Map(),
    statement: (who, name) =>
      [...entries.values()].flatMap(({ seq, type, body: { command, result }, label }) => {
        const set = type.startsWith("pool.") && { ...result, who: command.who, name: command.pool };
        const line = type === "entry.voided" ? result?.pool : set;
        if (label === "false" || line?.who !== who || line.name !== name) return [];
        return { entry: seq, change: line.change, pool: line.pool };
      }),
    decks: [...state.decks.values()].map((deck) => ({
      name: deck.name,
      id: deck.deck,
      faces: state.faces.get(deck.name) ?? deck.cards,
      left: cardsLeft(deck),
    })),
  };
}

/** @type {SliceGame<Freeform>} */
const FREEFORM_SLICE = {
  fill: fillFreeform,
  applied(state) {
    state.seesAllHands = false;
  },
  // A redo may be of another's roll.
  mayLack: ({ type, command }) => type === "draw.asked" || command.redo !== undefined,
  chooser: () => undefined,
  settles: () => false,
  caveat: () => undefined,
  waits: () => [],
  atStake: (state, _, command) => ({ state, command }),
  holdings: freeformHoldings,
};

SLICE_GAMES.set("freeform", FREEFORM_SLICE);
Object.assign(GAME_SUMS, { passes, workRoll });
