// A roll, as a GM sets it.

import { gm } from "../../console/gm.js";
import {
  asking,
  caution,
  folded,
  group,
  isAbsent,
  note,
  text,
  toggle,
  who,
} from "../../console/inputs.js";
import { button, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { written } from "./notation.js";
import { AS_TYPED, misread, oddsTold, SIDES, TYPING_MS } from "./reading.js";

/** @typedef {import("../../console/types.js").Values} Values */

/** @param {Values} values */
const opponentOf = (values) =>
  gm.character(values.who)?.npc ? gm.character(values.opponent) : undefined;

/** An open roll borrows a connected phone's chance, which lets that player check it. @param {Values} values */
const borrows = (values) =>
  gm.isConnected(opponentOf(values)) && !(values.blind || values.reported || values.redo);

/** The roll and its odds, as the table reads them. */
class Reading {
  #asked = "";
  /** @type {{step?: import("../../seat/types.js").PreparedStep, error?: Error}} */
  #answer = {};

  /** @param {Values} values */
  draw(values) {
    const [name, expression] = [gm.name(values.who), values.expression.trim()];
    const asked = JSON.stringify([name, expression, gm.character(values.who)?.game.sheet]);
    if (!name || !expression) [this.#asked, this.#answer] = ["", {}];
    else if (asked !== this.#asked) this.#ask({ name, expression, uncut: true }, asked);
    const { step, error } = this.#answer;
    if (error) return misread(error);
    const told = step && [
      el("b", {}, written(step.command.expression, true)),
      el("small", {}, oddsTold(step.odds)),
    ];
    return el("p", { class: "pool", role: "status" }, told ?? "Choose who rolls, and what.");
  }

  /** @param {Values} roll @param {string} asked */
  async #ask(roll, asked) {
    this.#asked = asked;
    await new Promise((done) => setTimeout(done, TYPING_MS));
    if (asked !== this.#asked) return;
    const answer = await gm.seat.preview("RollDice", roll).then(
      ({ steps }) => ({ step: steps.at(-1) }),
      (error) => ({ error }),
    );
    if (asked === this.#asked) this.#answer = answer;
    gm.redraw();
  }
}

/** One more die at the end of a sum. @type {(typed: string, sides: string) => string} */
function sumWithDie(typed, sides) {
  const [, before, count] = typed.match(new RegExp(`^(|.*[-+] *)(\\d*)d${sides}$`, "i")) ?? [];
  if (count !== undefined) return `${before}${Number(count || 1) + 1}d${sides}`;
  return `${typed}${/[^-+*/( ] *$/.test(typed) ? "+" : ""}d${sides}`;
}

/** A roll's own comparison, and not the sign of a test of each die, as in 8d10cs>=7. */
const COMPARISON = / *(?<!([<>=]|([\d%!)]|df) *([kd][hl]? *)?(ro|cs)) *)[<>=≤≥]|$/i;

/** @type {(typed: string, sides: string) => string} */
function withDie(typed, sides) {
  const at = typed.search(COMPARISON);
  return sumWithDie(typed.slice(0, at), sides) + typed.slice(at);
}

/** @param {Values} values */
function shortcuts(values) {
  const sheet = Object.entries(gm.character(values.who)?.game.sheet ?? {});
  const saved = sheet.flatMap(([name, value]) =>
    typeof value === "string"
      ? option(name, values.expression === name, () => (values.expression = name), {
          "data-key": name,
        })
      : [],
  );
  const dice = SIDES.map((sides) =>
    button(`d${sides}`, () => (values.expression = withDie(values.expression, sides)), {
      "aria-label": `Add a d${sides}`,
    }),
  );
  return [
    el("div", { class: "keys", "data-key": "dice" }, dice),
    saved.length > 0 && group("Saved rolls", el("div", { class: "options" }, saved)),
  ];
}

/** @param {Values} values */
function opposing(values) {
  const [field, opponent] = [
    who("Against", values, "opponent", gm.players, "Nobody"),
    opponentOf(values),
  ];
  if (!opponent) return [field];
  const words = borrows(values)
    ? `${opponent.name}’s phone joins in this roll by itself, so that player can check it.`
    : "No phone joins in this roll. That takes open dice, and a connected player.";
  return [field, note(words)];
}

/** @param {Values} given @returns {import("../../console/types.js").Form} */
export function roll(given = {}) {
  /** @type {Values} */
  const values = { expression: "", ...given };
  const reading = new Reading();
  return {
    title: values.redo ? `Redo #${values.redo}` : "Roll",
    body: () =>
      [
        values.redo &&
          caution(
            `This voids #${values.redo} and keeps its dice. The player gets a doubt about it.`,
          ),
        who("Who", values, "who"),
        text("Dice", values, "expression", {
          ...AS_TYPED,
          placeholder: "2d6+3, 4d6kh3, d20+Dex >= 15",
        }),
        shortcuts(values),
        reading.draw(values),
        gm.character(values.who)?.npc && !values.redo ? opposing(values) : [],
        text("Purpose", values, "purpose", { placeholder: "Optional" }),
        toggle("Blind: only GMs see the dice", values, "blind"),
        folded(
          "Real dice",
          text(
            "What they show",
            values,
            "reported",
            { placeholder: "5 6 1" },
            "Every die in the order rolled, with rerolls and explosions.",
          ),
        ),
        !values.reported && !values.redo && asking(values, values.who),
      ].flat(),
    action() {
      const typed = values.reported?.replaceAll("−", "-").match(/[^\s,]+/g);
      const args = {
        name: gm.name(values.who),
        expression: values.expression,
        blind: Boolean(values.blind),
        reported: typed?.map(Number) ?? null,
        opponent: borrows(values) ? opponentOf(values)?.name : null,
        absent: isAbsent(values, values.who),
        redo: values.redo ?? null,
        purpose: values.purpose ?? "",
      };
      const missing =
        (!(args.name && args.expression.trim()) && "Choose who rolls, and what.") ||
        (!(args.reported ?? []).every(Number.isInteger) &&
          "Type the real dice as numbers, with spaces between.");
      return { label: values.redo ? "Redo" : "Roll", move: "RollDice", args, missing };
    },
  };
}
