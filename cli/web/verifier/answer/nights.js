// A kept word and the stretch of log that it is for: "Each kept cut" and "Her word" in
// docs/verdicts.md. Her character, its name and its lane are taken as of the receipt.

/**
 * A lawful way to steer the player who asks.
 * @typedef {{ entry: number, code: string, message: string }} Doubt
 * @typedef {Map<number, Character>} Roster
 */

/** @type {(roster: Roster, who: number) => Character[]} */
const siblingsIn = (roster, who) =>
  [...roster.values()].filter(({ holder }) => holder === roster.get(who)?.holder);

/** From one kept receipt to the opening of the next session. */
class Night {
  end = Infinity;
  /** @type {number | undefined} The entry that closed her session. */
  closed;
  /** @type {number | undefined} */
  who;
  /** @type {Map<number, number>} The lane that each of her player's characters had. */
  owners = new Map();
  /** @type {Doubt[]} After the first of these, her word confirms nothing. */
  changes = [];
  /** @type {Cut | undefined} Her word in the log, once `check` has found it. */
  cut;

  /** @param {KeptCut} kept */
  constructor(kept) {
    this.kept = kept;
    this.size = kept.receipt.size;
  }

  /** @param {number} seq */
  holds(seq) {
    return seq >= this.size && seq < this.end;
  }

  /**
   * `roster` is as it was just after the entry.
   * @type {(roster: Roster, entry: Entry) => void}
   */
  follow(roster, entry) {
    const { seq, type } = entry;
    if (seq + 1 === this.size) {
      this.who = this.lookUp(roster);
      if (this.who !== undefined) this.noteOwners(siblingsIn(roster, this.who));
    }
    if (!this.holds(seq)) return;
    if (type === "session.opened") this.end = seq;
    if (type === "session.closed") this.closed = seq;
    if (type.startsWith("character.") && this.who !== undefined) this.noteChange(roster, entry);
  }

  /** @param {Character[]} characters */
  noteOwners(characters) {
    for (const { id, npc } of characters) this.owners.set(id, npc ? NPCS : id);
  }

  /** @param {Roster} roster */
  lookUp(roster) {
    try {
      return findCharacter(roster, this.kept.name);
    } catch (error) {
      if (error instanceof Fault) return undefined;
      throw error;
    }
  }

  /** @type {(roster: Roster, entry: Entry) => void} */
  noteChange(roster, { seq, command }) {
    const [{ name }, hers] = [this.kept, command.who === this.who];
    let told;
    if (hers && command.name !== undefined) {
      told = `${name} was renamed, so the GM could pass off another character as this one.`;
    } else if (hers && command.npc !== undefined) {
      told = `${name} became an NPC or ceased to be one, which gave the GM two sets of draws.`;
    } else if (!this.changes.length && this.lookUp(roster) !== this.who) {
      told = `another character came to be called “${name}” too, and could pass for this one.`;
    } else {
      return;
    }
    const message = `After your opening receipt, ${told}`;
    this.changes.push({ entry: seq, code: "character-changed", message });
  }

  /**
   * Her character. If the name was nobody's at the receipt, that is whoever has it at the end.
   * @param {State} state
   */
  character(state) {
    if (this.who === undefined) {
      this.who = findCharacter(state.characters, this.kept.name);
      this.noteOwners([state.known(this.who)]);
      const message =
        `When your opening receipt was made, “${this.kept.name}” was not the name of one ` +
        "character. The GM could have picked one, or made one, after hearing the word.";
      this.changes.push({ entry: this.start(state), code: "character-changed", message });
    }
    return state.known(this.who);
  }

  /** @param {State} state */
  start({ past }) {
    return Math.min(this.size, past.entries.length - 1);
  }

  /**
   * The fault, unless the log extends the receipt and the word then cut her lane.
   * @param {State} state
   */
  check(state) {
    const [{ id, name }, { word, receipt }] = [this.character(state), this.kept];
    const fault = unextended(state.past, receipt);
    if (fault) return fault;
    const cuts = [...state.chance.cuts.values()].filter(
      ({ seq, owners }) => this.holds(seq) && owners.has(certain(this.owners.get(id))),
    );
    const isHers = (/** @type {Cut} */ cut) => cut.word === foldWord(word, state.versionAt(cut.seq));
    this.cut = cuts.find(isHers);
    if (!this.cut) {
      const early = [...state.chance.cuts.values()].find((c) => c.seq < this.size && isHers(c));
      const message = early
        ? `“${word}” was logged at #${early.seq}, before that receipt. Give the opening receipt, ` +
          "which you were shown before you said the word."
        : `The log does not have the word “${word}” for ${name} after that receipt.`;
      return new Fault("wrong-word", message, cuts[0]?.seq ?? this.start(state));
    }
    if (this.cut.word !== foldWord(word, 2)) {
      const message = `Only “${this.cut.word}” of your word was logged, which the GM could guess.`;
      this.changes.push({ entry: this.cut.seq, code: "word-shortened", message });
    }
    return null;
  }
}

/**
 * The latest entry between two that makes a table lane or a shared deck.
 * @type {(past: Past, after: number, before: number) => number | undefined}
 */
const shuffleBetween = ({ entries }, after, before) =>
  entries
    .slice(after + 1, before)
    .findLast((entry) => entry.madeTableLane || (entry.deck && !entry.deck.owner))?.seq;

/**
 * Why a draw does not rest on her word, if it does not. A fault means that the log contradicts her.
 * @param {Story} story
 * @param {Night[]} nights Those that hold the draw.
 * @param {Drawn} drawn
 * @param {string} name
 * @returns {Doubt | Fault | undefined}
 */
function unconfirmed(story, nights, { entry, grade, cut, committed = 0, who, owner }, name) {
  /** @type {(code: string, told: string) => Doubt} */
  const doubt = (code, told) => ({ entry, code, message: `${name}'s draw ${told}` });
  if (grade !== "cut" || !cut) {
    let why = cut ? "a shuffle that is newer than the word" : "no word";
    if (story.playerKeys.has(entry)) why = "a key that you did not give";
    return doubt("outside-word", `rests on ${why}, so the GM could have chosen it.`);
  }
  const given = nights.filter((night) => night.cut === cut);
  const size = given.length ? Math.min(...given.map((night) => night.size)) : 0;
  const earlier = nights.map((night) => certain(night.cut).seq).filter((seq) => seq < cut.seq);
  const latest = earlier.length ? Math.max(...earlier) : cut.seq;
  const shuffled = shuffleBetween(story.state.past, latest, cut.seq);
  if (committed >= size && shuffled !== undefined && (!given.length || latest >= size)) {
    return doubt(
      "receipt-needed",
      `rests on the word “${cut.word}”, which came after a new shuffle at #${shuffled}. If you ` +
        "saw a player give it, add it with the further receipt shown then, which starts with " +
        `${shuffled + 1} or a little more. If not, the GM could have chosen it.`,
    );
  }
  if (!given.length && (story.playerKeys.has(cut.seq) || who !== nights[0].who)) {
    return doubt("outside-word", `rests on “${cut.word}”, which is not your word.`);
  }
  if (!given.length) {
    const message = `${name}'s draw uses the word “${cut.word}”, which you did not give.`;
    return new Fault("wrong-word", message, entry);
  }
  if (committed >= size) {
    const message =
      `${name}'s draw rests on a shuffle made after the receipt, ` +
      "when the GM may already have heard the word.";
    return new Fault("late-commitment", message, entry);
  }
  if (owner === given[0].owners.get(who)) return undefined;
  return doubt("outside-word", "comes from another set of draws than your receipt fixed.");
}
