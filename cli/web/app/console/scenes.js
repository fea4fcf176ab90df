// What lies on the felt: an entry's cards and dice, and what a character holds.

import { el } from "../look/dom.js";
import { card, die, dots, stamp, thrown } from "../look/pieces.js";

/** @typedef {import("./types.js").Entry} Entry */

/** Each kind of thing in projections/pieces.py. @type {Record<string, (thing: any) => Element>} */
const THINGS = {
  card: ({ code }) => el("span", { class: "laid" }, card(code)),
  die: ({ face, hit }) => die(face, hit),
  thrown,
  token: ({ text, hit }) => el("span", { class: hit ? "token hit" : "token" }, text),
  word: ({ text }) => el("span", { class: "token" }, text),
  nothing: ({ text }) => el("i", {}, text),
  total: ({ value }) => el("span", { class: "total" }, value ?? "?"),
};

/** @param {import("./types.js").Scene} scene */
function laidOut({ spots, between }) {
  const drawn = spots.flatMap(({ things, title, caption }, index) => [
    index > 0 && between && el("i", { class: "versus" }, between),
    el(
      "figure",
      {},
      el(
        "div",
        { class: "things" },
        things.map((thing) => THINGS[thing.piece](thing)),
      ),
      el("figcaption", {}, title && el("b", {}, title), caption),
    ),
  ]);
  return el("div", { class: "scene" }, drawn);
}

/** @param {Entry} entry */
export const badges = ({ outcome, grade, voided }) => [
  outcome && stamp(outcome),
  grade && el("span", { class: "tag" }, `grade: ${grade}`),
  voided && el("span", { class: "tag voided" }, `voided at #${voided}`),
];

/** @param {Entry} entry */
export const stage = (entry) =>
  el(
    "div",
    { class: "felt stage" },
    el("p", { class: "told" }, entry.text),
    entry.scene && laidOut(entry.scene),
    el("div", { class: "badges" }, badges(entry)),
  );

/** @param {import("./types.js").Character} character */
export const holdings = ({ hand, paper, gauges }) => [
  hand &&
    el(
      "span",
      { class: "cards" },
      hand.length ? !paper && hand.map((code) => card(code, { small: true })) : "No cards left",
      paper && `${hand.length} on paper`,
    ),
  ...gauges.map(({ text, full, most, tags }) =>
    el(
      "span",
      { class: "gauge" },
      most > 0 && el("span", { "aria-hidden": "true" }, dots(full, most, "chip")),
      el("small", {}, text),
      tags.map((tag) => el("span", { class: tag.harm ? "tag harm" : "tag" }, tag.text)),
    ),
  ),
];

/** In groups of four, to copy by hand. @param {string} text */
export const receipt = (text) =>
  el(
    "code",
    { class: "receipt" },
    text.match(/^\d+-|.{1,4}/g)?.map((group) => el("span", {}, group)),
  );
