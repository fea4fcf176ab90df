// A roll, as a GM sets it.

import { worded } from "../../console/errors.js";
import { gm } from "../../console/gm.js";
import {
  asking,
  caution,
  folded,
  isAbsent,
  note,
  row,
  select,
  stepper,
  text,
  toggle,
  who,
} from "../../console/inputs.js";
import { el } from "../../look/dom.js";
import { counted, signed } from "../../look/pieces.js";

/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {import("../../console/inputs.js").Choice} Choice */

/** @param {string} kind */
export const traitsOf = (kind) =>
  Object.keys(gm.facts.kinds).filter((name) => gm.facts.kinds[name] === kind);

export const kinds = () => /** @type {string[]} */ ([...new Set(Object.values(gm.facts.kinds))]);

/** Traits of some kinds, each with this character's dots. @type {(label: string, values: Values, name: string, id: unknown, of?: string[]) => HTMLElement} */
export function trait(label, values, name, id, of = kinds()) {
  const dots = gm.character(id)?.game.dots;
  const choice = (/** @type {string} */ one) => [one, dots ? `${one} (${dots[one] ?? 0})` : one];
  const rolled = (/** @type {string} */ one) =>
    gm.facts.kinds[one] !== "dynamic" || one === "Willpower";
  const groups = of.map((kind) => [`${kind}s`, traitsOf(kind).filter(rolled).map(choice)]);
  return select(label, values, name, Object.fromEntries(groups), { none: "None" });
}

/** @param {unknown} id */
const checksOf = (id) =>
  gm.waiting.filter(({ kind, characters }) => kind === "check" && characters.includes(Number(id)));

/** The player's character whom an NPC's roll is against: the one named, or the one in its check. @param {Values} values */
function opponentOf(values) {
  const check = checksOf(values.who).find(({ entry }) => entry === Number(values.check))?.game;
  const opponents = check?.opponents ?? [];
  const inCheck =
    opponents.find((/** @type {number} */ id) => gm.isConnected(gm.character(id))) ?? opponents[0];
  return gm.character(values.who)?.npc ? gm.character(values.opponent ?? inCheck) : undefined;
}

/** An open roll borrows a connected phone's chance, which lets that player check it. @param {Values} values */
const borrows = (values) =>
  gm.isConnected(opponentOf(values)) &&
  !(values.blind || values.private || values.reported || values.redo);

/** @param {Values} values */
function argsOf(values) {
  /** @type {(name: string) => string | null} */
  const leaning = (name) =>
    values[name] ? values[name] + (values[`${name}Dice`] ? `:${values[`${name}Dice`]}` : "") : null;
  return {
    name: gm.name(values.who),
    traits: [values.first, values.second].filter(Boolean),
    dice: values.dice || null,
    modifier: values.modifier,
    virtue: leaning("virtue"),
    against_virtue: leaning("against"),
    helpers: values.helpers
      .filter((/** @type {Values} */ one) => one.who && one.skill)
      .map((/** @type {Values} */ one) => [gm.name(one.who), one.skill]),
    fear: Boolean(values.fear),
    untrained: Boolean(values.untrained),
    blind: Boolean(values.blind),
    private: Boolean(values.private),
    absent: isAbsent(values, values.who),
    reported: values.reported?.match(/\d/g)?.map(Number) ?? null,
    check: Number(values.check) || null,
    redo: values.redo ?? null,
    purpose: values.purpose ?? "",
    opponent: borrows(values) ? opponentOf(values)?.name : null,
  };
}

/** The values of a form for an earlier roll's fields. @param {Values} again */
export function valuesOf({ name, traits, virtue, against_virtue, helpers, reported, ...rest }) {
  const [leans, against] = [virtue, against_virtue].map((typed) => typed?.split(":") ?? []);
  return {
    ...rest,
    who: gm.idOf(name),
    first: traits[0],
    second: traits[1],
    virtue: leans[0],
    virtueDice: leans[1],
    against: against[0],
    againstDice: against[1],
    helpers: helpers.map((/** @type {string[]} */ [helper, skill]) => ({
      who: gm.idOf(helper),
      skill,
    })),
    reported: reported?.join(" "),
  };
}

/** The pool and its odds, as the table works them out. */
class Pool {
  #asked = "";
  /** @type {{odds?: any, error?: string}} */
  #answer = {};

  /** @param {ReturnType<typeof argsOf>} args */
  draw(args) {
    const roll = { ...args, purpose: "", reported: null, redo: null, opponent: null, uncut: true };
    const asked = JSON.stringify([roll, gm.character(gm.idOf(args.name))]);
    if (!args.name || !(args.traits.length || args.dice)) [this.#asked, this.#answer] = ["", {}];
    else if (asked !== this.#asked) this.#ask(roll, asked);
    const { odds, error } = this.#answer;
    const parts = odds?.parts
      .map((/** @type {any} */ { name, dice }) => `${name} ${signed(dice)}`)
      .join(", ");
    return el(
      "p",
      { class: "pool", role: "status" },
      odds
        ? [
            el("b", {}, counted(odds.pool, "die", "dice")),
            ` ${Math.round(100 * odds.odds[1].or_better)}% for a success`,
            el("small", {}, parts),
          ]
        : (error ?? "Choose who rolls, and what."),
    );
  }

  /** @param {Values} roll @param {string} asked */
  async #ask(roll, asked) {
    this.#asked = asked;
    const answer = await gm.seat.preview("Roll", roll).then(
      ({ steps }) => ({ odds: steps.at(-1)?.odds }),
      (error) => ({ error: worded(error) }),
    );
    if (asked === this.#asked) this.#answer = answer;
    gm.redraw();
  }
}

/** @param {Values} values */
function opposing(values) {
  const opponent = opponentOf(values);
  const field = who("Against", values, "opponent", gm.players, "Nobody", opponent?.id);
  if (!opponent || values.redo) return [field];
  const words = borrows(values)
    ? `${opponent.name}’s phone joins in this roll by itself, so that player can check it.`
    : "No phone joins in this roll. That takes open dice, and a connected player.";
  return [field, note(words)];
}

/** @param {Values} values */
function helpers(values) {
  if (values.helpers.every((/** @type {Values} */ one) => one.who)) values.helpers.push({});
  const others = gm.inPlay.filter(({ id }) => id !== Number(values.who));
  return values.helpers.map((/** @type {Values} */ one, /** @type {number} */ at) =>
    row(
      who(`Helper ${at + 1}`, one, "who", others, "Nobody"),
      trait(`Helper ${at + 1}’s skill`, one, "skill", one.who, ["skill"]),
    ),
  );
}

/** @param {Values} given @returns {import("../../console/types.js").Form} */
export function roll(given = {}) {
  /** @type {Values} */
  const values = { modifier: 0, dice: 0, helpers: [], ...given };
  const pool = new Pool();
  /** @type {(label: string, name: string) => HTMLElement} */
  const leaning = (label, name) =>
    row(
      trait(label, values, name, values.who, ["virtue"]),
      text(`${label}: dice`, values, `${name}Dice`, {
        inputmode: "numeric",
        placeholder: "Its dots",
      }),
    );
  return {
    title: values.redo ? `Redo #${values.redo}` : "Roll",
    body() {
      /** @type {Choice[]} */
      const checks = checksOf(values.who).map(({ entry, text }) => [
        entry,
        `#${entry} ${text.replace("roll: ", "")}`,
      ]);
      return [
        values.redo &&
          caution(
            `This voids #${values.redo} and keeps its dice. The player gets a doubt about it.`,
          ),
        who("Who", values, "who"),
        row(
          trait("Trait", values, "first", values.who),
          trait("Second trait", values, "second", values.who),
        ),
        row(
          stepper("Modifier", values, "modifier", -Infinity),
          stepper("Plain dice", values, "dice"),
        ),
        pool.draw(argsOf(values)),
        (checks.length > 0 || values.check) &&
          select("Part of a check", values, "check", checks, { none: "No" }),
        ...(gm.character(values.who)?.npc ? opposing(values) : []),
        text("Purpose", values, "purpose", { placeholder: "Optional" }),
        el(
          "div",
          { class: "options" },
          toggle("Blind", values, "blind"),
          toggle("Private", values, "private"),
          toggle("Against fear", values, "fear"),
        ),
        folded(
          "Virtues, helpers, real dice",
          leaning("With a virtue", "virtue"),
          leaning("Against a virtue", "against"),
          helpers(values),
          text("Real dice", values, "reported", { inputmode: "numeric", placeholder: "5 6 1" }),
          toggle("Allow an untrained skill", values, "untrained"),
        ),
        !values.reported && !values.redo && asking(values, values.who),
      ].flat();
    },
    action() {
      const args = argsOf(values);
      const missing =
        !(args.name && (args.traits.length || args.dice)) &&
        "Choose who rolls, and a trait or plain dice.";
      return { label: values.redo ? "Redo" : "Roll", move: "Roll", args, missing };
    },
  };
}
