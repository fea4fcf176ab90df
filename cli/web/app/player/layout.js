// The frame of the page: who she is, what waits, and the four tabs.

import { button, option } from "../look/controls.js";
import { el } from "../look/dom.js";
import { banners, outbox, statusLine } from "../look/notices.js";
import { counted } from "../look/pieces.js";
import { about } from "./about.js";
import { history } from "./history.js";
import { letterButton } from "./letter.js";
import { stage, staged } from "./results.js";
import { callOf, calls, facing } from "./waits.js";

/** @typedef {import("./page.js").Page} Page */

const STOPPED = {
  dismissed:
    "This phone no longer plays: the GM has dismissed it, or invited another in its place. " +
    "You can still read your history. To play on, ask for a new invitation.",
  halted:
    "This phone has stopped playing, since the table's record no longer fits what it saw before. " +
    "Save your evidence under More, and talk to the GM.",
};

/**
 * Whatever a table sends, the banners and the way to her evidence are still drawn.
 * @param {() => import("../look/dom.js").Child} draw
 */
function safely(draw) {
  try {
    return draw();
  } catch (error) {
    reportError(error);
    return el("p", { class: "trouble" }, "This could not be shown. Tell the GM.");
  }
}

/** @param {Page} page */
function table(page) {
  const wait = facing(page);
  const { near, far } = page.game.table(page, wait);
  const latest = staged(page);
  const both = [calls(page), latest && stage(page, latest)];
  // She sees how her own answer came out before the next thing that was waiting.
  if (wait && latest?.entry.byMe && latest.entry.seq > wait.entry) both.reverse();
  const { open, number } = page.slice.session;
  const first = [...both, !open && number > 0 && letterButton(page), near].flat();
  return [el("div", { class: "stack near" }, first), el("div", { class: "stack far" }, far)];
}

/** @type {Record<string, [string, (page: Page) => import("../look/dom.js").Child]>} */
const TABS = {
  table: ["Table", table],
  sheet: ["Sheet", (page) => page.game.sheet(page)],
  history: ["History", history],
  more: ["More", about],
};

/** What waits, in one line, for when she is looking at something else. @param {Page} page */
export function nudge(page) {
  const wait = facing(page);
  const show = () => page.go("table");
  return (
    wait &&
    button([el("span", {}, callOf(page, wait).title), el("b", {}, "Show")], show, {
      class: "nudge",
      "data-key": "nudge",
    })
  );
}

/** @param {Page} page */
function header(page) {
  const { campaign, session } = page.slice;
  const when = session.open ? `Night ${session.number}` : session.number ? "Between nights" : "";
  return el(
    "header",
    { class: "top" },
    el(
      "div",
      {},
      el("h1", {}, page.name(page.who)),
      el("p", { class: "note" }, [when, campaign.title].filter(Boolean).join(" · ")),
    ),
    statusLine(page.seat),
  );
}

/** @param {Page} page */
function cast(page) {
  const pick = (/** @type {number} */ who) =>
    option(
      page.name(who),
      who === page.who,
      page.on(() => (page.who = who)),
      { "data-key": who },
    );
  const group = { class: "cast", role: "group", "aria-label": "Play as", "data-key": "cast" };
  const matters = page.characters.length > 1 && ["table", "sheet"].includes(page.tab);
  return matters && el("div", group, page.characters.map(pick));
}

/** @param {Page} page */
function tabs(page) {
  const alarms = page.seat.banners.length;
  const tab = (/** @type {string} */ name) =>
    button(TABS[name][0], () => page.go(name), {
      class: false,
      "aria-current": name === page.tab && "page",
    });
  const up = () => page.go(page.tab);
  // Each shows only while what it points to is out of sight: see `markUnseen`.
  const floating = el(
    "div",
    { class: "floating" },
    alarms > 0 &&
      button(`${counted(alarms, "notice")} above`, up, {
        class: "nudge alarms",
        "data-key": "alarms",
      }),
    safely(() => nudge(page)),
  );
  return el(
    "footer",
    { class: "bottom" },
    floating,
    el("nav", { "aria-label": "Pages" }, Object.keys(TABS).map(tab)),
  );
}

/** The room, in pixels, that the bars at the top and the foot take up or crowd. */
const MARGIN = 120;

/** Tells the style sheet which of the wait and the banners she cannot see just now. */
export function markUnseen() {
  for (const name of ["call", "banners"]) {
    const box = document.querySelector(`.${name}`)?.getBoundingClientRect();
    const seen = box && box.bottom > MARGIN && box.top < innerHeight - MARGIN;
    document.documentElement.classList.toggle(`${name}-unseen`, !seen);
  }
}

/** @param {Page} page */
export function layout(page) {
  const { status } = page.seat;
  const stopped = (status === "dismissed" || status === "halted") && STOPPED[status];
  const [label, draw] = TABS[page.tab];
  return [
    header(page),
    el(
      "main",
      { class: "stack", tabindex: -1, "aria-label": label },
      stopped && el("p", { class: "trouble", id: "stopped" }, stopped),
      banners(page.seat),
      outbox(page.seat, page.unsent),
      page.tab !== "table" && page.trouble,
      cast(page),
      el(
        "div",
        { class: `stack tab-${page.tab}`, "data-key": page.tab },
        safely(() => draw(page)),
      ),
    ),
    tabs(page),
  ];
}
