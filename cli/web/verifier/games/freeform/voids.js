// What a void gives back in a freeform game.

/** @type {(state: Freeform, voided: Entry, table: Table) => Promise<object | undefined>} */
async function cardsBack({ secrets }, { seq, type, command, result }, table) {
  const { who, refs, to } = command;
  if (type === "cards.drawn") {
    for (const ref of command.hidden ? result.cards : []) await table.open(ref);
    return command.discard ? undefined : { refs: result.cards, giver: who };
  }
  if (type === "cards.given") return { refs, giver: to, taker: who, since: result.since };
  // Every shuffle takes in all of its deck's discards.
  for (const ref of refs) {
    const name = secrets.decks.get(ref.split(":")[0])?.name ?? "";
    const discarded = (secrets.latest.get(name)?.seq ?? 0) < seq;
    demand(discarded, "entry-in-use", `#${seq} is voided after its cards were shuffled in again.`);
  }
  return { refs, taker: who, since: result.since };
}

/** @type {(state: Freeform, voided: Entry) => object} */
function poolBack({ pools }, { seq, type, command: { who, pool: name }, result }) {
  const pool = pools.get(who)?.get(name);
  const unset = pool && pool.since === result.pool.since;
  demand(unset, "entry-in-use", `#${seq} is voided after its pool was set anew.`);
  if (type === "pool.changed") return { who, name, ...movedWithin(pool, -result.change) };
  return { who, name, change: (result.before?.value ?? 0) - pool.value, pool: result.before };
}

/** @param {Rules<Freeform>} rules */
function freeVoidStep(rules) {
  const fields = {
    "cards?": record({
      refs: listOf(TEXT),
      "giver?": INTEGER,
      "taker?": INTEGER,
      since: some(INTEGER),
    }),
    "pool?": record({ who: INTEGER, name: TEXT, change: INTEGER, "pool?": NAMED_POOL }),
  };
  voidStep(rules, fields, {
    async decide(state, voided, table) {
      if (voided.type.startsWith("cards.")) return { cards: await cardsBack(state, voided, table) };
      return voided.type.startsWith("pool.") ? { pool: poolBack(state, voided) } : {};
    },
    evolve(state, _, { cards, pool: back }) {
      if (cards) state.moveCards(cards);
      if (back?.pool) mapOf(state.pools, back.who).set(back.name, back.pool);
      else if (back) state.pools.get(back.who)?.delete(back.name);
    },
  });
}
