// Every change of a counter of hers, with a way to fetch the nights that her phone lacks.

import { statement } from "../look/auditing.js";
import { button, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";

/** @type {(page: import("./page.js").Page, lines: import("../look/auditing.js").Line[]) => import("../look/dom.js").Child} */
export function ownStatement(page, lines) {
  const fetching = page.draft("statement", { busy: false, failure: "" });
  async function fetchAll() {
    Object.assign(fetching, { busy: true, failure: "" });
    page.refresh();
    try {
      // A table that sends nothing older must not keep her waiting for good.
      for (let floor = Infinity; page.seat.hasOlder && page.slice.floor < floor; ) {
        floor = page.slice.floor;
        await page.seat.older();
      }
    } catch (error) {
      fetching.failure = /** @type {Error} */ (error).message;
    }
    fetching.busy = false;
    page.refresh();
  }
  return [
    el("p", {}, "Your phone has worked this out from the entries that the GM signed."),
    lines.length ? statement(lines) : el("p", {}, "It has seen no change so far."),
    trouble(fetching.failure),
    page.seat.hasOlder &&
      button(fetching.busy ? "Fetching…" : "Fetch the earlier nights", fetchAll, {
        disabled: fetching.busy,
      }),
  ];
}
