// One walk through a log that has passed, for the player who asks: "What she asks about" and
// "Her seat" in docs/verdicts.md.

/**
 * An entry that bears on chance. It is for or against `parties`, and is the draw of `players`.
 * @typedef {{ entry: Entry, parties: number[], players: number[] }} Sighting
 */

/** @param {Pick<Entry, "draw" | "redo" | "reported">} entry */
const drawerOf = ({ draw, redo, reported }) => draw?.who ?? redo?.who ?? reported;
/** @param {Entry} entry */
const hasClaimedOutcome = (entry) => entry.claims.length > 0 && entry.step.hasOutcome(entry);

/** Whether a void of this entry takes back anything that a player has a stake in. */
const isContested = (/** @type {Entry} */ entry) =>
  drawerOf(entry) !== undefined ||
  entry.type === "draw.asked" ||
  entry.step.hasOutcome(entry) ||
  entry.shares.some(({ kind }) => kind === "difficulty");

/**
 * The characters that an entry is for or against, or what it asks for or refuses.
 * @type {(state: State, entry: Entry) => number[]}
 */
function partiesIn({ game, past }, entry) {
  const { seq, type, step, command, request } = entry;
  /** @param {number} cited */
  const charactersOf = (cited) => {
    const earlier = past.earlier(cited < seq ? cited : -1);
    return earlier.step.characters(earlier);
  };
  if (type !== "request.refused" && type !== "draw.asked") {
    return [...step.characters(entry).slice(0, 1), ...step.parties(command, charactersOf)];
  }
  try {
    const wanted = game.wanted(type === "draw.asked" ? command : request);
    return wanted.step.parties(wanted.command, charactersOf);
  } catch (error) {
    if (error instanceof Fault) return []; // What was asked for may make no sense.
    throw error;
  }
}

class Story {
  /** @type {Sighting[]} */
  sightings = [];
  /** @type {Entry[]} Those whose outcome rests on claims. */
  outcomes = [];
  /** @type {Map<number, string>} The key behind each entry that a player requested. */
  playerKeys = new Map();
  /** @type {Map<number, { from: number, to: number }[]>} When her key held each character. */
  held = new Map();
  /** @type {Map<string, number>} The words that her key signed, with the size that it saw. */
  signedWords = new Map();
  /** @type {Entry[]} Seats taken by other keys. */
  otherSeats = [];
  /** @type {Doubt[]} Of her seat, and of its characters' names. */
  changes = [];

  /**
   * @param {State} state
   * @param {KeptCut[]} cuts
   * @param {string} [key] Its public half.
   */
  constructor(state, cuts, key) {
    this.state = state;
    this.key = key;
    this.nights = cuts.map((cut) => new Night(cut));
    const [roster, roles] = [/** @type {Roster} */ (new Map()), new Map()];
    for (const entry of state.past.entries) {
      const { seq, type, command, request } = entry;
      if (type === "character.added") addCharacter(roster, seq, command);
      if (type === "character.changed") changeCharacter(roster, command);
      if (type === "seat.taken") roles.set(request?.key, command.role);
      if (request && roles.get(request.key) === "player") this.playerKeys.set(seq, request.key);
      for (const night of this.nights) night.follow(roster, entry);
      this.followSeats(entry);
      if (cuts.length || this.held.size) this.sight(roster, entry);
    }
  }

  /** @type {(who: number, seq: number) => boolean} */
  keyHolds(who, seq) {
    return (this.held.get(who) ?? []).some(({ from, to }) => from <= seq && seq < to);
  }

  /** @param {Entry} entry */
  isSigned({ request }) {
    return request !== undefined && request.key === this.key;
  }

  /** @param {Entry} entry */
  followSeats(entry) {
    const { seq, type, command, request } = entry;
    if (type === "seat.taken" && !this.isSigned(entry)) {
      this.otherSeats.push(entry);
    } else if (type === "seat.taken") {
      for (const who of command.who) {
        this.held.set(who, [...(this.held.get(who) ?? []), { from: seq, to: Infinity }]);
      }
    } else if (!this.held.size) {
      return;
    } else if (type === "seat.dismissed" && command.key === this.key) {
      for (const span of [...this.held.values()].flat()) span.to = Math.min(span.to, seq);
      const message = "The GM dismissed your key, and could draw without it from then on.";
      this.changes.push({ entry: seq, code: "seat-changed", message });
    } else if (type === "character.changed" && command.name && this.keyHolds(command.who, seq)) {
      const message = `Your character was renamed ${command.name}, so another could pass for yours.`;
      this.changes.push({ entry: seq, code: "character-changed", message });
    } else if (type === "lanes.cut" && this.isSigned(entry)) {
      this.signedWords.set(command.word, certain(request).head.size);
    }
  }

  /** @type {(roster: Roster, entry: Entry) => void} */
  sight(roster, entry) {
    const [{ state }, { type, step, command, result, draw }] = [this, entry];
    const who = drawerOf(entry);
    if (hasClaimedOutcome(entry)) this.outcomes.push(entry);
    if (type === "entry.voided") {
      const voided = state.past.entries[command.entry];
      const counts = isContested(voided) || this.playerKeys.has(voided.seq);
      const parties = counts ? partiesIn(state, voided) : [];
      this.sightings.push({ entry, parties, players: [] });
    } else if (type === "request.refused") {
      const parties = [...result.who, ...(draw ? partiesIn(state, entry) : [])];
      this.sightings.push({ entry, parties, players: [] });
    } else if (who !== undefined) {
      const served = step.perPlayer ? siblingsIn(roster, who).map(({ id }) => id) : [who];
      const players = [...served, step.askedOf(command) ?? who];
      this.sightings.push({ entry, parties: [...players, ...partiesIn(state, entry)], players });
    }
  }
}
