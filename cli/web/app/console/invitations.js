// Inviting players and GMs: a code on the screen, a link to send, and cards to print.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { worded } from "./errors.js";
import { say } from "./forms.js";
import { gm } from "./gm.js";
import { caution, note, select, text } from "./inputs.js";

/** @typedef {import("./types.js").Form} Form */
/** @typedef {{name: string, url: string, qr: string, replaces: boolean}} Invite */

const HOW =
  "Join the table’s Wi-Fi, and scan this code with your camera. If the browser warns that the " +
  "connection is not private, choose Advanced or Show Details, and go on. The code works once, and is for you alone.";

/** @param {Invite} invite */
const code = ({ name, qr }) =>
  el("img", { class: "qr", src: qr, alt: `The code that invites ${name}` });

/** @param {Invite[]} invites */
async function printCards(invites) {
  const card = (/** @type {Invite} */ invite) =>
    el(
      "article",
      {},
      el("p", { class: "eyebrow" }, gm.table.title),
      el("h2", {}, invite.name),
      code(invite),
      el("p", {}, HOW),
    );
  const cards = el("div", { id: "cards" }, invites.map(card));
  document.getElementById("cards")?.remove();
  document.body.append(cards);
  await Promise.all([...cards.querySelectorAll("img")].map((image) => image.decode()));
  addEventListener("afterprint", () => cards.remove(), { once: true });
  print();
}

/** The keys that go by a name. @param {string} name */
const keysOf = (name) =>
  [
    gm.character(gm.idOf(name))?.key,
    ...gm.room.gms.filter((one) => one.name === name).map(({ key }) => key),
  ].join();

/** One code at a time, so that nobody scans a neighbour's. @param {object} wanted @returns {Form} */
function showing(wanted) {
  /** @type {Invite[]} */
  let invites = [];
  /** @type {string[]} */
  let before = [];
  const values = { at: 0, copied: "", trouble: "" };
  gm.seat
    .call("invite", wanted)
    .then((answer) => {
      invites = answer.invites;
      before = invites.map(({ name }) => keysOf(name));
      if (!invites.length)
        values.trouble = "Every player has a phone. To replace one, open that player’s place.";
    })
    .catch((error) => (values.trouble = worded(error)))
    .finally(gm.redraw);
  /** @param {number} at */
  const joined = (at) => keysOf(invites[at].name) !== before[at];
  /** @param {string} url */
  async function copy(url) {
    await navigator.clipboard.writeText(url);
    values.copied = url;
    gm.redraw();
  }
  return {
    title: "Invitation",
    body() {
      const at = Number(values.at);
      if (!invites.length) return el("p", { role: "status" }, values.trouble || "Making it…");
      const { name, url } = invites[at];
      const many = invites.length > 1;
      return [
        many
          ? select(
              "For",
              values,
              "at",
              invites.map((one, n) => [n, one.name + (joined(n) ? " ✓" : "")]),
            )
          : el("h3", { class: "centred" }, name),
        el(
          "div",
          { class: "invitation", role: "status" },
          joined(at) ? el("p", { class: "joined" }, `${name} has joined.`) : code(invites[at]),
        ),
        el(
          "div",
          { class: "spread" },
          many &&
            button("Next player", () => (values.at = (at + 1) % invites.length), {
              class: "button primary",
            }),
          button(values.copied === url ? "Copied" : "Copy the link", () => copy(url)),
          button(many ? "Print all cards" : "Print a card", () =>
            printCards(invites.filter((_, n) => !joined(n))),
          ),
        ),
        !joined(at) && text("Link", { url }, "url", { readonly: true }),
        note(
          "It works once. The phone must be on the table’s network, and may warn once about the connection.",
        ),
      ];
    },
  };
}

export const inviteAll = () => showing({ all: true });

/** @param {number} id @returns {Form} */
export function inviteOne(id) {
  const invite = () => showing({ names: [gm.name(id)] });
  if (!gm.character(id)?.key) return invite();
  return {
    title: `Invite ${gm.name(id)} again`,
    body: () => [
      el(
        "p",
        {},
        "For a lost phone, or a browser that forgot its key. The old key is dismissed when the new invitation is used, and the log shows that.",
      ),
      gm.isConnected(gm.character(id)) && caution("The present phone is connected right now."),
    ],
    action: () => ({ label: "Make a new invitation", run: async () => invite() }),
  };
}

/** @returns {Form} */
export function inviteGm() {
  const values = { name: "" };
  return {
    title: "Invite a GM",
    body: () => [
      text("The GM’s name", values, "name"),
      caution("A GM can read every secret, and act for anyone."),
    ],
    action: () => ({
      label: "Make the invitation",
      run: async () => showing({ role: "gm", name: values.name }),
      missing: !values.name.trim() && "Give the GM a name.",
    }),
  };
}

/** @param {string} name @param {string} fingerprint @returns {Form} */
export const dismissing = (name, fingerprint) => ({
  title: `Dismiss the key of ${name}`,
  body: () =>
    el(
      "p",
      {},
      "It can no longer act, and gets nothing new. What it has read stays read. Coming back takes a new invitation.",
    ),
  action: () => ({
    label: "Dismiss",
    danger: true,
    async run() {
      say("Dismissed.", (await gm.seat.call("dismiss", { fingerprint })).entry);
    },
  }),
});
