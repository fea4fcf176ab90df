// Hands, banked cards and random events, as a GM handles them.

import { gm } from "../../console/gm.js";
import {
  asking,
  caution,
  inTheirName,
  note,
  pick,
  select,
  stepper,
  text,
  toggle,
  who,
} from "../../console/inputs.js";
import { el } from "../../look/dom.js";
import { counted } from "../../look/pieces.js";
import { fromHand, namedCards, picked } from "./console-trials.js";

/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/types.js").Values} Values */

export const withoutHand = () =>
  gm.players.filter(
    ({ id, hand }) =>
      !hand &&
      !gm.waiting.some(({ kind, characters }) => kind === "approval" && characters[0] === id),
  );

/** @param {number} [id] Or else every player who lacks a hand. @returns {Form} */
export function deal(id) {
  const values = { paper: false, packs: gm.facts.packs };
  // A deal on paper does not wait for a phone that was asked before.
  const lacking = () => (values.paper ? gm.players.filter(({ hand }) => !hand) : withoutHand());
  const these = () => (id ? gm.inPlay.filter((one) => one.id === id) : lacking());
  const onPaper = () => [
    stepper("Packs shuffled together", values, "packs", 1, 100),
    note("You deal printed cards, and name each as it is played. All of it is logged as your word."),
  ];
  return {
    title: id ? `Deal to ${gm.name(id)}` : "Deal",
    body: () => [
      el(
        "p",
        {},
        `${counted(these().length, "character")} without a hand.`,
        !values.paper && " A phone takes its own as soon as it is connected.",
      ),
      toggle("On paper", values, "paper"),
      ...(values.paper ? onPaper() : []),
      !values.paper &&
        !gm.table.cut &&
        these().some(({ key }) => !key) &&
        caution(
          "Nobody has cut yet, so a hand for someone without a phone is graded “dealer”. Cut first.",
        ),
    ],
    action: () => ({
      label: "Deal",
      move: "Deal",
      args: { names: id ? [gm.name(id)] : [], ...(values.paper && values) },
      idle: "Everyone has a hand, or has been asked to take one.",
    }),
  };
}

/** @param {Values} values @returns {Form} */
export const draw = (values = {}) => ({
  title: "Draw a card",
  body: () =>
    [
      who("For", values, "who"),
      gm.facts.random_decks.length > 1 && decks(values),
      text("Purpose", values, "purpose", { placeholder: "Optional" }),
      toggle("Hidden from the others", values, "hidden"),
      asking(values, values.who),
    ].flat(),
  action: () => {
    const { who, ...rest } = values;
    return {
      label: "Draw",
      move: "Draw",
      args: { name: gm.name(who), ...rest },
      missing: !who && "Choose who draws.",
    };
  },
});

/** @param {Values} values */
function decks(values) {
  const names = gm.facts.random_decks;
  return select(
    "Deck",
    values,
    "deck",
    names.map((/** @type {string} */ name) => [name, name]),
    { standing: names[0] },
  );
}

/** @returns {Form} */
export function shuffle() {
  const values = { deck: gm.facts.random_decks[0] };
  return {
    title: "Shuffle a deck",
    body: () => [
      text("Deck", values, "deck", { autocapitalize: "none" }, "A new name adds a random deck."),
      note("A whole fresh deck takes its place. Cut afterwards, before anyone draws from it."),
    ],
    action: () => ({ label: "Shuffle", move: "Shuffle", args: values }),
  };
}

/** @param {number} id @returns {Form} */
export function bank(id) {
  /** @type {Values} */
  const values = { choice: gm.character(id)?.paper ? "paper" : "best" };
  return {
    title: `Bank a card for ${gm.name(id)}`,
    body: () =>
      [
        values.choice === "paper"
          ? namedCards(values, "The card", "QH, 10S, RJ…")
          : pick("Card", values, "choice", [
              ["best", "Best card"],
              ["play", "Pick a card"],
            ]),
        values.choice === "play" && fromHand(values, id, undefined, true),
        inTheirName(id),
      ].flat(),
    action() {
      const card = values.choice === "best" ? "best" : (values.named ?? picked(values, id)[0]);
      return {
        label: "Bank",
        move: "Bank",
        args: { name: gm.name(id), card },
        missing: !card && "Say which card.",
      };
    },
  };
}

export const withoutEvent = () => gm.players.filter(({ game }) => !game.had_event);

/** @returns {Form} */
export const events = () => ({
  title: "Random events",
  body: () =>
    el(
      "p",
      {},
      `This draws a sealed card for ${counted(withoutEvent().length, "character")}. Each then waits for your ruling.`,
    ),
  action: () => ({ label: "Draw the events", move: "DrawEvents", idle: "Everyone has had one." }),
});
