// Playing, discarding and giving the cards of a hand.

/**
 * For each card, the entry that brought it into the hand.
 * @type {(state: Freeform, command: { who: number, refs: string[], purpose: string }) => number[]}
 */
function heldSince(state, { who, refs, purpose }) {
  const [{ name }, hand] = [state.known(who), state.hands.get(who)];
  demandText(purpose);
  demandWithin(refs.length, 1, LIMITS.cardsAtOnce, "The number of cards");
  const held = allDiffer(refs) && refs.every((ref) => hand?.has(ref));
  demand(held, "not-in-hand", `The entry takes a card that is not in ${name}'s hand.`);
  return refs.map((ref) => certain(hand?.get(ref)));
}

/** @param {Rules<Freeform>} rules */
function handSteps(rules) {
  const fromHand = { who: INTEGER, refs: listOf(TEXT), purpose: SOME_TEXT };
  const result = record({ since: listOf(INTEGER) });

  for (const type of ["cards.played", "cards.discarded"]) {
    rules.step(type, {
      command: record(fromHand),
      result,
      voidable: true,
      async decide(state, command, table) {
        const since = heldSince(state, command);
        for (const ref of command.refs) await table.open(ref);
        return { since };
      },
      evolve(state, { command: { who, refs } }) {
        state.moveCards({ refs, giver: who, since: [] });
      },
      cites: ({ result }) => result.since ?? [],
      characters: ({ command }) => [command.who],
      actor: (_, { who }) => who,
      hasOutcome: () => type === "cards.played",
    });
  }

  rules.step("cards.given", {
    command: record({ ...fromHand, to: INTEGER }),
    result,
    voidable: true,
    decide(state, command, table) {
      const since = heldSince(state, command);
      const { id } = state.character(command.to);
      demand(id !== command.who, "same-character", "Cards are given to the hand that holds them.");
      for (const ref of command.refs) table.share(ref, "card", [id]);
      return { since };
    },
    evolve(state, { seq, command: { who, refs, to } }) {
      state.moveCards({ refs, giver: who, taker: to, since: refs.map(() => seq) });
    },
    cites: ({ result }) => result.since ?? [],
    characters: ({ command }) => [command.who, command.to],
    actor: (_, { who }) => who,
  });
}
