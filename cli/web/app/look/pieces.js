// Cards, dice and chips, as the report draws them. What they are worth is the game's.

import { el, svg } from "./dom.js";

const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
/** @type {Record<string, string>} */
const NAMED = { A: "ace", J: "jack", Q: "queen", K: "king" };

/** @type {Record<string, string>} */
const SHAPES = {
  hearts: "M0 10C-3 5-10 1-10-4.5-10-11-2-12 0-5.5 2-12 10-11 10-4.5 10 1 3 5 0 10Z",
  diamonds: "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11Z",
  spades:
    "M0-11C3-6 9.5-2.5 9.5 2.5 9.5 7.5 3.5 8.5 1 4.5Q1.3 8.5 3.5 10.5H-3.5Q-1.3 8.5-1 4.5" +
    "C-3.5 8.5-9.5 7.5-9.5 2.5-9.5-2.5-3-6 0-11Z",
  clubs:
    "M0-1a4.7 4.7 0 1 1 .01 0ZM-5.4 6.9a4.7 4.7 0 1 1 .01 0ZM5.4 6.9a4.7 4.7 0 1 1 .01 0Z" +
    "M-2-3H2L1 3Q1.3 8.5 3.5 10.5H-3.5Q-1.3 8.5-1 3Z",
  joker: "M0-10.5 2.6-3.3 10.3-3.1 4.2 1.7 6.4 9 0 4.7-6.4 9-4.2 1.7-10.3-3.1-2.6-3.3Z",
  crown: "M-10 6-12-6-5.5-1 0-9 5.5-1 12-6 10 6ZM-10 7.5H10V10H-10Z",
};

/**
 * The heights of a card's pairs of pips, and of those down its middle.
 * @type {Record<string, [number[], number[]]>}
 */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [[32, 70, 108], [51, 89]],
  9: [[30, 57, 83, 110], [70]],
  10: [[30, 57, 83, 110], [43, 97]],
};

/** The spots of each face of a die, on a grid of three by three. */
const SPOTS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** Each card by its number in the log. */
const FACES = [
  ...SUITS.flatMap((suit) =>
    RANKS.map((rank) => ({
      code: rank + suit[0].toUpperCase(),
      name: `${NAMED[rank] ?? rank} of ${suit}`,
      rank,
      suit,
      red: suit === "diamonds" || suit === "hearts",
    })),
  ),
  { code: "RJ", name: "red joker", rank: "", suit: "joker", red: true },
  { code: "BJ", name: "black joker", rank: "", suit: "joker", red: false },
];

/** A card by its number, or by a code such as "QH". @param {number | string} which */
export function faceOf(which) {
  const face = FACES.find(({ code }, number) => which === code || which === number);
  if (!face) throw new RangeError(`There is no card ${which}.`);
  return face;
}

/** @type {(shape: string, x: number, y: number, scale: number, flipped?: boolean) => Element} */
const mark = (shape, x, y, scale, flipped = false) =>
  svg("path", {
    d: SHAPES[shape],
    transform: `translate(${x} ${y}) scale(${scale}) rotate(${flipped ? 180 : 0})`,
  });

/** @type {(text: string, x: number, y: number, size: number) => Element} */
const print = (text, x, y, size) =>
  svg("text", { x, y, "font-size": size, "letter-spacing": text === "10" && -1.5 }, text);

/** @param {ReturnType<typeof faceOf>} face */
function printed({ rank, suit }) {
  const corners = [0, 180].map((turn) =>
    svg(
      "g",
      { transform: `rotate(${turn} 50 70)` },
      print(rank, 13, 21, 19),
      mark(suit, 13, rank ? 32 : 15, 0.58),
    ),
  );
  if (!rank) return [...corners, mark(suit, 50, 62, 2.3), print("JOKER", 50, 104, 15)];
  if (rank === "A") return [...corners, mark(suit, 50, 70, 2.3)];
  if (rank in PIPS) {
    const [pairs, middle] = PIPS[rank];
    const pip = (/** @type {number} */ x, /** @type {number} */ y) => mark(suit, x, y, 0.95, y > 70);
    const paired = pairs.flatMap((y) => [pip(35, y), pip(65, y)]);
    return [...corners, ...paired, ...middle.map((y) => pip(50, y))];
  }
  return [
    ...corners,
    svg("rect", { class: "court", x: 25, y: 22, width: 50, height: 96, rx: 3 }),
    svg("g", { class: "gilt" }, mark("crown", 50, 41, 1)),
    print(rank, 50, 84, 36),
    mark(suit, 50, 102, 0.85),
  ];
}

/** @param {ReturnType<typeof faceOf>} face */
const thumbnail = ({ rank, suit }) =>
  rank
    ? [print(rank, 50, 60, 58), mark(suit, 50, 100, 2.4)]
    : [mark(suit, 50, 56, 3.2), print("JOKER", 50, 120, 25)];

/** A card that has a name of its own. @param {string} name */
function namedCard(name, { small = false } = {}) {
  const attributes = { "data-named": name.trim(), title: name };
  return small
    ? el("span", { class: "slip", ...attributes }, name)
    : el("span", { class: "card named", ...attributes }, el("span", {}, name));
}

/** A card as a slice has it: a playing card's number, or else a name. @param {Face | undefined} face */
export const cardWith = (face) => (typeof face === "string" ? namedCard(face) : card(face));

/**
 * A card as wide as what holds it, or its back if it is not known. A small one has no pips.
 * A code that is no playing card's is the card's own name.
 * @param {number | string | null | undefined} which
 */
export function card(which, { small = false } = {}) {
  if (which === null || which === undefined) {
    return el("span", { class: "card back", role: "img", "aria-label": "a hidden card" });
  }
  if (typeof which === "string" && !FACES.some(({ code }) => code === which)) {
    return namedCard(which, { small });
  }
  const face = faceOf(which);
  const attributes = { viewBox: "0 0 100 140", role: "img", "aria-label": face.name };
  return svg(
    "svg",
    { class: face.red ? "card red" : "card", "data-card": face.code, ...attributes },
    small ? thumbnail(face) : printed(face),
  );
}

/** @param {string} name */
export function suit(name) {
  const attributes = { viewBox: "-12 -12 24 24", role: "img", "aria-label": name };
  return svg("svg", { class: `suit ${name}`, ...attributes }, mark(name, 0, 0, 1));
}

/** A die, or a covered one if its face is not known. @param {number | null} face */
export function die(face, hit = false) {
  if (face === null) {
    return el("span", { class: "die blind", role: "img", "aria-label": "a hidden die" }, "?");
  }
  const spot = (/** @type {number} */ at) =>
    svg("circle", { cx: 10.5 + 9.5 * (at % 3), cy: 10.5 + 9.5 * Math.floor(at / 3), r: 3.5 });
  const label = hit ? `${face}, a success` : face;
  const attributes = { viewBox: "0 0 40 40", role: "img", "aria-label": label, "data-die": face };
  return svg("svg", { class: hit ? "die hit" : "die", ...attributes }, SPOTS[face - 1].map(spot));
}

/**
 * A die of any `kind`, such as "d20" or "dF". One that is `dropped` does not count.
 * @param {{kind: string, face: number, hit?: boolean, dropped?: boolean, exploded?: boolean}} die
 */
export function thrown({ kind, face, hit, dropped, exploded }) {
  const shown = kind === "dF" ? ["−", "", "+"][face + 1] : face;
  const notes = [hit && "a success", exploded && "exploded", dropped && "does not count"];
  return el(
    "span",
    {
      class: `thrown${dropped ? " dropped" : ""}${exploded ? " exploded" : ""}`,
      role: "img",
      "aria-label": [`${kind}: ${face}`, ...notes.filter(Boolean)].join(", "),
      "data-kind": kind,
    },
    kind === "d6" ? die(face, hit) : el("span", { class: hit ? "die hit" : "die" }, shown),
  );
}

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`;
}

/** @type {(full: number, most: number, kind?: "dot" | "chip") => HTMLElement} */
export const dots = (full, most, kind = "dot") =>
  el(
    "span",
    { class: "dots", role: "img", "aria-label": `${full} of ${most}` },
    Array.from({ length: most }, (_, n) => el("i", { class: n < full ? `${kind} full` : kind })),
  );

/** An outcome, in its colour. @type {(outcome: string, text?: string) => HTMLElement} */
export const stamp = (outcome, text = outcome) => el("span", { class: `stamp ${outcome}` }, text);

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
