// A parsed roll in notation and in words. The table parses, and the page checks that reading.

import { counted } from "../../look/pieces.js";

/** @typedef {Exclude<Term, string>} Leaf */
/** A sum as a tree. `neg` has only a right side. @typedef {{leaf: Leaf} | {sign: Operator, left?: Sum, right: Sum}} Sum */
/** @typedef {Map<string, number | string>} Sheet */

const BINDING = { "+": 1, "-": 1, "*": 2, "/": 2, neg: 3 };
const LEAF = 4;
const DEEPEST = 20;
/** @type {Record<string, string>} What phones make of the signs. */
const SIGNS = {
  "−": "-",
  "–": "-",
  "—": "-",
  "×": "*",
  "·": "*",
  "÷": "/",
  "[": "(",
  "]": ")",
  "≤": "<=",
  "≥": ">=",
  "@": "",
};

/** @param {Term[]} terms In postfix order. */
function treeOf(terms) {
  /** @type {any[]} */
  const sums = [];
  for (const term of terms) {
    if (typeof term !== "string") sums.push({ leaf: term });
    else
      sums.push({ sign: term, right: sums.pop(), left: term === "neg" ? undefined : sums.pop() });
  }
  return /** @type {Sum} */ (sums[0]);
}

/** @type {(term: Term | undefined) => term is DiceGroup} */
const isDice = (term) => typeof term === "object" && term.term === "dice";

/** @param {Expression} expression */
export const groupsOf = ({ terms, target = [] }) => [...terms, ...target].filter(isDice);

/** @param {{sides: number, fudge?: boolean}} dice */
export const kindOf = ({ sides, fudge }) => (fudge ? "dF" : `d${sides}`);

/** @param {DiceGroup} dice */
export function writtenDice(dice) {
  const { count, reroll, explode, keep, successes } = dice;
  /** @type {(word: string, test?: DiceTest) => string} */
  const tested = (word, test) => (test ? word + test[0].replace(/^=/, "") + test[1] : "");
  const ways = [tested("ro", reroll), explode ? "!" : "", keep?.join(""), tested("cs", successes)];
  return count + kindOf(dice) + ways.join("");
}

/** @type {(terms: Term[], leaf: (term: Leaf) => string) => string} */
export function writtenSum(terms, leaf) {
  /** @type {(sum: Sum, within: number) => string} */
  function write(sum, within) {
    if ("leaf" in sum) return leaf(sum.leaf);
    const own = BINDING[sum.sign];
    const text = sum.left
      ? `${write(sum.left, own)} ${sum.sign} ${write(sum.right, own + 1)}`
      : `-${write(sum.right, LEAF)}`;
    return own < within ? `(${text})` : text;
  }
  return write(treeOf(terms), 0);
}

/** The table reads it back as the same roll, unless the sheet's `values` are in it. @param {Expression} expression */
export function written({ terms, compare, target = [] }, values = false) {
  /** @param {Leaf} term */
  function leaf(term) {
    if (typeof term === "number") return String(term);
    if (isDice(term)) return writtenDice(term);
    return values ? `${term.name} (${term.value})` : term.name;
  }
  const [sum, last] = [writtenSum(terms, leaf), terms.at(-1)];
  if (!compare) return sum;
  // Straight after several dice, a comparison could be taken for one of each die.
  const unclear = isDice(last) && !last.successes && (last.explode || last.count > 2);
  return `${unclear ? `(${sum})` : sum} ${compare} ${writtenSum(target, leaf)}`;
}

/** @type {(compare: Comparison, value: string | number) => string} */
export const compared = (compare, value) =>
  ({
    "<": `less than ${value}`,
    "<=": `${value} or less`,
    "=": `exactly ${value}`,
    ">=": `${value} or more`,
    ">": `more than ${value}`,
  })[compare];

/** @param {DiceGroup} dice */
function diceInWords(dice) {
  const { count, sides, fudge, reroll, explode, keep, successes } = dice;
  const end = keep?.[0].endsWith("h") ? "highest" : "lowest";
  const steps = [
    fudge
      ? counted(count, "Fate die", "Fate dice")
      : `${counted(count, "die", "dice")} of ${sides} sides`,
    reroll && `roll each that shows ${compared(...reroll)} again, once`,
    explode && `each ${sides} adds another die`,
    keep &&
      `${keep[0].startsWith("k") ? "keep" : "drop"} the ${keep[1] > 1 ? `${keep[1]} ` : ""}${end}`,
    successes && `count those that show ${compared(...successes)}`,
  ];
  return `${steps.filter(Boolean).join("; ")}.`;
}

/** For someone who does not know the notation. @param {Expression} expression */
export function inWords(expression) {
  const { compare, target = [] } = expression;
  const lines = groupsOf(expression).map(diceInWords);
  if (!compare) return lines;
  return [
    ...lines,
    `It succeeds on a total of ${compared(compare, written({ terms: target }, true))}.`,
  ];
}

/** @param {string} text */
const bare = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\s\p{M}]/gu, "")
    .replace(/./gu, (sign) => SIGNS[sign] ?? sign);

/** Whether a bare text can only be a name: not dice, a number or a sum. @param {string} text */
const isName = (text) =>
  /^\p{L}[^-+*/()<>=!%]*$/u.test(text) && !/^d(\d|f(k|d[hl]|ro|cs|$))/.test(text);

/** The places in a text that no bracket surrounds. @param {string} text */
function outside(text) {
  let depth = 0;
  return text.split("").flatMap((sign, at) => {
    depth += Number(sign === "(") - Number(sign === ")");
    return depth === 0 ? [at] : [];
  });
}

/**
 * Whether a text, as she typed or saved it, spells this very roll. It knows the usual spellings,
 * so a no means only that she has to compare the two herself.
 * @type {(text: string, expression: Expression, sheet: Sheet) => boolean}
 */
export function spells(typed, { terms, compare, target = [] }, sheet) {
  // A table could put `ď20` on her sheet, to stand in for the d20 that she types.
  /** @type {Sheet} */
  const values = new Map();
  for (const [name, value] of sheet) if (isName(bare(name))) values.set(bare(name), value);

  /** A text without the brackets round it, and with a saved roll in place of its name. @param {string} text */
  function opened(text) {
    for (let depth = 0; depth < DEEPEST; depth++) {
      const saved = values.get(text);
      if (typeof saved === "string") text = bare(saved);
      else if (text[0] === "(" && outside(text)[0] === text.length - 1) text = text.slice(1, -1);
      else break;
    }
    return text;
  }

  /** Of a plain sum of numbers and names, as in (Str+2)d6. @param {string} text */
  function worth(text) {
    const parts = opened(text).split(/(?=[-+])/);
    const each = parts.map((part) => {
      const name = part.replace(/^[-+]/, "");
      const value = /^\d+$/.test(name) ? Number(name) : values.get(name);
      return (typeof value === "number" ? value : NaN) * (part[0] === "-" ? -1 : 1);
    });
    return each.reduce((sum, value) => sum + value);
  }

  /** @type {(text: string, dice: DiceGroup) => boolean} */
  function spellsDice(text, dice) {
    const [, count, sides, rest] = text.match(/^(\d*|\([^()]*\))d(\d+|%|f)(.*)$/) ?? [];
    if (!sides) return false;
    const way = /([kd][hl]|k)(\d*)|(ro|cs)([<>]?=?)(-?\d+|\([^()]*\)|\p{L}+$)|!/gu;
    const ways = [...rest.matchAll(way)].map(([, keep, kept, test, sign, number]) => {
      if (keep) return ["keep", [keep.padEnd(2, "h"), Number(kept || 1)]];
      if (!test) return ["explode", true];
      return [test === "ro" ? "reroll" : "successes", [sign || "=", worth(number)]];
    });
    const size =
      sides === "f" ? { sides: 3, fudge: true } : { sides: Number(sides.replace("%", "100")) };
    const read = { term: "dice", count: worth(count || "1"), ...size, ...Object.fromEntries(ways) };
    return !rest.replace(way, "") && writtenDice(read) === writtenDice(dice);
  }

  /** @type {(part: string, sum: Sum, within: number) => boolean} */
  function spellsSum(part, sum, within) {
    const text = opened(part);
    if ("leaf" in sum) {
      const { leaf } = sum;
      if (isDice(leaf)) return spellsDice(text, leaf);
      if (typeof leaf === "number") return text === String(leaf);
      return text === bare(leaf.name) && values.get(text) === leaf.value;
    }
    const [{ sign, left, right }, own] = [sum, BINDING[sum.sign]];
    if (own < within && text === part) return false;
    if (!left) return text[0] === "-" && spellsSum(text.slice(1), right, LEAF);
    const splits = (/** @type {number} */ at) =>
      text[at] === sign &&
      spellsSum(text.slice(at + 1), right, own + 1) &&
      spellsSum(text.slice(0, at), left, own);
    return outside(text).some(splits);
  }

  const text = opened(bare(typed));
  if (!compare) return spellsSum(text, treeOf(terms), 0);
  // A test of each die has a sign too, so any of them may be the roll's own.
  return [...text.matchAll(/[<>]=?|==?/g)].some(
    ({ 0: sign, index }) =>
      sign.replace("==", "=") === compare &&
      spellsSum(text.slice(0, index), treeOf(terms), 0) &&
      spellsSum(text.slice(index + sign.length), treeOf(target), 0),
  );
}
