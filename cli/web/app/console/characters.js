// Everyone's place at the table, and the forms about one character.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { offered, show } from "./forms.js";
import { gm } from "./gm.js";
import { folded, note, text, toggle } from "./inputs.js";
import { dismissing, inviteAll, inviteOne } from "./invitations.js";
import { rosterForm } from "./roster.js";
import { holdings } from "./scenes.js";
import { noteForm } from "./story.js";

/** @typedef {import("./types.js").Character} Character */
/** @typedef {import("./types.js").Form} Form */
/** @typedef {import("./types.js").Values} Values */

const FEW = 8;
const search = { text: "" };

/** @param {string} name */
const bare = (name) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Character} character */
function presence(character) {
  if (character.retired) return "retired";
  if (character.npc) return "NPC";
  if (!character.key) return "no phone";
  return gm.isConnected(character) ? "connected" : "not connected";
}

/** @param {Character} character */
function place(character) {
  const now = presence(character);
  const content = [
    el("span", { class: "name" }, character.name),
    el("small", { class: "presence", "data-presence": now }, now),
    ...holdings(character),
  ];
  const open = () => show(characterForm(character.id));
  return el("li", { "data-key": character.id }, button(content, open, { class: "place" }));
}

export function playersPane() {
  const { everyone, room } = gm;
  const found = everyone.filter(({ name, player }) =>
    bare(`${name} ${player}`).includes(bare(search.text)),
  );
  /** @type {(label: string, these: Character[]) => import("../look/dom.js").Piece} */
  const places = (label, these) =>
    these.length > 0 &&
    el("ul", { class: "places", "aria-label": label, "data-key": label }, these.map(place));
  const retired = places(
    "Retired",
    found.filter((one) => one.retired),
  );
  return [
    el("h2", {}, "Players and NPCs"),
    el(
      "div",
      { class: "spread minor" },
      offered([
        { label: "Add a character", form: addForm },
        room.hosts && { label: "Take a roster", form: rosterForm },
        room.hosts &&
          gm.players.some(({ key }) => !key) && { label: "Invite the players", form: inviteAll },
      ]),
    ),
    everyone.length > FEW &&
      text("Find", search, "text", { type: "search", placeholder: "Find a name" }),
    el(
      "div",
      { class: "felt stack" },
      places(
        "Players",
        found.filter((one) => !one.retired && !one.npc),
      ),
      places(
        "NPCs",
        found.filter((one) => !one.retired && one.npc),
      ),
      retired && folded("Retired", retired),
      !found.length && note(everyone.length ? "Nobody has that name." : "Nobody is here yet."),
    ),
  ];
}

/** @param {number} id @returns {Form} */
const characterForm = (id) => ({
  title: gm.name(id),
  body() {
    const character = /** @type {Character} */ (gm.character(id));
    const { name, player, npc, retired, key } = character;
    const invites = gm.room.hosts && !npc && !retired;
    const held = holdings(character);
    return [
      note([player && `Played by ${player}`, presence(character)].filter(Boolean).join(" · ")),
      held.some(Boolean) && el("div", { class: "felt held" }, held),
      !retired &&
        el("div", { class: "options", "data-key": "moves" }, offered(gm.game.character(character))),
      el(
        "div",
        { class: "options minor", "data-key": "upkeep" },
        offered([
          !retired && !npc && { label: "Write a note", form: () => noteForm(id) },
          invites && { label: key ? "Invite again" : "Invite", form: () => inviteOne(id) },
          !retired && { label: "Change the sheet", form: () => sheetForm(id) },
          gm.room.hosts &&
            key !== null && { label: "Dismiss the phone", form: () => dismissing(name, key) },
          { label: retired ? "Bring back" : "Retire", form: () => retiring(id, !retired) },
        ]),
      ),
      el("div", { class: "stack", "data-key": "sheet" }, gm.game.sheet(character)),
    ];
  },
});

/** @param {Values} values */
const identity = (values) => [
  text("Name", values, "name"),
  !values.npc &&
    text("Player", values, "player", {}, "Optional. One player’s characters share a phone."),
  toggle("An NPC", values, "npc"),
];

/** @returns {Form} */
export function addForm() {
  const values = { name: "", player: "", npc: false, traits: {} };
  const traits = gm.game.traits(values.traits);
  return {
    title: "Add a character",
    body: () => [...identity(values), el("div", { class: "stack" }, traits())],
    action: () => ({
      label: "Add",
      move: "AddCharacter",
      args: { ...values, player: values.npc ? "" : values.player },
      missing: !values.name.trim() && "Give the character a name.",
    }),
  };
}

/** It sends only what was changed here, so that another GM's change stands. @param {number} id @returns {Form} */
export function sheetForm(id) {
  const { name, player, npc } = /** @type {Character} */ (gm.character(id));
  const values = { name, player, npc, traits: {} };
  const traits = gm.game.traits(values.traits, id);
  return {
    title: `${name}’s sheet`,
    body: () => [
      el("div", { class: "stack" }, traits()),
      folded("Name and player", identity(values)),
    ],
    action: () => ({
      label: "Save the sheet",
      move: "SetCharacter",
      args: {
        name: gm.name(id),
        traits: values.traits,
        rename: values.name === name ? null : values.name,
        player: values.player === player ? null : values.player,
        npc: values.npc === npc ? null : values.npc,
      },
      idle: "Nothing is changed yet.",
    }),
  };
}

/** @param {number} id @param {boolean} retired @returns {Form} */
const retiring = (id, retired) => ({
  title: `${retired ? "Retire" : "Bring back"} ${gm.name(id)}`,
  body: () =>
    el(
      "p",
      {},
      "A retired character cannot act. Their history stays, and you can bring them back.",
    ),
  action: () => ({
    label: retired ? "Retire" : "Bring back",
    move: "SetCharacter",
    args: { name: gm.name(id), retired },
  }),
});
