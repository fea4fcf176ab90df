// The one queue of what waits, each item with its action.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { sheetForm } from "./characters.js";
import { offered, show } from "./forms.js";
import { gm } from "./gm.js";
import { doubtWarning, note } from "./inputs.js";
import { entryForm, ruling, staged } from "./log.js";

/** @typedef {import("./types.js").Waiting} Waiting */

/** Whether a phone will see to it. @param {Waiting} waiting */
const isPhones = ({ kind, characters }) =>
  kind !== "unfinished" && characters.length > 0 && characters.every((id) => gm.character(id)?.key);

/** @param {Waiting} waiting */
const urgency = (waiting) => (waiting.kind === "unfinished" ? 2 : Number(isPhones(waiting)));

/** Says so if another GM or a player was quicker. @param {Waiting} waiting */
export const overtaken = ({ entry, kind }) =>
  !gm.waiting.some((other) => other.entry === entry && other.kind === kind) &&
  el("p", { class: "caution", role: "status" }, `#${entry} no longer waits.`);

/** @param {Waiting} waiting @returns {import("./types.js").Form} */
const goingAhead = (waiting) => ({
  title: "Go ahead?",
  entry: waiting.entry,
  body: () => [staged(waiting.entry), overtaken(waiting) || doubtWarning(waiting.characters[0])],
  action: () => ({
    label: "Go ahead",
    move: "Approve",
    args: { entry: waiting.entry },
    danger: true,
  }),
});

/** @param {Waiting} waiting @returns {import("./types.js").Offers} */
function offers(waiting) {
  const { entry, kind, game } = waiting;
  if (game) return gm.game.settle(waiting);
  if (kind === "approval") return [{ label: "Go ahead without", form: () => goingAhead(waiting) }];
  if (kind === "unfinished") return [{ label: "Change the sheet", form: () => sheetForm(entry) }];
  const rule = { label: "Give a ruling", form: () => ruling(entry), primary: true };
  return gm.game.insteadOfRuling?.(waiting) ?? [rule];
}

/** @param {Waiting} waiting */
function item(waiting) {
  const { entry, kind, who, text, characters, about } = waiting;
  const here = characters.some((id) => gm.isConnected(gm.character(id)));
  const open = () => show(entryForm(entry));
  return el(
    "li",
    {
      "data-key": `${entry} ${kind}`,
      "data-entry": entry,
      class: urgency(waiting) ? undefined : "yours",
    },
    el(
      "p",
      {},
      el("b", {}, characters.length ? who : "You"),
      characters.length ? " has to " : " have to ",
      text,
    ),
    el(
      "div",
      { class: "buttons" },
      about &&
        button(`#${entry}`, open, { class: "button quiet", "aria-label": `Entry #${entry}` }),
      el(
        "small",
        { class: "note" },
        isPhones(waiting) && (here ? "on the phone" : "not connected"),
      ),
      offered(offers(waiting), `#${entry}, ${who}`),
    ),
  );
}

/** @param {(before: number) => void} toLog */
export function queue(toLog) {
  const waiting = gm.waiting.sort((a, b) => urgency(a) - urgency(b) || a.entry - b.entry);
  const { sealed_results, older_results } = gm.table;
  return el(
    "section",
    { class: "stack", id: "queue", "aria-label": "Waiting" },
    el("h2", {}, "Waiting"),
    el(
      "p",
      { class: "unseen", role: "status" },
      `${waiting.filter((one) => !urgency(one)).length} waiting for you`,
    ),
    waiting.length ? el("ul", { class: "queue" }, waiting.map(item)) : note("Nothing waits."),
    sealed_results > 0 && note("Show secrets to see whether a private result needs a ruling."),
    older_results !== null &&
      button(
        `Results up to #${older_results} are not listed. Look in the log`,
        () => toLog(older_results + 1),
        {
          class: "button quiet",
        },
      ),
  );
}
