// The pane for all that is seldom needed: publishing, cuts, decks and the GMs.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { download } from "../seat/files.js";
import { recapForm } from "./auditing.js";
import { offered, say, wordFields } from "./forms.js";
import { gm } from "./gm.js";
import { caution, note } from "./inputs.js";
import { dismissing, inviteGm } from "./invitations.js";
import { receipt } from "./scenes.js";

/** @typedef {import("./types.js").Form} Form */

/** @returns {Form} */
export const publishing = () => ({
  title: "Publish the log",
  body: () => [
    el(
      "p",
      {},
      "Every phone gets the whole log so far, and checks it against what it was shown. Secrets stay sealed.",
    ),
    gm.room.discreet &&
      caution("Everyone can then see who did what, and to whom. This cannot be taken back."),
  ],
  action: () => ({
    label: "Publish",
    async run() {
      say(`Published, with the receipt ${(await gm.seat.call("publish", {})).receipt}.`);
    },
  }),
});

/** @returns {Form} */
export function cutting() {
  /** @type {import("./types.js").Values} */
  const values = {};
  return {
    title: "Cut the table",
    body: () => [
      note("A player’s word goes into every draw that is made without a phone."),
      ...wordFields(values),
    ],
    action: () => ({
      label: "Cut",
      move: "Cut",
      args: { word: values.word },
      missing: !values.word && "Type the player’s word.",
    }),
  };
}

/** @type {(title: string, ...children: import("../look/dom.js").Child[]) => HTMLElement} */
const panel = (title, ...children) =>
  el(
    "section",
    { class: "panel stack", "aria-label": title, "data-key": title },
    el("h2", {}, title),
    ...children,
  );

/** @param {import("./types.js").Room["gms"][number]} seat */
function colleague({ name, key, fingerprint }) {
  const mine = key === gm.seat.publicKey;
  const here = gm.room.connected.includes(fingerprint) ? "connected" : "not connected";
  const dismiss = { label: "Dismiss", form: () => dismissing(name, fingerprint) };
  return el(
    "li",
    { class: "heading", "data-key": key },
    el("span", {}, el("b", {}, name), " ", el("small", { class: "note" }, mine ? "you" : here)),
    offered([gm.room.hosts && !mine && dismiss], name),
  );
}

export function morePane() {
  const { table, room } = gm;
  const decks = Object.entries(table.decks).map(([name, left]) => `${name} ${left}`);
  return [
    panel(
      "The record",
      note(
        room.discreet
          ? "A discreet table: each phone sees only its own doings. "
          : "An open table: each phone sees every entry. ",
        room.published
          ? `The log is published up to #${room.published - 1}.`
          : "Nothing is published yet.",
      ),
      el("p", {}, "The receipt for all so far:", receipt(table.receipt)),
      el(
        "div",
        { class: "spread" },
        offered([
          { label: "Publish the log", form: publishing },
          table.session > 0 && { label: "Write a recap", form: recapForm },
        ]),
      ),
    ),
    panel(
      "The game",
      decks.length > 0 && note(`Cards left: ${decks.join(", ")}.`),
      el(
        "div",
        { class: "spread" },
        offered([{ label: "Cut the table", form: cutting }, ...gm.game.campaign()]),
      ),
    ),
    panel(
      "GMs",
      el("ul", { class: "plain stack" }, room.gms.map(colleague)),
      !room.hosts && note("Only the host’s own browser can invite, dismiss and take a roster."),
      el(
        "div",
        { class: "spread" },
        offered([room.hosts && { label: "Invite a GM", form: inviteGm }]),
        button("Save my seat", async () => download(await gm.seat.saveSeat())),
      ),
      note("That file holds this console’s key, which opens every secret."),
    ),
  ];
}
