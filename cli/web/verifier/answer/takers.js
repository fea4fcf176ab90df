// Who else drew from her deck, and how freely the GM could choose what they took: "Shared decks"
// in docs/verdicts.md. A GM who can aim other draws can take away the card that she would get.

/** On whose word or key a draw rests, from best to worst. */
const [ON_HERS, ON_A_PLAYERS, ON_NOBODYS] = [0, 1, 2];
/** A deck is drawn down once one card in so many has gone. */
const MUCH_OF_A_DECK = 4;

class Takers {
  /** @type {Map<number, number>} What each taker rests on, by entry. */
  rests = new Map();

  /**
   * @param {Story} story
   * @param {Map<string, number>} words Hers, each with the size of the log that she had seen.
   */
  constructor(story, words) {
    this.story = story;
    this.state = story.state;
    this.words = words;
  }

  /**
   * The doubts about a draw's deck, and whether its cards are beyond the GM's choosing.
   * @param {Entry} entry
   * @param {string} name
   */
  async judge(entry, name) {
    const { seq, draw, request } = entry;
    /** @type {Doubt[]} */
    const doubts = [];
    if (!draw?.slots?.length) return { doubts, clean: true };
    /** @type {(code: string, message: string) => void} */
    const raise = (code, message) => void doubts.push({ entry: seq, code, message });
    const deck = certain(this.state.secrets.decks.get(certain(draw.deck)));
    const [before, out] = [await this.takersOf(deck, seq), await this.keptOut(deck)];

    const choice = this.choiceOf(entry, name);
    if (choice) raise("deck-chosen", choice);
    // What had gone before she signed was not aimed at her card, which nobody knew yet.
    const [passed, seen] = [await this.passedOver(seq, deck), request?.draw ? request.head.size : 0];
    const aimed = passed.filter((taker) => taker >= seen && this.rests.get(taker) === ON_NOBODYS);
    if (aimed.length) {
      raise(
        "slot-taken",
        `${name} would have got the card that #${Math.min(...aimed)} took first. That draw ` +
          "rests on no player's word or key, so the GM could aim it.",
      );
    }
    const gone = [...out, ...before].filter((one) => this.rests.get(one) === ON_NOBODYS).length;
    const size = deck.size + out.length;
    if ((request?.draw || out.length) && gone * MUCH_OF_A_DECK >= size) {
      raise(
        "deck-drawn-down",
        `Before ${name} drew, ${gone} of the deck's ${size} cards had gone to draws that ` +
          "rest on no player's word or key. The GM could choose which were left.",
      );
    }
    // However those were drawn, the GM may have chosen which of them were discarded.
    const whole = !doubts.length && !out.length;
    return { doubts, clean: whole && passed.every((taker) => this.rests.get(taker) === ON_HERS) };
  }

  /**
   * The entry that took each card of a deck before `seq`. They have then been judged.
   * @type {(deck: Deck, seq: number) => Promise<number[]>}
   */
  async takersOf(deck, seq) {
    const takers = [...deck.taken.values()].filter((taker) => taker < seq);
    for (const taker of takers) {
      if (!this.rests.has(taker)) this.rests.set(taker, await this.restsOn(taker, deck));
    }
    return takers;
  }

  /**
   * The entry that took each card which was not shuffled into this deck.
   * @type {(deck: Deck) => Promise<number[]>}
   */
  async keptOut({ seq }) {
    const made = this.state.past.entries[seq];
    const takers = [];
    for (const [id, slot] of made.step.keptOut(made).map((ref) => ref.split(":"))) {
      const older = certain(this.state.secrets.decks.get(id));
      await this.takersOf(older, seq);
      takers.push(certain(older.taken.get(Number(slot))));
    }
    return takers;
  }

  /**
   * How the GM chose the deck, if there was a choice.
   * @type {(entry: Entry, name: string) => string | false}
   */
  choiceOf({ seq, request }, name) {
    if (request?.draw) {
      const named = request.asked !== undefined && request.draw.stakes.terms.length > 0;
      return (
        named &&
        this.state.versionAt(seq) > 1 &&
        `The GM had ${name} draw from a shared deck, and not off a whole pack. Other draws ` +
          "decide what is left in it."
      );
    }
    const { choices = 0 } = certain(this.state.chance.draws.get(seq));
    return (
      choices > 1 &&
      `The GM had ${choices} decks to draw ${name}'s card from, and could foresee each.`
    );
  }

  /**
   * The entries that had taken a slot which this draw's seed reached first.
   * @type {(seq: number, deck: Deck) => Promise<number[]>}
   */
  async passedOver(seq, deck) {
    const last = this.state.past.entries[seq].draw?.slots?.at(-1);
    const takers = [];
    for await (const slot of slotsOf(certain(this.state.chance.draws.get(seq)?.seed), deck.size)) {
      if (slot === last) break;
      takers.push(certain(deck.taken.get(slot)));
    }
    return takers.filter((taker) => taker !== seq);
  }

  /**
   * The deck's earlier takers have been judged.
   * @type {(seq: number, deck: Deck) => Promise<number>}
   */
  async restsOn(seq, deck) {
    const key = this.story.playerKeys.get(seq);
    if (key) return key === this.story.key ? ON_HERS : ON_A_PLAYERS;
    // A draw that was itself pushed off its slot was aimed by whatever pushed it.
    const pushers = (await this.passedOver(seq, deck)).map((one) => certain(this.rests.get(one)));
    return Math.max(this.byWord(seq), ...pushers);
  }

  /** @param {number} seq */
  byWord(seq) {
    const { past, chance } = this.state;
    const { cut, committed = 0, owner } = certain(chance.draws.get(seq));
    if (!cut || committed >= Math.min(cut.seq, this.words.get(cut.word) ?? Infinity)) {
      return ON_NOBODYS;
    }
    if (this.words.has(cut.word)) return ON_HERS;
    if (this.story.playerKeys.has(cut.seq)) return ON_A_PLAYERS;
    const isForSome = (/** @type {Entry} */ { command }) => command.who.length > 0;
    const forSome = isForSome(past.entries[cut.seq]);
    if (forSome && owner === NPCS) return ON_NOBODYS;
    // The table gives one word for each shuffle, and a player one more for her own lane.
    const { lane } = certain(past.entries[seq].draw);
    for (let at = cut.seq - 1; at > committed; at--) {
      const earlier = past.entries[at];
      if (earlier.deck && !earlier.deck.owner) break;
      if (this.story.playerKeys.has(at)) continue;
      const again = earlier.type === "lanes.cut" && isForSome(earlier) === forSome;
      if (again && earlier.result.lanes.includes(lane)) return ON_NOBODYS;
    }
    return ON_A_PLAYERS;
  }
}
