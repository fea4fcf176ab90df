// A rule gets its chance and secrets from a table, which notes what the entry must then hold.

const NOT_NEXT = "This draw is not the next one in the sequence that the GM had fixed beforehand.";
const OTHER_STAKES = "The draw is not of the dice or cards that the player asked for.";

/** @type {[keyof EntryBody, string, string][]} The parts of a body, in the order of their faults. */
const PARTS = [
  ["draw", "wrong-draw", "The entry has a draw that it does not call for, or another character's."],
  ["redo", "wrong-dice", "The redo does not keep the dice or card of the draw that it corrects."],
  ["lanes", "wrong-lanes", "The entry does not fix the sequences of draws that it should."],
  ["deck", "wrong-deck", "The new deck is not the one that the rules call for."],
  ["openings", "wrong-openings", "The entry reveals other secrets than it should."],
  ["claims", "wrong-claim", "A result rests on another rank, card or difficulty than was fixed."],
  ["result", "wrong-result", "The result is not what the rules give."],
  ["reported", "wrong-record", "The entry misstates whether its dice or card were typed in."],
  ["shares", "wrong-record", "The entry misstates who may know its secrets."],
  ["names", "wrong-record", "The entry misstates what its characters are called."],
];

class Table {
  /** @type {Omit<EntryBody, "command" | "envelopes" | "once">} What the rules call for. */
  due = { lanes: [], shares: [], openings: [], claims: [], names: [] };
  /** @type {Source | undefined} */
  source;

  /**
   * @param {State} state
   * @param {EntryBody} offered What the entry holds.
   */
  constructor(state, offered) {
    this.state = state;
    this.offered = offered;
    this.seq = state.past.entries.length;
    /** Whether a player's own link goes into the draw. */
    this.forPlayer = state.seats.get(offered.request?.key ?? "")?.role === "player";
    this.openings = new Map(offered.openings.map((opening) => [opening.ref, opening]));
  }

  /** @param {{ owner?: number, seat?: string, theirs?: string }} whose */
  commitLane(whose) {
    const index = this.due.lanes.length;
    const made = this.offered.lanes[index];
    demand(made, "wrong-lanes", "The entry does not fix a sequence of draws that it should.");
    const { blindRolls, blindCards, version } = this.state;
    const blinds = blindRolls || (blindCards && version > 1 && whose.seat);
    this.due.lanes.push({
      lane: `lane-${this.seq}-${index}`,
      tip: HASH(made.tip, "tip"),
      nonce: HASH(made.nonce, "nonce"),
      blinds: blinds ? HASH(made.blinds, "blinds") : "",
      seat: "",
      theirs: "",
      ...whose,
    });
  }

  /** @type {(kind: string, name: string, packs: number, jokers: number, cards?: Face[]) => void} */
  shuffle(kind, name, packs, jokers, cards = []) {
    demand(this.offered.deck, "wrong-deck", "The entry shuffles a deck, but holds none.");
    const deck = { ...this.offered.deck, deck: `${kind}-${this.seq}`, name, packs, jokers, cards };
    demandWholeDeck(deck);
    listOf(HASH)([...deck.by_slot, ...deck.by_card], "body.deck");
    this.due.deck = deck;
  }

  /**
   * The lane of this entry's draw, and what a player gave for it.
   * @type {(who: number, stakes: Sparse<Stakes>) => [Lane, string]}
   */
  laneFor(who, stakes) {
    const { state } = this;
    const { request } = this.offered;
    if (request && this.forPlayer) {
      const signedFor = request.draw && same(request.draw.stakes, STAKES(stakes, "", "filled"));
      demand(request.draw && signedFor, "stakes-changed", OTHER_STAKES);
      return [certain(state.chance.joint.get(request.key)), request.draw.link];
    }
    const lane = state.chance.table.get(state.laneOwner(who));
    demand(lane && !isSpent(lane), "lane-needed", "No sequence of draws was fixed for this draw.");
    return [lane, lane.cut?.word ?? ""];
  }

  /**
   * Starts the entry's one draw.
   * @param {number} who
   * @param {Sparse<Stakes>} stakes
   */
  async useLink(who, stakes) {
    const [lane, contribution] = this.laneFor(who, stakes);
    demand(this.offered.draw, "wrong-draw", "The entry calls for a draw, but has none.");
    const { link } = this.offered.draw;
    /** @type {Draw} */
    const draw = { lane: lane.id, n: lane.n + 1, link, contribution, who, sides: [] };
    const [before, seed] = await Promise.all([
      tagged("link", link),
      seedOf(this.state.campaign.id, draw),
    ]);
    demand(before === lane.link, "wrong-link", NOT_NEXT);
    this.due.draw = draw;
    /** @type {Source} */
    const source = { lane, seed, passedOver: 0 };
    this.source = source;
    return { draw, source };
  }

  /** @type {(who: number, count: number) => Promise<number[]>} */
  async roll(who, count) {
    const { draw, source } = await this.useLink(who, { dice: count });
    draw.dice = await rollDice(source.seed, count);
    return draw.dice;
  }

  /**
   * A roll that goes on for as many dice as the rule takes from it, of any sides.
   * @type {(who: number, stakes: Sparse<Stakes>) => Promise<Cup>}
   */
  async cup(who, stakes) {
    const { draw, source } = await this.useLink(who, stakes);
    const cup = new Cup(source.seed);
    Object.assign(draw, { dice: cup.dice, sides: cup.sides });
    return cup;
  }

  /** @type {(who: number, count: number, to?: number[]) => Promise<Blinded>} */
  rollBlind(who, count, to = []) {
    return this.useBlind(who, { dice: count, blind: true }, count, to);
  }

  /**
   * One card off a whole pack. Its drawer is sent the blind value too.
   * @type {(who: number, terms: string[]) => Promise<Blinded>}
   */
  drawBlind(who, terms) {
    return this.useBlind(who, { blind: true, cards: 1, terms }, 1, [who]);
  }

  /** @type {(who: number, stakes: Sparse<Stakes>, count: number, to: number[]) => Promise<Blinded>} */
  async useBlind(who, stakes, count, to) {
    const { draw, source } = await this.useLink(who, stakes);
    demand(source.lane.blinds, "renew-needed", "No hidden value was fixed for this draw.");
    const blind = this.offered.draw?.blind;
    demand(
      blind && (await tagged("blinds", blind.value, blind.rest)) === source.lane.blinds,
      "wrong-blind",
      "The hidden value behind this draw is not the one fixed beforehand.",
    );
    draw.blind = { ...blind, count };
    this.share(blind.value, "blind", to);
    return { seed: source.seed, value: blind.value };
  }

  /**
   * Starts a draw of cards. Each call of the function that it gives takes one, and gives its ref.
   * @type {(who: number, deck: Deck, stakes: Sparse<Stakes>) => Promise<() => Promise<string>>}
   */
  async drawFrom(who, deck, stakes) {
    const { draw, source } = await this.useLink(who, { deck: deck.deck, ...stakes });
    const [order, slots] = [slotsOf(source.seed, deck.size), /** @type {number[]} */ ([])];
    Object.assign(draw, { deck: deck.deck, slots });
    source.deck = deck;
    return async () => {
      for (;;) {
        const { value: slot, done } = await order.next();
        demand(!done, "deck-empty", "The draw takes more cards than its deck has left.");
        const taker = deck.taken.get(slot);
        if (taker === undefined) {
          slots.push(slot);
          return `${deck.deck}:${slot}`;
        }
        source.passedOver = Math.max(source.passedOver, taker);
      }
    };
  }

  /** @type {(who: number, deck: Deck, cards: number, terms?: string[]) => Promise<string[]>} */
  async draw(who, deck, cards, terms = []) {
    const next = await this.drawFrom(who, deck, { cards, terms });
    const refs = [];
    while (refs.length < cards) refs.push(await next());
    return refs;
  }

  /**
   * The draw behind an entry that is being corrected, if it had one, which this entry then keeps.
   * @type {(who: number, corrected: number) => Draw | undefined}
   */
  keepDraw(who, corrected) {
    const { entries } = this.state.past;
    const { seq, draw } = entries[entries[corrected].redo?.entry ?? corrected];
    if (draw) this.due.redo = { entry: seq, who, sides: [] };
    return draw;
  }

  /** @type {(ref: string, kind: string, to?: number[]) => void} */
  share(ref, kind, to = []) {
    this.due.shares.push({ ref, kind, to });
  }

  /** @type {(value: Sealed, kind: string, to?: number[]) => void} */
  hide({ sealed }, kind, to) {
    this.share(HASH(sealed, "sealed"), kind, to);
  }

  /** @param {string} ref */
  async open(ref) {
    const opened = await this.openIf(ref, () => true);
    demand(opened, "missing-opening", "The entry keeps something hidden that it must show.");
  }

  /** @type {(ref: string, test: (value: unknown) => boolean) => Promise<boolean>} */
  async openIf(ref, test) {
    const opening = this.openings.get(ref);
    if (!opening) return false;
    await this.state.secrets.demandSound(opening);
    if (!test(opening.value)) return false;
    this.due.openings.push(opening);
    return true;
  }

  /**
   * What the host says of a claim: a value of this type, or a sealed one if there is an audience.
   * @type {(claim: Claim, type: string, audience?: number[], sealedAs?: string) => any}
   */
  claim(claim, type, audience, sealedAs = "result") {
    const says = this.offered.claims[this.due.claims.length]?.says;
    const fits = audience ? isSealed(says) : typeof says === type;
    demand(fits, "wrong-claim", "The entry does not state a result in the way that it must.");
    if (isSealed(says)) this.hide(says, sealedAs, audience);
    this.due.claims.push(this.state.game.readClaim({ ...claim, says }, "claim", "filled"));
    return says;
  }

  /**
   * The entry's draw must be the one that is due, in as many slots as are to be compared.
   * @param {number} [slots]
   */
  demandDraw(slots) {
    const [due, draw] = [this.due.draw, this.offered.draw];
    if (!due || !draw) return;
    demand(draw.lane === due.lane && draw.n === due.n, "wrong-link", NOT_NEXT);
    demand(
      draw.contribution === due.contribution,
      "wrong-contribution",
      "This draw does not use what the player gave for it.",
    );
    demandDice(draw.dice, due.dice);
    demand(same(draw.sides, due.sides), "wrong-dice", "The dice have other sides than the roll's.");
    demand(same(draw.blind, due.blind), "wrong-dice", "The blind roll is not of the pool's dice.");
    demand(
      draw.deck === due.deck && same(draw.slots?.slice(0, slots), due.slots),
      "wrong-slots",
      "These are not the cards that the draw takes from the deck.",
    );
  }

  /**
   * Decides the entry's command again. The entry must hold all that this calls for, and no more.
   * @param {Step} step
   */
  async demandAsDecided(step) {
    const { state, offered, due } = this;
    try {
      const result = await step.decide(state, offered.command, this);
      due.result = result && step.result(result, "result", "filled");
      demand(due.draw || !offered.request?.draw, "stakes-changed", OTHER_STAKES);
    } catch (error) {
      // An entry that drew other cards lacks the openings of the right ones. Name the cause.
      if (error instanceof Fault && due.draw?.slots?.length) this.demandDraw(due.draw.slots.length);
      throw error;
    }
    if (state.version > 1 && (due.draw || due.shares.length || due.claims.length)) {
      const parties = step.characters({ command: offered.command, result: due.result });
      due.names = parties.map((who) => [who, state.known(who).name]);
    }
    this.demandDraw();
    for (const [part, code, message] of PARTS) {
      demand(same(offered[part], /** @type {EntryBody} */ (due)[part]), code, message);
    }
    const shared = new Set(offered.shares.map(({ ref }) => ref));
    const known = offered.envelopes.every(
      ({ ref }) => shared.has(ref) || state.secrets.hidden.has(ref),
    );
    demand(known, "wrong-record", "The entry passes on a secret that no entry has hidden.");
  }
}
