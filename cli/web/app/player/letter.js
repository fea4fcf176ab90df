// Her letter: all that she may know since the last night.

import { button, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import { letterSheet } from "../look/letter.js";

/** @typedef {import("./page.js").Page} Page */

/** @param {Page} page */
function letter(page) {
  const { seat, slice } = page;
  const stamp = `${slice.head.size} ${seat.status}`;
  const { value, error } = page.lookUp("letter", stamp, () => seat.call("my-letter"));
  const source = "The table puts this together, unchecked. What the GM signed is in History.";
  return {
    title: "Your letter",
    key: "letter",
    body: [
      error ? trouble(error) : value ? letterSheet(value) : el("p", {}, "Fetching it…"),
      el("p", { class: "note" }, source),
    ],
  };
}

/** @param {Page} page */
export const letterButton = (page) =>
  page.playing &&
  button("Read my letter", () => page.open(() => letter(page)), { "data-key": "letter" });
