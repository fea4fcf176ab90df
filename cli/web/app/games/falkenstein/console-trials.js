// Challenges, contests and their answers, as a GM sets them.

import { gm } from "../../console/gm.js";
import {
  asking,
  caution,
  group,
  inTheirName,
  isAbsent,
  note,
  pick,
  row,
  secretText,
  select,
  text,
  toggle,
  toggled,
  veiled,
  who,
} from "../../console/inputs.js";
import { staged } from "../../console/log.js";
import { overtaken } from "../../console/queue.js";
import { option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { card, signed } from "../../look/pieces.js";

/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {import("../../console/inputs.js").Choice} Choice */

/** @param {string} words */
const trimmed = (words) => words.trim();

/** @param {number} rank */
export const rankName = (rank) =>
  Object.keys(gm.facts.ranks).find((name) => gm.facts.ranks[name] === rank);

/** @param {string} suit */
export const abilitiesOf = (suit) =>
  Object.keys(gm.facts.suits).filter((name) => gm.facts.suits[name] === suit);

/** With secrets shown, each has this character's rank. @type {(label: string, values: Values, name: string, id: unknown) => HTMLElement} */
export function ability(label, values, name, id) {
  const ranks = gm.character(id)?.game.ranks;
  const choice = (/** @type {string} */ one) => [
    one,
    ranks?.[one] ? `${one} (${ranks[one]})` : one,
  ];
  const groups = Object.keys(gm.facts.natures).map((suit) => [suit, abilitiesOf(suit).map(choice)]);
  return select(label, values, name, Object.fromEntries(groups), { none: "Choose…" });
}

/** While secrets are hidden, no button shows that it was the one. @param {Values} values */
export function difficulty(values) {
  /** @param {number} rank */
  function choose(rank) {
    values.difficulty = String(rank);
    if (!gm.secrets) document.getElementById("difficulty")?.focus({ preventScroll: true });
  }
  const ranks = Object.entries(gm.facts.ranks).map(([name, rank]) => {
    const picked = gm.secrets && values.difficulty === String(rank);
    return option([el("b", {}, rank), el("small", {}, name)], picked, () => choose(rank), {
      "aria-label": `${name}, ${rank}`,
    });
  });
  const typed = secretText("Difficulty as a number", values, "difficulty", {
    inputmode: "numeric",
    placeholder: "Or a number",
  });
  return group(
    "Difficulty",
    el("div", { class: "scale", id: "difficulty", tabindex: -1 }, ranks),
    typed,
  );
}

/** A hand to pick from, by place, as it may hold the same card twice. @type {(values: Values, id: unknown, ability?: string, one?: boolean) => import("../../look/dom.js").Child} */
export function fromHand(values, id, ability, one = false) {
  const hand = gm.character(id)?.hand ?? [];
  return veiled("pick cards", () => {
    const cards = hand.map((code, at) => {
      const key = `${id} ${code} ${hand.slice(0, at).filter((other) => other === code).length}`;
      const facts = code && gm.facts.cards[code];
      const worth =
        facts && signed(facts.worth[ability && facts.suit !== gm.facts.suits[ability] ? 1 : 0]);
      const flip = () => (values.cards = one ? [key] : toggled(values.cards ?? [], key));
      return option([card(code), worth], Boolean(values.cards?.includes(key)), flip, {
        disabled: !code,
      });
    });
    return group("Cards", el("div", { class: "pickable" }, cards));
  });
}

/** @param {Values} values @param {unknown} id @returns {string[]} */
export const picked = (values, id) =>
  (values.cards ?? [])
    .map((/** @type {string} */ key) => key.split(" "))
    .filter((/** @type {string[]} */ [owner]) => owner === String(id))
    .map((/** @type {string[]} */ [, code]) => code);

/** Cards from a paper hand, which only its player knows. @param {Values} values */
export const namedCards = (values, label = "The cards", placeholder = "QH, or QH, 3S") =>
  group(label, secretText(label, values, "named", { placeholder }));

/**
 * When it was played on paper, in this browser's zone, which the table's need not be.
 * @param {Values} values
 */
export function happened({ night = "", when = "" }) {
  const [day, time] = [night.trim().replace(/\s*\bnight$/i, ""), when.trim()];
  // A time that names its own day needs no night.
  const written = day && /^[\d:.h ]*([ap]m)?$/i.test(time) ? `${day} night ${time}` : time;
  return written ? `${written} [${Intl.DateTimeFormat().resolvedOptions().timeZone}]` : undefined;
}

/** What one side adds to its rank. */
class Choosing {
  /** @param {Values} values @param {() => unknown} id @param {Choice} [none] Making no choice. */
  constructor(values, id, none) {
    this.values = values;
    this.id = id;
    this.none = none;
  }

  /** @returns {Choice[]} */
  get choices() {
    const { hand: cards, paper } = gm.character(this.id()) ?? {};
    /** @type {Choice[]} */
    const dealt = [
      ["best", "Best card"],
      ["play", "Pick cards"],
    ];
    /** @type {Choice[]} */
    const hand = paper ? [["paper", "From the paper hand"]] : cards?.length ? dealt : [];
    return [
      ...(this.none ? [this.none] : []),
      ["draw", "Draw"],
      ["stand", "Stand"],
      ...hand,
      ["reported", "A real card"],
    ];
  }

  /** Until the GM says otherwise, a player with a phone chooses, and anyone else draws. */
  get kind() {
    if (this.values.choice) return this.values.choice;
    return this.none && (this.none[0] === "keep" || gm.character(this.id())?.key)
      ? this.none[0]
      : "draw";
  }

  /** @param {string | undefined} ability */
  fields(ability) {
    const { values, kind } = this;
    const id = this.id();
    const decks = gm.facts.random_decks.slice(1).map((/** @type {string} */ deck) => [deck, deck]);
    return [
      pick("Card", values, "choice", this.choices, kind),
      kind === "play" && fromHand(values, id, ability),
      kind === "paper" && namedCards(values),
      kind === "reported" &&
        group(
          "The real card",
          secretText("The real card", values, "reported", { placeholder: "QH, 10S, RJ…" }),
        ),
      (kind === "paper" || kind === "reported") &&
        text("Time", values, "when", { placeholder: "Now; or 21:30, yesterday 21:30…" }),
      kind === "draw" &&
        decks.length > 0 &&
        select("Deck", values, "deck", decks, { none: "The usual one" }),
      kind === "draw" && asking(values, id),
      kind !== "draw" && kind !== this.none?.[0] && inTheirName(id),
    ].flat();
  }

  get args() {
    const { values } = this;
    /** @type {Record<string, Values>} */
    const args = {
      draw: { draw: true, deck: values.deck || null, absent: isAbsent(values, this.id()) },
      stand: { stand: true },
      best: { play: ["best"] },
      play: { play: picked(values, this.id()) },
      paper: { play: (values.named ?? "").split(",").map(trimmed), when: happened(values) },
      reported: { reported: values.reported, when: happened(values) },
    };
    return args[this.kind] ?? {};
  }

  get missing() {
    if (!this.choices.some(([kind]) => kind === this.kind))
      return "That hand is empty now. Choose again.";
    if (this.kind === "reported" && !this.values.reported) return "Type the card that was drawn.";
    if (this.kind === "paper" && !this.values.named) return "Type the cards that were played.";
    return this.kind === "play" && !this.args.play.length && "Pick a card.";
  }
}

/** @param {Values} values */
export const terms = (values) => [
  values.private
    ? group("Purpose", secretText("Purpose", values, "purpose", { placeholder: "Optional" }))
    : text("Purpose", values, "purpose", { placeholder: "Optional" }),
  toggle("Private", values, "private"),
];

/** @param {Values} values */
export const termsArgs = ({ purpose, follows, ...values }) => ({
  name: gm.name(values.who),
  ability: values.ability,
  purpose: purpose ?? "",
  private: Boolean(values.private),
  follows,
});

/** @param {Values} values May hold `redo` or `follows`, each an entry's number. @returns {Form} */
export function challenge(values = {}) {
  const { redo, follows } = values;
  const choosing = new Choosing(
    values,
    () => values.who,
    redo ? ["keep", "As before"] : ["wait", "They answer"],
  );
  return {
    title: redo ? `Redo #${redo}` : follows ? `Follow up #${follows}` : "Challenge",
    body: () => [
      redo && caution(`This voids #${redo} and keeps its card. The player gets a doubt about it.`),
      row(who("Who", values, "who"), ability("Ability", values, "ability", values.who)),
      difficulty(values),
      ...choosing.fields(values.ability),
      ...terms(values),
    ],
    action: () => ({
      label: redo ? "Redo" : "Set the challenge",
      move: "Challenge",
      args: { ...termsArgs(values), ...choosing.args, difficulty: values.difficulty, redo },
      missing:
        (!(values.who && values.ability) && "Choose who is challenged, and on what.") ||
        (!values.difficulty && "Set a difficulty.") ||
        choosing.missing,
    }),
  };
}

/** @param {Values} values @returns {Form} */
export function contest(values = {}) {
  const { redo, follows } = values;
  const choosing = new Choosing(values, () => values.who, redo ? ["keep", "As before"] : undefined);
  const others = () => gm.inPlay.filter(({ id }) => id !== Number(values.who));
  return {
    title: redo ? `Redo #${redo}` : follows ? `Follow up #${follows}` : "Contest",
    body: () => [
      redo &&
        caution(`This voids #${redo} and keeps both sides’ cards. Their players get a doubt.`),
      row(who("Who", values, "who"), ability("Ability", values, "ability", values.who)),
      row(
        who("Against", values, "against", others()),
        ability("Resists with", values, "resist", values.against),
      ),
      ...choosing.fields(values.ability),
      ...terms(values),
      !redo && note("The other side then answers: on their phone, or in your queue."),
    ],
    action: () => ({
      label: redo ? "Redo" : "Start the contest",
      move: "Contest",
      args: {
        ...termsArgs(values),
        ...choosing.args,
        against: gm.name(values.against),
        resist: values.resist,
        redo,
      },
      missing:
        (!(values.who && values.ability && values.against && values.resist) &&
          "Choose both sides, and their abilities.") ||
        choosing.missing,
    }),
  };
}

/** @param {import("../../console/types.js").Waiting} waiting @returns {Form} */
export function answer(waiting) {
  const { entry, characters } = waiting;
  const choosing = new Choosing({}, () => characters[0]);
  // Read anew each time, since a private ability is known only while secrets are shown.
  const now = () => gm.waiting.find((one) => one.entry === entry);
  return {
    title: `Answer #${entry}`,
    entry,
    body: () => [
      el("p", { class: "told" }, `${waiting.who} has to ${now()?.text ?? "answer"}.`),
      overtaken(waiting),
      ...choosing.fields(now()?.game?.ability),
    ],
    action: () => ({
      label: "Answer",
      move: "Answer",
      args: { entry, ...choosing.args },
      missing: choosing.missing,
    }),
  };
}

/** @param {number} entry @returns {Form} */
export const drop = (entry) => ({
  title: `Drop #${entry}`,
  entry,
  body: () => [staged(entry), note("The sides let the matter rest. It is logged as a ruling.")],
  action: () => ({ label: "Drop the matter", move: "DropPush", args: { entry } }),
});
