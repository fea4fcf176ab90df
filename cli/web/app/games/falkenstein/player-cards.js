// Her hand, and the choice that every total takes: Fortune cards, a draw, or standing.

import checker from "../../checker.js";
import { option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { card, counted, faceOf, signed, suit } from "../../look/pieces.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {{kind?: "play" | "draw" | "stand", refs: string[]}} Picked */
/** What a total starts from. @typedef {{who: number, ability: string, rank?: number, suit?: string}} Footing */

const RANKS = ["Poor", "Average", "Good", "Great", "Exceptional", "Extraordinary"];
const AVERAGE = 6;

/** @type {(page: Page) => FalkensteinHoldings} */
export const holdings = (page) => page.slice.game;

/** @param {number} [rank] */
export const rankName = (rank) => RANKS[(rank ?? 0) / 3 - 1] ?? "Sealed";

/** @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @type {(page: Page) => [string, string[]][]} */
export function bySuit(page) {
  const all = [...holdings(page).suits].sort();
  return ["clubs", "hearts", "diamonds", "spades"].map((name) => [
    name,
    all.filter(([, of]) => of === name).map(([ability]) => ability),
  ]);
}

/**
 * An ability as her sheet has it now.
 * @type {(page: Page, who: number, ability: string) => Footing}
 */
export function footingNow(page, who, ability) {
  const game = holdings(page);
  return { who, ability, rank: game.rank(who, ability), suit: game.suits.get(ability) };
}

/**
 * An ability as an entry fixed it, so that later changes to the sheet miss it.
 * @type {(page: Page, who: number, ability: string, basis: Basis) => Footing}
 */
export function footingThen({ slice }, who, ability, basis) {
  const row = basis.terms ? basis.sheet.find(([name]) => name === ability) : undefined;
  if (basis.terms && !row) return { who, ability };
  const [, suit, ref] = row ?? [ability, basis.suit, basis.rank];
  const rank = ref ? /** @type {number | undefined} */ (slice.value(ref)) : AVERAGE;
  return { who, ability, rank, suit };
}

/** The cards that she can play: not those in a move that waits to be sent. @type {(page: Page, who: number) => {ref: string, card: number}[]} */
export function playable(page, who) {
  const promised = page.unsent.flatMap(({ expect }) => {
    return expect?.command.choice?.cards ?? expect?.command.card ?? [];
  });
  const cards = holdings(page).hand(who)?.cards ?? [];
  return cards.flatMap(({ ref, card }) =>
    card === undefined || promised.includes(ref) ? [] : { ref, card },
  );
}

/** What a card adds in its own suit, and in any other. @param {number} number */
export function worths(number) {
  const own = faceOf(number).suit;
  const [best, least] = [own, ""].map((name) => checker.cardValue(number, name));
  const always = best === least;
  return el(
    "span",
    { class: "worth" },
    el("b", {}, signed(best)),
    always
      ? el("small", {}, "always")
      : [" in ", suit(own), el("small", {}, `else ${signed(least)}`)],
  );
}

/** In place of a hand of printed cards. @type {(page: Page, who: number) => HTMLElement | undefined} */
export function onPaper(page, who) {
  const { paper, cards = [] } = holdings(page).hand(who) ?? {};
  if (!paper || !cards.length) return undefined;
  const left = `The GM has you down for ${counted(cards.length, "card")} on paper.`;
  return el("p", { class: "nothing" }, `${left} To play or bank one, show it to a GM.`);
}

/** @param {Page} page */
export function hand(page) {
  const held = (/** @type {HeldCard} */ { ref, card: number }) =>
    el("li", { "data-key": ref }, card(number), number !== undefined && worths(number));
  return el("ul", { class: "hand" }, holdings(page).hand(page.who)?.cards.map(held));
}

/**
 * The picked cards that she still holds. Of two alike, the table takes the first in the hand.
 * @type {(page: Page, who: number, refs: string[]) => {ref: string, card: number}[]}
 */
export function pickedCards(page, who, refs) {
  const held = playable(page, who);
  const left = [...held];
  return held
    .filter(({ ref }) => refs.includes(ref))
    .flatMap(({ card }) =>
      left.splice(
        left.findIndex((one) => one.card === card),
        1,
      ),
    );
}

/**
 * What she picked as a move's arguments, as the log's `choice`, and in words.
 * @type {(page: Page, footing: Footing, picked: Picked) => {args: object, choice: object, words: string} | undefined}
 */
export function choiceOf(page, { who, rank = 0, suit = "" }, { kind, refs }) {
  if (kind === "draw") return { args: { draw: true }, choice: { kind }, words: "Draw a card" };
  if (kind === "stand")
    return { args: { stand: true }, choice: { kind }, words: `Stand on ${rank}` };
  const cards = pickedCards(page, who, refs);
  if (!cards.length) return undefined;
  const total = cards.reduce((sum, { card }) => sum + checker.cardValue(card, suit), rank);
  const what = cards.length > 1 ? `${cards.length} cards` : `the ${faceOf(cards[0].card).name}`;
  return {
    args: { play: cards.map(({ card }) => faceOf(card).code) },
    choice: { kind, cards: cards.map(({ ref }) => ref) },
    words: `Play ${what} for ${figure(total)}`,
  };
}

/** @param {Footing} footing */
export const footingLine = ({ ability, rank, suit: name }) =>
  el(
    "p",
    { class: "footing" },
    name && suit(name),
    " ",
    el("b", {}, ability),
    ` starts at ${rank ?? "?"} (${rankName(rank)})`,
  );

/** @type {(page: Page, footing: Footing, picked: Picked) => HTMLElement[]} */
export function chooser(page, footing, picked) {
  const most = Number(page.slice.campaign.options["max-fortune-cards"] || Infinity);
  const toggle = (/** @type {string} */ ref) => {
    const others = picked.refs.filter((other) => other !== ref);
    picked.refs = others.length < picked.refs.length ? others : [...others, ref].slice(-most);
    picked.kind = "play";
  };
  const cards = playable(page, footing.who).map(({ ref, card: number }) => {
    const adds = signed(checker.cardValue(number, footing.suit ?? ""));
    const face = [card(number), el("span", { class: "worth" }, el("b", {}, adds))];
    return option(
      face,
      picked.refs.includes(ref),
      page.on(() => toggle(ref)),
      {
        class: "pick",
        "data-key": ref,
        "aria-label": `${faceOf(number).name}, adds ${adds}`,
      },
    );
  });
  /** @type {(kind: "draw" | "stand", name: string, hint: string) => HTMLElement} */
  const instead = (kind, name, hint) =>
    option(
      [el("b", {}, name), " ", el("small", {}, hint)],
      picked.kind === kind,
      page.on(() => Object.assign(picked, { kind, refs: [] })),
    );
  return [
    footingLine(footing),
    onPaper(page, footing.who) ??
      el("div", { class: "hand", role: "group", "aria-label": "Your Fortune cards" }, cards),
    el(
      "div",
      { class: "instead" },
      instead("draw", "Draw", "a random card"),
      instead("stand", "Stand", "and add nothing"),
    ),
  ];
}
