// The dice pool at the GM's console. projections/games/dicepool/console.py gives it its fields.

import { Inquiry } from "../../console/auditing.js";
import { gm } from "../../console/gm.js";
import { folded, pick, row, select, text } from "../../console/inputs.js";
import { statement } from "../../look/auditing.js";
import { button } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { dots } from "../../look/pieces.js";
import { check, endCheck, harm, indulge, resist, sleep, spend } from "./console-checks.js";
import { kinds, roll, trait, traitsOf, valuesOf } from "./console-rolls.js";

/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {import("../../console/inputs.js").Choice} Choice */

/** @type {Choice[]} */
const OPEN_KINDS = ["skill", "attribute", "background", "gift", "disadvantage", "contact"].map(
  (kind) => [kind, kind],
);

/** @param {Values} traits @param {number} [id] */
function traitFields(traits, id) {
  const added = { name: "", kind: "skill" };
  const sheet = () => gm.character(id)?.game ?? { dots: {}, quirk: "", contacts: {} };
  function add() {
    if (added.name.trim())
      traits[`${added.kind}:${added.name.trim()}`] = added.kind === "contact" ? "known" : "1";
    added.name = "";
  }
  /** @param {string} label */
  function one(label) {
    const [, contact] = label.match(/^contact:(.*)/) ?? [];
    if (contact)
      return text(
        `Contact: ${contact}`,
        traits,
        label,
        { "data-value": traits[label] ?? sheet().contacts[contact] },
        "Empty it to remove the contact.",
      );
    const choices = Array.from(
      { length: gm.facts.most_dots + 1 },
      (_, n) => /** @type {Choice} */ ([n, String(n)]),
    );
    return select(label, traits, label, choices, { standing: sheet().dots[label] ?? 0 });
  }
  const own = () =>
    new Set([
      ...Object.keys(sheet().contacts).map((name) => `contact:${name}`),
      ...Object.keys(traits).filter((label) => label.includes(":")),
    ]);
  return () => [
    ...kinds().map((kind) =>
      folded(`${kind[0].toUpperCase()}${kind.slice(1)}s`, row(traitsOf(kind).map(one))),
    ),
    text("Quirk", traits, "Quirk", { "data-value": traits.Quirk ?? sheet().quirk }),
    ...[...own()].map(one),
    folded(
      "A new trait or contact",
      row(text("Its name", added, "name"), select("Its kind", added, "kind", OPEN_KINDS)),
      button("Add it to the sheet", add),
    ),
  ];
}

/** @returns {import("../../console/types.js").Form} */
function training() {
  const values = { name: "", needs: "yes" };
  return {
    title: "Training",
    body: () => [
      trait("Skill", values, "name", undefined, ["skill"]),
      pick("Without dots in it", values, "needs", [
        ["yes", "No roll"],
        ["no", "Anyone may try"],
      ]),
    ],
    action: () => ({
      label: "Set the rule",
      move: "DefineTrait",
      args: { name: values.name, training: values.needs === "yes" },
      missing: !values.name && "Choose a skill.",
    }),
  };
}

/** @param {number} id @returns {import("../../console/types.js").Form} */
function willpowerStatement(id) {
  const inquiry = new Inquiry("statement");
  return {
    title: `${gm.name(id)}’s willpower`,
    body: () =>
      inquiry.show({ name: gm.name(id) }, ({ willpower, rating, changes, unchanged }) => [
        el("p", {}, el("b", {}, `${willpower} of ${rating}`), " is left."),
        statement([...changes, ...unchanged]),
      ]),
  };
}

/** @type {import("../../console/types.js").GameConsole} */
export default {
  night: () => [],

  quick: () => [
    { label: "Roll", form: () => roll(), primary: true },
    { label: "Check", form: check },
    { label: "Harm", form: () => harm() },
  ],

  character: ({ id, game }) => [
    { label: "Roll", form: () => roll({ who: id }), primary: true },
    { label: "Harm", form: () => harm(id) },
    { label: "Sleep", form: () => sleep(id) },
    { label: "Indulge", form: () => indulge(id) },
    game.latest && game.willpower > 0 && { label: "Spend willpower", form: () => spend(id) },
    { label: "Willpower statement", form: () => willpowerStatement(id) },
  ],

  settle(waiting) {
    const { entry, kind, characters } = waiting;
    const phoneless = characters.find((id) => !gm.character(id)?.key);
    const primary = phoneless !== undefined;
    return [
      { label: "End", form: () => endCheck(waiting) },
      kind === "resist"
        ? { label: "Buy down", form: () => resist(waiting), primary }
        : {
            label: "Roll",
            form: () => roll({ who: phoneless ?? characters[0], check: entry }),
            primary,
          },
    ];
  },

  entry: ({ entry, again }) => [
    again && { label: "Redo", form: () => roll({ ...valuesOf(again), redo: entry }) },
  ],

  campaign: () => [{ label: "Training", form: training }],

  sheet: ({ game }) => [
    ...kinds().map((kind) => {
      const rated = traitsOf(kind).filter((name) => game.dots[name]);
      const ratings = rated.map((name) =>
        el("p", {}, name, dots(game.dots[name], gm.facts.most_dots)),
      );
      return (
        rated.length > 0 &&
        el(
          "section",
          { class: "traits" },
          el("h3", {}, `${kind}s`),
          el("div", { class: "ratings" }, ratings),
        )
      );
    }),
    game.quirk && el("p", {}, el("b", {}, "Quirk: "), game.quirk),
    ...Object.entries(game.contacts).map(([name, note]) =>
      el("p", {}, el("b", {}, "Contact: "), `${name} (${note})`),
    ),
  ],

  traits: traitFields,

  closing: "Willpower, harm and running checks carry over.",

  advice: {
    untrained: "You can allow it under “Virtues, helpers, real dice”.",
    "wrong-report": "Type as many real dice as the pool has, each from 1 to 6.",
    "check-waiting": "Settle that first, in the queue.",
    "no-check": "The log shows how it ended.",
  },
};
