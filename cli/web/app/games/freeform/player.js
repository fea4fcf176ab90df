// Freeform on a player's phone.

import { button } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { counted } from "../../look/pieces.js";
import { lentBefore } from "../../seat/unasked.js";
import { hand } from "./player-cards.js";
import { holdings, whom } from "./player-common.js";
import { pools } from "./player-pools.js";
import { tell } from "./player-results.js";
import { roller, savedOf, savedRoll, spelt } from "./player-rolls.js";
import { numbersOf } from "./player-tray.js";
import { figure, oddsTold } from "./reading.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").Game} Game */

/** @param {string} text */
const say = (text) => el("p", {}, text);

/** @param {Page} page */
function dice(page) {
  const saved = savedOf(holdings(page).sheet(page.who)).map(([name, text]) =>
    button(
      [el("b", {}, name), " ", el("small", {}, text)],
      () => page.open(() => savedRoll(page, name)),
      {
        class: "button saved",
        "data-key": name,
      },
    ),
  );
  return (
    page.playing &&
    el(
      "section",
      { class: "felt stack", id: "dice", "aria-label": "Dice" },
      saved.length > 0 &&
        el("div", { class: "options", role: "group", "aria-label": "Saved rolls" }, saved),
      button("Roll dice…", () => page.open(() => roller(page)), { class: "button primary" }),
    )
  );
}

/** @param {Page} page */
function sheet(page) {
  const values = holdings(page).sheet(page.who);
  /** @type {(title: string, rows: string[][]) => HTMLElement | false} */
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
  return [
    part(
      "Numbers",
      numbersOf(values).map(([name, value]) => [name, figure(value)]),
    ),
    part("Saved rolls", savedOf(values)),
    el(
      "p",
      { class: "note" },
      values.size
        ? "Only the GM changes your sheet."
        : "Your sheet is empty. The GM can put numbers and saved rolls on it.",
    ),
  ];
}

/** @type {Game["ask"]} */
function askedToRoll(page, { who, command }, stakes, odds) {
  const [lent, roller] = [command.who !== who, page.name(command.who)];
  const before = lent && lentBefore(page.slice, command);
  const body = () => [
    before &&
      say(
        `${roller} has rolled against ${whom(page, who)} before, at #${before} in your history. If this is for the same thing, ask the GM why.`,
      ),
    // With stakes, the roll has passed her own check of the rules.
    stakes &&
      el(
        "div",
        { class: "about-to-roll" },
        spelt(command.expression),
        odds && el("p", { class: "odds" }, oddsTold(odds)),
      ),
    lent && say("Your phone adds its chance, so that the GM cannot foresee the dice."),
    command.blind && say("It is a blind roll: only the GM sees the dice."),
  ];
  const title = lent
    ? `${roller} rolls against ${whom(page, who)}`
    : `The GM asks ${whom(page, who)} to roll`;
  return { title, purpose: command.purpose, body, yes: lent ? "Let the dice roll" : "Roll" };
}

/** @type {Game["ask"]} */
function askedToDraw(page, { who, command: { deck, count = 1, hidden, discard, purpose } }) {
  const cards = count === 1 ? "a card" : counted(count, "card");
  const fate = discard
    ? "Face up, and straight to the discards."
    : `Into your hand, ${hidden ? "seen only by you and the GMs" : "face up"}.`;
  const title = `The GM deals ${whom(page, who)} ${cards} from “${deck}”`;
  return {
    title,
    purpose,
    body: () => say(fate),
    yes: `${discard ? "Turn over" : "Take"} ${cards}`,
  };
}

/** @type {Game} */
export const game = {
  table: (page) => ({ near: [dice(page), pools(page)], far: hand(page) }),
  sheet,
  racesForCards: true,
  ask: (page, wait, ...terms) =>
    (wait.type === "cards.drawn" ? askedToDraw : askedToRoll)(page, wait, ...terms),
  answers: () => undefined,
  tell,
};
