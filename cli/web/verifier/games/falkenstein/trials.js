// F4, F10, F11: what challenges, contests and actions share, from the choice to the outcome.

const DECK_NAME = orElse(TEXT, "main", true);
const CHOICE_KINDS = /** @type {const} */ (["stand", "play", "draw", "reported", "paper"]);
/** @type {Shape<Sealed[]>} The cards of a paper hand. An empty list cannot be spelled out. */
const NAMED = (value, where, reading) =>
  LIST(value, where).length ? listOf(SEALED)(value, where, reading) : NOTHING(value, where);
/** A keyed player draws off a whole pack, unless a deck is named. `shared` names the main one. */
const CHOICE = record({
  kind: oneOf(...CHOICE_KINDS),
  cards: some(TEXT),
  deck: DECK_NAME,
  "card?": SEALED,
  shared: addedNumber(1),
  named: orElse(NAMED, [], true),
  when: MOMENT,
});
/** The initiator's side comes first. There is no outcome while a side has yet to choose. */
const TRIAL = record({
  sides: listOf(
    record({
      who: INTEGER,
      "basis?": BASIS,
      "kind?": oneOf(...CHOICE_KINDS, "slip"),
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

/** Whether it rests on printed cards, for which only a GM can vouch. @param {{ kind?: string }} [choice] */
const isReal = (choice) => choice?.kind === "reported" || choice?.kind === "paper";

/** @param {Choice} [choice] */
const needsVersion2 = (choice) =>
  Boolean(choice?.shared || choice?.named.length || choice?.when || choice?.kind === "paper");

/** @param {Trial} trial */
const partiesOf = ({ sides }) => sides.map(({ who }) => who);

/**
 * The side that played Fortune cards from its hand in this very entry, if any did.
 * @type {(entry: Entry<any, Trial>) => Trial["sides"][number] | undefined}
 */
const playedIn = ({ command, result }) =>
  ["play", "paper"].includes(command.choice?.kind)
    ? result.sides.find(({ who }) => who === command.who)
    : undefined;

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
 * The ref of a random card, drawn now.
 * @param {Falkenstein} state
 * @param {Table} table
 * @param {number} who
 * @param {Choice} choice
 * @param {string[]} terms
 * @returns {Promise<string>}
 */
async function freshCard(state, table, who, { deck, shared }, terms) {
  if (state.version > 1 && table.forPlayer && deck === "main" && !shared) {
    const claim = { claim: "blind-card", ...(await table.drawBlind(who, terms)) };
    return table.claim(claim, "number", [who], "card").sealed;
  }
  const [ref] = await table.draw(who, randomDeck(state, deck), 1, terms);
  table.share(ref, "card", [who]);
  return ref;
}

/**
 * The ref of the card that a redo keeps, which goes with any blind value to the redo's character.
 * @type {(table: Table, who: number) => string}
 */
function keptCard(table, who) {
  const { shares } = table.state.past.entries[certain(table.due.redo).entry];
  for (const { ref, kind } of shares) {
    if (kind === "blind" || kind === "card") table.share(ref, kind, [who]);
  }
  return certain(shares.find(({ kind }) => kind === "card")).ref;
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
  const { kind, deck, card, shared, named, when } = choice;
  let { cards } = choice;
  state.character(who);
  const mixed =
    (cards.length && kind !== "play") ||
    ((deck !== "main" || shared) && kind !== "draw") ||
    (card && kind !== "reported") ||
    (named.length && kind !== "paper");
  demand(!mixed, "mixed-cards", "A total takes one kind of card, and this one names two.");
  demand(!when || isReal(choice), "not-on-paper", "The entry is backdated, but has no real card.");
  if (kind === "play" || kind === "paper") {
    if (kind === "play") state.demandHeld(who, cards);
    else cards = layDown(state, table, who, named);
    const allowed = cards.length <= Number(state.options["max-fortune-cards"] ?? Infinity);
    demand(allowed, "too-many-cards", "More Fortune cards are played than the house rules allow.");
  } else if (kind === "draw" && kept) {
    cards = [keptCard(table, who)];
  } else if (kind === "draw") {
    const bases = sides.map((side) => BASIS(side.basis, "basis", "bare"));
    const terms = [await tagged("ranks", bases), ...(difficulty ? [difficulty.sealed] : [])];
    cards = [await freshCard(state, table, who, choice, terms)];
  } else if (kind === "reported") {
    demand(card, "bad-card", "The entry does not say which card was drawn at the table.");
    table.due.reported = who;
    table.hide(card, "card", [who]);
    cards = [card.sealed];
  }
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
  const settled = sides.map(({ who, basis, kind, cards, total: written }) => {
    const total = written ?? table.claim({ claim: "total", basis, cards }, "number", audience);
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

/** @type {(state: Falkenstein, difficulty: Sealed) => Claim} */
const outcomeTable = ({ options }, { sealed }) => ({
  claim: "outcome-table",
  difficulty: sealed,
  tie: options["unopposed-tie"],
});

/**
 * If an earlier entry fixed each total's outcome, the trial must open its own total's row.
 * @type {(table: Table, trial: Sparse<Trial>, entry: number | undefined) => Sparse<Trial>}
 */
function withRowOpened(table, trial, entry) {
  const claims = entry === undefined ? [] : table.state.past.entries[entry].claims;
  const fixed = claims.find(({ claim }) => claim === "outcome-table");
  if (!fixed) return trial;
  const { who, total } = certain(trial.sides?.[0]);
  const row = { claim: "outcome-row", entry, table: fixed, total, outcome: trial.outcome };
  table.claim(row, "string", trial.private ? [certain(who)] : undefined, "row");
  return trial;
}
