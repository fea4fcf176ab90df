// F1, F2, F5: sealed ranks, their suits, and characters who change hands.

/** @type {(suits: Map<string, string>, ability: string) => string} */
function suitOf(suits, ability) {
  const suit = suits.get(ability);
  demand(suit, "unknown-trait", `The campaign has no ability called “${ability}”.`);
  return suit;
}

/** @type {(state: Falkenstein, character: Character, to: string) => void} */
function demandFreeToHandOver({ hands, banked, submissions }, { id, name, holder }, to) {
  const empty = !hands.has(holder) && !hands.has(to);
  demand(empty, "hand-held", `${name} goes to another player while Fortune cards are held.`);
  const list = submissions.get(holder);
  const waits = list?.who === id && !list.resolved;
  const doubles = [banked, submissions].some(
    (kept) => kept.get(holder)?.who === id && kept.has(to),
  );
  const message = `${name} goes to another player while a list of actions or a banked card waits.`;
  demand(!waits && !doubles, "actions-waiting", message);
}

/**
 * What a character banked or submitted goes with them.
 * @type {(state: Falkenstein, character: Character, to: string) => void}
 */
function handOver({ banked, submissions }, { id, holder }, to) {
  for (const kept of /** @type {Map<string, { who: number }>[]} */ ([banked, submissions])) {
    const own = kept.get(holder);
    if (own?.who !== id) continue;
    kept.delete(holder);
    kept.set(to, own);
  }
}

/** @param {Rules<Falkenstein>} rules */
function rankSteps(rules) {
  characterSteps(
    rules,
    {
      shape: record({ suits: some(tuple(TEXT, TEXT)), ranks: some(tuple(TEXT, SEALED)) }),
      decide(state, { suits, ranks }, who, table) {
        for (const [ability, suit] of suits) {
          demandName(ability);
          demand(SUITS.includes(suit), "bad-suit", "An ability is given a suit that no card has.");
        }
        const all = new Map([...state.suits, ...suits]);
        if (suits.length) demandTraitNames([...all.keys()]);
        for (const [ability, rank] of ranks) {
          suitOf(all, ability);
          table.hide(rank, "rank", [who]);
        }
      },
      evolve(state, { suits, ranks }, who) {
        for (const [ability, suit] of suits) state.suits.set(ability, suit);
        const own = state.ranks.get(who) ?? new Map();
        for (const [ability, { sealed }] of ranks) own.set(ability, sealed);
        state.ranks.set(who, own);
      },
    },
    { decide: demandFreeToHandOver, evolve: handOver },
  );
}
