// A letter as the table words it, for its player and for the GM who looks it over.

import { el } from "./dom.js";

/** @typedef {{lines: string[], rulings: string[][]}} Item */
/** @typedef {{to: string, when: string, nothing: string, sections: {heading: string, items: Item[]}[]}} Letter */

/** @param {Item} item */
const paragraph = ({ lines, rulings }) =>
  el(
    "li",
    {},
    el("p", {}, lines.join("\n")),
    rulings.map((ruling) => el("blockquote", {}, ruling.join("\n"))),
  );

/** @param {Letter} letter */
export const letterSheet = ({ to, when, nothing, sections }) =>
  el(
    "article",
    { class: "letter panel stack" },
    el("p", { class: "eyebrow" }, `To ${to} · ${when}`),
    sections.map(({ heading, items }) =>
      el("section", {}, el("h3", {}, heading), el("ul", {}, items.map(paragraph))),
    ),
    nothing && el("p", {}, nothing),
  );
