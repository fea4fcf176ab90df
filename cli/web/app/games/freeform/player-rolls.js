// Her rolls: tapped, typed or saved. What she signs is the roll that this page has spelt out.

import { button, field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { reckon } from "../../seat/consent.js";
import { inWords, spells, written } from "./notation.js";
import { holdings, purposed, purposeField } from "./player-common.js";
import { emptyTray, expressionOf, trayFields } from "./player-tray.js";
import { AS_TYPED, misread, oddsTold, TYPING_MS } from "./reading.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").View} View */
/** @typedef {{expression?: Expression, odds?: import("./reading.js").Odds, usesSaved?: boolean, error?: Error}} Reading */

/** @type {(sheet: import("./notation.js").Sheet) => [string, string][]} */
export const savedOf = (sheet) =>
  [...sheet].flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : []));

/**
 * What the table makes of a text, once it has answered for this very text and sheet.
 * @type {(page: Page, text: string, delay?: number) => Reading}
 */
function readingOf(page, text, delay = 0) {
  const { who, seat, slice } = page;
  const asked = JSON.stringify([who, text, [...holdings(page).sheet(who)]]);
  const latest = Object.assign(page.draft("reading", { asked }), { asked });
  async function load() {
    await new Promise((done) => setTimeout(done, delay));
    if (!text || latest.asked !== asked) return { asked };
    try {
      const [{ command, odds }] = (
        await seat.preview("RollDice", { name: page.name(who), expression: text })
      ).steps;
      // Only a roll that passes her own check of the rules is ever drawn on the page.
      await reckon(slice, {
        type: "dice.rolled",
        command: { who, expression: command.expression },
      });
      return { asked, expression: command.expression, odds, usesSaved: Boolean(command.purpose) };
    } catch (error) {
      return { asked, error: /** @type {Error} */ (error) };
    }
  }
  const { value } = page.lookUp("reading", `${asked} ${seat.status === "current"}`, load);
  return value?.asked === asked ? value : {};
}

/** A roll in notation and in words. @param {Expression} expression */
export const spelt = (expression) => [
  el("p", { class: "formula" }, written(expression, true)),
  el("p", { class: "note" }, inWords(expression).join(" ")),
];

/**
 * The foot of a drawer: the roll, its odds, and the button that signs it.
 * @type {(page: Page, text: string, purpose: string, reading: Reading, ready?: boolean) => import("../../look/dom.js").Piece[]}
 */
function rolling(page, text, purpose, { expression, odds }, ready = true) {
  const intent = expression && {
    move: "RollDice",
    args: { name: page.name(page.who), expression: text, ...purposed(purpose) },
    label: `Roll ${purpose.trim() || written(expression)}`,
    expect: { type: "dice.rolled", command: { who: page.who, expression, ...purposed(purpose) } },
  };
  return [
    el(
      "div",
      { class: "about-to-roll", role: "status" },
      expression && spelt(expression),
      el("p", { class: "odds" }, expression && odds && oddsTold(odds)),
    ),
    page.commit("Roll", ready && intent),
  ];
}

/**
 * The same for a text that only the table can parse. If the page cannot tell that the table's
 * reading is what the text says, she must compare them.
 * @type {(page: Page, text: string, purpose: string, delay?: number) => {body: import("../../look/dom.js").Piece[], foot: import("../../look/dom.js").Piece[]}}
 */
function rollingText(page, text, purpose, delay) {
  const [reading, sheet] = [readingOf(page, text, delay), holdings(page).sheet(page.who)];
  const { expression, error } = reading;
  const unsure = expression && !spells(text, expression, sheet);
  const sure = page.draft(`compared ${JSON.stringify([text, expression])}`, { ready: false });
  const warning = unsure && [
    el(
      "p",
      { class: "trouble", role: "alert" },
      `Your phone cannot tell that this is your roll, “${sheet.get(text) ?? text}”. `,
      "Compare them. If they differ, do not roll, and tell the others.",
    ),
    option(
      "They are the same roll",
      sure.ready,
      page.on(() => (sure.ready = !sure.ready)),
    ),
  ];
  // Left to itself, the table would word a purpose for a text that names saved rolls.
  return {
    body: [error && misread(error), ...(warning || [])],
    foot: rolling(
      page,
      text,
      purpose.trim() || (reading.usesSaved ? text : ""),
      reading,
      !unsure || sure.ready,
    ),
  };
}

/** @type {(page: Page, name: string) => ReturnType<View>} */
export function savedRoll(page, name) {
  const { body, foot } = rollingText(page, name, name);
  const saved = holdings(page).sheet(page.who).get(name);
  return {
    title: name,
    body: [el("p", {}, "Your sheet has: ", el("b", {}, saved)), ...body],
    foot,
  };
}

/** It keeps the last roll, which is often wanted again. @type {(page: Page) => ReturnType<View>} */
export function roller(page) {
  const sheet = holdings(page).sheet(page.who);
  const draft = page.draft(`roll ${page.who}`, {
    typing: false,
    text: "",
    purpose: "",
    tray: emptyTray(),
    cleared: 0,
  });
  const clear = page.on(() =>
    Object.assign(draft, { text: "", purpose: "", tray: emptyTray(), cleared: draft.cleared + 1 }),
  );
  /** @type {(words: string, typing: boolean) => HTMLElement} */
  const way = (words, typing) =>
    option(
      words,
      draft.typing === typing,
      page.on(() => (draft.typing = typing)),
    );
  const ways = el(
    "div",
    { class: "buttons ways" },
    way("Tap dice", false),
    way("Type a roll", true),
    button("Clear", clear, { class: "button quiet" }),
  );
  const [title, key] = ["Roll dice", `tray ${draft.cleared}`];
  if (draft.typing) {
    const write = page.on(({ target }) => (draft.text = target.value));
    const input = el("input", { ...AS_TYPED, value: draft.text, maxlength: 300, input: write });
    const { body, foot } = rollingText(page, draft.text.trim(), draft.purpose, TYPING_MS);
    const typed = field(
      "Your roll",
      input,
      "Such as 2d6+3, 4d6kh3, 3d6!, 8d10cs>=7 or d20+Dex >= 15.",
    );
    return { title, key, body: [ways, typed, ...body, purposeField(page, draft)], foot };
  }
  const expression = expressionOf(draft.tray, sheet);
  const text = expression ? written(expression) : "";
  const { odds, error } = readingOf(page, text, TYPING_MS);
  const refused = error && page.seat.status === "current" && misread({ message: error.message });
  const hint = draft.tray.groups.length
    ? "The target must be a whole number."
    : "Tap a die to add it.";
  return {
    title,
    key,
    body: [ways, ...trayFields(page, draft.tray, sheet), purposeField(page, draft)],
    foot: [
      refused,
      !expression && el("p", { class: "note centred" }, hint),
      ...rolling(page, text, draft.purpose, { expression, odds }),
    ],
  };
}
