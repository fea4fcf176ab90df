// What is live in a freeform campaign. None of it ends with a session.

/**
 * The map that another one has under a key, which it gets if it has none yet.
 * @type {<K, V>(maps: Map<number, Map<K, V>>, who: number) => Map<K, V>}
 */
const mapOf = (maps, who) => maps.get(who) ?? certain(maps.set(who, new Map()).get(who));

class Freeform extends State {
  /** @override */
  blindRolls = true;
  /** @type {Map<number, Map<string, number | string>>} Numbers and saved rolls. */
  sheets = new Map();
  /** @type {Map<string, Face[]>} Every card of each deck, by its name. */
  faces = new Map();
  /** @type {Map<string, string[]>} The cards that were in hands at each deck's last shuffle. */
  leftOut = new Map();
  /** @type {Map<number, Map<string, number>>} Each card, with the entry that brought it. */
  hands = new Map();
  /** A phone does not: it is not sent all that leaves the others' hands. */
  seesAllHands = true;
  /** @type {Map<number, Map<string, NamedPool>>} */
  pools = new Map();

  /** @param {string} name */
  deck(name) {
    const deck = this.decks.get(name);
    demand(deck, "unknown-deck", `No deck is called “${name}”.`);
    return deck;
  }

  /** The cards that are in hands or among the discards, and not in the deck. */
  outOf(/** @type {Deck} */ { name, deck, taken }) {
    const slots = [...taken.keys()].sort((one, other) => one - other);
    return [...(this.leftOut.get(name) ?? []), ...slots.map((slot) => `${deck}:${slot}`)];
  }

  /** Those of them that are in hands. */
  heldOf(/** @type {Deck} */ deck) {
    const held = new Set([...this.hands.values()].flatMap((hand) => [...hand.keys()]));
    return this.outOf(deck).filter((ref) => held.has(ref));
  }

  /**
   * Without a giver, cards come from a deck or its discards. Without a taker they are discarded.
   * @type {(move: { refs: string[], giver?: number, taker?: number, since: number[] }) => void}
   */
  moveCards({ refs, giver, taker, since }) {
    refs.forEach((ref, i) => {
      if (giver !== undefined) this.hands.get(giver)?.delete(ref);
      if (taker !== undefined) mapOf(this.hands, taker).set(ref, since[i]);
    });
  }
}
