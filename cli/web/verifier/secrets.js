// Decks, sealed values and their openings, as under "Secrets" in docs/format.md.

const RANKS = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const PACK = 52;
const JOKERS = 2;

/** @param {string} ref */
const isCard = (ref) => ref.includes(":");
/** @param {Deck} deck */
const cardsLeft = ({ size, taken }) => size - taken.size;

/** @param {Face} card */
function cardName(card) {
  if (typeof card === "string") return card;
  if (card >= PACK) return card === PACK ? "red joker" : "black joker";
  return `${RANKS[card % 13]} of ${SUITS[Math.floor(card / 13)]}`;
}

/** @param {Face} face */
const isFace = (face) =>
  typeof face === "string"
    ? face !== "" && lengthOf(face) <= LIMITS.name
    : face >= 0 && face < PACK + JOKERS;

/** @param {Of<typeof DECK>} deck */
function demandWholeDeck({ packs, jokers, by_slot, by_card, cards }) {
  const size = cards.length || packs * (PACK + jokers);
  const sound = jokers >= 0 && jokers <= JOKERS && cards.every(isFace);
  const whole = sound && by_slot.length === size && by_card.length === size;
  demand(whole, "wrong-deck", "The new deck does not have the cards that its packs hold.");
}

/** The decks and secrets of a log or proof. */
class Secrets {
  /** @type {Map<string, Deck>} By id. A card can be opened long after its deck is replaced. */
  decks = new Map();
  /** @type {Map<string, Deck>} The last of each name. */
  latest = new Map();
  /** @type {Map<string, string>} The kind of each secret that an entry has hidden, by ref. */
  hidden = new Map();
  /** @type {Map<string, unknown>} Values, by ref. */
  opened = new Map();
  /** @type {Map<string, string>} Of the same. */
  salts = new Map();

  /** @param {Campaign} campaign */
  constructor(campaign) {
    this.campaign = campaign;
  }

  /** @type {(seq: number, made: Of<typeof DECK>) => Deck} */
  addDeck(seq, made) {
    const deck = { ...made, seq, size: made.by_slot.length, taken: new Map() };
    const before = this.latest.get(deck.name);
    if (before) before.replacedAt = seq;
    this.decks.set(deck.deck, deck);
    this.latest.set(deck.name, deck);
    return deck;
  }

  /** @param {Opening} opening */
  async demandSound({ ref, salt, value }) {
    const { id: campaign } = this.campaign;
    const [, id, digits] = /^(.*):(0|[1-9]\d*)$/.exec(ref) ?? [];
    if (id === undefined) {
      const message = "A revealed value is not the one that was sealed.";
      demand((await tagged("sealed", campaign, salt, value)) === ref, "bad-opening", message);
      return;
    }
    const [deck, slot] = [this.decks.get(id), Number(digits)];
    const pair = [campaign, id, slot, value, salt];
    const inDeck = deck && typeof value === "number" && value >= 0 && value < deck.size;
    demand(
      inDeck && (await tagged("slot", ...pair)) === deck.by_slot[slot],
      "bad-opening",
      "A revealed card is not the one that lay there when the deck was shuffled.",
    );
    demand(
      (await tagged("card", ...pair)) === deck.by_card[value],
      "duplicate-card",
      "The deck was stacked: it holds a revealed card in a second place.",
    );
  }

  /** @param {Opening} opening */
  async open(opening) {
    await this.demandSound(opening);
    this.learn(opening);
  }

  /** @param {Opening} opening One that is known to be sound. */
  learn({ ref, salt, value }) {
    this.opened.set(ref, value);
    this.salts.set(ref, salt);
  }

  /**
   * The card that this value of this ref is, if any. By default, the value that has been opened.
   * @type {(ref: string, value?: unknown) => Face | undefined}
   */
  face(ref, value = this.opened.get(ref)) {
    if (typeof value !== "number" || value < 0) return undefined;
    const deck = this.decks.get(ref.split(":")[0]);
    if (deck) return deck.cards[value] ?? value % (PACK + deck.jokers);
    return value < PACK + JOKERS ? value : undefined;
  }

  /**
   * The same for a playing card only.
   * @type {(ref: string, value: unknown) => number | undefined}
   */
  cardIn(ref, value) {
    const face = this.face(ref, value);
    return typeof face === "number" ? face : undefined;
  }

  /** The name of the card behind a ref, or null while it is hidden. */
  card(/** @type {string} */ ref) {
    const card = this.face(ref);
    return card === undefined ? null : cardName(card);
  }
}
