// A pile of slips, typed one after another. Enter sends a slip on its way and clears the form at
// once, so typing never waits for the table. A slip that is turned down stays in the pile.

import { worded } from "../../console/errors.js";
import { say } from "../../console/forms.js";
import { gm } from "../../console/gm.js";
import { caution, group, note, row, secretText, text, toggle, who } from "../../console/inputs.js";
import { button, trouble } from "../../look/controls.js";
import { plain } from "../../look/messages.js";
import { el } from "../../look/dom.js";
import { counted } from "../../look/pieces.js";
import { ability, happened, terms, termsArgs } from "./console-trials.js";

/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/types.js").Values} Values */
/**
 * @typedef {object} Slip
 * @property {number} number Its place in the pile.
 * @property {Values} values
 * @property {"sending" | "entered" | "waiting" | "back" | "aside"} state
 * @property {number} [entry]
 * @property {string} [said] What became of it.
 * @property {string[]} warnings Those that the GM has been shown.
 */

const SHOWN = 3;
/** @type {Slip[]} It outlasts the form, so that closing that loses nothing. */
const pile = [];
/** @type {Values} The slip in hand. */
let typed = {};
/** @type {Slip | undefined} The one that it is, if it had come back. */
let mending;
/** @type {Values} What was in hand before the mending began. */
let begun = {};
const sitting = { night: "", missing: "" };
let sending = Promise.resolve();

/** @param {string} [written] */
function totalOf(written = "") {
  const digits = written.trim().replace("−", "-");
  return /^[-+]?\d{1,9}$/.test(digits) ? Number(digits) : undefined;
}

/** @param {Values} values @returns {import("../../console/types.js").Action} */
function actionFor(values) {
  const { against, resist, difficulty, redo } = values;
  const [total, theirs] = [totalOf(values.total), totalOf(values.theirs)];
  /** A redo keeps a total that is left empty. @param {string} [written] */
  const lacks = (written) => totalOf(written) === undefined && !(redo && !written);
  const opposition = against
    ? { against: gm.name(against), resist, their_total: theirs }
    : { difficulty };
  const follows = values.followsPush ? "last" : undefined;
  return {
    label: redo ? "Redo" : `Slip for ${gm.name(values.who)}`,
    move: against ? "Contest" : "Challenge",
    args: { ...termsArgs(values), ...opposition, total, when: happened(values), follows, redo },
    missing:
      (!(values.who && values.ability) && "Choose whose slip it is, and the ability.") ||
      (lacks(values.total) && "Type the total, as a whole number.") ||
      (against
        ? (!resist || lacks(values.theirs)) && "Give the other side’s ability and total."
        : !difficulty && "Type the difficulty."),
  };
}

/** In the order in which they are typed. @param {Values} values */
function fields(values) {
  const others = gm.inPlay.filter(({ id }) => id !== Number(values.who));
  const hint = values.redo && { placeholder: "As before" };
  /** @type {(label: string, name: string) => HTMLElement} */
  const total = (label, name) => text(label, values, name, { ...hint });
  return [
    row(who("Who", values, "who"), ability("Ability", values, "ability", values.who)),
    row(total("Total", "total"), who("Against", values, "against", others, "A difficulty")),
    values.against
      ? row(ability("Resists with", values, "resist", values.against), total("Their total", "theirs"))
      : group("Difficulty", secretText("Difficulty", values, "difficulty")),
  ];
}

/** @param {Slip} slip */
async function send(slip) {
  const { move = "", args = {}, label } = actionFor(slip.values);
  try {
    const offline = gm.seat.status === "offline";
    const { warnings } = offline ? { warnings: [] } : await gm.seat.preview(move, args);
    const unread = warnings.filter((warning) => !slip.warnings.includes(warning));
    slip.warnings = warnings;
    if (unread.length) throw new Error(`${unread.map(plain).join(" ")} If it is right, enter it again.`);
    const { waiting, entries } = await gm.seat.play({ move, args, label });
    const said = waiting ? "it waits until the table is back." : `entered as #${entries.at(-1)}.`;
    Object.assign(slip, { state: waiting ? "waiting" : "entered", said, entry: entries.at(-1) });
  } catch (error) {
    Object.assign(slip, { state: "back", said: worded(error) });
    if (!document.getElementById("slip")) say(`${label} was not entered. Open Slips to mend it.`);
  }
  gm.redraw();
}

/** @type {(values: Values, slip?: Slip) => void} */
function takeInHand(values, slip) {
  if (slip && !mending) begun = typed;
  [typed, mending, sitting.missing] = [values, slip, ""];
  gm.redraw();
  /** @type {HTMLElement | null} */ (document.querySelector("#slip select"))?.focus();
}

function enter() {
  sitting.missing = actionFor(typed).missing || "";
  if (sitting.missing) return gm.redraw();
  const slip = mending ?? { number: pile.length + 1, values: {}, state: "sending", warnings: [] };
  if (!mending) pile.push(slip);
  Object.assign(slip, { values: { ...typed, night: sitting.night }, state: "sending", said: "" });
  sending = sending.then(() => send(slip));
  takeInHand(mending ? begun : {});
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  // Space works a switch, so that Enter means the same in every place.
  event.preventDefault();
  if (!event.repeat) enter();
}

/** @param {Slip} slip */
function line(slip) {
  const { number, values, state, said } = slip;
  const name = `Slip ${number}, ${gm.name(values.who)}`;
  const entry = gm.entry(slip.entry);
  if (state !== "back") {
    const told = entry ? `#${entry.entry} ${entry.text}` : `${name}: ${said || "sending…"}`;
    return el("li", { "data-key": number, class: "note" }, told);
  }
  const mend = () => takeInHand({ ...values }, slip);
  const drop = () => Object.assign(slip, { state: "aside", said: "put aside." });
  return el(
    "li",
    { "data-key": number, class: "stack" },
    trouble(`${name}, was not entered. ${said}`),
    mending !== slip &&
      el("div", { class: "buttons" }, button(`Mend slip ${number}`, mend), button("Put it aside", drop)),
  );
}

/** @returns {Form} */
export const slips = () => ({
  title: "Slips",
  body() {
    const back = pile.filter(({ state }) => state === "back");
    const latest = pile.filter(({ state }) => state !== "back").slice(-SHOWN);
    return [
      text(
        "The night that they are from",
        sitting,
        "night",
        { placeholder: "The latest; or Saturday, 2027-01-09…" },
      ),
      el(
        "div",
        { id: "slip", class: "stack", keydown: onKey },
        fields(typed),
        row(text("Time", typed, "when", { placeholder: "21:30" }), terms(typed)[0]),
        row(terms(typed)[1], toggle("After a push", typed, "followsPush")),
      ),
      el("ol", { class: "pile stack" }, [...back, ...latest.reverse()].map(line)),
      !pile.length &&
        note("Type a name’s first letters, Tab to go on, and Enter for the next slip. All of it is logged as your word."),
    ];
  },
  foot() {
    /** @param {Slip["state"]} wanted */
    const count = (wanted) => pile.filter(({ state }) => state === wanted).length;
    const tally = [
      `${counted(count("entered"), "slip")} entered`,
      count("sending") + count("waiting") > 0 && `${count("sending") + count("waiting")} on the way`,
      count("back") > 0 && `${count("back")} to mend`,
    ];
    return [
      trouble(sitting.missing),
      el("p", { class: "note", role: "status" }, tally.filter(Boolean).join(" · ")),
      button("Enter the slip", enter, { class: "button primary", "data-key": "submit" }),
    ];
  },
});

/** @param {Values} values With `redo`, the number of a slip's entry. @returns {Form} */
export const slipAgain = (values) => ({
  title: `Redo #${values.redo}`,
  body: () => [
    caution(`This voids #${values.redo}. A player in it gets a doubt about that.`),
    ...fields(values),
    text("Time", values, "when", { placeholder: "As before" }),
    ...terms(values),
  ],
  action: () => actionFor(values),
});
