// The answer for the player who asks, as in docs/verdicts.md. Nothing in this folder needs a page.

/**
 * What is known of a log's entries once it has passed: whose claims are still sealed, and whose
 * outcome was fixed beforehand.
 * @typedef {Record<"sealed" | "fixed", Set<number>>} Standings
 * @typedef {"checked" | "confirmed" | "gms_word" | "in_doubt"} DrawList
 * @typedef {{ name: string } & Record<DrawList | "fixed" | "unproven", number[]>} Findings
 */

/**
 * The doubt of a void, refusal or redo, for one of its parties.
 * @type {(entry: Entry, name: string, veto: boolean) => Doubt | undefined}
 */
function correctionDoubt({ seq: entry, type, command, draw, redo }, name, veto) {
  if (type === "entry.voided") {
    const message =
      `The GM voided #${command.entry}, which was for or against ${name}. ` +
      "A GM who voids only what goes one way picks the results.";
    return { entry, code: "voided", message };
  }
  if (type === "request.refused") {
    const what = draw
      ? `a draw for or against ${name}, with its result in sight`
      : `a move of ${name}`;
    const why = veto
      ? "The rules allowed it, so this is a veto, whatever reason it gives."
      : "The rules no longer allowed it, but a GM can bring that about.";
    return { entry, code: "refused", message: `The GM refused ${what}. ${why}` };
  }
  if (!redo) return undefined;
  const message =
    `The GM redid the draw of #${redo.entry}, for or against ${name}, ` +
    "and set the stakes anew with its result in sight.";
  return { entry, code: "redone", message };
}

/** One character that she asks about. */
class Inquiry {
  /** @type {Doubt[]} */
  doubts = [];
  /** @type {Fault[]} */
  faults = [];

  /**
   * @param {Takers} takers
   * @param {Standings} standings
   * @param {number} who
   * @param {Night[]} nights Those of her kept cuts that count.
   */
  constructor(takers, standings, who, nights) {
    this.takers = takers;
    this.standings = standings;
    this.who = who;
    this.nights = nights;
    this.story = takers.story;
    this.state = takers.state;
    this.name = this.state.known(who).name;
    this.sightings = this.story.sightings.filter(({ parties }) => parties.includes(who));
    this.draws = this.sightings.flatMap(({ entry, players }) =>
      players.includes(who) ? [entry.seq] : [],
    );
  }

  /** @param {number} seq */
  asksAbout(seq) {
    return this.story.keyHolds(this.who, seq) || this.nights.some((night) => night.holds(seq));
  }

  /** @type {(receipts: Receipt[]) => Promise<Findings>} */
  async judge(receipts) {
    /** @type {Findings} */
    const found = {
      name: this.name,
      checked: [],
      confirmed: [],
      gms_word: [],
      in_doubt: [],
      fixed: [],
      unproven: [],
    };
    for (const { entry, players } of this.sightings) {
      const list = await this.judgeEntry(entry, players.includes(this.who));
      if (list) found[list].push(entry.seq);
    }
    for (const night of this.nights) this.judgeNight(night, receipts);
    await this.judgeSeats();
    const { sealed, fixed } = this.standings;
    for (const entry of this.story.outcomes) {
      const { seq, step } = entry;
      const counts = step.characters(entry).includes(this.who) && this.asksAbout(seq);
      if (!counts || this.state.past.voided.has(seq)) continue;
      if (fixed.has(seq) && this.story.isSigned(entry)) found.fixed.push(seq);
      else if (sealed.has(seq) && !found.gms_word.includes(seq)) found.unproven.push(seq);
    }
    return found;
  }

  /** @type {(entry: Entry, hers: boolean) => Promise<DrawList | false>} */
  async judgeEntry(entry, hers) {
    const { seq, type, command } = entry;
    if (!this.asksAbout(seq) && !(type === "entry.voided" && this.asksAbout(command.entry))) {
      return hers && this.nights.some(({ size }) => size <= seq) && "gms_word";
    }
    const correction = correctionDoubt(entry, this.name, this.state.vetoes.includes(seq));
    if (correction) {
      this.doubts.push(correction);
      return hers && "in_doubt";
    }
    if (!hers) return (await this.isOnSignedWord(entry)) ? "confirmed" : "gms_word";
    const list = await this.judgeDraw(entry);
    return this.state.past.voided.has(seq) ? "in_doubt" : list;
  }

  /** @type {(entry: Entry) => Promise<DrawList>} */
  async judgeDraw(entry) {
    const [{ story, name }, { seq, draw }] = [this, entry];
    if (!draw) return "gms_word"; // Real dice or cards.
    const drawn = certain(this.state.chance.draws.get(seq));
    const [signed, approver] = [story.isSigned(entry), entry.step.askedOf(entry.command)];
    const nights = this.nights.filter((night) => night.holds(seq));
    if (!signed) {
      if (story.keyHolds(this.who, seq) && approver !== undefined) {
        const message = `This draw of ${name} was made without your key, so the GM could foresee it.`;
        return this.raise({ entry: seq, code: "outside-key", message });
      }
      if (await this.isOnSignedWord(entry)) return "confirmed";
      if (!nights.length || (approver ?? draw.who) !== draw.who) return "gms_word";
      const cause = unconfirmed(story, nights, drawn, name);
      if (cause) return this.raise(cause);
    }
    const { doubts, clean } = await this.takers.judge(entry, name);
    if (doubts.length) return this.raise(...doubts);
    if (signed) {
      return clean && drawn.grade === "joint" && this.canOpen(entry) ? "checked" : "gms_word";
    }
    if (nights.some(({ changes }) => changes.some((one) => one.entry <= seq))) return "in_doubt";
    return clean ? "confirmed" : "gms_word";
  }

  /** @type {(...causes: (Doubt | Fault)[]) => DrawList} */
  raise(...causes) {
    for (const cause of causes) {
      if (cause instanceof Fault) this.faults.push(cause);
      else this.doubts.push(cause);
    }
    return "in_doubt";
  }

  /** @param {Entry} entry */
  canOpen({ shares }) {
    const drawn = shares.filter(({ kind }) => kind === "card" || kind === "blind");
    return drawn.every(({ ref }) => this.state.secrets.opened.has(ref));
  }

  /**
   * A word that her key signed needs no receipt: the request says what she had seen.
   * @param {Entry} entry
   */
  async isOnSignedWord(entry) {
    const { grade, cut, committed = 0 } = certain(this.state.chance.draws.get(entry.seq));
    if (grade !== "cut") return false;
    const seen = this.story.signedWords.get(certain(cut).word) ?? 0;
    return committed < seen && (await this.takers.judge(entry, this.name)).clean;
  }

  /** @type {(night: Night, receipts: Receipt[]) => void} */
  judgeNight(night, receipts) {
    const { changes, end, closed = end } = night;
    this.raise(...changes);
    const first = this.draws.find((seq) => night.holds(seq));
    if (first !== undefined && night.owners.get(this.who) === NPCS) {
      const message =
        `When your opening receipt was made, ${this.name} was an NPC. All NPCs share one set of ` +
        "draws, so the GM could spend the good ones on others.";
      this.raise({ entry: first, code: "npc-lane", message });
    }
    // A GM who dislikes her word can close the session, and open one that it does not cut.
    if (receipts.some(({ size }) => closed < size && size <= end)) return;
    const next = Math.min(...this.nights.map(({ size }) => size).filter((size) => size > end));
    if (!this.draws.some((seq) => end < seq && seq < next && !this.asksAbout(seq))) return;
    const message =
      `A new session opens here, and ${this.name} draws in it without your word. If that was ` +
      "another night, add its word, or the closing receipt of yours.";
    this.raise({ entry: end, code: "new-session", message });
  }

  async judgeSeats() {
    const seats = (this.story.held.get(this.who) ?? []).map(({ from }) => from);
    const first = Math.min(...this.nights.map(({ size }) => size), ...seats);
    for (const { seq, command, request } of this.story.otherSeats) {
      if (seq < first || !command.who.includes(this.who)) continue;
      const message =
        `The key ${await fingerprintOf(certain(request).key)} took ${this.name}'s seat. Unless ` +
        "it is yours, the GM may hold it, and choose its draws. If it is, give its fingerprint.";
      this.raise({ entry: seq, code: "seat-changed", message });
    }
  }
}

/**
 * Each pair of entry and code once, in their order.
 * @param {Doubt[]} doubts
 */
function tidyDoubts(doubts) {
  const once = new Map(doubts.toReversed().map((one) => [`${one.entry} ${one.code}`, one]));
  return [...once.values()].sort((a, b) => a.entry - b.entry || (a.code < b.code ? -1 : 1));
}

/**
 * Holds a log that has passed against what a player kept. Her sealed cards count as checked only
 * once they are in `state.secrets.opened`.
 * @param {State} state
 * @param {Standings} standings
 * @param {{ receipts: Receipt[], cuts: KeptCut[], key?: string }} kept `key` is its public half,
 *   or its fingerprint.
 */
async function answerPlayer(state, standings, kept) {
  const faults = kept.receipts.flatMap((receipt) => unextended(state.past, receipt) ?? []);
  const receipts = kept.receipts.filter((receipt) => !unextended(state.past, receipt));
  const story = new Story(state, kept.cuts, kept.key && (await findKey(state.past, kept.key)));
  /** @type {Map<number, Night[]>} Those that count, for each character that she named. */
  const named = new Map();
  const words = new Map(story.signedWords);
  for (const night of story.nights) {
    const [{ id }, fault] = [night.character(state), night.check(state)];
    named.set(id, [...(named.get(id) ?? []), ...(fault ? [] : [night])]);
    if (fault) faults.push(fault);
    const word = night.cut?.word;
    if (word) words.set(word, Math.min(night.size, words.get(word) ?? Infinity));
  }

  const [takers, doubts] = [new Takers(story, words), [...story.changes]];
  const players = [];
  const cuts = [];
  for (const who of new Set([...named.keys(), ...story.held.keys()])) {
    const inquiry = new Inquiry(takers, standings, who, named.get(who) ?? []);
    const found = await inquiry.judge(receipts);
    const { name, confirmed } = found;
    players.push(found);
    doubts.push(...inquiry.doubts);
    faults.push(...inquiry.faults);
    if (named.has(who) || confirmed.length) {
      cuts.push({ name, confirmed, others: inquiry.draws.filter((at) => !confirmed.includes(at)) });
    }
  }
  return {
    faults: [...new Map(faults.map((one) => [`${one.entry} ${one.message}`, one])).values()],
    receipts: receipts.map(({ text }) => text),
    /** How many entries her receipts vouch for. */
    vouched: Math.max(0, ...[...receipts, ...[...named.values()].flat()].map(({ size }) => size)),
    doubts: tidyDoubts(doubts),
    players,
    cuts,
  };
}
