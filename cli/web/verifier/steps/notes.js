// The GM's words that are tied to no other entry: a note to one character, and narration.

/** @param {Rules<State>} rules */
function noteSteps(rules) {
  rules.step("note.sent", {
    command: record({ who: INTEGER, text: SEALED }),
    since: () => 2,
    voidable: true,
    decide(state, { who, text }, table) {
      table.hide(text, "text", [state.character(who).id]);
    },
    characters: ({ command }) => [command.who],
    audience: ({ command }) => [command.who],
  });

  rules.step("scene.narrated", {
    command: record({ text: TEXT }),
    since: () => 2,
    voidable: true,
    decide(_, { text }) {
      demandText(text);
      demand(text.split(SPACE).some(Boolean), "empty-text", "The narration is empty.");
    },
  });
}
