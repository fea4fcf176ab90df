// Named pools with bounds, such as hit points.

/** @type {Shape<NamedPool>} */
const NAMED_POOL = record({ value: INTEGER, since: INTEGER, min: AMOUNT, "max?": INTEGER });

/** @type {(pool: NamedPool, by: number) => { change: number, pool: NamedPool }} */
function movedWithin(pool, by) {
  const value = Math.min(Math.max(pool.value + by, pool.min), pool.max ?? LIMITS.number);
  return { change: value - pool.value, pool: { ...pool, value } };
}

/** @param {Rules<Freeform>} rules */
function poolSteps(rules) {
  const named = { who: INTEGER, pool: TEXT, purpose: SOME_TEXT };
  const changed = { change: INTEGER, pool: NAMED_POOL, "before?": NAMED_POOL };
  /** @type {(state: Freeform, entry: Entry<Fields<typeof named>, Fields<typeof changed>>) => void} */
  const evolve = (state, { command, result }) => {
    mapOf(state.pools, command.who).set(command.pool, result.pool);
  };

  rules.step("pool.set", {
    command: record({ ...named, value: INTEGER, min: AMOUNT, "max?": INTEGER }),
    result: record(changed),
    voidable: true,
    decide(state, { who, pool: name, value, min, max, purpose }, { seq }) {
      const pools = state.pools.get(state.character(who).id);
      demandText(purpose);
      demandName(name);
      demandDistinct([...new Set([...(pools?.keys() ?? []), name])]);
      const before = pools?.get(name);
      const room = before || (pools?.size ?? 0) < LIMITS.pools;
      demand(room, "too-many", "A character has too many pools.");
      demandNumber(min, "A pool's least");
      demandNumber(max ?? 0, "A pool's most");
      demandWithin(value, min, max ?? LIMITS.number, name);
      const pool = { value, since: seq, min, max };
      return { change: value - (before?.value ?? 0), pool, before };
    },
    evolve,
    characters: ({ command }) => [command.who],
  });

  rules.step("pool.changed", {
    command: record({ ...named, by: INTEGER }),
    result: record(changed),
    voidable: true,
    decide(state, { who, pool: name, by, purpose }) {
      const pool = state.pools.get(state.character(who).id)?.get(name);
      demandText(purpose);
      demand(pool, "unknown-pool", `The character has no pool called “${name}”.`);
      demandWithin(Math.abs(by), 1, LIMITS.number, "What is spent or gained");
      demand(pool.value + by >= pool.min, "pool-empty", `More of ${name} is spent than there is.`);
      return movedWithin(pool, by);
    },
    evolve,
    cites: ({ result }) => [result.pool?.since],
    characters: ({ command }) => [command.who],
    actor: (_, { who }) => who,
  });
}
