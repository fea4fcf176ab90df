// Between two nights: the banked card, and her list of out-of-game actions.

import { button, field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { card, faceOf } from "../../look/pieces.js";
import { purposeLine, resultOf, verdict } from "../../player/results.js";
import { holdings, pickedCards, playable, worths } from "./player-cards.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {ReturnType<import("../../player/types.js").View>} Content */

const LINES = 20;

/** @type {(page: Page) => Content} */
export function bank(page) {
  const [{ who }, draft] = [page, page.draft("bank", { ref: "" })];
  const cards = playable(page, who).map(({ ref, card: number }) =>
    option(
      [card(number), worths(number)],
      draft.ref === ref,
      page.on(() => (draft.ref = ref)),
      {
        class: "pick",
        "data-key": ref,
      },
    ),
  );
  const picked = pickedCards(page, who, [draft.ref]).at(0);
  const label = picked ? `Bank the ${faceOf(picked.card).name}` : "Pick a card";
  const intent = picked && {
    move: "Bank",
    args: { name: page.name(who), card: faceOf(picked.card).code },
    label,
    expect: { type: "card.banked", command: { who, card: picked.ref } },
  };
  return {
    title: "Bank a card",
    body: [
      el(
        "p",
        {},
        "One card can be kept for your actions before the next night. It leaves your hand now.",
      ),
      el("div", { class: "felt" }, el("div", { class: "hand" }, cards)),
    ],
    foot: page.commit(label, intent),
  };
}

/** The text as the log will have it. @param {string} text */
const tidied = (text) =>
  text
    // eslint-disable-next-line no-control-regex -- Each of these ends a line.
    .split(/\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/)
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/^\n+|\n+$/g, "");

/** @type {(page: Page) => Content} */
function editor(page) {
  const [{ who, slice }, game] = [page, holdings(page)];
  const [sent, banked] = [game.submission(who), game.banked(who)];
  // Twenty lines are too many to lose to a reload.
  const key = `fairdeal actions ${slice.campaign.id} ${slice.session.number} ${who}`;
  const kept = JSON.parse(localStorage.getItem(key) ?? "{}");
  const draft = page.draft(key, { text: sent?.text ?? "", use: sent?.use ?? "", ...kept });
  const write = (/** @type {string} */ name) =>
    page.on((event) => {
      draft[name] = event.target.value;
      localStorage.setItem(key, JSON.stringify(draft));
    });
  const [text, use] = [tidied(draft.text), banked ? draft.use.trim() : ""];
  const lines = game.lines(text);
  const intent = lines > 0 &&
    lines <= LINES &&
    Boolean(use || !banked) && {
      move: "SubmitActions",
      args: { name: page.name(who), text, card_use: use },
      label: "Send my actions",
      expect: {
        type: "actions.submitted",
        command: { who, text: { $sealed: text }, ...(use && { card_use: { $sealed: use } }) },
      },
    };
  const over = lines > LINES ? `: ${lines - LINES} too many` : "";
  const lacking = banked && !use ? ". Say how to use your card." : "";
  const cardName = banked?.card === undefined ? "card" : faceOf(banked.card).name;
  return {
    title: "Your actions",
    body: [
      field(
        "What you do before the next night",
        el("textarea", { rows: 8, input: write("text") }, draft.text),
        "Number your actions, and the GM answers each. Only you and the GM can read them. " +
          "A long line counts once for every 80 characters.",
      ),
      banked &&
        field(
          `How to use your banked ${cardName}`,
          el("input", { value: draft.use, maxlength: 200, input: write("use") }),
        ),
    ],
    foot: [
      el(
        "p",
        { class: over ? "summary over" : "summary", role: "status" },
        `${lines} of ${LINES} lines${over}${lacking}`,
      ),
      page.commit("Send to the GM", intent, {
        made: () => page.seat.outbox.length || localStorage.removeItem(key),
      }),
    ],
  };
}

/** What stands of the GM's answers to a list. @type {(page: Page, list: number) => HTMLElement[]} */
function answers(page, list) {
  const standing = [...page.slice.entries.values()].filter(
    ({ type, body, voidedBy }) =>
      type.startsWith("action.") && body.command.submission === list && voidedBy === null,
  );
  return standing
    .flatMap((entry) => resultOf(page, entry) ?? [])
    .map((result) =>
      el(
        "li",
        { "data-key": result.entry.seq },
        purposeLine(result.told.purpose) || el("p", {}, result.told.title),
        result.entry.type === "action.answered" ? result.told.scene : verdict(result),
      ),
    );
}

/** @param {Page} page */
export function actions(page) {
  const { open, number } = page.slice.session;
  const [sent, banked] = [holdings(page).submission(page.who), holdings(page).banked(page.who)];
  const between = !open && number > 0;
  if (!between && !banked) return undefined;
  const state = sent?.closed
    ? "The GM has finished with your list. Your history has the details."
    : sent?.resolved
      ? "The GM has begun to resolve them. The results are in your history."
      : "The GM has your list. You can replace it until they begin to resolve it.";
  const write = () => page.open(() => editor(page));
  return el(
    "section",
    { class: "felt stack", id: "actions", "aria-label": "Between nights" },
    el("h2", {}, "Between nights"),
    banked &&
      el(
        "p",
        { class: "theirs" },
        card(banked.card, { small: true }),
        banked.used ? "Your banked card has been used." : "This card is banked for your actions.",
      ),
    between &&
      sent &&
      el(
        "ul",
        { class: "slips" },
        el("li", {}, sent.text),
        sent.use && el("li", {}, `The card: ${sent.use}`),
      ),
    between && sent?.resolved ? el("ul", { class: "slips answers" }, answers(page, sent.at)) : null,
    between &&
      el(
        "p",
        { class: "note" },
        sent ? state : `Tell the GM what you do until the next night, in up to ${LINES} lines.`,
      ),
    between &&
      !sent?.resolved &&
      page.playing &&
      button(sent ? "Change my actions" : "Write my actions", write, { class: "button primary" }),
  );
}
