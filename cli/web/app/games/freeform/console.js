// Freeform at the GM's console. projections/games/freeform/console.py gives it its fields.

import { gm } from "../../console/gm.js";
import { note, row, text } from "../../console/inputs.js";
import { el } from "../../look/dom.js";
import { addDeck, deal, decks, draw, fromHand, shuffle } from "./console-cards.js";
import { changePool, poolsOf, poolStatement, setPool } from "./console-pools.js";
import { roll } from "./console-rolls.js";
import { AS_TYPED } from "./reading.js";

/** @typedef {import("../../console/types.js").Values} Values */

/** @param {number} id */
const hasPools = (id) => Object.keys(poolsOf(id)).length > 0;

/** A blank row is always at the end, and counts as soon as it is filled in. @param {Values} traits @param {number} [id] */
function sheetFields(traits, id) {
  /** @type {Values} */
  const changed = {};
  /** @type {{name?: string, value?: string}[]} */
  const added = [];
  return () => {
    const sheet = Object.entries(gm.character(id)?.game.sheet ?? {});
    if (added.every(({ name }) => name)) added.push({});
    return [
      ...sheet.map(([name, value]) =>
        text(name, traits, name, { ...AS_TYPED, "data-value": traits[name] ?? value }),
      ),
      ...added.map((one, at) => {
        /** @param {"name" | "value"} part */
        const keep = (part) => (/** @type {any} */ event) => {
          one[part] = event.currentTarget.value;
          for (const name of Object.keys(changed)) delete traits[name];
          for (const { name = "", value = "" } of added) {
            if (name.trim() && value.trim()) changed[name] = traits[name] = value;
          }
        };
        return row(
          text(`New name ${at + 1}`, one, "name", {
            placeholder: "Dex, or Attack",
            input: keep("name"),
          }),
          text(`Number or roll ${at + 1}`, one, "value", {
            ...AS_TYPED,
            placeholder: "3, or d20+Dex",
            input: keep("value"),
          }),
        );
      }),
      note(
        "A saved roll may name the sheet’s numbers.",
        sheet.length > 0 && " Empty a field to remove it.",
      ),
    ];
  };
}

/** @type {import("../../console/types.js").GameConsole} */
export default {
  night: () => [],

  needsNoNight: true,

  quick: () => [
    { label: "Roll", form: () => roll(), primary: true },
    decks().length > 0 && { label: "Deal", form: deal },
    decks().length > 0
      ? { label: "Draw", form: () => draw() }
      : { label: "Add a deck", form: addDeck },
    gm.inPlay.some(({ id }) => hasPools(id))
      ? { label: "Spend or gain", form: () => changePool() }
      : { label: "Set a pool", form: () => setPool() },
  ],

  character: ({ id, game }) => [
    { label: "Roll", form: () => roll({ who: id }), primary: true },
    decks().length > 0 && { label: "Draw", form: () => draw(id) },
    .../** @type {const} */ (["Play", "Discard", "Give"]).map(
      (verb) => game.refs.length > 0 && { label: `${verb} cards`, form: () => fromHand(id, verb) },
    ),
    hasPools(id) && { label: "Spend or gain", form: () => changePool(id) },
    { label: "Set a pool", form: () => setPool(id) },
    hasPools(id) && { label: "Pool statements", form: () => poolStatement(id) },
  ],

  settle: () => [],

  entry: ({ entry, again }) => [
    again && {
      label: "Redo",
      form: () =>
        roll({
          ...again,
          who: gm.idOf(again.name),
          reported: again.reported?.join(" "),
          redo: entry,
        }),
    },
  ],

  campaign: () => [
    { label: "Add a deck", form: addDeck },
    decks().length > 0 && { label: "Shuffle", form: shuffle },
  ],

  sheet: ({ game }) =>
    el(
      "div",
      { class: "ratings" },
      Object.entries(game.sheet).map(([name, value]) =>
        el("p", {}, name, " ", el("b", {}, String(value))),
      ),
    ),

  traits: sheetFields,

  closing: "Hands, decks and pools carry over.",

  advice: {
    "unknown-deck": "Add one, under More.",
    "unknown-pool": "Set it first, from the character’s place.",
    "not-in-hand": "Pick the cards again.",
  },
};
