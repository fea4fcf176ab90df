// Lanes, words, dice and slots, as under "Chance" in docs/format.md.

const LANE_LENGTH = 1024;
const LANE_BLINDS = 128;
const DEALS = ["hand.dealt", "card.drawn", "event.drawn"];
const seedOf = (campaign, { lane, n, link, contribution }) =>
  tagged("seed", campaign, lane, n, link, contribution);
const pick = async (seed, i, size) =>
  Number(bigEndian(await taggedBytes("pick", seed, i)) % BigInt(size));
const rollDice = (seed, count) =>
  Promise.all(Array.from({ length: count }, async (_, i) => (await pick(seed, i, 6)) + 1));

/** Lower case differs from casefold, in what is kept of either, only for ß. */
const foldWord = (word) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[^a-z0-9]/g, "");

/** The next `count` free slots, and the taken ones that were passed over on the way. */
async function pickSlots(seed, size, count, taken) {
  const [slots, passed] = [new Set(), []];
  for (let i = 0; slots.size < count; i++) {
    const slot = await pick(seed, i, size);
    if (taken.has(slot)) passed.push(slot);
    else slots.add(slot);
  }
  return { slots: [...slots], passed };
}

async function demandDice(seed, dice) {
  const due = await rollDice(seed, dice.length);
  const message = `The log shows the dice ${dice.join(" ")}, but the draw gives ${due.join(" ")}.`;
  demand(same(dice, due), "wrong-dice", message);
}

/** The lanes, words and draws of a log so far. */
class Chance {
  table = new Map(); // The live table lanes, by owner.
  joint = new Map(); // The live joint lanes, by seat.
  tips = new Set(); // Of every chain that a player has used.
  cuts = new Map(); // By word.
  draws = new Map(); // By entry. Redos and reported draws are here too.

  constructor(campaign, characters, secrets) {
    Object.assign(this, { campaign, characters, secrets });
  }

  ownerOf(who) {
    return this.characters.get(who)?.npc ? 0 : who;
  }

  /** Whose lanes an entry must commit, as each lane's `owner`, `seat` and `theirs`. */
  lanesDue({ type, body: { command, request } }) {
    if (type === "seat.taken" || type === "lane.renewed") {
      return command.chain ? [{ seat: request?.key, theirs: command.chain.tip }] : [];
    }
    if (type !== "session.opened" && type !== "lanes.committed") return [];
    const players = [...this.characters].filter(([, { npc, retired }]) => !npc && !retired);
    const everyone = [0, ...players.map(([who]) => who)];
    return ((type === "lanes.committed" && command.owners) || everyone).map((owner) => ({ owner }));
  }

  commitLanes(entry) {
    const {
      seq,
      type,
      body: { command, lanes = [] },
    } = entry;
    const message = "The entry does not fix the sequences of draws that it should.";
    const whose = (all) =>
      all.map(({ owner, seat, theirs }) => [owner, seat, theirs].join()).sort();
    demand(same(whose(lanes), whose(this.lanesDue(entry))), "wrong-lanes", message);
    if (type === "session.opened") this.table.clear();
    if (type === "seat.dismissed") this.joint.delete(command.key);
    lanes.forEach(({ lane: id, tip, blinds, owner, seat, theirs }, index) => {
      demand(id === `lane-${seq}-${index}`, "wrong-lanes", message);
      demand(
        !this.tips.has(theirs),
        "tip-used",
        "The player's part of these draws was used before.",
      );
      if (theirs) this.tips.add(theirs);
      const blindsLeft = blinds ? LANE_BLINDS : 0;
      const lane = { id, seq, owner, n: 0, link: tip, theirs, blinds, blindsLeft, cut: null };
      if (seat) this.joint.set(seat, lane);
      else this.table.set(owner, lane);
    });
  }

  cut({
    seq,
    body: {
      command: { word, who },
      result,
    },
  }) {
    demand(word && word === foldWord(word), "bad-word", "The word is empty, or is not folded.");
    demand(!this.cuts.has(word), "word-used", `The word “${word}” has been used before.`);
    const owners = new Set(who?.map((one) => this.ownerOf(one)) ?? this.table.keys());
    const lanes = [...this.table.values()].filter(({ owner }) => owners.has(owner));
    const ids = lanes.map(({ id }) => id).sort();
    const right = Array.isArray(result?.lanes) && same([...result.lanes].sort(), ids);
    demand(right, "wrong-result", "The word was not applied to the draws that it was given for.");
    const npcs = new Set([...this.characters.keys()].filter((one) => this.ownerOf(one) === 0));
    const cut = { seq, word, npcs, owners: new Set(lanes.map(({ owner }) => owner)) };
    this.cuts.set(word, cut);
    for (const lane of lanes) lane.cut = cut;
  }

  /** Works out the entry's chance again, and keeps it with its grade. */
  async takeDraw(entry) {
    const { seq, type, body } = entry;
    const kinds = ["draw", "redo", "reported"].filter((kind) => kind in body);
    demand(kinds.length < 2, "wrong-draw", "The entry has more than one draw.");
    let draw;
    if (body.draw) draw = await this.fresh(entry);
    else if (body.redo) draw = await this.redone(body.redo);
    else if (kinds.length) draw = { who: body.reported, grade: "reported" };
    demandResultOf(draw, entry);
    if (!draw) return;
    const dice = draw.dice ?? body.result?.dice;
    const refs = draw.refs ?? [body.command.choice?.card?.sealed].filter(Boolean);
    const purpose = typeof body.command.purpose === "string" ? body.command.purpose : "";
    const refused = type === "request.refused";
    this.draws.set(seq, { ...draw, entry: seq, type, dice, refs, purpose, refused });
    if (draw.blind) this.secrets.expectBlindDice(entry, draw);
  }

  async fresh(entry) {
    const { command, draw, request } = entry.body;
    const promised = request?.draw;
    const owner = this.ownerOf(command.who ?? draw.who);
    const lane = promised ? this.joint.get(request.key) : this.table.get(owner);
    const next = lane?.id === draw.lane && draw.n === lane.n + 1 && draw.n <= LANE_LENGTH;
    demand(
      next && (await tagged("link", draw.link)) === lane.link,
      "wrong-link",
      "This draw is not the next one in the sequence that the GM had fixed beforehand.",
    );
    demand(
      draw.contribution === (promised?.link ?? lane.cut?.word ?? ""),
      "wrong-contribution",
      "This draw does not use what the player gave for it.",
    );
    Object.assign(lane, { n: draw.n, link: draw.link, theirs: promised?.link });

    const seed = await seedOf(this.campaign.id, draw);
    const kinds = [draw.dice, draw.blind, draw.slots].filter(Boolean);
    demand(kinds.length < 2, "wrong-draw", "The draw is of more than one kind.");
    demand(!draw.deck === !draw.slots, "wrong-slots", "The draw lacks its deck or its cards.");
    if (draw.dice) await demandDice(seed, draw.dice);
    if (draw.blind) await this.takeBlindValue(lane, draw.blind);
    const cards = draw.slots && (await this.takeSlots(entry, seed));

    const committed = Math.max(lane.seq, cards?.committed ?? 0);
    let grade = "dealer";
    if (promised && Math.max(committed, cards?.passedOver ?? 0) < request.head.size)
      grade = "joint";
    if (lane.cut && committed < lane.cut.seq) grade = "cut";
    const { who, dice, blind } = draw;
    return { who, grade, seed, dice, blind, refs: cards?.refs, committed, cut: lane.cut, owner };
  }

  async takeBlindValue(lane, { value, rest }) {
    const message = "The hidden value behind this blind roll is not the one fixed beforehand.";
    const next = (await tagged("blinds", value, rest)) === lane.blinds;
    demand(next && lane.blindsLeft-- > 0, "wrong-blind", message);
    lane.blinds = rest;
  }

  async takeSlots({ seq, type, body: { draw } }, seed) {
    const deck = this.secrets.decks.get(draw.deck);
    // A refusal shows what the player signed for, even if that deck has been replaced since.
    const usable =
      deck && (type === "request.refused" || this.secrets.live.get(deck.name) === draw.deck);
    const message = "These are not the cards that the draw takes from the deck.";
    demand(usable && draw.slots.length <= deck.size - deck.taken.size, "wrong-slots", message);
    const { slots, passed } = await pickSlots(seed, deck.size, draw.slots.length, deck.taken);
    demand(same(slots, draw.slots), "wrong-slots", message);
    const passedOver = passed.reduce((latest, slot) => Math.max(latest, deck.taken.get(slot)), 0);
    for (const slot of slots) deck.taken.set(slot, seq);
    return { refs: slots.map((slot) => `${draw.deck}:${slot}`), committed: deck.seq, passedOver };
  }

  async redone({ entry, who, dice }) {
    const { seed, blind, refs } = this.draws.get(entry) ?? {};
    demand(seed, "wrong-draw", "The entry redoes a draw that was never made.");
    if (dice) await demandDice(seed, dice);
    const kept = blind && !dice ? { value: blind.value } : undefined;
    return { who, grade: "dealer", seed, dice, refs, blind: kept };
  }
}

/** What the command leaves to chance must be drawn, and the result must show what was drawn. */
function demandResultOf(draw, { type, body: { command, result } }) {
  if (draw)
    demand(
      draw.who === (command.who ?? draw.who),
      "wrong-draw",
      "The draw is another character's.",
    );
  const typed = Boolean(command.reported?.length) || command.choice?.kind === "reported";
  const marked = draw?.grade === "reported";
  demand(typed || !marked, "wrong-draw", "The entry is marked as typed in, but nothing was.");
  if (marked) return;
  demand(!typed, "wrong-record", "The entry hides that its dice or card were typed in.");

  const message = "The result does not show what was drawn.";
  if (type === "dice.rolled") {
    demand(draw || same(result?.dice, []), "wrong-draw", "The entry shows dice, but rolled none.");
    demand(draw?.blind || same(result?.dice, draw?.dice ?? []), "wrong-result", message);
  } else if (DEALS.includes(type) || command.choice?.kind === "draw") {
    demand(draw?.refs, "wrong-draw", "The entry shows cards, but drew none.");
    const sides = Array.isArray(result?.sides) ? result.sides : [];
    const shown = sides.findLast((side) => side?.who === draw.who) ?? result;
    const cards = [shown?.cards ?? [], shown?.discarded ?? []].flat();
    demand(same(cards.sort(), draw.refs.toSorted()), "wrong-result", message);
  }
}
