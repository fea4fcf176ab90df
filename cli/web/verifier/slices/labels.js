// Her problems and doubts, and the label of each result: "Labels" in docs/evidence.md.

/** Why a result is checked, or is the GM's word. */
const REASONS = {
  drawn: "Your phone took part in this draw, so the GM could not foresee it. It has checked it.",
  fixed: "The GM fixed the outcome of every total before you chose, and your phone checked yours.",
  worked: "Your phone worked this out by the rules, and got the same.",
  reported: "This was typed in from real dice or cards, so there is nothing to check.",
  unseen: "This rests on something that your phone has not been sent.",
  "not-yours": "Your phone took no part in this, so the GM could foresee or choose it.",
  "shared-deck":
    "The card is from a deck that others draw on too. Which cards were left is the GM's word.",
  late: "The GM prepared this draw after your phone had agreed to it.",
  hidden: "The dice or cards are hidden from you. They can be checked once the GM reveals them.",
  sealed: "The outcome rests on a value that is hidden from you.",
  "on-gms-word": "This builds on an earlier result that your phone could not check.",
  "their-side": "Your own side is checked. The other side's rank and cards are the GM's word.",
};
/** @typedef {keyof typeof REASONS} Reason */

class SliceFindings {
  /** @type {SliceFinding[]} */
  problems = [];
  /** @type {SliceFinding[]} */
  doubts = [];
  /** @type {Map<number, SliceFinding & { label: SliceLabel }>} The worst at each entry. */
  worst = new Map();
  /** @type {Set<number>} The entries whose dice or cards are hers. */
  drawn = new Set();
  /** @type {Set<number>} The entries that any player requested. */
  requested = new Set();
  /** @type {EarlierKey[]} Every other key that took a seat. */
  keys = [];

  /** @param {Reckoning} reckoning */
  constructor(reckoning) {
    this.reckoning = reckoning;
    this.state = reckoning.state;
    this.sight = reckoning.sight;
  }

  /** @type {(entry: number, fault: { code: string, message: string }) => void} */
  fault(entry, { code, message }) {
    if (this.problems.some((one) => one.entry === entry && one.code === code)) return;
    this.problems.push({ entry, code, message });
    if (this.worst.get(entry)?.label !== "false") {
      this.worst.set(entry, { entry, code, message, label: "false" });
    }
  }

  /** @type {(entry: number, code: string, message: string) => void} */
  doubt(entry, code, message) {
    this.doubts.push({ entry, code, message });
    if (!this.worst.has(entry)) this.worst.set(entry, { entry, code, message, label: "doubt" });
  }

  /** @param {Entry} entry */
  async ofSeats({ seq, type, command, request }) {
    const { sight } = this;
    if (type === "seat.taken" && request && request.key !== sight.key) {
      const [{ key }, { fingerprint }] = [request, await signerOf(request.key)];
      this.keys.push({ key, fingerprint, who: command.who, at: seq, until: null });
      if (command.who.some((/** @type {number} */ who) => sight.taken.has(who))) {
        const message =
          "Another phone now plays your character. Unless it is yours, the GM may hold it, and " +
          "choose your draws.";
        this.doubt(seq, "seat-changed", message);
      }
    } else if (type === "seat.dismissed") {
      for (const one of this.keys) if (one.key === command.key) one.until ??= seq;
      if (command.key !== sight.key || this.reckoning.isGm) return;
      this.doubt(seq, "seat-changed", "The GM removed this phone, and can now draw without it.");
    } else if (type === "character.changed" && command.name && sight.holds(command.who)) {
      const told = `Your character was renamed ${command.name}, so another could pass for yours.`;
      this.doubt(seq, "character-changed", told);
    }
  }

  /** @type {(shown: SliceEntry, entry: Entry) => void} */
  ofChance(shown, entry) {
    const [{ state, sight }, { seq, type, step, command, draw, request }] = [this, entry];
    /** @type {(some: (number | undefined)[]) => string | undefined} */
    const hersOf = (some) => {
      const who = some.find((one) => one !== undefined && sight.holds(one));
      return who === undefined ? undefined : state.known(who).name;
    };
    if (type === "entry.voided") return this.ofVoid(entry, hersOf);
    if (type === "request.refused") {
      if (!hersOf([...entry.result.who, ...partiesSeen(state, entry)])) return;
      const message = draw
        ? "The GM refused a draw for or against you, and could see its result first."
        : "The GM refused a move of yours.";
      return this.doubt(seq, "refused", message);
    }
    const [drawer, approver] = [drawerOf(entry), step.askedOf(command)];
    const chooser = shown.mine ? this.reckoning.game.chooser(entry) : undefined;
    const actor = step.actor(state, command) ?? chooser;
    const inHerName = hersOf([actor, drawer === undefined ? undefined : approver]);
    const byPlayer = state.seats.get(request?.key ?? "")?.role === "player";
    if (byPlayer) this.requested.add(seq);
    shown.byGmInMyName = !byPlayer && Boolean(inHerName);
    if (drawer === undefined) return;

    const served = step.perPlayer ? siblingsIn(state.characters, drawer).map(({ id }) => id) : [];
    const players = [drawer, ...served, approver ?? drawer];
    if (players.some((who) => sight.isMine(who))) this.drawn.add(seq);
    const [name, party] = [hersOf(players), hersOf([...players, ...partiesSeen(state, entry)])];
    const redone = party && correctionDoubt(entry, party, false);
    if (redone) {
      this.doubt(seq, redone.code, redone.message);
    } else if (name && draw && !shown.byMe && approver !== undefined) {
      const message = `The GM drew for ${name} without your phone, and could foresee the result.`;
      this.doubt(seq, "outside-key", message);
    } else if (name && draw?.slots && request?.asked && request.draw?.stakes.terms.length) {
      const message =
        `The GM had ${name} draw from a shared deck, and not off a whole pack. ` +
        "Other draws decide what is left in it.";
      if (state.version > 1) this.doubt(seq, "deck-chosen", message);
    }
  }

  /** @type {(entry: Entry, hersOf: (some: number[]) => string | undefined) => void} */
  ofVoid(entry, hersOf) {
    const { state } = this;
    const shown = this.reckoning.entries.get(entry.command.entry);
    const target = state.past.entries[entry.command.entry];
    if (!shown) return;
    shown.voidedBy = entry.seq;
    const asks = target.type === "draw.asked";
    const parties = asks ? partiesIn(state, target) : partiesSeen(state, target);
    const name = (isContested(target) || this.requested.has(target.seq)) && hersOf(parties);
    if (!name) return;
    const { code, message } = certain(correctionDoubt(entry, name, false));
    this.doubt(entry.seq, code, message);
    if (!this.worst.has(target.seq)) {
      this.worst.set(target.seq, { entry: target.seq, code, message, label: "doubt" });
    }
    this.label(target.seq);
  }

  /** Labels an entry by all that is known now. */
  label(/** @type {number} */ seq) {
    const shown = certain(this.reckoning.entries.get(seq));
    const [worst, entry] = [this.worst.get(seq), this.state.past.entries[seq]];
    const drawn = this.drawn.has(seq);
    if (worst) {
      const { label, code: why, message: reason } = worst;
      Object.assign(shown, { label, why, reason, drawLabel: drawn ? label : null, fixed: false });
      return;
    }
    if (!shown.mine || !entry || !(isResult(entry) || this.reckoning.game.settles(entry))) return;
    shown.fixed = this.reckoning.decided.has(seq) && this.reckoning.secrets.isFixed(seq);
    const ofDraw = drawn ? this.caveatOfDraw(shown, entry) : undefined;
    const caveat = ofDraw ?? this.caveatOfRest(shown, entry);
    const why = caveat ?? (shown.fixed ? "fixed" : drawn ? "drawn" : "worked");
    shown.label = caveat ? "gms-word" : "checked";
    if (drawn) shown.drawLabel = ofDraw ? "gms-word" : "checked";
    Object.assign(shown, { why, reason: REASONS[why] });
  }

  /** @type {(shown: SliceEntry, entry: Entry) => Reason | undefined} */
  caveatOfDraw({ byMe, grade }, { seq, draw, shares }) {
    const { secrets } = this.state;
    if (!draw) return grade === "reported" ? "reported" : "not-yours";
    if (!byMe) return "not-yours";
    if (!this.reckoning.decided.has(seq)) return "unseen";
    const deck = secrets.decks.get(draw.deck ?? "");
    if (deck && !deck.owner) return "shared-deck";
    if (deck && !this.reckoning.decided.has(deck.seq)) return "unseen";
    if (grade !== "joint") return "late";
    const drew = shares.filter(({ kind }) => kind === "card" || kind === "blind");
    return drew.every(({ ref }) => secrets.opened.has(ref)) ? undefined : "hidden";
  }

  /** @type {(shown: SliceEntry, entry: Entry) => Reason | undefined} */
  caveatOfRest({ byMe, fixed }, entry) {
    const { reckoning } = this;
    if (!reckoning.decided.has(entry.seq)) return "unseen";
    const games = reckoning.game.caveat(reckoning, entry);
    if (games) return games;
    if (!byMe) return "not-yours";
    // Once its row is proven, an outcome needs no difficulty.
    const open = (reckoning.secrets.claims.get(entry.seq) ?? []).filter(
      ({ claim, standing }) => standing === "sealed" && !(fixed && claim.claim === "outcome"),
    );
    return open.length ? "sealed" : undefined;
  }
}

/** @param {Entry} entry */
const isResult = (entry) =>
  drawerOf(entry) !== undefined ||
  (entry.step.hasOutcome(entry) && (entry.claims.length > 0 || "outcome" in entry.result));
