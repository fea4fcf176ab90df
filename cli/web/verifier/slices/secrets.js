// What her key opens, and the claims that she can judge by it.

/** @typedef {{ entry: Entry, claim: Claim, standing: "proven" | "sealed" | "false" }} Judged */

class HerSecrets {
  /** @type {Map<string, Opening>} All that she has from envelopes, by ref. */
  openings = new Map();
  /** @type {Map<number, Judged[]>} By entry. */
  claims = new Map();
  /** @type {Map<string, Set<Judged>>} The sealed claims that each hidden secret holds up. */
  waiting = new Map();

  /**
   * @param {Reckoning} reckoning
   * @param {{ fingerprint: string, open: EnvelopeOpener }} reader
   */
  constructor({ state, sight, findings }, reader) {
    this.state = state;
    this.sight = sight;
    this.findings = findings;
    this.reader = reader;
  }

  /**
   * @param {Entry} entry
   * @param {EntryBody["envelopes"]} envelopes
   * @param {Opening[]} openings
   */
  async take(entry, envelopes, openings) {
    const { secrets } = this.state;
    const shown = openings.filter(({ ref }) => canOpen(secrets, ref));
    const learnt = [...shown, ...(await this.unseal(entry, envelopes))];
    for (const opening of learnt) secrets.learn(opening);

    /** @type {Judged[]} */
    const made = entry.claims.map((claim) => ({ entry, claim, standing: "sealed" }));
    this.claims.set(entry.seq, made);
    const due = new Set(made);
    for (const { ref } of learnt) {
      for (const judged of this.waiting.get(ref) ?? []) due.add(judged);
      this.waiting.delete(ref);
    }
    for (const judged of due) await this.judge(judged);
    for (const seq of new Set([...due].map((judged) => judged.entry.seq))) this.findings.label(seq);
  }

  /** @type {(entry: Entry, envelopes: EntryBody["envelopes"]) => Promise<Opening[]>} */
  async unseal({ seq, shares }, envelopes) {
    const { state, sight, reader } = this;
    const sent = envelopes.filter(({ to }) => to === reader.fingerprint);
    const owed = shares.filter(({ to }) => to.some((who) => sight.holds(who)));
    const refs = new Set(sent.map(({ ref }) => ref));
    // WebCrypto lacks the cipher of version 1.
    const readable = sent.filter(({ ref }) => state.version > 1 && canOpen(state.secrets, ref));
    const opened = await Promise.all(readable.map((envelope) => this.open(envelope)));
    if (opened.includes(null) || !owed.every(({ ref }) => refs.has(ref))) {
      const message =
        "A card or value that is yours to know was not sent to you, or is not the one that the " +
        "GM had fixed. Ask the GM to tell it to you.";
      this.findings.fault(seq, new Fault("bad-envelope", message));
    }
    const good = opened.filter((opening) => opening !== null);
    for (const opening of good) this.openings.set(opening.ref, opening);
    return good;
  }

  /** @param {EntryBody["envelopes"][0]} envelope */
  async open(envelope) {
    const { secrets } = this.state;
    const [id, slot] = envelope.ref.split(":");
    const commitment = secrets.decks.get(id)?.by_slot[Number(slot)] ?? envelope.ref;
    const opened = await this.reader.open(envelope, commitment);
    if (!opened) return null;
    const opening = { ref: envelope.ref, salt: opened.salt, value: opened.value };
    const faults = await faultsOf(() => secrets.demandSound(opening));
    return faults.length ? null : opening;
  }

  /** @param {Judged} judged */
  async judge(judged) {
    const { secrets, game } = this.state;
    const [{ entry, claim }, known] = [judged, knownFrom(secrets)];
    const rule = certain(game.claims.get(claim.claim));
    /** @param {string} ref */
    const value = (ref) => {
      if (!secrets.opened.has(ref)) {
        this.waiting.set(ref, (this.waiting.get(ref) ?? new Set()).add(judged));
      }
      return known.value(ref);
    };
    const { count = 0 } = claim;
    demandWithin(Number(count), 0, LIMITS.dice, "A pool");
    judged.standing = await standingOf(rule, claim, { ...known, value });
    if (judged.standing === "false") {
      this.findings.fault(entry.seq, new Fault("false-claim", rule.lie));
    }
  }

  /** Whether a claim of this entry shows its outcome to have been fixed before a player signed. */
  isFixed(/** @type {number} */ seq) {
    const { game, secrets } = this.state;
    return (this.claims.get(seq) ?? []).some(({ entry: { request }, claim, standing }) => {
      if (standing !== "proven" || request?.key !== this.sight.key) return false;
      const at = game.claims.get(claim.claim)?.fixedAt?.(claim, knownFrom(secrets));
      return at !== undefined && at < request.head.size;
    });
  }
}
