// The pane for the moment: the night, the next step, the queue and the latest result.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { counted } from "../look/pieces.js";
import { cutting, publishing } from "./campaign.js";
import { addForm } from "./characters.js";
import { offered, show } from "./forms.js";
import { gm } from "./gm.js";
import { caution, note } from "./inputs.js";
import { inviteAll } from "./invitations.js";
import { entryForm } from "./log.js";
import { queue } from "./queue.js";
import { rosterForm } from "./roster.js";
import { stage } from "./scenes.js";
import { lettersForm, narrateForm, noteForm } from "./story.js";

/** @typedef {import("./types.js").Form} Form */

/** @returns {Form} */
function opening() {
  const night = gm.table.session + 1;
  return {
    title: `Open night ${night}`,
    body: () => [
      el(
        "p",
        {},
        "This shuffles and fixes the night’s chance. A connected phone then cuts it by itself.",
      ),
      !gm.players.some((one) => gm.isConnected(one)) &&
        caution("No player’s phone is connected. Until one is, ask a player for a word and cut."),
    ],
    action: () => ({ label: "Open the night", move: "OpenSession" }),
  };
}

/** @returns {Form} */
const closing = () => ({
  title: `Close night ${gm.table.session}`,
  body: () => [
    el("p", {}, `A night cannot be reopened. ${gm.game.closing}`),
    ...gm.table.loose_ends.map((looseEnd) => caution(looseEnd)),
    gm.waiting.length > 0 && caution(`The queue still has ${counted(gm.waiting.length, "item")}.`),
  ],
  action: () => ({
    label: "Close the night",
    move: "CloseSession",
    danger: true,
    shown: gm.table.loose_ends,
  }),
});

function nextSteps() {
  const { table, room, players } = gm;
  const uninvited = room.hosts && !table.session && players.some(({ key }) => !key);
  const nobody = !players.some(({ key }) => key);
  if (!players.length && !table.session) {
    return [
      room.hosts && { label: "Take a roster", form: rosterForm, primary: true },
      { label: "Add a character", form: addForm, primary: !room.hosts },
    ];
  }
  return [
    !table.session && { label: "Add a character", form: addForm },
    uninvited && { label: "Invite the players", form: inviteAll, primary: nobody },
    table.open && !table.cut && { label: "Cut", form: cutting, primary: true },
    ...gm.game.night(),
    !table.open &&
      table.session > 0 &&
      room.published < table.size && { label: "Publish", form: publishing },
    !table.open && {
      label: "Open the night",
      form: opening,
      primary: !(uninvited && nobody) && !table.session,
    },
  ];
}

function nightLine() {
  const { session, open, cut } = gm.table;
  const keyed = gm.players.filter(({ key }) => key);
  const here = keyed.filter((one) => gm.isConnected(one)).length;
  const without = gm.players.length - keyed.length;
  const facts = [
    keyed.length > 0 && `${here} of ${keyed.length} connected`,
    without > 0 && `${without} without a phone`,
    open && !cut && "not cut yet",
  ];
  return [
    el(
      "h2",
      {},
      session ? `Night ${session} is ${open ? "open" : "closed"}` : "Before the first night",
    ),
    note(facts.filter(Boolean).join(" · ") || "Begin with the characters."),
  ];
}

function latest() {
  const entry = gm.page(gm.feed).find(({ can_rule, scene }) => can_rule && scene);
  if (!entry) return undefined;
  const open = () => show(entryForm(entry.entry));
  const label = { class: "button quiet", "aria-label": `Latest entry, #${entry.entry}` };
  return el(
    "section",
    { class: "stack", id: "latest", "aria-label": "Latest result" },
    el(
      "div",
      { class: "heading" },
      el("h2", {}, "Latest result"),
      button(`#${entry.entry}`, open, label),
    ),
    stage(entry),
  );
}

/** @param {(before: number) => void} toLog */
export const nowPane = (toLog) => [
  el(
    "section",
    { class: "panel stack", id: "night", "aria-label": "The night" },
    el(
      "div",
      { class: "heading" },
      el("div", {}, nightLine()),
      gm.table.open && button("Close the night", () => show(closing())),
    ),
    el("div", { class: "spread" }, offered(nextSteps())),
    gm.game.reminder?.(),
  ),
  (gm.game.needsNoNight ? gm.inPlay.length : gm.table.session) > 0 &&
    el(
      "div",
      { class: "spread large", id: "quick", role: "group", "aria-label": "Moves" },
      offered(gm.game.quick()),
    ),
  queue(toLog),
  gm.players.length > 0 &&
    el(
      "div",
      { class: "spread minor", id: "story", role: "group", "aria-label": "The story" },
      offered([
        { label: "Write a note", form: () => noteForm() },
        { label: "Narrate", form: narrateForm },
        { label: "Letters", form: lettersForm },
      ]),
    ),
  latest(),
];
