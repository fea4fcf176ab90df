// An entry as a result: its stamp, its label, its pieces and how it came about.

import { el } from "../look/dom.js";
import { stamp } from "../look/pieces.js";
import { tellCommon } from "./tellings.js";

/** @typedef {import("./page.js").Page} Page */
/** @typedef {{entry: SliceEntry, told: import("./types.js").Told}} Result */

const LABELS = {
  checked: "Checked",
  "gms-word": "The GM’s word",
  doubt: "In doubt",
  false: "False",
};

/** @type {(page: Page, entry: SliceEntry) => Result | undefined} */
export function resultOf(page, entry) {
  // What failed the phone's check may not even have the shape of its type.
  if (entry.label === "false") {
    return { entry, told: { title: `#${entry.seq} fails your phone’s check`, staged: true } };
  }
  const told = (entry.mine && page.game.tell(page, entry)) || tellCommon(page, entry);
  if (told?.quiet && entry.label !== "doubt") return undefined;
  return told && { entry, told };
}

/** Her latest result since a session opened or closed. @param {Page} page */
export function staged(page) {
  for (const entry of [...page.slice.entries.values()].reverse()) {
    if (entry.type.startsWith("session.")) break;
    const result = resultOf(page, entry);
    if (result?.told.staged) return result;
  }
  return undefined;
}

/** @param {Result} result */
export function spoken({ entry, told }) {
  const parts = [told.title, told.outcome?.text, entry.label && LABELS[entry.label]];
  return parts.filter(Boolean).join(". ");
}

/** @param {string} [purpose] */
export const purposeLine = (purpose) => purpose && el("p", { class: "purpose" }, `“${purpose}”`);

/** @param {SliceEntry} entry */
export const label = ({ label: name }) =>
  name && el("span", { class: `tag label ${name}` }, LABELS[name]);

/** @param {Result} result */
export const verdict = ({ entry, told: { outcome } }) =>
  el(
    "span",
    { class: entry.voidedBy === null ? "verdict" : "verdict void" },
    outcome && stamp(outcome.tone, outcome.text),
    entry.voidedBy !== null && el("span", { class: "tag voided" }, "Taken back"),
    label(entry),
  );

/** @type {(page: Page, result: Result) => HTMLElement[]} */
export function explanation({ seat }, { entry, told }) {
  const unasked = seat.unasked.some((done) => done.entry === entry.seq);
  const lines = [
    ...(told.lines ?? []),
    entry.byGmInMyName && "A GM did this in your name.",
    unasked && "Your phone did this without a tap.",
    entry.voidedBy !== null && "The GM has since taken this back, so it does not count.",
  ];
  const why = entry.label
    ? [el("p", {}, el("b", {}, `${LABELS[entry.label]}. `), entry.reason)]
    : [];
  return [...lines.flatMap((line) => (line ? el("p", {}, line) : [])), ...why];
}

/** @type {(page: Page, result: Result) => HTMLElement} */
export function stage(page, result) {
  const { entry, told } = result;
  const why = explanation(page, result);
  return el(
    "section",
    {
      class: "felt latest stack",
      "aria-label": "Latest result",
      "data-key": `result ${entry.seq}`,
    },
    el("header", {}, el("h2", {}, told.title), purposeLine(told.purpose)),
    told.scene && el("div", { class: "scene" }, told.scene),
    why.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, verdict(result), el("span", { class: "link" }, "Why?")),
        el("div", { class: "why" }, why),
      ),
    told.offer,
  );
}
