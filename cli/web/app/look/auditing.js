// What both pages draw for looking back: the fields of a search, and a statement of a counter.

import { field } from "./controls.js";
import { el } from "./dom.js";
import finding from "./finding.js";

/** @typedef {{text: string, since: string, until: string}} Wanted */
/** @typedef {{entry: number, change: number, willpower?: number, value?: number, time: string, text: string}} Line */

/** @param {Wanted} wanted */
export const isSearching = ({ text, since, until }) => Boolean(text.trim() || since || until);

/** @type {(wanted: Wanted, changed?: () => unknown) => HTMLElement} */
export function searchFields(wanted, changed) {
  /** @type {(name: keyof Wanted, more: import("./dom.js").Attributes) => HTMLElement} */
  const input = (name, more) =>
    el("input", {
      value: wanted[name],
      input(/** @type {any} */ event) {
        wanted[name] = event.currentTarget.value;
        changed?.();
      },
      ...more,
    });
  const words = { type: "search", placeholder: "A word, a name or a card", autocomplete: "off" };
  return el(
    "div",
    { class: "finding", role: "search", "data-key": "search" },
    field("Search", input("text", words)),
    field("From", input("since", { type: "date" })),
    field("To", input("until", { type: "date" })),
  );
}

/** Latest first. @param {Line[]} lines */
export function statement(lines) {
  /** @param {Line} line */
  const row = ({ entry, change, willpower, value = willpower, time, text }) =>
    el(
      "tr",
      { "data-key": entry },
      el("td", {}, text, el("small", { class: "note" }, `#${entry} · ${finding.when(time)}`)),
      el("td", {}, change > 0 ? `+${change}` : String(change).replace("-", "−")),
      el("td", {}, el("b", {}, value)),
    );
  const headings = ["What happened", "Change", "Left"].map((name) => el("th", {}, name));
  const rows = [...lines].sort((a, b) => b.entry - a.entry).map(row);
  return el(
    "table",
    { class: "statement" },
    el("thead", {}, el("tr", {}, headings)),
    el("tbody", {}, rows),
  );
}
