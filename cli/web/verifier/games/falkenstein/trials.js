// F4, F10, F11: what challenges, contests and actions share, from the choice to the outcome.

const DECK_NAME = orElse(TEXT, "main", true);
const CHOICE_KIND = oneOf("stand", "play", "draw", "reported");
const CHOICE = record({ kind: CHOICE_KIND, cards: some(TEXT), deck: DECK_NAME, "card?": SEALED });
/** The initiator's side comes first. There is no outcome while a side has yet to choose. */
const TRIAL = record({
  sides: listOf(
    record({
      who: INTEGER,
      "basis?": BASIS,
      "kind?": CHOICE_KIND,
      cards: some(TEXT),
      "total?": sealedOr(INTEGER),
    }),
  ),
  "outcome?": sealedOr(TEXT),
  private: SWITCH,
});
/**
 * @typedef {Of<typeof CHOICE>} Choice
 * @typedef {Of<typeof TRIAL>} Trial
 * @typedef {Sparse<Trial["sides"][number]> & { who: number }} Side
 */

/** @param {Trial} trial */
const partiesOf = ({ sides }) => sides.map(({ who }) => who);

/**
 * The side that played Fortune cards from its hand in this very entry, if any did.
 * @type {(entry: Entry<any, Trial>) => Trial["sides"][number] | undefined}
 */
const playedIn = ({ command, result }) =>
  command.choice?.kind === "play" ? result.sides.find(({ who }) => who === command.who) : undefined;

/** @type {(state: Falkenstein, entry: Entry<any, Trial>) => void} */
function evolveTrial(state, entry) {
  const [side, { sides, outcome }] = [playedIn(entry), entry.result];
  if (side) state.takeFromHand(side.who, side.cards);
  if (outcome === undefined) state.waiting.set(entry.seq, sides[sides.length - 1].who);
}

/** @type {{ result: typeof TRIAL } & Partial<Conduct<Falkenstein, any, Trial>>} */
const TRIAL_STEP = {
  result: TRIAL,
  voidable: true,
  evolve: evolveTrial,
  characters: ({ result }) => partiesOf(result),
  audience: ({ result }) => (result.private ? partiesOf(result) : undefined),
  hasOutcome: ({ result }) => result.outcome !== undefined,
  awaitsRuling: ({ result: { private: secret, outcome } }) =>
    secret || outcome === "fumble" || outcome === "overwhelming",
};

/**
 * A character's rank as it is now, in an ability or in the one that sealed terms name.
 * @param {Falkenstein} state
 * @param {number} who
 * @param {string} ability
 * @param {Sealed} [terms]
 * @param {Basis["field"]} [field]
 * @returns {Sparse<Basis>}
 */
function basisOf(state, who, ability, terms, field = "ability") {
  const ranks = certain(state.ranks.get(state.character(who).id));
  if (!terms) return { suit: suitOf(state.suits, ability), rank: ranks.get(ability) };
  // By code point, which is the order of UTF-8 but not that of JavaScript's strings.
  const rows = [...state.suits].map(([name, suit]) => ({ name, suit, order: hex(utf8(name)) }));
  rows.sort((one, other) => (one.order < other.order ? -1 : 1));
  return {
    terms: terms.sealed,
    field,
    sheet: rows.map(({ name, suit }) => [name, suit, ranks.get(name) ?? ""]),
  };
}

/**
 * One of the sides, with the cards that its choice brings.
 * @param {Falkenstein} state
 * @param {Table} table
 * @param {Side} side
 * @param {Choice} choice
 * @param {{ sides: Side[], difficulty?: Sealed, kept?: Draw }} trial A redo has its `kept` draw.
 * @returns {Promise<Side>}
 */
async function choose(state, table, { who, basis }, choice, { sides, difficulty, kept }) {
  const { kind, deck, card } = choice;
  let { cards } = choice;
  state.character(who);
  const mixed =
    (cards.length && kind !== "play") ||
    (deck !== "main" && kind !== "draw") ||
    (card && kind !== "reported");
  demand(!mixed, "mixed-cards", "A total takes one kind of card, and this one names two.");
  if (kind === "play") {
    state.demandHeld(who, cards);
    const allowed = cards.length <= Number(state.options["max-fortune-cards"] ?? Infinity);
    demand(allowed, "too-many-cards", "More Fortune cards are played than the house rules allow.");
  } else if (kind === "draw" && kept?.slots) {
    cards = [`${kept.deck}:${kept.slots[0]}`];
  } else if (kind === "draw") {
    const bases = sides.map((side) => BASIS(side.basis, "basis", "bare"));
    const terms = [await tagged("ranks", bases), ...(difficulty ? [difficulty.sealed] : [])];
    cards = await table.draw(who, randomDeck(state, deck), 1, terms);
  } else if (kind === "reported") {
    demand(card, "bad-card", "The entry does not say which card was drawn at the table.");
    table.due.reported = who;
    table.hide(card, "card", [who]);
    cards = [card.sealed];
  }
  if (kind === "draw") table.share(cards[0], "card", [who]);
  return { who, basis, kind, cards };
}

/**
 * The totals, and the outcome. Without a difficulty, the second side's total is the difficulty.
 * @param {Falkenstein} state
 * @param {Table} table
 * @param {Side[]} sides
 * @param {Sealed | undefined} difficulty
 * @param {boolean} secret
 * @returns {Sparse<Trial>}
 */
function settle(state, table, sides, difficulty, secret) {
  const audience = secret ? sides.map(({ who }) => who) : undefined;
  const settled = sides.map(({ who, basis, kind, cards }) => {
    const total = table.claim({ claim: "total", basis, cards }, "number", audience);
    return { who, kind, cards, total };
  });
  const [total, against] = [settled[0].total, difficulty ?? settled[1].total];
  const tie = difficulty ? String(state.options["unopposed-tie"]) : "push";
  const outcome =
    difficulty || secret
      ? table.claim({ claim: "outcome", total, difficulty: against, tie }, "string", audience)
      : trialOutcome(total, against, tie);
  const real = secret || TRIAL_OUTCOMES.includes(outcome);
  demand(real, "wrong-claim", "The outcome is not one that the game has.");
  return { sides: settled, outcome, private: secret };
}
