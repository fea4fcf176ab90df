// The game as one key can work it out, entry by entry, with the verifier's own rules.

/** The cast is sent whole, so these can always be decided again. */
const ALWAYS_DECIDED = /^(character\.|seat\.|lane\.renewed$)/;
/** These rest on others' draws and secrets, even where they name her. */
const NEVER_DECIDED = /^(secrets\.|lanes\.|request\.refused$)/;

class Reckoning {
  /** @type {Map<number, SliceEntry>} */
  entries = new Map();
  /** @type {Set<number>} The entries whose command was decided again, and came out the same. */
  decided = new Set();

  /**
   * @param {Campaign & { rules: string }} campaign
   * @param {{ key: string, fingerprint: string, open: EnvelopeOpener }} reader
   * @param {Sight["bounds"]} bounds
   * @param {SignedEntry[]} entries All that she has so far, to find her seat in.
   */
  constructor(campaign, reader, bounds, entries) {
    this.state = new campaign.game.State(campaign);
    this.state.past = new SparsePast();
    this.game = certain(SLICE_GAMES.get(campaign.rules));
    this.sight = new Sight(this.state, reader.key, bounds);
    this.gaps = new Gaps(this.sight);
    this.findings = new SliceFindings(this);
    this.secrets = new HerSecrets(this, reader);
    const seats = entries.filter(
      ({ seq, type, body }) =>
        type === "seat.taken" && body?.request?.key === reader.key && seq < bounds.firstSize,
    );
    this.isGm = seats.some(({ body }) => body.command?.role === "gm");
    for (const who of seats.flatMap(({ body }) => body.command?.who ?? [])) {
      this.sight.fromFirst.add(who);
    }
  }

  /** @param {SignedEntry} signed One whose signature and place hold, later than all before. */
  async take(signed) {
    const { seq, type, time } = signed;
    const nothing = { lanes: [], shares: [], envelopes: [], openings: [], claims: [], names: [] };
    /** @type {SliceEntry} */
    const shown = {
      ...{ seq, type, time, signed, body: { command: {}, once: "", ...nothing } },
      ...{ mine: false, byMe: false, byGmInMyName: false, fixed: false, voidedBy: null },
      ...{ grade: null, label: null, drawLabel: null, why: "", reason: "" },
    };
    this.entries.set(seq, shown);
    if (!seq) return;
    this.sight.reach(seq);
    this.state.past.entries.length = seq;
    try {
      await this.read(shown);
    } catch (error) {
      // The host signed it, so what trips the rules up is a fault of the entry.
      const senseless = new Fault("malformed", "This entry makes no sense in this game.");
      this.findings.fault(seq, error instanceof Fault ? error : senseless);
    }
    this.findings.label(seq);
  }

  /** @param {SliceEntry} shown */
  async read(shown) {
    const { state, sight } = this;
    const { seq, type, signed } = shown;
    const { prev } = ENTRY(signed, "entry");
    const message = "This entry was written after other entries than the ones that you were shown.";
    demand((state.past.roots[seq] ??= prev) === prev, "wrong-prev", message);
    const { step, body } = state.game.read(signed);
    shown.body = body;
    shown.byMe =
      body.request?.key === sight.key &&
      (await signedAs("request", await signerOf(sight.key), signed.body.request));
    /** @type {Entry} */
    const entry = { ...body, seq, type, step, result: body.result, deck: undefined };
    // A GM's slice has no cast. Nor has a player's, once her key is dismissed.
    if (this.isGm || (sight.dismissedAt < seq && !shown.byMe)) {
      sight.note(entry);
      await this.findings.ofSeats(entry);
      return;
    }
    const parties = [...step.characters(entry), ...partiesSeen(state, entry)];
    shown.mine = parties.some((who) => sight.isMine(who));
    try {
      await this.check(shown, entry);
    } catch (error) {
      this.setAside(shown, entry);
      throw error;
    }
    await this.findings.ofSeats(entry);
    sight.note(entry);
    this.findings.ofChance(shown, entry);
    await this.secrets.take(entry, body.envelopes, body.openings);
  }

  /** @type {(shown: SliceEntry, entry: Entry) => Promise<void>} */
  async check(shown, entry) {
    const [{ state }, { seq, type, signed, body }, { step }] = [this, shown, entry];
    state.demandVersion(step, body.command);
    for (const fault of await this.gaps.fill(signed, step, body)) this.findings.fault(seq, fault);
    if (body.request) await admitRequest(state, body.request, signed.body.request);
    demandAnswers(state, body, { type, command: signed.body.command });

    const enough = this.game.fill(state, this.sight, entry);
    let table = new Table(state, body);
    if (enough && (await this.decides(shown, entry, table))) {
      this.decided.add(seq);
    } else {
      table = new Table(state, body);
      await demandOnItsFace(table);
    }
    if (type === "entry.voided") {
      demandWithin(body.command.entry, 1, seq - 1, "The voided entry");
      const { who, about } = body.result;
      const own = who === undefined || about.who.includes(who);
      demand(own, "wrong-result", "The void changes what a character holds who had no part in it.");
      state.past.entries[body.command.entry] ??= standIn(body.command.entry, "", {});
    } else if (type === "session.opened") {
      // The end of an earlier night is not sent to a new phone.
      demandWithin(body.result.session, 1, seq, "The session's number");
      if (this.sight.closedAt <= this.sight.sessionAt) state.sessionClosed();
      state.sessions.length = body.result.session - 1;
    }
    const { source, forPlayer } = table;
    const checked = { ...body, openings: [] };
    applyStep(state, { seq, type, step, body: checked, source, forPlayer, veto: false });
    this.game.applied?.(state, this.sight, entry);
    shown.grade = state.chance.draws.get(seq)?.grade ?? null;
  }

  /**
   * Decides the entry's command again, if it is hers and she has all that it rests on.
   * @type {(shown: SliceEntry, entry: Entry, table: Table) => Promise<boolean>}
   */
  async decides({ seq, type, mine, body }, entry, table) {
    const [{ state, sight }, { step, command, draw }] = [this, entry];
    if (!ALWAYS_DECIDED.test(type)) {
      if (!mine || seq < sight.floor || NEVER_DECIDED.test(type)) return false;
      // An ask of hers may have fixed the outcomes, of which this entry then opens one.
      const unasked = body.asked !== undefined && !this.entries.has(body.asked);
      if (unasked && sight.isMine(command.who)) return false;
      if (draw?.deck && !state.secrets.decks.has(draw.deck) && step.cardsAtStake(state, command)) {
        if (madeAt(draw.deck) < sight.floor || !sight.followsPlayer(draw.who)) return false;
      }
    }
    const voided = type === "entry.voided" ? state.past.entries[command.entry] : undefined;
    // Only what the command cites can excuse it. The host could have any result cite a gap.
    const cited = [
      ...step.cites({ ...entry, result: {} }),
      ...(voided?.step.cites(voided) ?? []),
      command.redo ? body.redo?.entry : undefined,
    ];
    try {
      for (const at of cited) if (at !== undefined) state.past.earlier(at);
      // The void of an entry that she was never sent leaves a stand-in, which has no type.
      if (command.redo && !state.past.earlier(command.redo).type) throw new Unseen(command.redo);
      await table.demandAsDecided(step);
      return true;
    } catch (error) {
      if (!(error instanceof Unseen)) throw error;
      const hers = step.characters(entry).some((who) => sight.follows(who, error.seq));
      if (hers && !voided && !this.game.mayLack(entry)) throw error;
      return false;
    }
  }

  /**
   * A false entry changes nothing that she holds. It does use up the link that she signed for it.
   * @type {(shown: SliceEntry, entry: Entry) => void}
   */
  setAside({ seq, byMe }, entry) {
    const [{ state }, { request, draw }] = [this, entry];
    state.past.entries[seq] = entry;
    if (!byMe || !request) return;
    state.asks.delete(request.asked ?? 0);
    const lane = state.chance.joint.get(request.key);
    if (lane && lane.id === request.draw?.lane && request.draw.n > lane.n) {
      const { n, link: theirs } = request.draw;
      Object.assign(lane, { n, theirs, link: draw?.link ?? lane.link, drawnAt: seq });
      if (draw?.blind) lane.blinds = draw.blind.rest;
    }
  }
}

/**
 * The characters that an entry is for or against, as far as she can tell.
 * @type {(state: State, entry: Entry) => number[]}
 */
function partiesSeen(state, entry) {
  // Others' asks, and refusals that drew nothing, are no business of those whom they name.
  if (entry.type === "draw.asked" || (entry.type === "request.refused" && !entry.draw)) return [];
  try {
    return partiesIn(state, entry);
  } catch (error) {
    if (error instanceof Fault) return [];
    throw error;
  }
}
