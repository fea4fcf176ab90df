// Controls that keep one of a form's values each. The page is drawn again after any input.

import { button, field, option } from "../look/controls.js";
import { el } from "../look/dom.js";
import { gm } from "./gm.js";

/** @typedef {import("../look/dom.js").Child} Child */
/** @typedef {import("../look/dom.js").Attributes} Attributes */
/** @typedef {import("./types.js").Values} Values */
/** @typedef {[value: string | number, label: string]} Choice */

/** @type {(values: Values, name: string) => (event: any) => void} */
const keep = (values, name) => (event) => {
  values[name] = event.currentTarget.value;
};

/** @type {(label: string, values: Values, name: string, attributes?: Attributes, hint?: Child) => HTMLElement} */
export const text = (label, values, name, attributes = {}, hint = undefined) =>
  field(
    label,
    el("input", {
      "data-value": values[name] ?? "",
      autocomplete: "off",
      input: keep(values, name),
      ...attributes,
    }),
    hint,
  );

/** @type {(label: string, values: Values, name: string, hint?: Child) => HTMLElement} */
export const lines = (label, values, name, hint) =>
  field(label, el("textarea", { rows: 4, input: keep(values, name) }, values[name]), hint);

/**
 * @param {string} label
 * @param {Values} values
 * @param {string} name
 * @param {Choice[] | Record<string, Choice[]>} choices Plain, or in groups.
 * @param {{none?: string, standing?: string | number, hint?: Child}} more `standing` shows until one is picked.
 */
export function select(label, values, name, choices, { none, standing = "", hint } = {}) {
  const one = (/** @type {Choice} */ [value, words]) =>
    el("option", { value, "data-key": value }, words);
  const options = Array.isArray(choices)
    ? choices.map(one)
    : Object.entries(choices)
        .filter(([, group]) => group.length)
        .map(([label, group]) => el("optgroup", { label, "data-key": label }, group.map(one)));
  const attributes = { "data-value": values[name] ?? standing, input: keep(values, name) };
  return field(label, el("select", attributes, none && one(["", none]), options), hint);
}

/** What a control holds is no attribute, so drawing alone does not set it. */
export function setValues() {
  for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll("[data-value]")
  )) {
    if (control.value !== control.dataset.value) control.value = control.dataset.value ?? "";
  }
}

/** @type {(label: string, values: Values, name: string, among?: import("./types.js").Character[], none?: string, standing?: number) => HTMLElement} */
export function who(
  label,
  values,
  name,
  among = gm.inPlay,
  none = "Choose…",
  standing = undefined,
) {
  /** @type {(npc: boolean) => Choice[]} */
  const group = (npc) => among.filter((one) => one.npc === npc).map((one) => [one.id, one.name]);
  return select(
    label,
    values,
    name,
    { Players: group(false), NPCs: group(true) },
    { none, standing },
  );
}

/** @type {(label: string, ...children: Child[]) => HTMLElement} */
export const group = (label, ...children) =>
  el(
    "div",
    { class: "field", role: "group", "aria-label": label, "data-key": label },
    el("span", { "aria-hidden": "true" }, label),
    ...children,
  );

/** One of a few. @type {(label: string, values: Values, name: string, choices: Choice[], picked?: unknown) => HTMLElement} */
export const pick = (label, values, name, choices, picked = values[name]) =>
  group(
    label,
    el(
      "div",
      { class: "options" },
      choices.map(([value, words]) =>
        option(words, picked === value, () => (values[name] = value), { "data-key": value }),
      ),
    ),
  );

/** Puts a value into a list, or takes it out. @type {<T>(list: T[], value: T) => T[]} */
export const toggled = (list, value) =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

/** Any of many, as a list. @type {(label: string, values: Values, name: string, choices: Choice[]) => HTMLElement} */
export const several = (label, values, name, choices) =>
  group(
    label,
    el(
      "div",
      { class: "options names" },
      choices.map(([value, words]) => {
        const flip = () => (values[name] = toggled(values[name], value));
        return option(words, values[name].includes(value), flip, { "data-key": value });
      }),
    ),
  );

/** @type {(label: string, values: Values, name: string) => HTMLElement} */
export const toggle = (label, values, name) =>
  option(label, Boolean(values[name]), () => (values[name] = !values[name]), {
    class: "option switch",
    "data-key": label,
  });

/** @type {(label: string, values: Values, name: string, least?: number, most?: number) => HTMLElement} */
export function stepper(label, values, name, least = 0, most = Infinity) {
  /** @type {(by: number, sign: string, word: string) => HTMLElement} */
  const step = (by, sign, word) =>
    button(sign, () => (values[name] = Math.min(Math.max(values[name] + by, least), most)), {
      "aria-label": `${label}: ${word}`,
    });
  const shown = el("output", {}, String(values[name]).replace("-", "−"));
  return group(
    label,
    el("div", { class: "stepper" }, step(-1, "−", "less"), shown, step(1, "+", "more")),
  );
}

/**
 * A secret that can be typed while secrets are hidden. Then it is masked, and leaves the page as
 * soon as the field is left.
 * @type {(label: string, values: Values, name: string, attributes?: Attributes) => HTMLElement}
 */
export function secretText(label, values, name, attributes = {}) {
  const masked = {
    class: values[name] ? "masked set" : "masked",
    placeholder: values[name] ? "Set, and hidden" : attributes.placeholder,
    blur: (/** @type {any} */ event) => (event.currentTarget.value = ""),
  };
  return el("input", {
    "aria-label": label,
    "data-key": String(gm.secrets),
    autocomplete: "off",
    spellcheck: "false",
    input: keep(values, name),
    ...attributes,
    ...(gm.secrets ? { "data-value": values[name] ?? "" } : masked),
  });
}

/** What is drawn only while secrets are shown. @type {(what: string, draw: () => Child) => Child} */
export function veiled(what, draw) {
  if (gm.secrets) return gm.hasSecrets ? draw() : note("Fetching the secrets…");
  return button(`Show secrets to ${what}`, () => (gm.secrets = true), { class: "button veiled" });
}

/** @type {(summary: string, ...children: Child[]) => HTMLElement} */
export const folded = (summary, ...children) =>
  el(
    "details",
    { "data-key": summary },
    el("summary", {}, summary),
    el("div", { class: "stack" }, ...children),
  );

/** Controls side by side. @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => el("div", { class: "row" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const note = (...children) => el("p", { class: "note" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const caution = (...children) => el("p", { class: "caution" }, ...children);

/** @param {unknown} id */
export const doubtWarning = (id) =>
  caution(
    `This is drawn without ${gm.name(id)}’s phone, so it is not a joint draw. `,
    "That player gets a doubt about it, which stays on record.",
  );

/** @type {(values: Values, id: unknown) => boolean} */
export const isAbsent = (values, id) => Boolean(values.absent && gm.character(id)?.key);

/** For a draw that is asked of a keyed player's phone. @type {(values: Values, id: unknown) => Child} */
export function asking(values, id) {
  const character = gm.character(id);
  if (!character?.key) return undefined;
  const away = gm.isConnected(character) ? "" : " It is not connected now.";
  return el(
    "div",
    { class: "stack", "data-key": "asking" },
    values.absent ? doubtWarning(id) : note(`This waits for ${character.name}’s phone.${away}`),
    toggle("Go ahead without the phone", values, "absent"),
  );
}

/** For a choice that is a keyed player's own to make. @param {unknown} id */
export const inTheirName = (id) =>
  gm.character(id)?.key &&
  caution(`${gm.name(id)} has a phone. It will show that you did this in the player’s name.`);
