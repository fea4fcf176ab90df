// Castle Falkenstein on a player's phone.

import { button } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { suit } from "../../look/pieces.js";
import { label } from "../../player/results.js";
import { actions, bank } from "./player-actions.js";
import { bySuit, hand, holdings, onPaper, rankName } from "./player-cards.js";
import { answer, ask, opponents } from "./player-contests.js";
import { tell } from "./player-results.js";

/** @typedef {import("../../player/page.js").Page} Page */

/** @type {Record<string, string>} */
const NATURES = { clubs: "Physical", hearts: "Emotional", diamonds: "Mental", spades: "Social" };

/** @param {Page} page */
function handOnTable(page) {
  const { session, entries } = page.slice;
  const held = holdings(page).hand(page.who);
  const deal = held && entries.get(held.dealt);
  const waiting = session.open
    ? "The GM has not dealt to you yet."
    : "It comes when the night opens.";
  const mayBank = held?.cards.length && !held.paper && !holdings(page).banked(page.who) && page.playing;
  return el(
    "section",
    { class: "felt stack", id: "hand", "aria-label": "Your hand" },
    el(
      "header",
      { class: "heading" },
      el("h2", {}, "Your hand"),
      deal && label(deal),
      mayBank ? button("Bank a card…", () => page.open(() => bank(page)), { class: "link" }) : null,
    ),
    held?.cards.length
      ? (onPaper(page, page.who) ?? hand(page))
      : el(
          "p",
          { class: "nothing" },
          held ? "No cards left. You can still draw or stand." : waiting,
        ),
  );
}

/** @param {Page} page */
function sheet(page) {
  const row = (/** @type {string} */ ability) => {
    const rank = holdings(page).rank(page.who, ability);
    const name = rankName(rank);
    return el(
      "tr",
      { class: name === "Average" && "average" },
      el("th", { scope: "row" }, ability),
      el("td", {}, name),
      el("td", {}, rank ?? "?"),
    );
  };
  return bySuit(page).map(([name, abilities]) =>
    el(
      "section",
      { class: "panel stack" },
      el("h2", {}, suit(name), ` ${NATURES[name]}`),
      el("table", { class: "ranks" }, el("tbody", {}, abilities.map(row))),
    ),
  );
}

/** @type {import("../../player/types.js").Game} */
export const game = {
  table(page, facing) {
    const { open, number } = page.slice.session;
    // An answer lays her hand out already.
    const shown = facing?.kind !== "answer" && (open || !number);
    return { near: [shown && handOnTable(page), actions(page)], far: opponents(page) };
  },
  sheet,
  call: answer,
  ask,
  answers: (type, command) => (type === "challenge.answered" ? command.entry : undefined),
  tell,
};
