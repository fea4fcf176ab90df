// Decks and hands, as a GM handles them.

import checker from "../../checker.js";
import { Inquiry } from "../../console/auditing.js";
import { gm } from "../../console/gm.js";
import {
  asking,
  caution,
  group,
  inTheirName,
  isAbsent,
  lines,
  note,
  pick,
  select,
  several,
  stepper,
  text,
  toggle,
  toggled,
  veiled,
  who,
} from "../../console/inputs.js";
import { base64, forget } from "../../console/roster.js";
import { field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { card, counted } from "../../look/pieces.js";

/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/inputs.js").Choice} Choice */

const MOST_AT_ONCE = 100;
/** @type {Choice[]} */
const SOURCES = [
  ["standard", "52 cards"],
  ["jokers", "With jokers"],
  ["tarot", "Tarot"],
  ["typed", "Type a list"],
  ["file", "From a file"],
];

export const decks = () => Object.keys(gm.facts.discards);

/** @param {Values} values */
function deckField(values) {
  const told = (/** @type {string} */ name) =>
    `${name} (${gm.table.decks[name] ?? 0} left, ${gm.facts.discards[name]} discarded)`;
  return select(
    "Deck",
    values,
    "deck",
    decks().map((name) => /** @type {Choice} */ ([name, told(name)])),
  );
}

/** @param {string[]} cards */
function listed(cards) {
  const copies = new Map();
  for (const name of cards) copies.set(name, (copies.get(name) ?? 0) + 1);
  return [
    el("p", { role: "status" }, el("b", {}, counted(cards.length, "card"))),
    el(
      "ul",
      { class: "preview" },
      [...copies].map(([name, count]) => el("li", {}, count > 1 && `${count} × `, name)),
    ),
  ];
}

/** The table reads a list, as `deck add` does, and shows it before it is a deck. @returns {Form} */
export function addDeck() {
  /** @type {Values} */
  const values = { deck: "", source: "standard", typed: "" };
  const inquiry = new Inquiry("cards");
  /** @type {string[] | undefined} */
  let cards;
  /** @param {any} event */
  async function chosen(event) {
    const [file] = event.currentTarget.files;
    if (!file) return;
    values.file = { name: file.name, file: await base64(file) };
    values.deck ||= file.name.replace(/\.\w+$/, "");
    gm.redraw();
  }
  function list() {
    const typed = values.typed.trim() && {
      name: "That",
      file: checker.base64(checker.utf8(values.typed)),
    };
    return { typed, file: values.file }[/** @type {string} */ (values.source)];
  }
  const isList = () => ["typed", "file"].includes(values.source);
  function preview() {
    cards = undefined;
    return list() ? inquiry.show(list(), (answer) => listed((cards = answer.cards))) : [];
  }
  return {
    title: "Add a deck",
    body: () => [
      text("Its name", values, "deck"),
      pick("Cards", values, "source", SOURCES),
      values.source === "typed" &&
        lines("A card on each line", values, "typed", "“3x Goblin” gives copies."),
      values.source === "file" &&
        field(
          "A text or CSV file",
          el("input", { type: "file", change: chosen, click: forget }),
          "A card on each line, or columns headed Card and Copies.",
        ),
      note("Everyone can see which cards a deck has, but not their order."),
      ...preview(),
    ],
    action() {
      preview();
      return {
        label: "Add the deck",
        move: "AddDeck",
        args: { deck: values.deck, cards: isList() ? cards : values.source },
        missing:
          (!values.deck.trim() && "Give the deck a name.") ||
          (isList() && !cards && "Give a list of cards that the table can read."),
      };
    },
  };
}

/** @returns {Form} */
export function deal() {
  /** @type {Values} */
  const values = { deck: decks()[0], to: gm.players.map(({ id }) => id), cards: 1 };
  const keyed = () => values.to.some((/** @type {number} */ id) => gm.character(id)?.key);
  return {
    title: "Deal",
    body: () => [
      deckField(values),
      stepper("Cards each", values, "cards", 1, MOST_AT_ONCE),
      toggle("Face up", values, "faceUp"),
      several(
        "To",
        values,
        "to",
        gm.inPlay.map(({ id, name }) => [id, name]),
      ),
      keyed() &&
        (values.absent
          ? caution(
              "These are drawn without the players’ phones, so each of those gets a doubt, which stays on record.",
            )
          : note("A player with a phone takes the cards there.")),
      keyed() && toggle("Go ahead without the phones", values, "absent"),
    ],
    action: () => ({
      label: "Deal",
      move: "DealCards",
      args: {
        names: values.to.map((/** @type {number} */ id) => gm.name(id)),
        deck: values.deck,
        cards: values.cards,
        face_up: Boolean(values.faceUp),
        absent: Boolean(values.absent && keyed()),
      },
      missing: !values.to.length && "Choose who gets cards.",
    }),
  };
}

/** @param {number} [id] @returns {Form} */
export function draw(id) {
  /** @type {Values} */
  const values = { who: id, deck: decks()[0], way: "open" };
  return {
    title: "Draw a card",
    body: () =>
      [
        who("Who", values, "who"),
        deckField(values),
        pick("How", values, "way", [
          ["open", "Face up"],
          ["hidden", "Hidden"],
          ["discard", "Only turn it over"],
        ]),
        text("Purpose", values, "purpose", { placeholder: "Optional" }),
        asking(values, values.who),
      ].flat(),
    action: () => ({
      label: "Draw",
      move: "DrawCard",
      args: {
        name: gm.name(values.who),
        deck: values.deck,
        hidden: values.way === "hidden",
        discard: values.way === "discard",
        purpose: values.purpose ?? "",
        absent: isAbsent(values, values.who),
      },
      missing: !gm.name(values.who) && "Choose who draws.",
    }),
  };
}

/** @returns {Form} */
export function shuffle() {
  const values = { deck: decks()[0] };
  return {
    title: "Shuffle",
    body: () => [
      deckField(values),
      note("The discards go back in, and no hand is touched. An empty deck is remade by itself."),
    ],
    action: () => ({ label: "Shuffle", move: "Shuffle", args: { deck: values.deck } }),
  };
}

/** @type {(id: number, verb: "Play" | "Discard" | "Give") => Form} */
export function fromHand(id, verb) {
  /** @type {Values} */
  const values = { refs: [] };
  /** @returns {string[]} */
  const refs = () => gm.character(id)?.game.refs ?? [];
  function cards() {
    const laid = refs().map((ref, at) => {
      const flip = () => (values.refs = toggled(values.refs, ref));
      return option(card(gm.character(id)?.hand?.[at]), values.refs.includes(ref), flip, {
        "data-key": ref,
      });
    });
    return group("Cards", el("div", { class: "pickable" }, laid));
  }
  const others = () => gm.inPlay.filter((other) => other.id !== id);
  return {
    title: `${verb} ${gm.name(id)}’s cards`,
    body: () =>
      [
        veiled("pick the cards", cards),
        verb === "Give" && who("To", values, "to", others()),
        text("Purpose", values, "purpose", { placeholder: "Optional" }),
        inTheirName(id),
      ].flat(),
    action() {
      const picked = refs().filter((ref) => values.refs.includes(ref));
      const to = verb === "Give" && { to: gm.name(values.to) };
      return {
        label: verb,
        move: `${verb}Cards`,
        args: { name: gm.name(id), cards: picked, purpose: values.purpose ?? "", ...to },
        missing: (!picked.length && "Pick a card.") || (to && !to.to && "Choose who gets it."),
      };
    },
  };
}
