// The screens before the game: an invitation, no seat, or a browser that cannot play.

import { button, trouble } from "../look/controls.js";
import { el, fill } from "../look/dom.js";

/** @typedef {import("../look/dom.js").Child} Child */

/** @param {string} table Its address, or empty if it served this page. */
export function servedBy(table) {
  const { origin, host } = location;
  const at = table ? new URL(table) : location;
  const text =
    at.origin === origin
      ? `This page came from the GM's own table, at ${host}. A GM who altered it could fool you.`
      : `This page came from ${host}, and talks to the GM's table at ${at.host}.`;
  return { origin, table: at.origin === origin, text };
}

export class Screens {
  #root;
  #table;

  /**
   * @param {Element} root
   * @param {string} table
   */
  constructor(root, table) {
    this.#root = root;
    this.#table = table;
  }

  /** @type {(eyebrow: string, title: string, ...body: Child[]) => void} */
  #show(eyebrow, title, ...body) {
    const heading = el("h1", { tabindex: -1 }, title);
    const head = el("div", {}, el("p", { class: "eyebrow" }, eyebrow), heading);
    const from = el("p", { class: "note" }, servedBy(this.#table).text);
    const card = el("section", { class: "felt stack" }, head, ...body);
    fill(this.#root, el("div", { class: "entering stack" }, card, from));
    heading.focus();
  }

  /** @type {(title: string, text?: string) => void} */
  tell(title, text) {
    this.#show("fairdeal", title, text && el("p", {}, text));
  }

  /**
   * Resolves when she wants to try again.
   * @param {string} message
   */
  unreachable(message) {
    return new Promise((resolve) => {
      const again = button("Try again", () => resolve(true), { class: "button primary" });
      this.#show("fairdeal", "No answer yet", el("p", {}, message), again);
    });
  }

  /**
   * Resolves with whether she takes the seat, rather than keep the one that this browser holds.
   * @param {import("./joining.js").Invitation} invitation
   * @param {{name: string, save: () => unknown}} [held]
   * @returns {Promise<boolean>}
   */
  invite({ title, name, role, replaces }, held) {
    return new Promise((resolve) => {
      const take = role === "gm" ? "Join as a GM" : "Join the game";
      this.#show(
        title,
        name,
        el(
          "p",
          {},
          role === "gm"
            ? "You are invited to run this game. This browser will see every secret."
            : "You are invited to play. Use the browser that you will have with you all night.",
        ),
        replaces && el("p", {}, `The device that has ${name} now will stop working.`),
        held && el("p", {}, `This browser will stop playing as ${held.name}.`),
        button(take, () => resolve(true), { class: "button primary", id: "join" }),
        held && button(`Save ${held.name}'s seat first`, held.save),
        held && button(`Stay as ${held.name}`, () => resolve(false)),
      );
    });
  }

  /**
   * Resolves with what `restore` makes of the first seat file that it takes.
   * @type {<T>(title: string, text: string, restore: (file: File) => Promise<T>) => Promise<T>}
   */
  noSeat(title, text, restore) {
    return new Promise((resolve) => {
      const said = el("div", { hidden: true });
      const chosen = async () => {
        try {
          if (input.files?.[0]) resolve(await restore(input.files[0]));
        } catch (error) {
          fill(said, trouble(/** @type {Error} */ (error).message));
          said.hidden = false;
          input.value = "";
        }
      };
      const input = el("input", { type: "file", hidden: true, change: chosen });
      this.#show(
        "fairdeal",
        title,
        el("p", {}, text),
        el("p", {}, "If you used “Save my seat” before, that file lets you back in."),
        button("Open a saved seat", () => input.click()),
        input,
        said,
      );
    });
  }
}
