// What a void gives back in the dice-pool game.

/** @param {Rules<DicePool>} rules */
function diceVoidStep(rules) {
  const fields = {
    "who?": INTEGER,
    willpower: AMOUNT,
    "unspends?": INTEGER,
    "harm?": PENALTIES,
    "check?": CHECK,
  };
  voidStep(rules, fields, {
    decide({ past, people }, { type, command: { who, roll }, result }) {
      const prior = result?.prior;
      const before = past.entries[prior]?.result;
      if (type === "harm.set") return { who, harm: { health: 0, psyche: 0, ...before, prior } };
      if (!type.startsWith("willpower.")) return { check: before?.check };
      const { willpower, rating } = certain(people.get(who));
      const restored = Math.min(Math.max(willpower - result.change, 0), rating);
      return { who, willpower: restored - willpower, unspends: roll, check: before?.check };
    },
    evolve(state, { seq, command }, { who, willpower, unspends, harm, check }) {
      state.checks.delete(seq);
      state.track(check);
      const roller = state.people.get(command.who);
      if (roller?.latest === seq) roller.latest = undefined;
      if (who === undefined) return;
      const person = certain(state.people.get(who));
      person.willpower += willpower;
      if (unspends !== undefined && unspends === person.latest) person.spent = false;
      if (harm) person.harm = harm;
    },
  });
}
