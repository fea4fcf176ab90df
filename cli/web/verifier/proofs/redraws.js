// Working out a proof's draws again, as far as the entries that it includes allow.

/** @type {(link: string, times: number) => Promise<string>} */
async function hashedLink(link, times) {
  for (let i = 0; i < times; i++) link = await tagged("link", link);
  return link;
}

/** A lane, as of the last of its draws that the proof has shown. */
class ShownLane {
  n = 0;

  /** @param {Of<typeof LANE>} made */
  constructor({ seat, tip, theirs, blinds }) {
    this.seat = seat;
    this.link = tip;
    this.theirs = theirs;
    this.blinds = blinds;
  }

  /** @type {(draw: Draw, request: SignedRequest | undefined) => Promise<void>} */
  async advance({ lane, n, link, contribution, dice, sides, blind, slots, deck }, request) {
    const steps = n - this.n;
    const next = steps > 0 && n <= LANE_LENGTH && (await hashedLink(link, steps)) === this.link;
    demand(next, "wrong-link", "This draw is not in the sequence that the GM fixed beforehand.");
    if (this.seat) {
      const signed = request?.key === this.seat ? request.draw : undefined;
      demand(
        signed &&
          same([signed.lane, signed.n, signed.link], [lane, n, contribution]) &&
          (await hashedLink(contribution, steps)) === this.theirs,
        "wrong-contribution",
        "The player did not sign for this draw.",
      );
      const { stakes } = signed;
      // Dice with sides may call for more. Their game compares them with the stakes.
      const changed =
        (dice?.length && ((!sides.length && stakes.dice !== dice.length) || stakes.blind)) ||
        (blind && ((stakes.dice || stakes.cards) !== blind.count || !stakes.blind)) ||
        (slots?.length && stakes.deck !== deck);
      demand(!changed, "stakes-changed", "The player signed for other dice or cards.");
    }
    Object.assign(this, { n, link, theirs: contribution });
  }

  /**
   * Whether the lane committed to this blind value, after those in between.
   * @type {(blind: NonNullable<Draw["blind"]>, between: string[]) => Promise<boolean>}
   */
  async holds({ value, rest }, between) {
    let tip = rest;
    for (const one of [...between, value].reverse()) tip = await tagged("blinds", one, tip);
    if (tip !== this.blinds) return false;
    this.blinds = rest;
    return true;
  }
}

/**
 * For each entry with chance, a sentence on how far that is shown. Throws at a false one.
 * @param {Excerpt} excerpt
 * @param {Map<number, string[]>} blinds
 */
async function redraw(excerpt, blinds) {
  /** @type {[Map<string, ShownLane>, Map<number, string>]} */
  const [lanes, draws] = [new Map(), new Map()];
  for (const entry of excerpt.all) {
    for (const made of entry.lanes) lanes.set(made.lane, new ShownLane(made));
    const told = await atEntry(entry.seq, async () => {
      await demandOneSource(excerpt, entry);
      if (!entry.draw) return keptAgain(excerpt, entry);
      const lane = lanes.get(entry.draw.lane);
      if (!lane) return "The proof does not show how it was drawn.";
      return drawnAgain(excerpt, entry, lane, blinds.get(entry.seq));
    });
    if (told) draws.set(entry.seq, told);
  }
  return draws;
}

/**
 * What an entry makes of its chance has to be of that very draw.
 * @type {(excerpt: Excerpt, entry: Included) => Promise<void>}
 */
async function demandOneSource({ entries, campaign }, entry) {
  const { redo, reported, step, claims, shares, openings } = entry;
  let { draw } = entry;
  const sources = [
    [draw, redo, reported],
    [draw?.dice, draw?.slots, draw?.blind],
  ];
  const single = sources.every((ways) => ways.filter((way) => way !== undefined).length < 2);
  demand(single, "wrong-draw", "The entry has more than one source of chance.");
  const drawer = drawerOf(entry);
  const inIt = drawer === undefined || step.characters(entry).includes(drawer);
  demand(inIt, "wrong-draw", "The draw is for someone who takes no part in the entry.");
  if (redo && !entries.has(redo.entry)) return;
  if (redo) draw = entries.get(redo.entry)?.draw;
  const source = draw?.blind && [await seedOf(campaign.id, draw), draw.blind.value];
  const own = claims.every(({ seed, value }) => seed === undefined || same([seed, value], source));
  demand(own, "wrong-blind", "The hidden result is not that of the entry's draw.");
  if (!draw?.slots?.length) return;
  const taken = draw.slots.map((slot) => `${draw.deck}:${slot}`);
  const drawn = [...shares, ...openings].every(({ ref }) => !isInDeck(ref) || taken.includes(ref));
  demand(drawn, "wrong-slots", "The entry has a card that its draw did not take.");
}

/** @type {(excerpt: Excerpt, entry: Included) => Promise<string>} */
async function keptAgain({ entries, campaign }, { redo }) {
  if (!redo) return "";
  const [told, kept] = [
    `It is a redo, which keeps the draw of #${redo.entry}`,
    entries.get(redo.entry),
  ];
  return `${told}${kept && redo.dice?.length ? await diceAgain(campaign, kept.draw, redo) : ""}.`;
}

/** @type {(campaign: Campaign, draw: Draw | undefined, rolled: Pick<Draw, "dice" | "sides">) => Promise<string>} */
async function diceAgain({ id }, draw, { dice = [], sides }) {
  if (!draw) demandDice(dice, undefined);
  const cup = new Cup(await seedOf(id, certain(draw)));
  for (const one of sides) await cup.roll(one);
  demandDice(dice, sides.length ? cup.dice : await rollDice(cup.seed, dice.length));
  return sides.length ? ", and gives just these dice" : `, and gives the dice ${inWords(dice)}`;
}

/** @type {(excerpt: Excerpt, entry: Included, lane: ShownLane, between?: string[]) => Promise<string>} */
async function drawnAgain(excerpt, entry, lane, between) {
  const draw = certain(entry.draw);
  const steps = draw.n - lane.n;
  await lane.advance(draw, entry.request);
  let told = `It is draw ${draw.n} of its lane`;
  if (lane.seat) told += `, signed for by the key ${(await signerOf(lane.seat)).fingerprint}`;
  if (draw.dice?.length) return `${told}${await diceAgain(excerpt.campaign, draw, draw)}.`;
  if (draw.blind) {
    if ((between ?? []).length < steps && (await lane.holds(draw.blind, between ?? []))) {
      return `${told}, with a blind value that was fixed with the lane.`;
    }
    demand(!between, "wrong-blind", "The hidden value is not one that the GM fixed beforehand.");
    return `${told}. The proof does not show that its blind value was fixed beforehand.`;
  }
  if (!draw.slots?.length) return "";
  return same(await firstPicks(excerpt, draw, draw.slots.length), draw.slots)
    ? `${told}, and picks just these places in the deck.`
    : `${told}. The proof does not show that it picks these places.`;
}

/**
 * The slots that a draw takes if the deck is whole, as a player's own deck is.
 * @type {(excerpt: Excerpt, draw: Draw, count: number) => Promise<number[]>}
 */
async function firstPicks({ entries, campaign }, draw, count) {
  const size = entries.get(deckEntryOf(`${draw.deck}:0`) ?? -1)?.deck?.by_slot.length;
  const [seed, slots] = [await seedOf(campaign.id, draw), new Set()];
  for (let i = 0; size && slots.size < count && i < 8 * count; i++) {
    slots.add(await pick(seed, i, size));
  }
  return [...slots];
}
