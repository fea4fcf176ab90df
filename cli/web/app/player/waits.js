// What waits for her: answers, choices, and draws that the GM asks her to approve.

import { button, option, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import { counted } from "../look/pieces.js";
import { stakesShown } from "../seat/consent.js";
import { purposeLine } from "./results.js";

/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("../seat/types.js").PreparedStep["deck"]} SharedDeck */

const GRACE_MS = 600;

/** The phone approves some asks by itself, and those should not flash past. @param {Page} page */
async function grace(page) {
  await new Promise((done) => setTimeout(done, GRACE_MS));
  await page.seat.idle;
  return true;
}

/** Those that she has not answered yet, oldest first. @param {Page} page */
export function waitsOf(page) {
  const sent = page.unsent.map(
    ({ expect }) => expect && (expect.asked ?? page.game.answers(expect.type, expect.command)),
  );
  const due = (/** @type {SliceWait} */ { entry, kind }) =>
    !sent.includes(entry) &&
    (kind !== "ask" || page.lookUp(`grace ${entry}`, "", () => grace(page)).value);
  return page.playing ? page.slice.waits.filter(due).sort((a, b) => a.entry - b.entry) : [];
}

/** The wait that lies open. No other pushes it aside. @param {Page} page */
export function facing(page) {
  const [waits, held] = [waitsOf(page), page.draft("facing", { entry: 0 })];
  const wait = waits.find(({ entry }) => entry === held.entry) ?? waits.at(0);
  held.entry = wait?.entry ?? 0;
  return wait;
}

/** @param {NonNullable<SharedDeck>} deck */
const sharedDeck = ({ name, left, taken_by_others: taken }) =>
  `It comes from the shared deck “${name}”. By the table’s count, that has ` +
  `${counted(left, "card")} left, and others have taken ${taken}.`;

/** @type {(page: Page, wait: SliceWait) => import("../look/dom.js").Child} */
function approval(page, wait) {
  const { entry, type, command } = wait;
  const [seat, looked] = [page.seat, page.draft(`ask ${entry}`, { count: 0, stamp: "" })];
  async function load() {
    const online = seat.status === "current";
    const step = online ? (await seat.preview("Approve", { entry })).steps.at(-1) : undefined;
    return {
      stakes: await stakesShown(page.slice, wait, step?.stakes),
      deck: step?.deck,
      odds: step?.odds,
    };
  }
  // While her approval is on its way, the table might answer that nothing waits any more.
  if (!page.sending) looked.stamp = `${page.slice.head.size} ${seat.status} ${looked.count}`;
  const { value, error } = page.lookUp(`ask ${entry}`, looked.stamp, load);
  const { body, yes } = page.game.ask(page, wait, value?.stakes, value?.odds);
  // Others draw from a shared deck unseen, so its count is taken again before she signs.
  async function recount() {
    if (!value?.deck || page.game.racesForCards) return;
    if (JSON.stringify((await load()).deck) === JSON.stringify(value.deck)) return;
    looked.count++;
    throw new Error("The deck has changed since it was counted. Look again, and then approve.");
  }
  const intent = value?.stakes && {
    move: "Approve",
    args: { entry },
    label: yes,
    expect: { type, command, asked: entry, stakes: value.stakes },
  };
  const uncounted = value?.stakes?.deck && !value.deck && seat.status !== "current";
  // She accepts these stakes, and has to accept again if they change.
  const terms = { ...value?.stakes, ...(value?.deck && { deck: value.deck.name }) };
  const sure = page.draft(`sure ${entry} ${JSON.stringify(terms)}`, { ready: false });
  const accept = page.on(() => {
    sure.ready = !sure.ready;
    if (value?.deck) looked.count++;
  });
  const ready = option("I accept these terms", sure.ready, accept, { disabled: !intent });
  return [
    body(),
    value?.deck && el("p", { class: "deck" }, sharedDeck(value.deck)),
    uncounted && el("p", { class: "note" }, "You can approve this once the table is back."),
    trouble(error),
    ready,
    page.commit(yes, sure.ready && !uncounted && intent, { before: recount }),
  ].flat();
}

/** @type {(page: Page, wait: SliceWait) => import("./types.js").Call} */
export function callOf(page, wait) {
  if (wait.kind !== "ask" && page.game.call) return page.game.call(page, wait);
  return { ...page.game.ask(page, wait), body: () => approval(page, wait) };
}

/** @param {Page} page */
export function calls(page) {
  const wait = facing(page);
  if (!wait) return [page.trouble];
  const { title, purpose, body } = callOf(page, wait);
  const later = (/** @type {SliceWait} */ other) => {
    const face = () => {
      page.draft("facing", { entry: 0 }).entry = other.entry;
      page.go("table");
    };
    const text = [el("span", {}, callOf(page, other).title), el("b", {}, "Show")];
    return button(text, face, { class: "nudge", "data-key": `later ${other.entry}` });
  };
  return [
    el(
      "section",
      { class: "felt call stack", "aria-label": "Waiting for you", "data-key": wait.entry },
      el(
        "header",
        {},
        el("p", { class: "eyebrow" }, "Waiting for you"),
        el("h2", {}, title),
        purposeLine(purpose),
      ),
      body(),
      page.trouble,
    ),
    ...waitsOf(page)
      .filter((other) => other.entry !== wait.entry)
      .map(later),
  ];
}
