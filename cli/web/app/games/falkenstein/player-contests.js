// Challenging another character, answering, and the draws that the GM asks for.

import { button, field } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { card, counted, suit } from "../../look/pieces.js";
import {
  bySuit,
  choiceOf,
  chooser,
  footingLine,
  footingNow,
  footingThen,
  holdings,
} from "./player-cards.js";
import { termsOf } from "./player-results.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("./player-cards.js").Picked} Picked */
/** @typedef {Picked & {ability: string, resist: string, purpose: string}} Contest */

/** @type {(page: Page, pick: (ability: string) => void, ranked: boolean) => HTMLElement[]} */
function abilities(page, pick, ranked) {
  const one = (/** @type {string} */ ability) => {
    const rank = holdings(page).rank(page.who, ability) ?? 0;
    const shown = ranked && el("b", { class: rank > 6 && "strong" }, rank);
    return button(
      [el("span", {}, ability), " ", shown],
      page.on(() => pick(ability)),
      { class: "option ability" },
    );
  };
  return bySuit(page).map(([name, all]) =>
    el(
      "div",
      { class: "suited", role: "group", "aria-label": name },
      suit(name),
      el("div", { class: "options" }, all.map(one)),
    ),
  );
}

/** @type {(page: Page, against: number, draft: Contest, hidden: boolean) => Parameters<Page["commit"]>[1]} */
function contestIntent(page, against, draft, hidden) {
  const [{ who }, { ability, resist }, purpose] = [page, draft, draft.purpose.trim()];
  const chosen = choiceOf(page, footingNow(page, who, ability), draft);
  const terms = hidden
    ? { private: { $sealed: { ability, resist, purpose } } }
    : { ability, resist, ...(purpose && { purpose }) };
  const names = { name: page.name(who), against: page.name(against) };
  return (
    chosen && {
      move: "Contest",
      args: { ...names, ability, resist, purpose, private: hidden, ...chosen.args },
      label: `Challenge ${names.against} with ${ability}`,
      expect: {
        type: "contest.opened",
        command: { who, against, choice: chosen.choice, ...terms },
      },
    }
  );
}

/** Her ability, theirs, and her card: a tap each. @type {(page: Page, against: number) => ReturnType<import("../../player/types.js").View>} */
function contest(page, against) {
  const key = `contest ${page.who} ${against}`;
  const draft = page.draft(
    key,
    /** @type {Contest} */ ({ ability: "", resist: "", purpose: "", refs: [] }),
  );
  const title = `Challenge ${page.name(against)}`;
  /** @type {(side: "ability" | "resist", whose: string) => HTMLElement} */
  const change = (side, whose) =>
    button(
      [el("small", {}, whose), " ", el("b", {}, draft[side])],
      page.on(() => (draft[side] = "")),
      {
        class: "option",
        "aria-label": `${whose} ${draft[side]}. Change`,
      },
    );
  if (!draft.ability) {
    const body = abilities(page, (ability) => (draft.ability = ability), true);
    return { title, key: "ability", body: [el("h3", {}, "What do you use?"), ...body] };
  }
  if (!draft.resist) {
    const body = abilities(page, (ability) => (draft.resist = ability), false);
    const question = el("h3", {}, `What do they resist your ${draft.ability} with?`);
    const back = button(
      "Back",
      page.on(() => (draft.ability = "")),
    );
    return { title, key: "resist", body: [question, ...body], foot: back };
  }
  const footing = footingNow(page, page.who, draft.ability);
  const words = choiceOf(page, footing, draft)?.words ?? "Pick a card, draw or stand";
  const write = page.on((event) => (draft.purpose = event.target.value));
  const made = () => page.discard(key);
  return {
    title,
    key: "choice",
    body: [
      el(
        "div",
        { class: "instead" },
        change("ability", "You use"),
        change("resist", "They resist with"),
      ),
      el("div", { class: "felt stack" }, chooser(page, footing, draft)),
      field(
        "What for? (optional)",
        el("input", { value: draft.purpose, maxlength: 200, input: write }),
      ),
      el(
        "p",
        { class: "note" },
        "In private, the record shows others who met, but not over what or who won.",
      ),
    ],
    foot: [
      el("p", { class: "summary", "aria-live": "polite" }, words),
      page.commit("In private", contestIntent(page, against, draft, true), {
        look: "second",
        made,
      }),
      page.commit("Challenge", contestIntent(page, against, draft, false), { made }),
    ],
  };
}

/** Everyone is one tap away, however large the table. @param {Page} page */
export function opponents(page) {
  const pick = (/** @type {SliceCharacter} */ { who, name }) =>
    button(name, () => page.open(() => contest(page, who)), { class: "option", "data-key": who });
  const [players, npcs] = [false, true].map((npc) => page.others.filter((one) => one.npc === npc));
  return (
    page.playing &&
    page.others.length > 0 &&
    el(
      "section",
      { class: "panel stack", id: "opponents", "aria-label": "Challenge someone" },
      el("h2", {}, "Challenge someone"),
      el("div", { class: "options" }, players.map(pick)),
      npcs.length > 0 && el("p", { class: "eyebrow" }, "Played by the GM"),
      npcs.length > 0 && el("div", { class: "options" }, npcs.map(pick)),
    )
  );
}

/** @type {(side: {kind: string, cards: string[]}) => HTMLElement} */
function theirChoice({ kind, cards }) {
  const play = `play ${counted(cards.length, "Fortune card")}`;
  const did = { stand: "stand", play, paper: `${play} from a paper hand` }[kind];
  const backs = cards.map(() => card(null));
  return el(
    "p",
    { class: "theirs" },
    backs,
    el("span", {}, `They ${did ?? "draw a random card"}.`),
  );
}

/** @type {NonNullable<import("../../player/types.js").Game["call"]>} */
export function answer(page, { entry, who }) {
  const { command, result } = /** @type {SliceEntry} */ (page.slice.entries.get(entry)).body;
  const { ability = "a sealed ability", resist, purpose } = termsOf(page, command);
  const opposed = result.sides.length > 1;
  const whom = page.isYou(who) ? "you" : page.name(who);
  const title = opposed
    ? `${page.name(command.who)} challenges ${whom} with ${ability}`
    : `The GM challenges ${whom} in ${ability}`;
  function body() {
    const footing = footingThen(page, who, resist ?? ability, result.sides.at(-1).basis);
    const picked = page.draft(`answer ${entry}`, /** @type {Picked} */ ({ refs: [] }));
    const chosen = choiceOf(page, footing, picked);
    const intent = chosen && {
      move: "Answer",
      args: { entry, ...chosen.args },
      label: `Answer ${opposed ? page.name(command.who) : "the GM"}: ${chosen.words}`,
      expect: { type: "challenge.answered", command: { entry, who, choice: chosen.choice } },
    };
    return [
      opposed && theirChoice(result.sides[0]),
      ...chooser(page, footing, picked),
      page.commit(chosen?.words ?? "Pick a card, draw or stand", intent),
    ];
  }
  return { title: result.private ? `${title}, in private` : title, purpose, body };
}

/** @type {import("../../player/types.js").Game["ask"]} */
export function ask(page, { who, type, command }, stakes) {
  const whom = page.isYou(who) ? "you" : page.name(who);
  const say = (/** @type {string} */ text) => el("p", {}, text);
  if (type === "hand.dealt") {
    const own = stakes?.deck === holdings(page).ownDeck(who) ? ", from a deck of your own" : "";
    const body = () =>
      stakes && say(`You get ${counted(stakes.cards ?? 0, "Fortune card")}${own}.`);
    return {
      title: `The GM deals ${whom} a hand`,
      purpose: command.purpose,
      body,
      yes: "Take the hand",
    };
  }
  const question = type === "challenge.answered" && page.slice.entries.get(command.entry);
  const terms = termsOf(page, question ? question.body.command : command);
  const ability = (question && terms.resist) || terms.ability;
  const against =
    type === "contest.opened"
      ? command.against
      : question && terms.resist && question.body.command.who;
  const body = () => [
    ability &&
      footingLine(
        question
          ? footingThen(page, who, ability, question.body.result.sides.at(-1).basis)
          : footingNow(page, who, ability),
      ),
    against &&
      say(`It is a contest with ${page.name(against)}: ${terms.ability} against ${terms.resist}.`),
    ability && !against && say("The GM has sealed the difficulty."),
    stakes &&
      say(stakes.deck ? "You draw one card." : "You draw one card, off a whole fresh pack."),
    type === "event.drawn" && say("It is your random event, which only the GM sees."),
    type === "card.drawn" &&
      say(command.hidden ? "Only you and the GM see it." : "Everyone may see it."),
  ];
  const title = `The GM asks ${whom} to draw${ability ? ` for ${ability}` : " a card"}`;
  return {
    title: command.private ? `${title}, in private` : title,
    purpose: terms.purpose,
    body,
    yes: "Draw the card",
  };
}
