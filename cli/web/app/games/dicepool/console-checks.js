// Checks, harm and willpower, as a GM handles them.

import { gm } from "../../console/gm.js";
import { inTheirName, note, pick, row, several, stepper, text, who } from "../../console/inputs.js";
import { staged } from "../../console/log.js";
import { overtaken } from "../../console/queue.js";
import { el } from "../../look/dom.js";
import { trait } from "./console-rolls.js";

/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {import("../../console/types.js").Waiting} Waiting */

/** @type {(label: string, values: Values) => HTMLElement} */
const members = (label, values) =>
  several(
    label,
    values,
    "members",
    gm.inPlay.map(({ id, name }) => [id, name]),
  );

/** @param {Values} values */
const purpose = (values) => text("Purpose", values, "purpose", { placeholder: "Optional" });

/** @param {Values} values */
const names = (values) => values.members.map((/** @type {number} */ id) => gm.name(id));

/** @type {Record<string, {fields: (values: Values) => HTMLElement[], move: string, args: (values: Values) => Values | false}>} */
const CHECKS = {
  Extended: {
    fields: (values) => [
      members("Who", values),
      row(stepper("Successes needed", values, "target", 1), stepper("Rolls", values, "rolls", 1)),
      pick("Those rolls are", values, "limit", [
        ["rolls_total", "In all, pooled"],
        ["rolls_each", "For each, alone"],
      ]),
    ],
    move: "StartExtended",
    args: (values) =>
      values.members.length > 0 && {
        names: names(values),
        target: values.target,
        [values.limit]: values.rolls,
      },
  },
  Chase: {
    fields: (values) => [
      who("Quarry", values, "who"),
      members("Pursuers", values),
      stepper("Lead that escapes", values, "lead", 1),
    ],
    move: "StartChase",
    args: (values) =>
      values.who &&
      values.members.length > 0 && {
        quarry: gm.name(values.who),
        pursuers: names(values),
        lead: values.lead,
      },
  },
  Persuasion: {
    fields: (values) => [
      row(
        who(
          "Persuader",
          values,
          "by",
          gm.inPlay.filter(({ npc }) => npc),
        ),
        who("Persuades", values, "who"),
      ),
      stepper("Rolls", values, "rolls", 1),
    ],
    move: "StartPersuasion",
    args: (values) =>
      values.who &&
      values.by && { name: gm.name(values.who), by: gm.name(values.by), rolls: values.rolls },
  },
};

/** @returns {Form} */
export function check() {
  const values = {
    kind: "Extended",
    members: [],
    target: 5,
    rolls: 3,
    limit: "rolls_total",
    lead: gm.facts.lead,
    purpose: "",
  };
  return {
    title: "Start a check",
    body: () => [
      pick(
        "Kind",
        values,
        "kind",
        Object.keys(CHECKS).map((kind) => [kind, kind]),
      ),
      ...CHECKS[values.kind].fields(values),
      purpose(values),
    ],
    action() {
      const { move, args } = CHECKS[values.kind];
      const given = args(values);
      return {
        label: "Start",
        move,
        args: { ...given, purpose: values.purpose },
        missing: !given && "Choose who takes part.",
      };
    },
  };
}

/** @param {Waiting} waiting @returns {Form} */
export const endCheck = ({ entry }) => ({
  title: `End the check of #${entry}`,
  entry,
  body: () => [staged(entry), note("It ends as it stands, as when the quarry is caught.")],
  action: () => ({ label: "End the check", move: "EndCheck", args: { entry }, danger: true }),
});

/** @param {Waiting} waiting @returns {Form} */
export function resist(waiting) {
  const [id] = waiting.characters;
  const values = { points: 0 };
  return {
    title: `Buy down for ${waiting.who}`,
    body: () => [
      overtaken(waiting),
      stepper(
        "Points of willpower",
        values,
        "points",
        0,
        Math.min(waiting.game.offered, gm.character(id)?.game.willpower),
      ),
      inTheirName(id),
    ],
    action: () => ({
      label: values.points ? "Buy down" : "Let it stand",
      move: "Resist",
      args: { name: gm.name(id), ...values },
    }),
  };
}

/** @param {number} [id] @returns {Form} */
export function harm(id) {
  /** @type {Values} */
  const values = { who: id, purpose: "" };
  return {
    title: "Harm",
    body() {
      if (values.of !== values.who) {
        const { health = 0, psyche = 0 } = gm.character(values.who)?.game ?? {};
        Object.assign(values, { of: values.who, health, psyche, was: { health, psyche } });
      }
      return [
        who("Who", values, "who"),
        values.who && row(stepper("Health", values, "health"), stepper("Psyche", values, "psyche")),
        note("Each is the number of dice lost from every roll, until it is set again. 0 heals."),
        gm.facts.purposes && purpose(values),
      ];
    },
    action() {
      const changed = ["health", "psyche"].filter(
        (name) => values.was && values[name] !== values.was[name],
      );
      const args = {
        name: gm.name(values.who),
        purpose: values.purpose,
        ...Object.fromEntries(changed.map((name) => [name, values[name]])),
      };
      return {
        label: "Set the harm",
        move: "Harm",
        args,
        missing: !changed.length && "Choose who, and change Health or Psyche.",
      };
    },
  };
}

/** @param {number} id @returns {Form} */
export function spend(id) {
  const latest = gm.character(id)?.game.latest;
  const roll = () => gm.character(id)?.game.latest ?? latest;
  return {
    title: `Spend ${gm.name(id)}’s willpower`,
    entry: latest,
    body: () => [
      el("p", {}, "One point goes on this roll."),
      staged(roll()),
      inTheirName(id),
    ],
    action: () => ({
      label: "Spend a point",
      move: "SpendWillpower",
      args: { name: gm.name(id), roll: roll() },
    }),
  };
}

/** @param {number} id @returns {Form} */
export function sleep(id) {
  const values = { hours: 6, members: [id] };
  return {
    title: "Sleep",
    body: () => [
      members("Who sleeps", values),
      stepper("Hours", values, "hours", 0, 24),
      note("Six hours or more restore a point of willpower."),
    ],
    action: () => ({
      label: "Record the night",
      move: "Sleep",
      args: { name: names(values), hours: values.hours },
      missing: !values.members.length && "Choose who sleeps.",
    }),
  };
}

/** @param {number} id @returns {Form} */
export function indulge(id) {
  const values = { virtue: "", points: 1, purpose: "" };
  return {
    title: `${gm.name(id)} indulges`,
    body: () => [
      row(
        trait("Virtue", values, "virtue", id, ["virtue"]),
        stepper("Points", values, "points", 1),
      ),
      gm.facts.purposes && purpose(values),
    ],
    action: () => ({
      label: "Restore willpower",
      move: "Indulge",
      args: { name: gm.name(id), ...values },
      missing: !values.virtue && "Choose the virtue.",
    }),
  };
}
