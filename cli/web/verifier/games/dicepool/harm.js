// D5: harm, as a penalty in dice.

/** `prior` is the entry whose penalties these replace. */
const PENALTIES = record({ health: INTEGER, psyche: INTEGER, "prior?": INTEGER });
/** @typedef {Of<typeof PENALTIES>} Penalties */

/** @param {Rules<DicePool>} rules */
function harmStep(rules) {
  rules.step("harm.set", {
    command: record({ who: INTEGER, "health?": INTEGER, "psyche?": INTEGER, purpose: SOME_TEXT }),
    since: ({ purpose }) => (purpose ? 2 : 1),
    result: PENALTIES,
    voidable: true,
    decide(state, { who, purpose, ...changes }) {
      const harm = { ...state.person(who).harm, ...changes };
      for (const dice of [harm.health, harm.psyche]) demandWithin(dice, 0, LIMITS.dice, "Harm");
      demandText(purpose);
      return harm;
    },
    evolve(state, { seq, command, result }) {
      state.person(command.who).harm = { ...result, prior: seq };
    },
    cites: ({ result }) => [result.prior],
    characters: ({ command }) => [command.who],
  });
}
