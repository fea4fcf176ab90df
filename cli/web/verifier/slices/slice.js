// What a phone believes: its slice of the log, checked part by part. See types.d.ts.

/** @implements {SliceReading} */
class Slice {
  #parts;
  #reader;
  #reckoning;
  #bounds = { floor: 0, firstFloor: 0, firstSize: 0 };
  /** @type {Promise<unknown>} Checks take turns, since each reads what the last one left. */
  #turn = Promise.resolve();

  /** @type {(first: SignedEntry, key: string, open: EnvelopeOpener) => Promise<Slice>} */
  static async start(first, key, open) {
    await demandWebCrypto();
    const { box, rules } = first?.body ?? {};
    const campaign = { ...(await atEntry(0, () => campaignOf(first))), box, rules };
    const { fingerprint } = await signerOf(key);
    /** @type {Map<string, Promise<Opening | null>>} Older history has all checked again. */
    const opened = new Map();
    /** @type {EnvelopeOpener} */
    const once = (envelope, commitment) => {
      const id = `${commitment} ${envelope.box}`;
      if (!opened.has(id)) opened.set(id, open(envelope, commitment));
      return certain(opened.get(id));
    };
    return new Slice(campaign, first, { key, fingerprint, open: once });
  }

  /**
   * @param {SliceReading["campaign"]} campaign
   * @param {SignedEntry} first
   * @param {{ key: string, fingerprint: string, open: EnvelopeOpener }} reader
   */
  constructor(campaign, first, reader) {
    this.campaign = campaign;
    this.key = reader.key;
    this.#reader = reader;
    this.#parts = new Parts(campaign, first);
    this.#reckoning = new Reckoning(campaign, reader, this.#bounds, []);
  }

  /** @type {<T>(work: () => Promise<T>) => Promise<T>} */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @type {SliceReading["add"]} */
  add(part, root, floor) {
    return this.#inTurn(async () => {
      const [before, parts] = [this.#bounds, this.#parts];
      let due = await parts.add(part, root);
      const fresh = due.map(({ seq }) => seq);
      this.#bounds = boundsAfter(before, due, this.head.size, floor);
      let reckoning = this.#reckoning;
      if (this.#bounds !== before || fresh[0] <= reckoning.sight.seq) {
        due = [...parts.entries.values()].sort((one, other) => one.seq - other.seq);
        reckoning = new Reckoning(this.campaign, this.#reader, this.#bounds, due);
        for (const [size, held] of parts.roots) reckoning.state.past.roots[size] = held;
      }
      reckoning.state.past.roots[this.head.size] = this.head.root;
      for (const entry of due) await reckoning.take(entry);
      this.#reckoning = reckoning;
      return fresh.map((seq) => certain(reckoning.entries.get(seq)));
    });
  }

  get head() {
    const { size = 0, root = "" } = this.#parts.heads.at(-1) ?? {};
    return { size, root };
  }

  get heads() {
    return this.#parts.heads;
  }

  get floor() {
    return this.#bounds.floor;
  }

  get version() {
    return this.#reckoning.state.version;
  }

  get session() {
    const { state, sight } = this.#reckoning;
    return { number: state.sessions.length, open: state.open, at: sight.sessionAt };
  }

  get characters() {
    const { characters, seats } = this.#reckoning.state;
    const keyed = new Set([...seats.values()].flatMap((seat) => seat.characters));
    return new Map(
      [...characters].map(([who, { name, player, npc, retired, holder }]) => [
        who,
        { who, name, player, npc, retired, holder, keyed: keyed.has(who) },
      ]),
    );
  }

  get mine() {
    return [...this.#reckoning.sight.taken.keys()];
  }

  get dismissed() {
    return this.#reckoning.sight.dismissedAt < Infinity;
  }

  get lane() {
    const { chance, past } = this.#reckoning.state;
    const lane = chance.joint.get(this.key);
    if (!lane) return undefined;
    const { id, n, seq: at, drawnAt, theirs } = lane;
    const blinds = lane.blinds ? LANE_BLINDS - lane.blindsUsed : 0;
    const { nonce } = past.entries[at].command.chain;
    return { id, n, nonce, at, drawnAt, theirs, blinds, spent: isSpent(lane) };
  }

  get cuttable() {
    const { chance, decks } = this.#reckoning.state;
    const decksAt = Math.max(0, ...[...decks.values()].map(({ owner, seq }) => (owner ? 0 : seq)));
    return [...chance.table]
      .filter(([owner, { cut }]) => isFreeToCut(this.mine, owner, cut?.seq ?? 0, decksAt))
      .map(([owner, { id, seq, cut }]) => ({ id, owner, at: seq, word: cut?.word ?? "" }));
  }

  get earlierKeys() {
    const { findings, sight } = this.#reckoning;
    return findings.keys.filter(({ who, at }) =>
      who.some((one) => at < (sight.taken.get(one) ?? 0)),
    );
  }

  get entries() {
    return this.#reckoning.entries;
  }

  get problems() {
    return this.#reckoning.findings.problems;
  }

  get doubts() {
    return this.#reckoning.findings.doubts;
  }

  get waits() {
    const { state, sight, game, entries } = this.#reckoning;
    const asks = [...state.asks].map(([entry, { who }]) => ({ entry, who, kind: "ask" }));
    const waits = [...asks, ...game.waits(state)].flatMap(({ entry, kind, who }) => {
      const signed = entries.get(entry)?.signed;
      if (!signed || !sight.holds(who)) return [];
      const { command } = signed.body;
      const wanted = kind === "ask" ? command : { type: signed.type, command };
      return [{ entry, kind, who, type: wanted.type, command: wanted.command }];
    });
    return /** @type {SliceWait[]} */ (waits).sort((one, other) => one.entry - other.entry);
  }

  get game() {
    const reckoning = this.#reckoning;
    return reckoning.game.holdings(reckoning.state, reckoning);
  }

  /** @param {string} ref */
  value(ref) {
    return this.#reckoning.state.secrets.opened.get(ref);
  }

  /** @param {string} ref */
  card(ref) {
    return this.#reckoning.state.secrets.cardIn(ref, this.value(ref));
  }

  /** @param {string} ref */
  face(ref) {
    return this.#reckoning.state.secrets.face(ref);
  }

  /** @type {SliceReading["stakesFor"]} */
  stakesFor(type, command, offered) {
    return this.#inTurn(async () => {
      const { state, sight, game } = this.#reckoning;
      const wanted = state.wanted({ type, command });
      // A redo of what she never saw can only be approved if it draws afresh.
      const { redo } = wanted.command;
      if (redo && !state.past.entries[redo]) delete wanted.command.redo;
      const view = game.atStake(state, sight, wanted.command, offered ?? {});
      const stakes = await stakesIfApproved(view.state, wanted.step, view.command);
      return stakes && STAKES(stakes, "stakes", "bare");
    });
  }

  /** @param {SignedEntry} signed */
  concerns(signed) {
    const { state, sight, entries, isGm } = this.#reckoning;
    const { seq, type } = signed;
    const end = Math.min(this.head.size, sight.dismissedAt);
    if (isGm || entries.has(seq) || seq >= end) return false;
    if (!seq || ALWAYS_SENT.test(type) || signed.body?.request?.key === this.key) return true;
    try {
      const { step, body } = state.game.read(signed);
      const entry = { ...body, seq, type, step, result: body.result, deck: undefined };
      // She is sent no ruling that only GMs may read, and so no void of one.
      const unheard = type === "entry.voided" && !entries.has(body.command.entry);
      const about = type === "ruling.given" ? body.result : unheard && body.result.about;
      if (about?.readers?.length === 0) return false;
      const named = [...step.characters(entry), ...body.shares.flatMap(({ to }) => to)];
      return [...named, ...partiesSeen(state, entry)].some((who) => sight.follows(who, seq));
    } catch {
      return false; // Whom it is about cannot be told, and the log's own check fails it.
    }
  }

  evidence() {
    const { kept, first } = this.#parts;
    const { secrets, entries } = this.#reckoning;
    // A secret can be delivered long after the entry that hid it, which she may not have.
    const named = new Set(
      [...entries.values()].flatMap(({ body }) => body.shares.map(({ ref }) => ref)),
    );
    const openings = [...secrets.openings.values()].filter(({ ref }) => named.has(ref));
    return { first, key: this.key, openings, parts: [...kept], proof: 2 };
  }
}

const ALWAYS_SENT = /^(character\.|seat\.)/;

/**
 * Where her slice is whole from. The table says so, but cannot put it after tonight's opening.
 * @param {Sight["bounds"]} before
 * @param {SignedEntry[]} fresh
 * @param {number} size
 * @param {number} [said]
 */
function boundsAfter(before, fresh, size, said) {
  if (before.firstSize) {
    return said !== undefined && said < before.floor ? { ...before, floor: said } : before;
  }
  const opened = fresh.findLast(({ type }) => type === "session.opened")?.seq;
  const floor = Math.min(said ?? opened ?? 0, opened ?? size);
  return { floor, firstFloor: floor, firstSize: size };
}
