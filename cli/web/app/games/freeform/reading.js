// What the phone and the console both show of a roll before it is made.

import { el } from "../../look/dom.js";
import { plain } from "../../look/messages.js";
import { percent } from "../../look/pieces.js";

/** @typedef {{mean: number, min: number, max: number, success: number | null, exact: boolean}} Odds */

export const SIDES = ["4", "6", "8", "10", "12", "20", "100", "F"];
export const TYPING_MS = 200;
export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: "false",
};

/** @param {number} number */
export const figure = (number) =>
  number.toLocaleString("en", { maximumFractionDigits: 1 }).replace("-", "−");

/** The table's odds. They bind nobody, so they need no check. @param {Odds} odds */
export function oddsTold({ mean, min, max, success, exact }) {
  const about = exact ? "" : "about ";
  const spread = `${figure(min)} to ${figure(max)}, on average ${about}${figure(mean)}`;
  return success === null ? spread : `${about}${percent(success)} to succeed · ${spread}`;
}

/** Why a roll cannot be read, with a mark at the place. @param {{message: string, details?: string[]}} error */
export function misread({ message, details: [text, caret] = [] }) {
  const [letters, at] = [[...(text ?? "")], caret?.indexOf("^") ?? -1];
  const marked = [
    letters.slice(0, at).join(""),
    el("mark", {}, letters[at] ?? " "),
    letters.slice(at + 1).join(""),
  ];
  return el(
    "p",
    { class: "trouble", role: "alert" },
    at >= 0 && el("code", { class: "place-of-fault" }, marked),
    plain(message) || message,
  );
}
