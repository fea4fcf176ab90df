// What both pages say of themselves: whether they are current, what is unsent, what is amiss.

import { download } from "../seat/files.js";
import { button } from "./controls.js";
import { el } from "./dom.js";

/** @typedef {import("../seat/types.js").Seat} Seat */

const STATUSES = {
  current: "Up to date",
  connecting: "Connecting…",
  offline: "Offline",
  dismissed: "Replaced",
  halted: "Stopped",
};
const KINDS = {
  alarm: "Something is wrong",
  doubt: "Worth asking about",
  notice: "For you to know",
};

/** @param {string | number} time */
export const clock = (time) => new Date(time).toLocaleTimeString([], { timeStyle: "short" });

/** @param {Seat} seat */
export function statusLine({ status, heardAt }) {
  const since = status === "offline" && heardAt ? ` since ${clock(heardAt)}` : "";
  return el("p", { class: `status ${status}`, role: "status" }, STATUSES[status] + since);
}

/** @param {Seat} seat */
export function banners(seat) {
  /** @param {import("../seat/types.js").Banner} banner */
  const draw = ({ id, kind, text, advice, evidence }) =>
    el(
      "section",
      { class: `banner ${kind}`, role: "alert", "data-key": id },
      el("p", { class: "eyebrow" }, KINDS[kind]),
      el("p", {}, el("b", {}, text), " ", advice),
      el(
        "div",
        { class: "buttons" },
        evidence && button("Save my evidence", async () => download(await seat.saveEvidence(id))),
        button("Dismiss", () => seat.dismiss(id)),
      ),
    );
  return el("div", { class: "banners", id: "banners" }, seat.banners.map(draw));
}

/** The moves that the table has not answered yet. @param {Seat} seat */
export function outbox(seat, moves = seat.outbox) {
  /** @param {import("../seat/types.js").Waiting} waiting */
  const row = ({ id, label, signed }) =>
    el(
      "li",
      { "data-key": id },
      el("span", {}, label),
      !signed && button("Cancel", () => seat.cancel(id), { "aria-label": `Cancel: ${label}` }),
    );
  const away = seat.status !== "current";
  const excuse = moves.find((move) => move.excuse)?.excuse;
  return (
    moves.length > 0 &&
    el(
      "section",
      { class: "outbox", id: "outbox", role: "status" },
      el("p", { class: "eyebrow" }, away ? "Waiting to be sent" : "Sending…"),
      el("ul", {}, moves.map(row)),
      excuse && el("p", { class: "note" }, `The table says: “${excuse}”`),
      away && el("p", { class: "note" }, "It goes by itself, once, when the table is back."),
    )
  );
}

/** Has a screen reader say this. Behind an open dialog, it would not be heard. @param {string} text */
export function announce(text) {
  const region = el("p", { class: "unseen", "aria-live": "polite" });
  (document.querySelector("dialog[open]") ?? document.body).append(region);
  // A region speaks of changes only, so it has to be there first.
  setTimeout(() => region.append(text), 100);
  setTimeout(() => region.remove(), 10_000);
}
