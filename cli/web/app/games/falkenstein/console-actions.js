// Lists of out-of-game actions: writing one down, answering its items, and closing it.

import { gm } from "../../console/gm.js";
import {
  group,
  inTheirName,
  lines,
  note,
  pick,
  row,
  stepper,
  text,
  toggle,
  veiled,
  who,
} from "../../console/inputs.js";
import { option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { ability, difficulty } from "./console-trials.js";

/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {{entry: number, outcome: string | null, answer: string | null}} Answer */
/** @typedef {{item: number, action: string, answers: Answer[]}} Item */

/** @param {number} id @returns {Form} */
export function submit(id) {
  const values = { text: "", card_use: "" };
  const fields = () => [
    lines("Actions", values, "text", "Up to 20 lines of 80 characters. Number the items."),
    gm.character(id)?.game.banked && text("Use of the banked card", values, "card_use"),
  ];
  return {
    title: `${gm.name(id)}’s actions`,
    body: () => [veiled("write them", fields), inTheirName(id)].flat(),
    action: () => ({
      label: "Submit",
      move: "SubmitActions",
      args: { name: gm.name(id), ...values },
      missing: !values.text && "Write the actions.",
    }),
  };
}

/** They are known only while secrets are shown. @type {(id: number) => Item[]} */
const itemsOf = (id) => gm.character(id)?.game.actions?.items ?? [];

/** @param {Answer[]} answers */
const told = (answers) =>
  answers.map(({ entry, outcome, answer }) => `#${entry} ${outcome ?? `“${answer}”`}`).join(", ");

/** @param {Item} item */
const itemTold = ({ item, action, answers }) => [
  el("span", {}, `${item}. ${action}`),
  el("small", {}, told(answers) || "No answer yet"),
];

/** @param {number} id */
function besidesItems(id) {
  const { card_use: use, other_answers: others = [] } = gm.character(id)?.game.actions ?? {};
  return [
    use && el("blockquote", {}, `The banked card: ${use}`),
    others.length > 0 && note(`For the list as a whole: ${told(others)}`),
  ];
}

/** @type {(values: Values, id: number) => import("../../look/dom.js").Child[]} */
function checkFields(values, id) {
  const others = gm.inPlay.filter((one) => one.id !== id);
  const opposed = () => [
    row(
      who("Against", values, "against", others),
      ability("Resists with", values, "resist", values.against),
    ),
    note("The defender’s rank is the difficulty. No player is shown that there was a defender."),
  ];
  return [
    ability("Ability", values, "ability", id),
    ...(values.way === "opposed" ? opposed() : [difficulty(values)]),
    stepper("Shift in ranks, for care", values, "shift", -5, 5),
    gm.character(id)?.game.banked && toggle("Use the banked card", values, "use_card"),
    text("Purpose", values, "purpose", { placeholder: "Optional. The player reads it." }),
  ];
}

/** @param {number} id @returns {Form} */
function resolve(id) {
  /** @type {Values} */
  const values = { way: "check", shift: 0, use_card: false };
  function fields() {
    const items = itemsOf(id);
    if (!gm.facts.itemised) {
      const whole = items.map(({ action }) => action).join("\n");
      return [el("blockquote", {}, whole), ...besidesItems(id), ...checkFields(values, id)];
    }
    // Once set it stays, or another GM's answer would move it on under this one's fingers.
    values.item ??= (items.find(({ answers }) => !answers.length) ?? items[0])?.item;
    const options = items.map((one) =>
      option(itemTold(one), values.item === one.item, () => (values.item = one.item), {
        "data-key": one.item,
      }),
    );
    return [
      group("Item", el("div", { class: "items" }, options)),
      ...besidesItems(id),
      pick("Answer it with", values, "way", [
        ["check", "A check"],
        ["opposed", "An opposed check"],
        ["words", "Words alone"],
      ]),
      ...(values.way === "words"
        ? [lines("What comes of it", values, "text", "Only the player and the GMs can read it.")]
        : checkFields(values, id)),
    ];
  }
  function action() {
    const { way, item, ability, shift, use_card, purpose, against, resist } = values;
    const name = gm.name(id);
    if (way === "words") {
      const missing = !values.text && "Say what comes of it.";
      const args = { name, item, text: values.text };
      return { label: "Answer", move: "AnswerAction", args, missing };
    }
    const [opposition, lacking] =
      way === "opposed"
        ? [{ against: gm.name(against), resist }, "the defender, and both abilities"]
        : [{ difficulty: values.difficulty }, "an ability and a difficulty"];
    return {
      label: "Resolve",
      move: way === "opposed" ? "ResolveOpposed" : "ResolveAction",
      args: { name, item, ability, shift, use_card, purpose, ...opposition },
      missing: !(ability && Object.values(opposition).every(Boolean)) && `Choose ${lacking}.`,
    };
  }
  return {
    title: `Resolve ${gm.name(id)}’s action`,
    body: () => veiled("read and resolve it", fields),
    action,
  };
}

/** @param {number} id @returns {Form} */
const close = (id) => ({
  title: `Close ${gm.name(id)}’s list`,
  body: () =>
    [
      veiled("read it", () => [
        el(
          "ul",
          { class: "plain items" },
          itemsOf(id).map((one) => el("li", {}, itemTold(one))),
        ),
        ...besidesItems(id),
      ]),
      note("It leaves your queue, and takes no more answers. Voiding that opens it again."),
    ].flat(),
  action: () => ({ label: "Close the list", move: "CloseActions", args: { names: [gm.name(id)] } }),
});

/**
 * What can be done about a player's list. `resolving` is how the button for an answer looks.
 * @type {(id: number, resolving: {label: string, primary?: boolean}) => import("../../console/types.js").Offers}
 */
export function listOffers(id, resolving) {
  const list = gm.character(id)?.game.actions;
  if (!list || (gm.facts.itemised && !list.open)) return [];
  return [
    gm.facts.itemised && { label: "Close the list", form: () => close(id) },
    { ...resolving, form: () => resolve(id) },
  ];
}

export function sentNone() {
  const names = gm.facts.sent_none.map((/** @type {number} */ id) => gm.name(id));
  return names.length > 0 && note(`No out-of-game actions yet from: ${names.join(", ")}.`);
}
