// The dice tray. It builds the roll itself, so the table can offer no other.

import { button, field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { signed } from "../../look/pieces.js";
import { kindOf, writtenDice } from "./notation.js";
import { SIDES } from "./reading.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {{groups: DiceGroup[], names: string[], modifier: number, compare: Comparison, target: string}} Tray */

const MOST_DICE = 100;
const MOST_KEPT = 10;

/** @returns {Tray} */
export const emptyTray = () => ({ groups: [], names: [], modifier: 0, compare: ">=", target: "" });

/** @type {(sheet: import("./notation.js").Sheet) => [string, number][]} */
export const numbersOf = (sheet) =>
  [...sheet].flatMap(([name, value]) => (typeof value === "number" ? [[name, value]] : []));

/**
 * Just as the log would hold it. Undefined without dice, or while the target is no whole number.
 * @type {(tray: Tray, sheet: import("./notation.js").Sheet) => Expression | undefined}
 */
export function expressionOf({ groups, names, modifier, compare, target }, sheet) {
  if (!groups.length || !/^(-?[1-9]\d{0,5}|0)?$/.test(target)) return undefined;
  const picked = numbersOf(sheet).filter(([name]) => names.includes(name));
  const [first, ...more] = [
    ...groups,
    ...picked.map(([name, value]) => ({ term: "name", name, value })),
  ];
  const last = modifier ? [Math.abs(modifier), modifier < 0 ? "-" : "+"] : [];
  const terms = [first, ...more.flatMap((term) => [term, "+"]), ...last];
  // A copy, and one without what is switched off.
  return JSON.parse(
    JSON.stringify({ terms, ...(target && { compare, target: [Number(target)] }) }),
  );
}

/** @type {(page: Page, tray: Tray) => HTMLElement} */
function diceKeys(page, tray) {
  /** @param {string} sides */
  function key(sides) {
    const kind = `d${sides}`;
    const group = tray.groups.find((each) => kindOf(each) === kind);
    const add = page.on(() => {
      const size = sides === "F" ? { sides: 3, fudge: true } : { sides: Number(sides) };
      if (group) group.count = Math.min(group.count + 1, MOST_DICE);
      else tray.groups.push({ term: "dice", count: 1, ...size });
    });
    const face = el(
      "span",
      { class: "thrown", "data-kind": kind },
      el("span", { class: group ? "die hit" : "die" }, kind),
    );
    return button([face, group && el("b", {}, group.count)], add, {
      class: "die-key",
      "aria-label": `Add a ${kind}`,
    });
  }
  return el("div", { class: "felt die-keys" }, SIDES.map(key));
}

/** What can be done with a group's dice, each with the fields that say so. @param {DiceGroup} group */
function waysOf({ count, sides, fudge }) {
  const upTo = (/** @type {number} */ most) =>
    Array.from({ length: most }, (_, index) => index + 1);
  const kept = upTo(Math.min(count - 1, MOST_KEPT));
  /** @type {(way: string, verb: string, end: string) => [string, object][]} */
  const keeping = (way, verb, end) =>
    kept.map((n) => [`${verb} the ${n > 1 ? `${n} ` : ""}${end}`, { keep: [way, n] }]);
  const counted = fudge || sides > 20 ? [] : upTo(sides).slice(1).reverse();
  return /** @type {[string, object][]} */ ([
    ["Add them all", {}],
    ...keeping("kh", "Keep", "highest"),
    ...keeping("kl", "Keep", "lowest"),
    ...keeping("dl", "Drop", "lowest"),
    ...keeping("dh", "Drop", "highest"),
    ...counted.map((n) => [
      `Count each ${n}${n < sides ? " or more" : ""}`,
      { successes: [">=", n] },
    ]),
  ]);
}

/** @type {(page: Page, tray: Tray, group: DiceGroup) => HTMLElement} */
function groupRow(page, tray, group) {
  const [kind, ways] = [kindOf(group), waysOf(group)];
  const fewer = page.on(() => {
    if (!--group.count) tray.groups.splice(tray.groups.indexOf(group), 1);
    if (group.keep && group.keep[1] >= group.count) group.keep = undefined;
  });
  const set = (/** @type {object} */ way) => ({
    ...group,
    keep: undefined,
    successes: undefined,
    ...way,
  });
  const choose = page.on(({ target }) => Object.assign(group, set(ways[target.selectedIndex][1])));
  const choices = ways.map(([words, way]) =>
    el("option", { selected: writtenDice(set(way)) === writtenDice(group) }, words),
  );
  return el(
    "div",
    { class: "dice-group", role: "group", "aria-label": kind, "data-key": kind },
    button("−", fewer, { "aria-label": `One ${kind} fewer` }),
    el("b", {}, group.count + kind),
    el(
      "select",
      { "aria-label": `What to do with the ${kind}s`, change: choose, "data-key": group.count },
      choices,
    ),
    !group.fudge &&
      option(
        "Explode",
        Boolean(group.explode),
        page.on(() => (group.explode = !group.explode || undefined)),
      ),
  );
}

/** @type {(page: Page, tray: Tray, sheet: import("./notation.js").Sheet) => import("../../look/dom.js").Piece[]} */
export function trayFields(page, tray, sheet) {
  /** @type {(text: string, name: string, by: number) => HTMLElement} */
  const step = (text, name, by) =>
    button(
      text,
      page.on(() => (tray.modifier += by)),
      { "aria-label": name },
    );
  const numbers = numbersOf(sheet).map(([name, value]) => {
    const picked = tray.names.includes(name);
    const flip = page.on(
      () =>
        (tray.names = picked
          ? tray.names.filter((other) => other !== name)
          : [...tray.names, name]),
    );
    return option([name, " ", el("b", {}, signed(value))], picked, flip, { "data-key": name });
  });
  const ends = [
    [">=", "At least"],
    ["<=", "At most"],
  ].map(([sign, words]) => el("option", { value: sign, selected: sign === tray.compare }, words));
  const aim = page.on(({ target }) => (tray.target = target.value.trim().replace("−", "-")));
  return [
    diceKeys(page, tray),
    tray.groups.length > 0 &&
      el(
        "div",
        { class: "stack", "data-key": "groups" },
        tray.groups.map((group) => groupRow(page, tray, group)),
      ),
    el(
      "div",
      { class: "buttons stepper", "data-key": "modifier" },
      el("span", {}, "Modifier"),
      step("−", "Modifier: less", -1),
      el("b", {}, tray.modifier && signed(tray.modifier)),
      step("+", "Modifier: more", 1),
    ),
    numbers.length > 0 &&
      el(
        "div",
        {
          class: "buttons numbers",
          role: "group",
          "aria-label": "Add from your sheet",
          "data-key": "numbers",
        },
        numbers,
      ),
    el(
      "div",
      { class: "pair", "data-key": "target" },
      field(
        "To succeed, roll",
        el("select", { change: page.on(({ target }) => (tray.compare = target.value)) }, ends),
      ),
      field(
        "Target (optional)",
        el("input", { value: tray.target, inputmode: "numeric", maxlength: 6, input: aim }),
      ),
    ),
  ];
}
