// What a phone's evidence shows beyond a proof, as in docs/evidence.md.

/** The key whose slice it is. `check` throws at a fault, and the rest may be asked after it. */
class Holder {
  /** @type {Set<number>} */
  characters = new Set();
  /** @type {Set<number>} The draws on her lanes. */
  unbroken = new Set();
  /** @type {Map<string, number>} The entry of each lane. */
  lanes = new Map();
  /** @type {Map<string, number>} How many links each of her lanes has given. */
  links = new Map();
  /** @type {Map<string, number>} The entry that took each card of her own decks. */
  taken = new Map();

  /**
   * @param {Excerpt} excerpt
   * @param {string} key
   */
  constructor(excerpt, key) {
    this.excerpt = excerpt;
    this.key = key;
  }

  /** @param {Included} entry */
  signed({ request }) {
    return request?.key === this.key;
  }

  async check() {
    const seats = this.excerpt.all.filter((one) => one.type === "seat.taken" && this.signed(one));
    demand(seats.length, "no-seat", "The evidence does not show its key taking a seat.");
    // Only for those of her first seat is she sent what came before it.
    const [first, held] = [seats[0].command.who, new Set()];
    const { fingerprint } = await signerOf(this.key);
    for (const entry of this.excerpt.all) {
      const { seq, type, command, shares, envelopes } = entry;
      for (const { lane, seat, owner } of entry.lanes) {
        this.lanes.set(lane, seq);
        if (seat === this.key || first.includes(owner)) this.links.set(lane, 0);
      }
      for (const who of seats.includes(entry) ? command.who : []) {
        held.add(who);
        this.characters.add(who);
      }
      if (type === "seat.dismissed" && command.key === this.key) held.clear();
      await atEntry(seq, () => (this.checkLink(entry), this.checkSlots(entry)));
      const sent = new Set(envelopes.flatMap(({ ref, to }) => (to === fingerprint ? ref : [])));
      const whole = shares.every(({ ref, to }) => sent.has(ref) || !to.some((w) => held.has(w)));
      demand(whole, "bad-envelope", "A secret of this player was not sent to her phone.", seq);
    }
  }

  /** @param {Included} entry */
  checkLink(entry) {
    const { seq, draw, request } = entry;
    if (request?.draw && this.signed(entry)) {
      const message = "The entry lacks the draw that the player signed for.";
      demand(draw && draw.lane === request.draw.lane, "wrong-draw", message);
    } else if (!draw || !this.links.has(draw.lane)) {
      return;
    }
    const last = this.links.get(draw.lane);
    demand(
      last !== undefined && draw.n <= last + 1,
      "missing-link",
      "An earlier draw of this player is not in the evidence. Either the table withheld it, or " +
        "it was taken out of the file.",
    );
    this.links.set(draw.lane, draw.n);
    this.unbroken.add(seq);
  }

  /** Nobody else draws from her own deck, so each slot follows from her own draws. */
  async checkSlots(/** @type {Included} */ entry) {
    const { seq, draw, request } = entry;
    const { secrets, entries, campaign } = this.excerpt;
    const deck = secrets.decks.get(draw?.deck ?? "");
    if (!draw?.slots || !request?.draw || !deck || !this.signed(entry)) return;
    const made = certain(entries.get(deck.seq));
    if (!made.step.characters(made).length) return;
    const slots = [];
    for await (const slot of slotsOf(await seedOf(campaign.id, draw), deck.size)) {
      if (slots.length >= request.draw.stakes.cards) break;
      if (this.taken.has(`${deck.deck}:${slot}`)) continue;
      this.taken.set(`${deck.deck}:${slot}`, seq);
      slots.push(slot);
    }
    demand(same(draw.slots, slots), "wrong-slots", "These are not the cards that the draw takes.");
  }

  /** Her draws, each under the best grade that these entries show. */
  async grades() {
    /** @type {Record<Drawn["grade"], number[]>} */
    const graded = { joint: [], cut: [], dealer: [], reported: [] };
    for (const entry of this.excerpt.all) {
      const hers = this.characters.has(drawerOf(entry) ?? -1) || (entry.draw && this.signed(entry));
      if (hers && entry.type !== "request.refused") graded[await this.grade(entry)].push(entry.seq);
    }
    return graded;
  }

  /** @type {(entry: Included) => Promise<Drawn["grade"]>} */
  async grade({ seq, draw, redo, request }) {
    const { secrets, all, campaign } = this.excerpt;
    if (!draw) return redo ? "dealer" : "reported";
    const deck = secrets.decks.get(draw.deck ?? "");
    if (!this.unbroken.has(seq) || (draw.deck && !deck)) return "dealer";
    let committed = Math.max(certain(this.lanes.get(draw.lane)), deck?.seq ?? 0);
    if (!request?.draw) {
      const cuts = all.filter((e) => e.type === "lanes.cut" && committed < e.seq && e.seq < seq);
      const cut = cuts.some(
        ({ command, result }) =>
          command.word === draw.contribution && result.lanes.includes(draw.lane),
      );
      return cut ? "cut" : "dealer";
    }
    if (deck && draw.slots?.length) {
      // Who took a slot of a shared deck is not shown, so it may have been after she signed.
      if (!draw.slots.every((slot) => slot >= 0 && slot < deck.size)) return "dealer";
      for await (const slot of slotsOf(await seedOf(campaign.id, draw), deck.size)) {
        if (slot === draw.slots.at(-1)) break;
        if (draw.slots.includes(slot)) continue;
        committed = Math.max(committed, this.taken.get(`${deck.deck}:${slot}`) ?? seq);
      }
    }
    const { size } = request.head;
    return this.excerpt.rootAt(size) && committed < size ? "joint" : "dealer";
  }
}

/** @type {(fingerprint: string, graded: Record<string, number[]>) => string[]} */
const gradesShown = (fingerprint, graded) =>
  Object.entries(graded).flatMap(([grade, seqs]) =>
    seqs.length
      ? `Of the draws for the key ${fingerprint}, these are shown to be graded ${grade}` +
        `${grade === "dealer" ? " or better" : ""}: ${seqs.map((seq) => `#${seq}`).join(", ")}.`
      : [],
  );
