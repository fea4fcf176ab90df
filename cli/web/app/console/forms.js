// The drawer in which every act is filled in and confirmed, and the way from there to the log.

import { button, Drawer, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import { plain } from "../look/messages.js";
import { settle } from "../look/steady.js";
import { worded } from "./errors.js";
import { gm } from "./gm.js";
import { caution, note, pick, text } from "./inputs.js";
import { receipt } from "./scenes.js";

/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./types.js").Form} Form */
/**
 * @typedef {object} Opened
 * @property {Form} form
 * @property {string} key
 * @property {string} [tried] The action that was last sent, which `error` and `warnings` are about.
 * @property {boolean} [busy]
 * @property {string} [error]
 * @property {string[]} warnings
 */

const DONE_MS = 8000;

/** @type {Opened | undefined} */
let opened;
let count = 0;
const drawer = new Drawer(() => gm.redraw());

/** @param {Form | undefined | void} form */
export function show(form) {
  opened = form ? { form, key: String(++count), warnings: [] } : undefined;
  gm.pin(form?.entry);
  gm.redraw();
}

/** @param {import("./types.js").Offers} offers @param {string} [about] For a screen reader. */
export const offered = (offers, about) =>
  offers.flatMap((offer) => {
    if (!offer) return [];
    const { label, form, primary } = offer;
    return button(label, () => show(form()), {
      class: primary ? "button primary" : "button",
      "data-key": label,
      "aria-label": about && `${label}: ${about}`,
    });
  });

export const secretsSwitch = () =>
  button(gm.secrets ? "Hide secrets" : "Show secrets", () => (gm.secrets = !gm.secrets), {
    class: gm.secrets ? "secrets shown" : "secrets",
    "data-key": "secrets",
  });

export function drawForm() {
  // The event that tells of a closing comes late, and a redrawing before it must not undo it.
  if (!drawer.open && opened?.key === drawer.element.dataset.showing) opened = undefined;
  if (!opened) {
    drawer.close();
    drawer.element.replaceChildren();
    return;
  }
  const now = opened;
  const action = now.form.action?.();
  if (now.tried !== JSON.stringify(action)) Object.assign(now, { error: undefined, warnings: [] });
  const label = now.warnings.length ? `${action?.label} anyway` : action?.label;
  const foot = action && [
    ...now.warnings.map((warning) => el("p", { class: "caution", role: "alert" }, plain(warning))),
    trouble((now.tried && action.missing) || now.error),
    gm.seat.status === "offline" &&
      note("The table is out of reach. A move waits until it is back."),
    button("Cancel", () => show(undefined), { "data-key": "cancel" }),
    button(now.busy ? "Sending…" : label, () => submit(now, action), {
      class: action.danger ? "button danger" : "button primary",
      "data-key": "submit",
      "aria-disabled": now.busy && "true",
    }),
  ];
  drawer.show({
    title: now.form.title,
    key: now.key,
    above: secretsSwitch(),
    body: now.form.body(),
    foot: foot ?? now.form.foot?.(),
  });
}

/** @param {Opened} now @param {Action} action */
async function submit(now, action) {
  if (now.busy) return;
  Object.assign(now, { tried: JSON.stringify(action), error: undefined });
  if (action.missing) return;
  now.busy = true;
  try {
    if (action.run || ((await isReady(now, action)) && opened === now)) {
      const next = await (action.run ? action.run() : play(action));
      if (opened === now) show(next);
    }
  } catch (error) {
    if (opened !== now) say(`${action.label}: ${worded(error)}`);
    else if (/** @type {any} */ (error).code === "cut-needed" && action.move)
      show(cutFirst(action));
    else now.error = worded(error);
  }
  now.busy = false;
  gm.redraw();
  drawer.element.querySelectorAll("footer button").forEach(settle);
}

/** Tries the move, and holds it back once if there are warnings to read. @param {Opened} now @param {Action} action */
async function isReady(now, { move = "", args = {}, idle, online, shown = [] }) {
  if (gm.seat.status === "offline" && !online) return true;
  const { steps, warnings } = await gm.seat.preview(move, args);
  if (!steps.length) throw new Error(idle ?? "That changes nothing.");
  const unseen = warnings.filter((warning) => !shown.includes(warning));
  const read = unseen.every((warning) => now.warnings.includes(warning));
  now.warnings = unseen;
  return read;
}

/** @param {Action} action */
async function play({ move = "", args = {}, label }) {
  const { waiting, entries } = await gm.seat.play({ move, args, label });
  if (waiting) say(`${label}: it waits until the table is back.`);
  else say(`${label}: done.`, entries.length > 2 ? undefined : entries.at(-1));
}

/** Says for a while what came of an act. @param {string} text @param {number} [entry] */
export function say(text, entry) {
  const done = (gm.done = { text, entry });
  setTimeout(() => {
    if (gm.done === done) gm.done = undefined;
    gm.redraw();
  }, DONE_MS);
}

/** The receipt is that of when the form opened, since a word must come after it. @param {import("./types.js").Values} values */
export function wordFields(values) {
  values.receipt ??= gm.table.receipt;
  return [
    el("p", {}, "First have a player note or photograph this receipt:", receipt(values.receipt)),
    text("Then ask that player for a word", values, "word", { autocapitalize: "none" }),
  ];
}

/** @param {Action} action @returns {Form} */
function cutFirst(action) {
  const phones = gm.players.some((one) => gm.isConnected(one));
  /** @type {import("./types.js").Values} */
  const values = { way: phones ? "again" : "cut" };
  async function afterCut() {
    await gm.seat.play({ move: "Cut", args: { word: values.word }, label: "Cut" });
    values.way = "again"; // If the draw now fails, the word must not be used twice.
    await play(action);
  }
  /** @type {Record<string, () => [string, import("../look/dom.js").Piece[], Action]>} */
  const ways = {
    again: () => [
      "Try again",
      [note("A connected phone cuts by itself within a moment.")],
      { ...action, label: "Draw now" },
    ],
    cut: () => [
      "Ask for a word",
      wordFields(values),
      { label: "Cut, and draw", run: afterCut, missing: !values.word && "Type the player’s word." },
    ],
    uncut: () => [
      "Go ahead uncut",
      [caution("The draw is graded “dealer”, and its player gets a doubt about it.")],
      { ...action, label: "Draw uncut", args: { ...action.args, uncut: true }, danger: true },
    ],
  };
  const why = "No player has cut since this deck or character came in, so you could foresee it.";
  return {
    title: "It needs a cut",
    body: () => [
      el("p", {}, `Nothing is drawn yet. ${why}`),
      pick(
        "Way on",
        values,
        "way",
        Object.entries(ways).map(([way, of]) => [way, of()[0]]),
      ),
      ...ways[values.way]()[1],
    ],
    action: () => ways[values.way]()[2],
  };
}
