// What one key is sure to have been sent. Only there does a missing entry show a fault.

/** The entry rests on one that she was not sent. */
class Unseen extends Fault {
  /** @param {number} seq */
  constructor(seq) {
    super("entry-withheld", `This rests on #${seq}, which is about you and was never sent to you.`);
    this.seq = seq;
  }
}

/** A past with holes in it. */
class SparsePast extends Past {
  /**
   * @override
   * @param {number} seq
   */
  earlier(seq) {
    if (seq > 0 && seq < this.entries.length && !this.entries[seq]) throw new Unseen(seq);
    return super.earlier(seq);
  }
}

class Sight {
  /** The entry being checked, or the next. */
  seq = 0;
  /** The latest entry before it that she was not sent. */
  unseen = 0;
  /** The entry that opened the latest session. */
  sessionAt = 0;
  closedAt = 0;
  /** @type {Map<number, number>} The entry at which her key took each of its characters. */
  taken = new Map();
  dismissedAt = Infinity;
  /** @type {Set<string>} Players with a character, this session, that she does not follow. */
  clouded = new Set();

  /**
   * @param {State} state
   * @param {string} key
   * @param {{ floor: number, firstFloor: number, firstSize: number }} bounds
   */
  constructor(state, key, bounds) {
    this.state = state;
    this.key = key;
    this.floor = bounds.floor;
    this.bounds = bounds;
    /** @type {Set<number>} Those that her key held at its first part, which has their past. */
    this.fromFirst = new Set();
  }

  /** The entry from which she has all that names this character. */
  since(/** @type {number} */ who) {
    return this.fromFirst.has(who) ? this.floor : (this.taken.get(who) ?? Infinity);
  }

  /** Whether she has all that named this character, from that entry on. */
  follows(/** @type {number} */ who, from = this.seq) {
    return this.since(who) <= from;
  }

  /** Whether she has this session's entries for all the characters of this one's player. */
  followsPlayer(/** @type {number} */ who) {
    const holder = this.state.characters.get(who)?.holder ?? "";
    return this.follows(who, this.sessionAt) && !this.clouded.has(holder);
  }

  /** Whether she also has the entries that set what this character carried into the session. */
  knows(/** @type {number} */ who) {
    const { floor, firstFloor } = this.bounds;
    return this.fromFirst.has(who) && (!floor || this.seq >= firstFloor);
  }

  /** Whether her key held this character at that entry. */
  holds(/** @type {number} */ who, at = this.seq) {
    return (this.taken.get(who) ?? Infinity) <= at && at < this.dismissedAt;
  }

  /** @param {number} who */
  isMine(who) {
    return this.fromFirst.has(who) || this.taken.has(who);
  }

  /** @param {number} seq */
  reach(seq) {
    if (seq > this.seq + 1) this.unseen = seq - 1;
    this.seq = seq;
  }

  /** @param {Entry} entry One that has passed. */
  note({ seq, type, command, request }) {
    if (type === "seat.taken" && request?.key === this.key) {
      for (const who of command.who) if (!this.taken.has(who)) this.taken.set(who, seq);
      this.dismissedAt = Infinity;
    } else if (type === "seat.dismissed" && command.key === this.key) {
      this.dismissedAt = seq;
    } else if (type === "session.closed") {
      this.closedAt = seq;
    } else if (type === "session.opened") {
      this.sessionAt = seq;
      this.clouded.clear();
    } else if (!type.startsWith("character.")) {
      return;
    }
    for (const { id, holder } of this.state.characters.values()) {
      if (!this.follows(id, this.sessionAt)) this.clouded.add(holder);
    }
  }
}

/** @type {Map<string, SliceGame<any>>} By the name of the rules. */
const SLICE_GAMES = new Map();
/** What the games' pages use of their rules. A game's functions are hidden in its own block. */
const GAME_SUMS = /** @type {GameSums} */ ({});
