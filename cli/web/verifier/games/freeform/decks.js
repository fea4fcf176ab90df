// Adding a deck, shuffling its discards back in, and drawing from it.

const PLAYING_CARD_CODE = /^(([AJQK2-9]|10)[CDHS]|[RB]J)$/;

/** @type {(state: Freeform, command: { name: string, faces: Face[] }, table: Table) => void} */
function addDeck(state, { name, faces }, table) {
  demandName(name);
  demandDistinct([...state.faces.keys(), name]);
  demand(state.faces.size < LIMITS.decks, "too-many", "The campaign has too many decks.");
  demandWithin(faces.length, 1, LIMITS.cards, "The number of cards in a deck");
  const isName = (/** @type {Face} */ face) =>
    typeof face !== "string" || (foldName(face) !== "" && !PLAYING_CARD_CODE.test(face));
  const sound = faces.every((face) => isFace(face) && isName(face));
  demand(sound, "bad-name", "A card has no name, a playing card's, or one that is too long.");
  table.shuffle("deck", name, 0, 0, faces);
}

/** @type {(state: Freeform, command: { name: string }, table: Table) => { out: string[] }} */
function reshuffle(state, { name }, table) {
  const [deck, faces] = [state.deck(name), certain(state.faces.get(name))];
  const held = state.heldOf(deck);
  /** @type {Map<Face | undefined, number>} In the order in which each first stands in the deck. */
  const copies = new Map(faces.map((face) => [face, 0]));
  /** @type {(face: Face | undefined, by: number) => void} */
  const count = (face, by) => {
    const message = "A deck is shuffled anew, although its list would give a hidden card away.";
    demand(face !== undefined, "deck-in-use", message);
    copies.set(face, certain(copies.get(face)) + by);
  };
  if (cardsLeft(deck)) {
    for (const face of faces) count(face, 1);
    for (const ref of held) count(state.secrets.face(ref), -1);
  } else {
    for (const ref of state.outOf(deck)) if (!held.includes(ref)) count(state.secrets.face(ref), 1);
  }
  const cards = [...copies].flatMap(([face, n]) => Array(n).fill(face));
  demand(cards.length, "deck-empty", "A deck is shuffled while all its cards are in hands.");
  table.shuffle("deck", name, 0, 0, cards);
  return { out: held };
}

/** @param {Rules<Freeform>} rules */
function ownDeckSteps(rules) {
  rules.step("deck.added", {
    command: record({ name: TEXT, faces: listOf(FACE) }),
    decide: addDeck,
    evolve(state, { command: { name, faces } }) {
      state.faces.set(name, faces);
    },
  });

  rules.step("deck.shuffled", {
    command: record({ name: TEXT }),
    result: record({ out: some(TEXT) }),
    decide: reshuffle,
    evolve(state, { command, result }) {
      state.leftOut.set(command.name, result.out);
    },
    keptOut: ({ result }) => result.out,
  });

  rules.step("cards.drawn", {
    command: record({
      who: INTEGER,
      deck: TEXT,
      count: orElse(INTEGER, 1),
      hidden: SWITCH,
      discard: SWITCH,
      purpose: SOME_TEXT,
    }),
    result: record({ cards: listOf(TEXT) }),
    voidable: true,
    async decide(state, { who, deck: name, count, hidden, discard, purpose }, table) {
      state.character(who);
      demandText(purpose);
      demandWithin(count, 1, LIMITS.cardsAtOnce, "The number of cards");
      demand(!(hidden && discard), "wrong-secrecy", "A hidden card is drawn only to be discarded.");
      const deck = state.deck(name);
      const held = state.seesAllHands ? state.heldOf(deck).length : 0;
      const enough = count <= certain(state.faces.get(name)).length - held;
      demand(enough, "deck-empty", `The draw takes more cards than “${name}” has outside hands.`);
      demand(cardsLeft(deck), "deck-needed", `The entry draws from “${name}”, which has run out.`);
      const next = await table.drawFrom(who, deck, { cards: count });
      const cards = [];
      while (cards.length < Math.min(count, cardsLeft(deck))) cards.push(await next());
      for (const ref of cards) {
        if (hidden) table.share(ref, "card", [who]);
        else await table.open(ref);
      }
      return { cards };
    },
    evolve(state, { seq, command: { who, discard }, result: { cards } }) {
      if (!discard) state.moveCards({ refs: cards, taker: who, since: cards.map(() => seq) });
    },
    askedOf: ({ who }) => who,
    parties: ({ who }) => [who],
    characters: ({ command }) => [command.who],
    actor: (_, { who, count }) => (count === 1 ? who : undefined),
    audience: ({ command: { who, hidden } }) => (hidden ? [who] : undefined),
    audienceIfAsked: (_, { who, hidden }) => (hidden ? [who] : undefined),
    hasOutcome: () => true,
    // A refusal opens no more, or the rest of a deck would give the hidden hands away.
    cardsAtStake: () => ["deck", 1],
  });
}
