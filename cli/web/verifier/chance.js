// Lanes, words, dice and grades, as under "Chance" in docs/format.md.

const LANE_LENGTH = 1024;
const LANE_BLINDS = 128;
/** The owner of the lane that all NPCs share. */
const NPCS = 0;

/** @type {(campaign: string, draw: Draw) => Promise<string>} */
const seedOf = (campaign, { lane, n, link, contribution }) =>
  tagged("seed", campaign, lane, n, link, contribution);
/** @type {(seed: string, i: number, size: number) => Promise<number>} */
const pick = async (seed, i, size) =>
  (await taggedBytes("pick", seed, i)).reduce((rest, byte) => (rest * 256 + byte) % size, 0);
/** @type {(seed: string, count: number) => Promise<number[]>} */
const rollDice = (seed, count) =>
  Promise.all(Array.from({ length: count }, async (_, i) => (await pick(seed, i, 6)) + 1));

/** A seed's dice of any sides, one at a time. Each size has picks of its own. */
class Cup {
  /** @type {number[]} */
  dice = [];
  /** @type {number[]} */
  sides = [];
  /** @type {Map<number, { seed: string, rolled: number }>} */
  #sizes = new Map();

  /** @param {string} seed */
  constructor(seed) {
    this.seed = seed;
  }

  /** @param {number} sides */
  async roll(sides) {
    const size = this.#sizes.get(sides) ?? { seed: await tagged("die", this.seed, sides), rolled: 0 };
    this.#sizes.set(sides, size);
    const die = (await pick(size.seed, size.rolled++, sides)) + 1;
    this.dice.push(die);
    this.sides.push(sides);
    return die;
  }
}

/**
 * The seed of a blind roll or card, from its draw's seed and the lane's blind value.
 * @type {(seed: string, value: unknown) => Promise<string>}
 */
const blindSeed = (seed, value) => tagged("blind", seed, value);
/**
 * A card off a whole pack, by its number.
 * @type {(seed: string, value: unknown) => Promise<number>}
 */
const blindCard = async (seed, value) => pick(await blindSeed(seed, value), 0, PACK + JOKERS);
/** @param {Lane} lane */
const isSpent = ({ n, blindsUsed }) => n >= LANE_LENGTH || blindsUsed >= LANE_BLINDS;

/** The blocks whose case, accents and width every release of Unicode folds alike. */
const SETTLED = /[\0-\u10ff\u1c90-\u1cbf\u1e00-\u1fff\u3000-\u30ff\ufb00-\ufb4f\uff00-\uffef]/g;
/** Accents, spaces, punctuation and what is invisible. */
const UNSPOKEN = /[\u0300-\u036f]|[\ufe00-\ufe0f]|[\u02bc\u2000-\u206f\u3000-\u3003\ufeff]/g;

/** @type {(word: string, version: number) => string} */
const lettersOf = (word, version) =>
  word.replace(version > 1 ? /[^a-z0-9\u00c0-\uffff]/g : /[^a-z0-9]/g, "");

/**
 * A typed word as it is logged. Each letter is folded alone, whatever its neighbours are.
 * @type {(word: string, version: number) => string}
 */
function foldWord(word, version) {
  const plain = word
    .replace(SETTLED, (letter) => letter.normalize("NFKD"))
    .replace(SETTLED, (letter) => letter.toLowerCase())
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ");
  return lettersOf(plain.replace(UNSPOKEN, ""), version);
}

/** @type {(logged: string, version: number) => boolean} */
const isWord = (logged, version) =>
  logged !== "" && logged === lettersOf(logged, version) && lengthOf(logged) <= LIMITS.name;

/**
 * The slots of a deck in the order in which a seed reaches them, each once.
 * @param {string} seed
 * @param {number} size
 */
async function* slotsOf(seed, size) {
  const seen = new Set();
  for (let i = 0; seen.size < size; i++) {
    const slot = await pick(seed, i, size);
    if (!seen.has(slot)) yield slot;
    seen.add(slot);
  }
}

/** @param {{ dice?: number[], sides: number[] }} rolled */
function demandSides({ dice, sides }) {
  const match = !sides.length || (sides.length === dice?.length && sides.every((one) => one > 0));
  demand(match, "wrong-dice", "The dice and their sides do not match.");
}

/** @type {(shown: number[] | undefined, due: number[] | undefined) => void} */
function demandDice(shown, due) {
  if (same(shown, due)) return;
  const [logged, drawn] = [shown, due].map((dice) => dice?.join(" ") || "none");
  throw new Fault("wrong-dice", `The log shows the dice ${logged}, but the draw gives ${drawn}.`);
}

/**
 * One entry's chance, with its grade. `committed` is the later of its lane's and deck's entries.
 * @typedef {object} Drawn
 * @property {number} entry
 * @property {string} type
 * @property {number} who
 * @property {"joint" | "cut" | "dealer" | "reported"} grade
 * @property {string} purpose
 * @property {boolean} refused
 * @property {string[]} refs Its cards.
 * @property {number[] | Sealed} [dice]
 * @property {boolean} [blind]
 * @property {string} [seed]
 * @property {number} [committed]
 * @property {Cut} [cut]
 * @property {number} [owner]
 * @property {number} [choices] The shared decks of its kind that were live.
 */

/** @type {(state: State, id?: string) => number} */
const sharedDecksLike = ({ decks }, id) =>
  [...decks.values()].filter(({ deck, owner }) => !owner && deck.split("-")[0] === id?.split("-")[0])
    .length;

/** The lanes, words and draws of a log so far. */
class Chance {
  /** @type {Map<number, Lane>} The live table lanes, by owner. */
  table = new Map();
  /** @type {Map<string, Lane>} The live joint lanes, by seat. */
  joint = new Map();
  /** @type {Set<string>} Of every chain that a player has used. */
  tips = new Set();
  /** @type {Map<string, Cut>} By word. */
  cuts = new Map();
  /** @type {Map<number, Drawn>} By entry. Redos and reported draws are here too. */
  draws = new Map();

  /** @type {(seq: number, lanes: EntryBody["lanes"]) => void} */
  addLanes(seq, lanes) {
    for (const { lane: id, tip, blinds, owner, seat, theirs } of lanes) {
      const lane = { id, seq, n: 0, link: tip, theirs, blinds, blindsUsed: 0, drawnAt: 0 };
      if (owner === undefined) {
        this.joint.set(seat, lane);
        this.tips.add(theirs);
      } else {
        this.table.set(owner, lane);
      }
    }
  }

  /**
   * Keeps the chance of an entry that has passed, if it has any.
   * @type {(state: State, entry: Entry, source: Source | undefined) => void}
   */
  addDraw(state, entry, source) {
    const { seq, type, command, result, draw, redo, reported } = entry;
    const common = {
      entry: seq,
      type,
      dice: result?.dice ?? draw?.dice,
      purpose: command.purpose ?? "",
      refused: type === "request.refused",
    };
    if (draw) {
      const graded = this.take(entry, draw, certain(source));
      const [owner, choices] = [state.laneOwner(draw.who), sharedDecksLike(state, draw.deck)];
      this.draws.set(seq, { ...common, ...graded, owner, choices });
    } else if (redo) {
      const { seed, blind, refs } = certain(this.draws.get(redo.entry));
      this.draws.set(seq, { ...common, who: redo.who, grade: "dealer", seed, blind, refs });
    } else if (reported !== undefined) {
      const refs = entry.shares.filter(({ kind }) => kind === "card").map(({ ref }) => ref);
      this.draws.set(seq, { ...common, who: reported, grade: "reported", refs });
    }
  }

  /**
   * Uses up a draw's link and slots, and grades it.
   * @param {Entry} entry
   * @param {Draw} draw
   * @param {Source} source
   */
  take({ seq, request, shares }, draw, { lane, seed, deck, passedOver }) {
    const { who, n, link, contribution, blind, slots = [] } = draw;
    Object.assign(lane, { n, link, drawnAt: seq });
    if (lane.theirs) lane.theirs = contribution;
    if (blind) Object.assign(lane, { blinds: blind.rest, blindsUsed: lane.blindsUsed + 1 });
    for (const slot of slots) deck?.taken.set(slot, seq);

    const committed = Math.max(lane.seq, deck?.seq ?? 0);
    /** @type {Drawn["grade"]} */
    let grade = "dealer";
    if (request?.draw && Math.max(committed, passedOver) < request.head.size) grade = "joint";
    if (lane.cut && committed < lane.cut.seq) grade = "cut";
    const refs = blind
      ? shares.filter(({ kind }) => kind === "card").map(({ ref }) => ref)
      : slots.map((slot) => `${draw.deck}:${slot}`);
    return { who, grade, seed, blind: Boolean(blind), refs, committed, cut: lane.cut };
  }
}
