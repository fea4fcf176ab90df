// Decks, sealed values and their openings, as under "Secrets" in docs/format.md.

const RANKS = "ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
const SUITS = ["clubs", "diamonds", "hearts", "spades"];

const isCard = (ref) => ref.includes(":");
const isBlindDice = ({ claim }) => claim === "blind-dice";

/** The name of card `c` in a deck whose packs have so many jokers. */
function cardName(c, jokers) {
  const n = c % (52 + jokers);
  if (n >= 52) return n === 52 ? "red joker" : "black joker";
  return `${RANKS[n % 13]} of ${SUITS[Math.floor(n / 13)]}`;
}

/** The decks and opened secrets of a log or proof. */
class Secrets {
  decks = new Map(); // By id. A card can be opened long after its deck is replaced.
  live = new Map(); // Ids, by name.
  opened = new Map(); // Values, by ref.
  shared = new Set();
  blindRolls = [];

  constructor(campaign) {
    this.campaign = campaign;
  }

  commitDeck({ seq, type, body: { command, deck } }) {
    const message = "The new deck is not the one that the entry should shuffle.";
    demand(Boolean(deck) === (type === "deck.shuffled"), "wrong-deck", message);
    if (!deck) return;
    const size = deck.packs * (52 + deck.jokers);
    const named = ["fortune", "random", "events"].some((kind) => deck.deck === `${kind}-${seq}`);
    const whole = deck.by_slot.length === size && deck.by_card.length === size;
    const sound = size > 0 && deck.jokers >= 0 && deck.jokers <= 2 && deck.name === command.name;
    demand(named && whole && sound, "wrong-deck", message);
    this.decks.set(deck.deck, { ...deck, seq, size, taken: new Map() });
    this.live.set(deck.name, deck.deck);
  }

  share({ body: { shares = [], envelopes = [] } }) {
    for (const { ref } of shares) this.shared.add(ref);
    const known = envelopes.every(({ ref }) => this.shared.has(ref));
    demand(known, "wrong-record", "The entry passes on a secret that no entry has hidden.");
  }

  async open({ ref, salt, value }) {
    const { id: campaign } = this.campaign;
    const [, id, digits] = /^(.*):(0|[1-9]\d*)$/.exec(ref) ?? [];
    if (id === undefined) {
      const message = "A revealed value is not the one that was sealed.";
      demand((await tagged("sealed", campaign, salt, value)) === ref, "bad-opening", message);
    } else {
      const [deck, slot] = [this.decks.get(id), Number(digits)];
      const pair = [campaign, id, slot, value, salt];
      const inDeck = Number.isInteger(value) && value >= 0 && value < deck?.size;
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
    this.opened.set(ref, value);
  }

  /** The name of the card behind a ref, or null while it is hidden. */
  card(ref) {
    const value = this.opened.get(ref);
    if (!Number.isInteger(value) || value < 0) return null;
    return cardName(value, this.decks.get(ref.split(":")[0])?.jokers ?? 2);
  }

  /** Keeps the one kind of claim that needs no game rules, to be judged once it is opened. */
  expectBlindDice({ seq, type, body: { claims = [], result } }, { seed, blind }) {
    const claim = claims.find(isBlindDice);
    if (type === "request.refused" && !claim) return;
    const fits =
      claim?.seed === seed &&
      claim.value === blind.value &&
      claim.count === (blind.count ?? claim.count);
    demand(fits, "wrong-claim", "The sealed dice of this blind roll are not tied to its draw.");
    const shown = type !== "dice.rolled" || same(result?.dice, claim.says);
    demand(shown, "wrong-result", "The result does not show what was drawn.");
    this.blindRolls.push({ entry: seq, claim });
  }

  /** A fault for each blind roll whose opened dice do not follow from its opened value. */
  async falseBlindDice() {
    const faults = [];
    for (const {
      entry,
      claim: { seed, value, count, says },
    } of this.blindRolls) {
      if (!this.opened.has(value) || !this.opened.has(says?.sealed)) continue;
      const [dice, hidden] = [this.opened.get(says.sealed), this.opened.get(value)];
      const counted = Array.isArray(dice) && dice.length === count;
      if (counted && same(dice, await rollDice(await tagged("blind", seed, hidden), count)))
        continue;
      const message = "The dice of this blind roll, now revealed, are not the ones its draw gives.";
      faults.push(new Fault("false-claim", message, entry));
    }
    return faults;
  }
}
