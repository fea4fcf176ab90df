// Every change of her willpower, as her own phone has worked it out from the signed entries.

import { statement } from "../../look/auditing.js";
import { button, trouble } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { resultOf } from "../../player/results.js";
import { holdings } from "./player-pools.js";

/** @param {import("../../player/page.js").Page} page */
export function willpowerStatement(page) {
  const fetching = page.draft("statement", { busy: false, failure: "" });
  const { points, rating } = holdings(page).willpower(page.who);
  const lines = holdings(page)
    .statement(page.who)
    .flatMap((line) => {
      const entry = page.slice.entries.get(line.entry);
      if (!entry) return [];
      const text = [
        entry.seq === page.who ? "The GM wrote your sheet" : resultOf(page, entry)?.told.title,
        entry.type.startsWith("character.") && `with a rating of ${line.rating}`,
        entry.byGmInMyName && "which a GM did in your name",
      ];
      return { ...line, time: entry.time, text: text.filter(Boolean).join(", ") };
    });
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
  const body = [
    el("p", {}, "Your phone has worked this out from the entries that the GM signed."),
    lines.length ? statement(lines) : el("p", {}, "It has seen no change so far."),
    trouble(fetching.failure),
    page.seat.hasOlder &&
      button(fetching.busy ? "Fetching…" : "Fetch the earlier nights", fetchAll, {
        disabled: fetching.busy,
      }),
  ];
  return { title: `Willpower ${points} of ${rating}`, body, key: "statement" };
}
