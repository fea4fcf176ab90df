// Her own history, newest first.

import { isSearching, searchFields } from "../look/auditing.js";
import { button, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import finding from "../look/finding.js";
import { faceOf } from "../look/pieces.js";
import { letterButton } from "./letter.js";
import { explanation, purposeLine, resultOf, verdict } from "./results.js";

/** @typedef {import("./page.js").Page} Page */

const AT_A_TIME = 30;
const NOTE = "These are the GM’s words, as signed and sealed to you.";

const { when } = finding;
/** @type {Record<string, string>} */
const SYMBOLS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };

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
          !told.isNote && el("span", { class: "note" }, `#${entry.seq}`),
        ),
        purposeLine(told.purpose),
        verdict(result),
        !told.isNote &&
          el(
            "small",
            { class: "note" },
            told.happened && `Played ${when(told.happened)}, says the GM. Entered `,
            when(entry.time),
          ),
      ),
      told.scene && el("div", { class: "felt scene" }, told.scene),
      el(
        "div",
        { class: "why" },
        explanation(page, result),
        sentence &&
          el("p", { class: "note telling" }, `As the table tells it, unchecked: ${sentence}`),
        el("p", { class: "note" }, told.isNote ? NOTE : "The time is by the GM’s clock."),
      ),
    ),
  );
}

/** All that a row says or shows, as a search reads it. @param {HTMLElement} drawn */
function wordsOf(drawn) {
  const cards = [...drawn.querySelectorAll("[data-card]")].map((card) => {
    const { rank, suit, name } = faceOf(card.getAttribute("data-card") ?? "");
    return rank ? rank + SYMBOLS[suit] : name;
  });
  const parts = drawn.querySelectorAll("b, p, summary span, figcaption, .eyebrow, [data-named]");
  const texts = [...parts].map((part) => part.textContent);
  return finding.words([...texts, ...cards].join(" "));
}

/** Notes that stand together are sorted by their words. @param {import("./results.js").Result[]} results */
function unordered(results) {
  /** @type {(typeof results)[]} */
  const runs = [];
  for (const result of results) {
    const run = runs.at(-1);
    if (run?.[0].told.isNote && result.told.isNote) run.push(result);
    else runs.push([result]);
  }
  const words = (/** @type {(typeof results)[0]} */ { told }) => told.purpose ?? "";
  return runs.flatMap((run) => run.sort((one, other) => words(one).localeCompare(words(other))));
}

/** @param {Page} page */
export function history(page) {
  const paging = page.draft("history", { rows: AT_A_TIME, failure: "" });
  const wanted = page.draft("search", { text: "", since: "", until: "" });
  const finds = finding.search(wanted.text, wanted.since, wanted.until);
  // Drawing a row is slow, so its words are kept until she has other entries.
  const stamp = `${page.slice.floor} ${page.slice.head.size}`;
  if (page.draft("words", { stamp, read: new Map() }).stamp !== stamp) page.discard("words");
  const { read } = page.draft("words", { stamp, read: new Map() });
  /** @param {SliceEntry} entry */
  function words(entry) {
    if (!read.has(entry.seq)) {
      const result = resultOf(page, entry);
      read.set(entry.seq, result ? wordsOf(row(page, result)) : "");
    }
    return read.get(entry.seq);
  }
  const results = [];
  for (const entry of [...page.slice.entries.values()].reverse()) {
    const { command } = entry.body;
    const happened = command.when ?? command.choice?.when;
    const result = finds(entry.time, () => words(entry), happened) && resultOf(page, entry);
    if (result && results.push(result) > paging.rows) break;
  }
  async function more() {
    paging.failure = "";
    if (results.length > paging.rows) paging.rows += AT_A_TIME;
    else await page.seat.older().catch((error) => (paging.failure = error.message));
    page.refresh();
  }
  const rows = unordered(results.slice(0, paging.rows)).map((result) => row(page, result));
  return [
    el("h2", {}, "Your history"),
    letterButton(page),
    searchFields(wanted, () => page.draw()),
    el("ol", { class: "history stack" }, rows),
    isSearching(wanted) && !rows.length && el("p", { role: "status" }, "Nothing matches."),
    isSearching(wanted) &&
      page.seat.hasOlder &&
      el("p", { class: "note" }, "Your earlier history is not on this phone yet, nor searched."),
    trouble(paging.failure),
    (results.length > paging.rows || page.seat.hasOlder) && button("Show earlier", more),
  ];
}
