// Pools, as a GM sets, changes and audits them.

import { Inquiry } from "../../console/auditing.js";
import { gm } from "../../console/gm.js";
import { folded, inTheirName, note, pick, row, text, who } from "../../console/inputs.js";
import { statement } from "../../look/auditing.js";
import { figure } from "./reading.js";

/** @typedef {import("../../console/types.js").Values} Values */
/** @typedef {import("../../console/types.js").Form} Form */
/** @typedef {import("../../console/inputs.js").Choice} Choice */

const NUMERIC = { inputmode: "numeric" };

/** @type {(id: unknown) => Record<string, NamedPool>} */
export const poolsOf = (id) => gm.character(id)?.game.pools ?? {};

/** Null if nothing is typed, and NaN for what is no whole number. @param {string} [typed] */
function whole(typed = "") {
  const plain = typed.trim().replace("−", "-");
  return plain ? Number(plain.match(/^[-+]?\d{1,9}$/)?.[0]) : null;
}

/** The one that was picked, or else the character's first. @param {Values} values */
const poolOf = ({ who: id, pool }) =>
  Object.hasOwn(poolsOf(id), pool) ? pool : Object.keys(poolsOf(id))[0];

/** @param {Values} values */
function poolField(values) {
  const choices = Object.entries(poolsOf(values.who)).map(
    ([name, { value }]) => /** @type {Choice} */ ([name, `${name} ${figure(value)}`]),
  );
  return choices.length > 0 && pick("Pool", values, "pool", choices, poolOf(values));
}

/** @param {number} [id] @returns {Form} */
export function setPool(id) {
  /** @type {Values} */
  const values = { who: id, pool: "" };
  const known = () => [...new Set(gm.inPlay.flatMap((one) => Object.keys(poolsOf(one.id))))];
  return {
    title: "Set a pool",
    body: () => [
      who("Who", values, "who"),
      text("Its name", values, "pool", { placeholder: "Such as HP, Luck or Stress" }),
      known().length > 0 &&
        pick(
          "In use",
          values,
          "pool",
          known().map((name) => [name, name]),
        ),
      row(text("Now", values, "value", NUMERIC), text("At most", values, "max", NUMERIC)),
      note("What you leave empty stays as it is. A new pool starts full."),
      folded("Its least", text("At least", values, "min", { placeholder: "0" })),
    ],
    action() {
      const [value, max, min] = [values.value, values.max, values.min].map((typed) => whole(typed));
      const name = gm.name(values.who);
      return {
        label: "Set the pool",
        move: "SetPool",
        args: { name, pool: values.pool, value, max, min },
        missing:
          (!(name && values.pool.trim()) && "Choose whose pool it is, and name it.") ||
          ([value, max, min].includes(NaN) && "Give whole numbers."),
      };
    },
  };
}

/** @param {number} [id] @returns {Form} */
export function changePool(id) {
  /** @type {Values} */
  const values = { who: id, way: "spend", amount: "1" };
  return {
    title: "Spend or gain",
    body: () => [
      who(
        "Who",
        values,
        "who",
        gm.inPlay.filter((one) => Object.keys(poolsOf(one.id)).length),
      ),
      poolField(values),
      pick("Change", values, "way", [
        ["spend", "Spend or lose"],
        ["gain", "Gain"],
      ]),
      row(
        text("How much", values, "amount", NUMERIC),
        text("Purpose", values, "purpose", { placeholder: "Optional" }),
      ),
      inTheirName(values.who),
    ],
    action() {
      const [pool, amount] = [poolOf(values), whole(values.amount) ?? 0];
      return {
        label: values.way === "gain" ? "Gain" : "Spend",
        move: "ChangePool",
        args: {
          name: gm.name(values.who),
          pool,
          [values.way]: amount,
          purpose: values.purpose ?? "",
        },
        missing:
          (!pool && "Choose whose pool it is.") ||
          (!(amount > 0) && "Give a whole number, from 1."),
      };
    },
  };
}

/** @param {number} id @returns {Form} */
export function poolStatement(id) {
  const [values, inquiry] = [{ who: id }, new Inquiry("statement")];
  return {
    title: `${gm.name(id)}’s pools`,
    body: () => [
      poolField(values),
      ...inquiry.show({ name: gm.name(id), pool: poolOf(values) }, ({ changes, unchanged }) =>
        statement([...changes, ...unchanged]),
      ),
    ],
  };
}
