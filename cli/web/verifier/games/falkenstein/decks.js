// F5, F6, F16 to F18: the Fortune deck, the random decks and the event deck.

const EVENTS_PER_PACK = 36;
const LATECOMERS = 4;

/** @type {(needed: number, each: number) => number} */
const packsFor = (needed, each) => Math.min(Math.max(1, Math.ceil(needed / each)), LIMITS.packs);

/**
 * The live deck of this name, if it is good for so many more draws.
 * @type {(state: Falkenstein, name: string, draws: number) => Deck | undefined}
 */
function deckServing(state, name, draws) {
  const deck = state.decks.get(name);
  if (!deck) return undefined;
  const serves =
    name === "events"
      ? state.eventsServed + draws <= deck.packs * EVENTS_PER_PACK
      : cardsLeft(deck) >= draws * (name === "fortune" ? state.handSize : 1);
  return serves ? deck : undefined;
}

/** @type {(state: Falkenstein, name: string) => Deck} */
function liveDeck(state, name) {
  const deck = deckServing(state, name, 1);
  demand(deck, "deck-needed", `The entry draws from the ${name} deck, which has run out.`);
  return deck;
}

/** @type {(state: Falkenstein, name: string) => Deck} */
function randomDeck(state, name) {
  demand(state.randomDecks.has(name), "unknown-deck", `No random deck is called “${name}”.`);
  return liveDeck(state, name);
}

/** @type {(state: Falkenstein, name: string, due: number) => void} */
function demandShort(state, name, due) {
  const short = !deckServing(state, name, Math.max(due, 1));
  demand(short, "deck-in-use", `The ${name} deck is shuffled anew before it has run short.`);
}

/** No random deck can have this name, as theirs are in lower case. */
const ownDeckName = (/** @type {number} */ who) => `Fortune ${who}`;

/**
 * The latest own deck of a character's player, if it has a hand's worth left.
 * @type {(state: Falkenstein, who: number) => Deck | undefined}
 */
function ownDeck(state, who) {
  const own = [...state.decks.values()].filter((deck) => deck.owner && state.dealsTo(deck, who));
  const latest = own.sort((one, other) => one.seq - other.seq).at(-1);
  return latest && cardsLeft(latest) >= state.handSize ? latest : undefined;
}

/** @type {(state: Falkenstein, who: number, table: Table) => Deck} */
function fortuneDeck(state, who, { forPlayer }) {
  if (state.version === 1 || !forPlayer) return liveDeck(state, "fortune");
  const deck = ownDeck(state, who);
  demand(deck, "deck-needed", "A player with a key is dealt a hand without a deck of their own.");
  return deck;
}

/** @type {(state: Falkenstein, command: { name: string, who: number }, table: Table) => void} */
function shuffleDeck(state, { name, who }, table) {
  if (who) {
    state.demandSession();
    const waits = name === "fortune" && !state.handOf(state.character(who).id) && state.seatOf(who);
    const message = "A deck is shuffled for a player who is not due one of their own.";
    demand(waits && !ownDeck(state, who), "deck-in-use", message);
    table.shuffle(name, ownDeckName(who), 1, JOKERS);
  } else if (name === "fortune") {
    const holders = new Set(state.playerCharacters().map(({ holder }) => holder));
    const due = [...holders].filter((holder) => !state.hands.has(holder)).length;
    demandShort(state, name, due);
    state.demandSession();
    const cards = (due + Math.max(LATECOMERS, Math.floor(due / 4))) * state.handSize;
    table.shuffle(name, name, packsFor(cards, PACK + JOKERS), JOKERS);
  } else if (name === "events") {
    const due = state.playerCharacters().filter(({ id }) => !state.hadEvent.has(id)).length;
    demandShort(state, name, due);
    table.shuffle(name, name, packsFor(due, EVENTS_PER_PACK), 0);
  } else {
    demandName(name);
    demand(name === foldName(name), "bad-name", "A deck's name is not in plain lower case.");
    const room = state.randomDecks.has(name) || state.randomDecks.size < LIMITS.decks;
    demand(room, "too-many", "The campaign has too many decks.");
    table.shuffle("random", name, 1, JOKERS);
  }
}

/**
 * F17: each 7 or 8 is opened and discarded, and two cards are drawn in its place.
 * @type {(state: Falkenstein, who: number, table: Table) => Promise<Record<string, string[]>>}
 */
async function drawEvent(state, who, table) {
  const next = await table.drawFrom(who, liveDeck(state, "events"), { cards: 1 });
  const [cards, discarded] = /** @type {string[][]} */ ([[], []]);
  while (cards.length <= discarded.length) {
    const ref = await next();
    if (await table.openIf(ref, (value) => isRedrawn(certain(state.secrets.cardIn(ref, value))))) {
      discarded.push(ref);
    } else {
      table.share(ref, "event");
      const counts = table.claim({ claim: "counts", card: ref }, "boolean");
      demand(counts, "wrong-claim", "A 7 or 8 was not discarded.");
      cards.push(ref);
    }
  }
  return { cards, discarded };
}

/** @param {Rules<Falkenstein>} rules */
function deckSteps(rules) {
  const drawer = { who: INTEGER, purpose: SOME_TEXT };
  const drawn = record({ cards: listOf(TEXT) });

  rules.step("deck.shuffled", {
    command: record({ name: TEXT, who: addedNumber() }),
    since: ({ who }) => (who ? 2 : 1),
    decide: shuffleDeck,
    evolve(state, { command: { name, who } }) {
      if (who) certain(state.decks.get(ownDeckName(who))).owner = who;
      else if (name === "events") state.eventsServed = 0;
      else if (name !== "fortune") state.randomDecks.add(name);
    },
    characters: ({ command: { who } }) => (who ? [who] : []),
  });

  rules.step("hand.dealt", {
    command: record(drawer),
    result: drawn,
    askedOf: ({ who }) => who,
    parties: ({ who }) => [who],
    perPlayer: true,
    async decide(state, { who, purpose }, table) {
      state.demandUndealt(who);
      demandText(purpose);
      const cards = await table.draw(who, fortuneDeck(state, who, table), state.handSize);
      for (const ref of cards) table.share(ref, "card", [who]);
      return { cards };
    },
    evolve(state, { seq, command: { who }, result: { cards } }) {
      state.hands.set(state.known(who).holder, { dealt: seq, cards });
    },
    characters: ({ command }) => [command.who],
    cardsAtStake: (state) => ["fortune", state.handSize],
    stillDue: (state, { who }) => state.open && !state.handOf(who),
  });

  rules.step("card.drawn", {
    command: record({ ...drawer, deck: DECK_NAME, hidden: SWITCH }),
    result: drawn,
    askedOf: ({ who }) => who,
    parties: ({ who }) => [who],
    voidable: true,
    async decide(state, { who, deck, hidden, purpose }, table) {
      state.character(who);
      demandText(purpose);
      const cards = await table.draw(who, randomDeck(state, deck), 1);
      if (hidden) table.share(cards[0], "card", [who]);
      else await table.open(cards[0]);
      return { cards };
    },
    characters: ({ command }) => [command.who],
    actor: (_, { who }) => who,
    audience: ({ command: { who, hidden } }) => (hidden ? [who] : undefined),
    audienceIfAsked: (_, { who, hidden }) => (hidden ? [who] : undefined),
    hasOutcome: () => true,
    cardsAtStake: () => ["random", 1],
  });

  rules.step("event.drawn", {
    command: record(drawer),
    result: record({ cards: listOf(TEXT), discarded: some(TEXT) }),
    voidable: true,
    decide(state, { who, purpose }, table) {
      state.demandInterval();
      demandText(purpose);
      const { name, npc } = state.character(who);
      demand(!npc && !state.hadEvent.has(who), "no-event-due", `${name} is due no random event.`);
      return drawEvent(state, who, table);
    },
    evolve(state, { seq, command: { who } }) {
      state.hadEvent.set(who, seq);
      state.eventsServed++;
    },
    characters: ({ command }) => [command.who],
    parties: ({ who }) => [who],
    audience: () => [],
    hasOutcome: () => true,
    awaitsRuling: () => true,
  });
}
