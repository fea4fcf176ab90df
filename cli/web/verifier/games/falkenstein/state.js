// What is live in a Falkenstein campaign.

/** F2. */
const ABILITIES = {
  clubs: "Athletics, Fencing, Fisticuffs, Marksmanship, Physique, Stealth",
  hearts: "Charisma, Charm, Comeliness, Courage, Glamour, Performance",
  diamonds: "Education, Helmsmanship, Perception, Physician, Sorcery, Tinkering",
  spades: "Connections, Etherealness, Exchequer, Social Graces",
};

/**
 * A list of actions. `replaced` are the earlier ones, which a void may bring back.
 * `closed` is the entry that closed it.
 * @typedef {{ who: number, at: number }} Listed
 * @typedef {Listed & { resolved: number, closed?: number, replaced: Listed[] }} Submission
 */

/**
 * Only a hand on paper has `packs`. Its cards are ON_PAPER, and those that have left it are `named`.
 * @typedef {{ dealt: number, cards: string[], packs?: number, named?: string[] }} Hand
 */
const ON_PAPER = "paper";

/** Hands, banked cards and lists belong to a player, so a character's `holder` is their key. */
class Falkenstein extends State {
  /** @override */
  blindCards = true;
  /** @type {Map<string, string>} By ability. */
  suits = new Map(
    Object.entries(ABILITIES).flatMap(([suit, all]) => all.split(", ").map((one) => [one, suit])),
  );
  /** @type {Map<number, Map<string, string>>} Each character's sealed ranks, by ability. */
  ranks = new Map();
  randomDecks = new Set(["main"]);
  /** @type {Map<string, Hand>} */
  hands = new Map();
  /** @type {Map<number, number>} Open challenges and contests, and who has to answer each. */
  waiting = new Map();
  /** @type {Map<string, { who: number, at: number, card: string, used: boolean }>} */
  banked = new Map();
  /** @type {Map<string, Submission>} */
  submissions = new Map();
  /** @type {Map<number, number>} The entry of each character's event since the last night. */
  hadEvent = new Map();
  /** From the live event deck. */
  eventsServed = 0;

  get handSize() {
    return Number(this.options["hand-size"]);
  }

  /** @override */
  sessionOpened() {
    for (const kept of [this.decks, this.banked, this.hadEvent]) kept.clear();
  }

  /** @override */
  sessionClosed() {
    for (const kept of [this.hands, this.submissions]) kept.clear();
  }

  /** @override */
  awaitsAnswer() {
    return super.awaitsAnswer() || this.waiting.size > 0;
  }

  /**
   * From version 2 on, a keyed player's hand comes only from a deck of their own.
   * @override
   * @type {State["dealsTo"]}
   */
  dealsTo({ name, owner }, who) {
    if (owner) return this.known(owner).holder === this.known(who).holder;
    return name !== "fortune" || this.version === 1;
  }

  demandInterval() {
    const between = !this.open && this.sessions.length;
    demand(between, "not-between-nights", "The entry belongs between two nights.");
  }

  /** @param {number} who */
  handOf(who) {
    return this.hands.get(this.known(who).holder);
  }

  /** @type {(who: number, cards: string[]) => void} */
  demandHeld(who, cards) {
    const { name } = this.character(who);
    const hand = this.handOf(who)?.cards.filter((card) => card !== ON_PAPER) ?? [];
    const held = cards.length && allDiffer(cards) && cards.every((card) => hand.includes(card));
    demand(held, "not-in-hand", `${name} uses a Fortune card that is not in their hand.`);
  }

  /** @type {(who: number, cards: string[]) => void} */
  takeFromHand(who, cards) {
    const hand = certain(this.handOf(who));
    if (hand.named) hand.named = [...hand.named, ...cards];
    hand.cards = hand.named
      ? hand.cards.slice(cards.length)
      : hand.cards.filter((card) => !cards.includes(card));
  }

  /** @type {(who: number, cards: string[]) => void} */
  returnToHand(who, cards) {
    const hand = this.handOf(who);
    if (!hand) return;
    for (const card of cards) {
      const at = hand.named?.indexOf(card) ?? -1;
      if (at >= 0) hand.named = hand.named?.toSpliced(at, 1);
      hand.cards = [...hand.cards, isCard(card) ? card : ON_PAPER];
    }
  }

  /** @param {number} who */
  demandUndealt(who) {
    this.demandSession();
    const { name } = this.character(who);
    demand(!this.handOf(who), "already-dealt", `${name} is dealt a second hand in one night.`);
  }
}
