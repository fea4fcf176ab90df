// Her own history, newest first.

import { button, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import { explanation, purposeLine, resultOf, verdict } from "./results.js";

/** @typedef {import("./page.js").Page} Page */

const AT_A_TIME = 30;

/** @param {string} time */
const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @type {(page: Page, result: import("./results.js").Result) => HTMLElement} */
function row(page, result) {
  const { entry, told } = result;
  if (entry.type.startsWith("session.") && !entry.label) {
    return el(
      "li",
      { class: "eyebrow", "data-key": entry.seq },
      `${told.title} · ${when(entry.time)}`,
    );
  }
  const sentence = page.seat.sentences.get(entry.seq);
  return el(
    "li",
    { "data-key": entry.seq },
    el(
      "details",
      { class: "panel" },
      el(
        "summary",
        {},
        el(
          "span",
          {},
          el("b", {}, told.title),
          " ",
          el("span", { class: "note" }, `#${entry.seq}`),
        ),
        purposeLine(told.purpose),
        verdict(result),
      ),
      told.scene && el("div", { class: "felt scene" }, told.scene),
      el(
        "div",
        { class: "why" },
        explanation(page, result),
        sentence &&
          el("p", { class: "note telling" }, `As the table tells it, unchecked: ${sentence}`),
        el("p", { class: "note" }, `${when(entry.time)}, by the GM’s clock`),
      ),
    ),
  );
}

/** @param {Page} page */
export function history(page) {
  const paging = page.draft("history", { rows: AT_A_TIME, failure: "" });
  const results = [];
  for (const entry of [...page.slice.entries.values()].reverse()) {
    const result = resultOf(page, entry);
    if (result && results.push(result) > paging.rows) break;
  }
  async function more() {
    paging.failure = "";
    if (results.length > paging.rows) paging.rows += AT_A_TIME;
    else await page.seat.older().catch((error) => (paging.failure = error.message));
    page.refresh();
  }
  const rows = results.slice(0, paging.rows).map((result) => row(page, result));
  return [
    el("h2", {}, "Your history"),
    el("ol", { class: "history stack" }, rows),
    trouble(paging.failure),
    (results.length > paging.rows || page.seat.hasOlder) && button("Show earlier", more),
  ];
}
