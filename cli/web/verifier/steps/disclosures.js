// Opening secrets after the fact: to everyone, to one more character, or to a new seat.

/** @type {(state: State, command: { refs: string[], entries: number[] }) => void} */
function demandDisclosable({ past, secrets }, { refs, entries }) {
  demand(allDiffer(refs), "out-of-range", "The entry names one secret twice.");
  demandWithin(refs.length, 1, LIMITS.secrets, "The number of secrets in an entry");
  for (const seq of entries) past.earlier(seq);
  const hidden = refs.every((ref) => secrets.hidden.has(ref));
  demand(hidden, "unknown-secret", "The entry opens something that no entry has hidden.");
}

/** @param {Rules<State>} rules */
function disclosureSteps(rules) {
  const named = { refs: listOf(TEXT), entries: some(INTEGER), session: AMOUNT };

  rules.step("secrets.revealed", {
    command: record(named),
    rests: false,
    async decide(state, command, table) {
      demandDisclosable(state, command);
      for (const ref of command.refs) await table.open(ref);
    },
    cites: ({ command }) => command.entries,
  });

  rules.step("secrets.told", {
    command: record({ ...named, who: INTEGER }),
    rests: false,
    decide(state, command, table) {
      const { id } = state.character(command.who);
      demandDisclosable(state, command);
      for (const ref of command.refs)
        table.share(ref, certain(state.secrets.hidden.get(ref)), [id]);
    },
    cites: ({ command }) => command.entries,
    characters: ({ command }) => [command.who],
  });

  rules.step("secrets.delivered", {
    command: record({ seat: TEXT }),
    decide(state, { seat }) {
      demand(state.seats.has(seat), "no-seat", "Secrets are delivered to a key that has no seat.");
    },
  });
}
