// What freeform's screens on a phone share.

import { field } from "../../look/controls.js";
import { el } from "../../look/dom.js";

/** @typedef {import("../../player/page.js").Page} Page */

/** @type {(page: Page) => FreeformHoldings} */
export const holdings = (page) => page.slice.game;

/** @type {(page: Page, who: number) => string} */
export const whom = (page, who) => (page.isYou(who) ? "you" : page.name(who));

/** @type {(page: Page, draft: {purpose: string}) => HTMLElement} */
export function purposeField(page, draft) {
  const write = page.on((event) => (draft.purpose = event.target.value));
  return field(
    "What for? (optional)",
    el("input", { value: draft.purpose, maxlength: 200, input: write }),
  );
}

/** As both a move and its command have it. @param {string} typed */
export const purposed = (typed) => (typed.trim() ? { purpose: typed.trim() } : {});
