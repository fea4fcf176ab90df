// The dice pool on a player's phone.

import { button } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { dots } from "../../look/pieces.js";
import { staged } from "../../player/results.js";
import { checks, persuasion, spending } from "./player-checks.js";
import { holdings, traitsOf } from "./player-pools.js";
import { tell } from "./player-results.js";
import { ask, roller } from "./player-rolls.js";
import { willpowerStatement } from "./player-statement.js";

/** @typedef {import("../../player/page.js").Page} Page */

const KINDS = {
  attribute: "Attributes",
  skill: "Skills",
  virtue: "Virtues",
  background: "Backgrounds",
  gift: "Gifts",
  disadvantage: "Disadvantages",
  dynamic: "Willpower, health and psyche",
};

/** @param {Page} page */
function condition(page) {
  const { points, rating } = holdings(page).willpower(page.who);
  const { health, psyche } = holdings(page).harm(page.who);
  // The offer lies under the roll, unless something has been laid over that.
  const roll = page.slice.entries.get(holdings(page).latestRoll(page.who)?.entry ?? -1);
  const covered = roll !== staged(page)?.entry && roll;
  /** @type {(name: string, dice: number) => HTMLElement | false} */
  const harm = (name, dice) => dice > 0 && el("span", { class: "tag harm" }, `${name} −${dice}`);
  return el(
    "section",
    { class: "felt stack", id: "condition", "aria-label": "Willpower and harm" },
    el(
      "div",
      { class: "heading" },
      el("h2", {}, `Willpower ${points} of ${rating}`),
      dots(points, rating, "chip"),
    ),
    !points &&
      rating > 0 &&
      el("p", { class: "note" }, "With none left, a roll against fear fails."),
    el(
      "p",
      { class: "verdict" },
      health || psyche
        ? [harm("Health", health), harm("Psyche", psyche), "dice on every roll"]
        : "Unharmed",
    ),
    covered && spending(page, covered, "Spend willpower on your last roll…"),
    page.playing &&
      button("Roll dice…", () => page.open(() => roller(page)), { class: "button primary" }),
    button("Every change of willpower", () => page.open(() => willpowerStatement(page))),
  );
}

/** @param {Page} page */
function sheet(page) {
  const { quirk, contacts } = holdings(page).sheet(page.who);
  /** @type {(title: string, rows: [string, import("../../look/dom.js").Child][]) => HTMLElement | false} */
  const part = (title, rows) =>
    rows.length > 0 &&
    el(
      "section",
      { class: "panel stack" },
      el("h2", {}, title),
      el(
        "dl",
        { class: "traits" },
        rows.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
      ),
    );
  const kinds = Object.entries(KINDS).map(([kind, title]) => {
    const listed = traitsOf(page, page.who, kind).filter(
      (trait) => trait.dots || kind === "attribute",
    );
    return part(
      title,
      listed.map((trait) => [trait.name, dots(trait.dots, Math.max(trait.dots, 5))]),
    );
  });
  return [...kinds, part("Quirk", quirk ? [[quirk, ""]] : []), part("Contacts", [...contacts])];
}

/** @type {import("../../player/types.js").Game} */
export const game = {
  table: (page) => ({ near: condition(page), far: checks(page) }),
  sheet,
  call: persuasion,
  ask,
  answers: (type, command) => (type === "willpower.resisted" ? command.offer : undefined),
  tell,
};
