// A page of the log, and what a GM can do about one entry.

import { isSearching, searchFields } from "../look/auditing.js";
import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import finding from "../look/finding.js";
import { Inquiry, question } from "./auditing.js";
import { offered, show } from "./forms.js";
import { gm } from "./gm.js";
import { caution, lines, note, pick, toggle, veiled, who } from "./inputs.js";
import { badges, stage } from "./scenes.js";

/** @typedef {import("./types.js").Entry} Entry */
/** @typedef {import("./types.js").Form} Form */
/** @typedef {import("./types.js").Values} Values */

const wanted = { text: "", since: "", until: "" };
const search = new Inquiry("search");
/** @type {number | undefined} The entry before which the matches in view lie. */
let matchesBefore;

/** @type {(entry: Entry, open: () => void) => HTMLElement} */
const line = (entry, open) =>
  el(
    "li",
    {
      "data-key": entry.entry,
      class: entry.voided ? "void" : entry.routine ? "routine" : undefined,
    },
    button(
      [
        el("small", { class: "note" }, `#${entry.entry} · ${finding.when(entry.time ?? "")}`),
        el("span", { class: "what" }, entry.text),
        el("span", { class: "badges" }, badges(entry)),
      ],
      open,
      { class: "entry" },
    ),
  );

function latest() {
  const page = gm.page();
  const first = page.at(-1)?.entry;
  const rows = page.map((entry) => line(entry, () => show(entryForm(entry.entry))));
  return [
    el("ol", { class: "entries panel", "data-key": gm.before ?? "latest" }, rows),
    Boolean(first) && button("Earlier entries", () => gm.turnTo(first)),
  ];
}

/** @param {{entries: Entry[], more: boolean}} found */
function matches({ entries, more }) {
  /** Only a page of the log has what can be done about an entry. @param {number} seq */
  function open(seq) {
    gm.turnTo(seq + 1);
    show(entryForm(seq));
  }
  const rows = entries.map((entry) => line(entry, () => open(entry.entry)));
  return [
    !gm.secrets && note("Secrets are searched only while they are shown."),
    rows.length ? el("ol", { class: "entries panel" }, rows) : note("No entry matches."),
    more && button("Earlier matches", () => (matchesBefore = entries.at(-1)?.entry)),
    button("Search again", afresh),
  ];
}

function afresh() {
  matchesBefore = undefined;
  search.forget();
  gm.turnTo(undefined);
}

export function logPane() {
  const searching = isSearching(wanted);
  const turned = !searching && gm.before !== undefined;
  return [
    el(
      "div",
      { class: "heading" },
      el("h2", {}, "Log"),
      turned && button("Back to the latest", () => gm.turnTo(undefined)),
    ),
    searchFields(wanted, afresh),
    ...(searching ? search.show(question(wanted, matchesBefore), matches) : latest()),
  ];
}

/** An entry, as far as this picture has it. @param {number} seq */
export function staged(seq) {
  const entry = gm.entry(seq);
  return entry ? stage(entry) : note(`This is about #${seq}.`);
}

/** @param {number} seq @returns {Form} */
export function entryForm(seq) {
  /** @type {(entry: Entry) => import("./types.js").Offers} */
  const offers = (entry) => [
    !entry.voided && entry.can_rule && { label: "Give a ruling", form: () => ruling(seq) },
    ...(entry.voided ? [] : gm.game.entry(entry)),
    !entry.voided && entry.can_void && { label: "Void", form: () => voiding(seq) },
    entry.can_open && { label: "Open its secrets", form: () => opening(seq) },
  ];
  return {
    title: `Entry #${seq}`,
    entry: seq,
    body() {
      const entry = gm.entry(seq);
      return [staged(seq), entry && el("div", { class: "options" }, offered(offers(entry)))];
    },
  };
}

/** Words about a private entry are as secret as it is. @type {(label: string, values: Values, seq: number) => import("../look/dom.js").Child} */
function words(label, values, seq) {
  values.private ??= gm.entry(seq)?.private;
  return values.private
    ? veiled("write this", () => lines(label, values, "text", "It is sealed, like its entry."))
    : lines(label, values, "text", "Anyone who has the log can read it.");
}

/** @param {number} seq @returns {Form} */
export function ruling(seq) {
  /** @type {Values} */
  const values = {};
  return {
    title: `Ruling on #${seq}`,
    entry: seq,
    body: () => [staged(seq), words("What happens", values, seq)].flat(),
    action: () => ({
      label: "Record the ruling",
      move: "Rule",
      args: { entry: seq, text: values.text },
      missing: !values.text && "Say what happens.",
    }),
  };
}

/** @param {number} seq @returns {Form} */
function voiding(seq) {
  /** @type {Values} */
  const values = {};
  return {
    title: `Void #${seq}`,
    entry: seq,
    body: () =>
      [
        staged(seq),
        words("Reason", values, seq),
        caution(
          "The entry stays on record. A voided draw gives its player a doubt, so give a reason that they will recognise in a month.",
        ),
      ].flat(),
    action: () => ({
      label: `Void #${seq}`,
      move: "Void",
      args: { entry: seq, reason: values.text },
      danger: true,
      missing: !values.text && "Give a reason.",
    }),
  };
}

/** @param {number} seq @returns {Form} */
function opening(seq) {
  /** @type {Values} */
  const values = { to: "one", difficulty: false };
  return {
    title: `Open the secrets of #${seq}`,
    entry: seq,
    body: () => [
      staged(seq),
      pick("To", values, "to", [
        ["one", "One character"],
        ["all", "Everyone"],
      ]),
      values.to === "one" && who("Character", values, "who"),
      toggle("Also any difficulty", values, "difficulty"),
      caution("This cannot be taken back."),
    ],
    action() {
      const { difficulty } = values;
      const both = { danger: true, online: true, idle: "Nothing of it is left to open." };
      if (values.to === "all") {
        return {
          ...both,
          label: "Open to everyone",
          move: "Reveal",
          args: { entries: [seq], difficulty },
        };
      }
      const args = { entry: seq, name: gm.name(values.who), difficulty };
      return {
        ...both,
        label: "Tell",
        move: "Tell",
        args,
        missing: !args.name && "Choose whom to tell.",
      };
    },
  };
}
