// Buttons, and the drawer in which a move is put together.

import { el, patch } from "./dom.js";
import { settle } from "./steady.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Attributes} Attributes */

/**
 * Give `class: "button primary"`, `"button quiet"` or `"button danger"` for another look.
 * @type {(label: Child, click: () => unknown, attributes?: Attributes) => HTMLButtonElement}
 */
export const button = (label, click, attributes = {}) =>
  el("button", { type: "button", class: "button", click, ...attributes }, label);

/**
 * One of several things to pick, or a switch.
 * @type {(label: Child, picked: boolean, click: () => unknown, attributes?: Attributes) => HTMLButtonElement}
 */
export const option = (label, picked, click, attributes = {}) =>
  button(label, click, { class: "option", "aria-pressed": String(picked), ...attributes });

/** @type {(label: string, control: Child, hint?: Child) => HTMLElement} */
export const field = (label, control, hint) =>
  el(
    "label",
    { class: "field", "data-key": label },
    el("span", {}, label),
    control,
    hint && el("small", { class: "note" }, hint),
  );

/** What went wrong, said at once by a screen reader. @param {string | undefined} text */
export const trouble = (text) => text && el("p", { class: "trouble", role: "alert" }, text);

/** A dialog that rises from the foot of a phone. Drawing it again keeps focus and typing. */
export class Drawer {
  element = el("dialog", { class: "drawer" });

  /** @param {() => unknown} closed Called when it has closed, by `close`, its button or Escape. */
  constructor(closed = () => {}) {
    this.element.addEventListener("close", () => this.element.open || closed());
    document.body.append(this.element);
  }

  get open() {
    return this.element.open;
  }

  /**
   * The `foot` stays in view. Under a new `key` the body starts afresh, at its top.
   * @param {{title: string, body: Child, foot?: Child, above?: Child, key?: string}} content
   */
  show({ title, body, foot, above, key = title }) {
    const fresh = !this.open || this.element.dataset.showing !== key;
    if (!this.open) this.element.replaceChildren();
    const shut = { class: "shut", "aria-label": "Close" };
    const heading = el("h2", { tabindex: -1 }, title);
    patch(
      this.element,
      el(
        "header",
        {},
        heading,
        button("×", () => this.close(), shut),
      ),
      above,
      el("div", { class: "body", "data-key": key }, body),
      foot && el("footer", { "data-key": key }, foot),
    );
    this.element.setAttribute("aria-label", title);
    this.element.dataset.showing = key;
    if (!this.open) this.element.showModal();
    if (!fresh) return;
    this.element.querySelector("h2")?.focus();
    // The second half of a double tap must not confirm what the first half opened.
    this.element.querySelectorAll("footer button").forEach(settle);
  }

  close() {
    this.element.close();
  }
}

/**
 * Asks before something that cannot be taken back.
 * @param {{title: string, body: Child, yes: string, danger?: boolean}} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, body, yes, danger = false }) {
  return new Promise((resolve) => {
    let agreed = false;
    const drawer = new Drawer(() => {
      drawer.element.remove();
      resolve(agreed);
    });
    const agree = () => {
      agreed = true;
      drawer.close();
    };
    const foot = [
      button("Cancel", () => drawer.close()),
      button(yes, agree, { class: danger ? "button danger" : "button primary" }),
    ];
    drawer.show({ title, body, foot });
  });
}
