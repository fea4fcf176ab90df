// Fills what the entries that she was not sent would have left behind, from what the next one says.
// The verifier's own rules can then decide it. Nothing here is filled in for her own lanes.

/** The entry that made a lane or deck, by its id. */
const madeAt = (/** @type {string} */ id) => Number(id.split("-")[1]);

/** @type {(seq: number, type: string, command: object, result?: object) => Entry} */
const standIn = (seq, type, command, result) => {
  const step = { ...PLAIN_STEP, command: ANY, result: ANY };
  return { seq, type, step, command, result, shares: [], claims: [] };
};

class Gaps {
  /** @type {WeakSet<Lane>} Those that may have given out blind values unseen. */
  loose = new WeakSet();

  /** @param {Sight} sight */
  constructor(sight) {
    this.sight = sight;
    this.state = sight.state;
  }

  /**
   * Gives the fault of a link that is missing from one of her own lanes, if there is one.
   * @type {(signed: SignedEntry, step: Step, body: SliceEntry["body"]) => Promise<Fault[]>}
   */
  async fill(signed, step, body) {
    const { past, chance } = this.state;
    const { request, draw, redo } = body;
    if (request && request.head.size <= signed.seq && request.head.size > 0) {
      past.roots[request.head.size] ??= request.head.root;
    }
    if (body.asked !== undefined) this.fillAsk(body.asked, signed, step.askedOf(body.command));
    // The void before a redo leaves a stand-in, which has no type and no draw.
    if (redo && redo.entry < signed.seq && !past.entries[redo.entry]?.type) {
      const unknown = { type: "", purpose: "", refused: false, refs: [] };
      chance.draws.set(redo.entry, { ...unknown, ...redo, dice: undefined, grade: "dealer" });
    }
    if (!draw) return [];
    await this.fillDeck(draw);
    return this.fillLane(draw, request);
  }

  /** @type {(asked: number, signed: SignedEntry, who: number | undefined) => void} */
  fillAsk(asked, { seq, type, body: { command } }, who) {
    const { state, sight } = this;
    if (who === undefined || asked <= 0 || asked >= seq) return;
    // An ask seems to have lapsed if its night, challenge or check began before all that she has.
    const closed = state.past.about(asked).some((later) => !later.type.startsWith("secrets."));
    if (sight.follows(who, asked) && (closed || !state.past.entries[asked])) return;
    state.past.entries[asked] ??= standIn(asked, "draw.asked", { who, type, command });
    state.asks.set(asked, { who, ...state.wanted({ type, command }) });
  }

  /** The slots that a draw passed over count as taken, at the latest entry that could have. */
  async fillDeck(/** @type {Draw} */ draw) {
    const { state, sight } = this;
    const deck = state.secrets.decks.get(draw.deck ?? "");
    if (!deck || sight.unseen < deck.seq || (deck.owner && sight.follows(deck.owner, deck.seq))) {
      return;
    }
    const ahead = new Set(draw.slots);
    for await (const slot of slotsOf(await seedOf(state.campaign.id, draw), deck.size)) {
      if (!ahead.size) return;
      if (!ahead.delete(slot) && !deck.taken.has(slot)) deck.taken.set(slot, sight.unseen);
    }
  }

  /** @type {(draw: Draw, request: SignedRequest | undefined) => Promise<Fault[]>} */
  async fillLane(draw, request) {
    const { state, sight } = this;
    const [at, theirs] = [madeAt(draw.lane), request?.draw?.link];
    const [joint, owner] = [request?.draw && request.key, state.laneOwner(draw.who)];
    let lane = joint ? state.chance.joint.get(joint) : state.chance.table.get(owner);
    demand(draw.n > 0 && draw.n <= LANE_LENGTH, "wrong-link", NOT_NEXT);

    const mayLack = joint ? joint !== sight.key : at < sight.floor;
    if (mayLack && at > (lane?.seq ?? 0) && at < sight.seq && !state.past.entries[at]) {
      const used = { link: draw.link, theirs: theirs ?? "", blinds: "", blindsUsed: 0, drawnAt: 0 };
      lane = { id: draw.lane, seq: at, n: draw.n, ...used };
      if (joint) state.chance.joint.set(joint, lane);
      else state.chance.table.set(owner, lane);
    }
    if (lane?.id !== draw.lane) return [];

    const [steps, last] = [draw.n - lane.n, Math.max(lane.seq, lane.drawnAt)];
    const skips = steps > 1 && sight.unseen > last;
    if (skips) {
      const linked = (await hashedLink(draw.link, steps)) === lane.link;
      const signed = !theirs || (await hashedLink(theirs, steps)) === lane.theirs;
      demand(linked && signed, "wrong-link", NOT_NEXT);
    }
    if (skips || (!state.past.entries[at] && !lane.drawnAt)) {
      lane.n = draw.n - 1;
      lane.link = await hashedLink(draw.link, 1);
      if (theirs) lane.theirs = await hashedLink(theirs, 1);
      this.loose.add(lane);
    }
    if (draw.blind && this.loose.delete(lane)) {
      lane.blinds = await tagged("blinds", draw.blind.value, draw.blind.rest);
    }
    if (!joint && at < sight.floor && (lane.cut?.word ?? "") !== draw.contribution) {
      lane.cut = { seq: at, word: draw.contribution, npcs: new Set(), owners: new Set() };
    }
    const hers = joint ? joint === sight.key : sight.follows(owner, last);
    const message = "Before this, a draw of yours was made that you were never shown.";
    return skips && hers ? [new Fault("missing-link", message)] : [];
  }
}

/**
 * Checks what holds of any entry, where she lacks too much to decide its command again: its lanes,
 * its deck, its draw and its openings.
 * @param {Table} table
 */
async function demandOnItsFace(table) {
  const { state, offered, due } = table;
  const { lanes, deck, draw, request } = offered;
  for (const { owner = NPCS } of lanes) table.commitLane({ owner });
  if (deck) table.shuffle(deck.deck.split("-")[0], deck.name, deck.packs, deck.jokers, deck.cards);
  demand(draw || !request?.draw, "stakes-changed", OTHER_STAKES);
  if (draw) await drawOnItsFace(table, draw, request?.draw?.stakes ?? {});
  table.demandDraw();
  for (const [part, code, message] of PARTS) {
    if (part === "lanes" || part === "deck") demand(same(offered[part], due[part]), code, message);
  }
  for (const opening of offered.openings) {
    if (canOpen(state.secrets, opening.ref)) await state.secrets.demandSound(opening);
  }
}

/** @type {(table: Table, draw: Draw, stakes: Sparse<Stakes>) => Promise<void>} */
async function drawOnItsFace(table, { who, dice, sides, blind, deck: id, slots = [] }, stakes) {
  const deck = table.state.secrets.decks.get(id ?? "");
  if (sides.length) {
    const cup = await table.cup(who, stakes);
    demandSides({ dice, sides });
    for (const one of sides) await cup.roll(one);
  } else if (dice) {
    demandWithin(dice.length, 1, LIMITS.dice, "A pool");
    await table.roll(who, dice.length);
  } else if (blind) {
    await table.useBlind(who, { ...stakes, blind: true }, blind.count, []);
  } else if (deck) {
    const next = await table.drawFrom(who, deck, { ...stakes, deck: deck.deck });
    for (let n = slots.length; n > 0; n--) await next();
  } else {
    const { draw } = await table.useLink(who, id ? { ...stakes, deck: id } : stakes);
    if (id) Object.assign(draw, { deck: id, slots });
  }
}

/** A card can be checked only against its deck, which older history may bring later. */
const canOpen = (/** @type {Secrets} */ secrets, /** @type {string} */ ref) =>
  !isCard(ref) || secrets.decks.has(ref.split(":")[0]);
