// The console's frame: four panes, which a phone shows one at a time and a laptop all at once.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { banners, clock, outbox, statusLine } from "../look/notices.js";
import { morePane } from "./campaign.js";
import { playersPane } from "./characters.js";
import { secretsSwitch } from "./forms.js";
import { gm } from "./gm.js";
import { logPane } from "./log.js";
import { nowPane } from "./night.js";
import { badges } from "./scenes.js";

const PANES = { Now: () => nowPane(toLog), Players: playersPane, Log: logPane, More: morePane };
let current = "Now";

/** @param {string} pane */
function turn(pane) {
  current = pane;
  scrollTo(0, 0);
}

/** @param {number} before */
function toLog(before) {
  gm.turnTo(before);
  turn("Log");
}

/** What the table has to tell the GMs. Each reads and dismisses them for themselves. */
const notices = () =>
  gm.feed
    .all("notice")
    .filter(({ time }) => !localStorage.getItem(`notice ${time}`))
    .map(({ time, text }) =>
      el(
        "section",
        { class: "banner doubt", role: "alert", "data-key": time },
        el("p", { class: "eyebrow" }, `Notice · ${clock(time)}`),
        el("p", {}, text),
        el(
          "div",
          { class: "buttons" },
          button("Dismiss", () => localStorage.setItem(`notice ${time}`, "read")),
        ),
      ),
    );

function done() {
  if (!gm.done) return undefined;
  const seq = gm.done.entry;
  const entry = gm.page(gm.feed).find(({ asked }) => seq && asked === seq) ?? gm.entry(seq);
  return el(
    "div",
    { id: "done" },
    el(
      "div",
      {},
      el("p", {}, entry ? `#${entry.entry} ${entry.text}` : gm.done.text),
      entry && el("div", { class: "badges" }, badges(entry)),
    ),
    button("×", () => (gm.done = undefined), { class: "shut", "aria-label": "Close this message" }),
  );
}

/** @param {string} pane */
function tab(pane) {
  const waiting = pane === "Now" && gm.waiting.length;
  const count = waiting
    ? el("span", { class: "count" }, waiting, el("span", { class: "unseen" }, " waiting"))
    : "";
  return button([pane, count], () => turn(pane), {
    class: "tab",
    "aria-current": pane === current && "page",
  });
}

export function page() {
  const { seat, feed } = gm;
  const behind = feed.trouble && seat.status === "current";
  const status = statusLine(behind ? /** @type {any} */ ({ status: "offline" }) : seat);
  return [
    el(
      "header",
      { id: "top" },
      el("div", {}, el("h1", {}, gm.table.title), status),
      secretsSwitch(),
    ),
    el(
      "main",
      { id: "panes" },
      el("div", { id: "alerts", class: "stack" }, banners(seat), notices(), outbox(seat)),
      Object.entries(PANES).map(([pane, draw]) =>
        el(
          "section",
          {
            id: pane.toLowerCase(),
            class: `pane stack${pane === current ? " current" : ""}`,
            "aria-label": pane,
          },
          draw(),
        ),
      ),
    ),
    el("div", { id: "said", role: "status" }, done()),
    el("nav", { id: "tabs", "aria-label": "Panes" }, Object.keys(PANES).map(tab)),
  ];
}
