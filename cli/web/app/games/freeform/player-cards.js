// Her hand, and the decks that she draws from.

import checker from "../../checker.js";
import { button, field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { cardWith, counted } from "../../look/pieces.js";
import { isError } from "../../seat/table.js";
import { holdings, purposed, purposeField } from "./player-common.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").View} View */

const DRAWS = [
  { words: "Face up", how: {}, means: "It goes into your hand, and everyone can see it." },
  {
    words: "Hidden",
    how: { hidden: true },
    means: "It goes into your hand. Only you and the GMs see it.",
  },
  {
    words: "Turn it over",
    how: { discard: true },
    means: "Everyone can see it, and it goes to the discards.",
  },
];
const LEAVINGS = {
  Play: {
    move: "PlayCards",
    type: "cards.played",
    means: "Everyone can see what you play. It then lies with the discards.",
  },
  Discard: {
    move: "DiscardCards",
    type: "cards.discarded",
    means: "Discards lie face up, so everyone can see them.",
  },
  Give: {
    move: "GiveCards",
    type: "cards.given",
    means: "A hidden card stays hidden from the rest of the table.",
  },
};

/** @param {(Face | undefined)[]} faces */
export function cardsNamed(faces) {
  if (faces.length > 3 || faces.includes(undefined)) return counted(faces.length, "card");
  const name = (/** @type {any} */ face) =>
    typeof face === "string" ? `“${face}”` : `the ${checker.cardName(face)}`;
  return new Intl.ListFormat("en-GB").format(faces.map(name));
}

/** @param {(Face | undefined)[]} faces */
export const cardsLaid = (faces) =>
  el(
    "div",
    { class: "things cards" },
    faces.map((face) => el("span", {}, cardWith(face))),
  );

/** Not those in a move that waits to be sent. @param {Page} page */
function held(page) {
  const promised = page.unsent.flatMap(({ expect }) => expect?.command.refs ?? []);
  return holdings(page)
    .hand(page.who)
    .filter(({ ref }) => !promised.includes(ref));
}

/** @param {Page} page */
const picks = (page) => page.draft(`picked ${page.who}`, { refs: new Set() }).refs;

/** @type {(page: Page, verb: keyof LEAVINGS) => ReturnType<View>} */
function leaving(page, verb) {
  const [{ move, type, means }, { who }] = [LEAVINGS[verb], page];
  const draft = page.draft(`leaving ${who}`, { to: 0, purpose: "" });
  const cards = held(page).filter(({ ref }) => picks(page).has(ref));
  const [refs, faces] = [cards.map(({ ref }) => ref), cards.map(({ face }) => face)];
  const to = verb === "Give" ? page.others.find((other) => other.who === draft.to) : undefined;
  const label = `${verb} ${cardsNamed(faces)}${to ? ` to ${to.name}` : ""}`;
  const intent = refs.length > 0 &&
    (verb !== "Give" || to) && {
      move,
      args: {
        name: page.name(who),
        cards: refs,
        ...(to && { to: to.name }),
        ...purposed(draft.purpose),
      },
      label,
      expect: {
        type,
        command: { who, refs, ...(to && { to: to.who }), ...purposed(draft.purpose) },
      },
    };
  const takers = page.others.map((other) =>
    el(
      "option",
      { value: other.who, selected: other.who === to?.who, "data-key": other.who },
      other.name,
    ),
  );
  const choose = page.on(({ target }) => (draft.to = Number(target.value)));
  const made = () => [`picked ${who}`, `leaving ${who}`].forEach((key) => page.discard(key));
  return {
    title: verb,
    body: [
      el("div", { class: "felt" }, cardsLaid(faces)),
      el("p", {}, refs.length ? means : "You no longer hold those cards."),
      verb === "Give" &&
        field(
          "To whom?",
          el("select", { change: choose }, el("option", { value: 0 }, "Choose…"), takers),
        ),
      purposeField(page, draft),
    ],
    foot: [
      el("p", { class: "summary", role: "status" }, label),
      page.commit(verb, intent, { made }),
    ],
  };
}

/** @type {(page: Page, name: string) => ReturnType<View>} */
function drawing(page, name) {
  const { who } = page;
  const draft = page.draft(`draw ${who} ${name}`, { way: 0, purpose: "" });
  const { words, how, means } = DRAWS[draft.way];
  const id = holdings(page).decks.find((deck) => deck.name === name)?.id;
  const both = { deck: name, ...how, ...purposed(draft.purpose) };
  const intent = {
    move: "DrawCard",
    args: { name: page.name(who), ...both },
    label: `Draw from “${name}”`,
    expect: { type: "cards.drawn", command: { who, ...both }, stakes: { deck: id, cards: 1 } },
  };
  // Her own count lacks the draws that she was not sent.
  async function count() {
    try {
      const { steps } = await page.seat.preview("DrawCard", { name: page.name(who), deck: name });
      return `By the table’s count, it has ${counted(steps.at(-1)?.deck?.left ?? 0, "card")} left.`;
    } catch (error) {
      if (!isError(error, "deck-needed")) throw error;
      return "It has run out, so its discards are shuffled in first.";
    }
  }
  const { value, error } = page.lookUp(
    `deck ${name}`,
    `${page.slice.head.size} ${page.seat.status}`,
    count,
  );
  const ways = DRAWS.map((way, at) =>
    option(
      way.words,
      at === draft.way,
      page.on(() => (draft.way = at)),
    ),
  );
  return {
    title: `Draw from “${name}”`,
    body: [
      el("p", { class: "note count" }, value ?? error),
      el("div", { class: "buttons ways" }, ways),
      el("p", {}, means),
      purposeField(page, draft),
    ],
    foot: page.commit(how.discard ? words : `Draw a card ${words.toLowerCase()}`, intent, {
      made: () => (draft.purpose = ""),
    }),
  };
}

/** @param {Page} page */
export function hand(page) {
  const [{ decks }, cards, picked] = [holdings(page), held(page), picks(page)];
  if (!decks.length) return undefined;
  const chosen = cards.some(({ ref }) => picked.has(ref));
  const laid = cards.map(({ ref, face }) => {
    const flip = page.on(() => picked.delete(ref) || picked.add(ref));
    return option(cardWith(face), picked.has(ref), flip, { class: "pick", "data-key": ref });
  });
  const verbs = /** @type {(keyof LEAVINGS)[]} */ (Object.keys(LEAVINGS)).map((verb) =>
    button(`${verb}…`, () => page.open(() => leaving(page, verb)), { disabled: !chosen }),
  );
  const piles = decks.map(({ name }) =>
    button(
      [cardWith(undefined), el("span", {}, `Draw from ${name}…`)],
      () => page.open(() => drawing(page, name)),
      {
        class: "button pile",
        "aria-label": `Draw from ${name}`,
        "data-key": name,
      },
    ),
  );
  return el(
    "section",
    { class: "felt stack", id: "hand", "aria-label": "Your hand" },
    el(
      "div",
      { class: "heading" },
      el("h2", {}, "Your hand"),
      el("span", { class: "note" }, cards.length ? "Tap cards to pick them" : "No cards"),
    ),
    cards.length > 0 && el("div", { class: "hand", "data-key": "cards" }, laid),
    page.playing &&
      cards.length > 0 &&
      el("div", { class: "buttons ways", "data-key": "verbs" }, verbs),
    page.playing && el("div", { class: "buttons ways", "data-key": "decks" }, piles),
  );
}
