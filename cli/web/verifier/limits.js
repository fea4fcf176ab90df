// The bounds of docs/limits.md that a log must keep.

const LIMITS = {
  entryBytes: 4 * 2 ** 20,
  requestBytes: 256 * 2 ** 10,
  gzipBytes: 8 * 2 ** 20,
  gzipRatio: 50,
  checkpointBytes: 256 * 2 ** 10,
  checkpointSignatures: 100,
  dice: 1000,
  sides: 1000,
  explosions: 20,
  rollText: 300,
  terms: 200,
  cards: 1000,
  cardsAtOnce: 100,
  pools: 30,
  packs: 100,
  hand: 20,
  characters: 2000,
  traits: 300,
  decks: 50,
  name: 200,
  text: 10_000,
  number: 1_000_000,
  secrets: 500,
};

/** In code points, where a string's own length counts an emoji twice. */
const lengthOf = (/** @type {string} */ text) => [...text].length;

/** @param {string} name */
function demandName(name) {
  const fits = foldName(name) && lengthOf(name) <= LIMITS.name;
  demand(fits, "bad-name", "A name is empty, or too long.");
}

/** @param {string} text */
function demandText(text) {
  demand(lengthOf(text) <= LIMITS.text, "too-long", "A text is longer than the format allows.");
}

/** @type {(value: number, low: number, high: number, what: string) => void} */
function demandWithin(value, low, high, what) {
  if (value >= low && value <= high) return;
  throw new Fault("out-of-range", `${what} must be from ${low} to ${high}, but is ${value}.`);
}

/** The same for every spelling of a trait. */
const traitKey = (/** @type {string} */ name) => foldName(name).replace(/[ _-]/g, "");

/**
 * A campaign's abilities or traits are not too many, and none is another one respelled.
 * @param {string[]} names
 */
function demandTraitNames(names) {
  const distinct = new Set(names.map(traitKey));
  demand(distinct.size === names.length, "too-many", "A trait is given in two spellings.");
  demand(names.length <= LIMITS.traits, "too-many", "The campaign has too many traits.");
}

/** @param {unknown[]} items */
const allDiffer = (items) => new Set(items).size === items.length;
/** @param {number[]} numbers */
const sumOf = (numbers) => numbers.reduce((sum, n) => sum + n, 0);
