// Moving a campaign on to the next version of its rules.

/** @param {Rules<State>} rules */
function upgradeSteps(rules) {
  rules.step("rules.upgraded", {
    command: record({ to: INTEGER }),
    decide(state, { to }) {
      const next = to === state.version + 1 && to <= state.game.version;
      demand(next, "bad-version", `Version ${to} is not the next of these rules. ${NEWER}`);
      demand(!state.open, "session-open", "The rules change in the middle of a session.");
      demand(!state.awaitsAnswer(), "still-waiting", "The rules change while an answer is due.");
    },
    evolve: (state, { seq }) => void state.upgrades.push(seq),
  });
}
