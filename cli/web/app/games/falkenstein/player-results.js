// Her deals, draws, challenges and contests, told from the entries and what she can open.

import checker from "../../checker.js";
import { el } from "../../look/dom.js";
import { card, counted, faceOf, signed } from "../../look/pieces.js";
import { opened } from "../../player/tellings.js";
import { figure, footingThen, rankName } from "./player-cards.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").Told} Told */
/** @typedef {import("./player-cards.js").Footing & {kind?: string, cards: (number | undefined)[], total?: number}} Side */

/** Each outcome, as the initiator's: the defender's colour, and what it means. */
const OUTCOMES = {
  overwhelming: ["fumble", "an overwhelming success", "more than twice"],
  success: ["failure", "a success", "above"],
  push: ["push", "a push", "equal to"],
  failure: ["success", "a failure", "not above"],
  fumble: ["overwhelming", "a fumble", "less than half of"],
};

/**
 * What is attempted, from under its seal if it is private.
 * @type {(page: Page, command: any) => {ability?: string, resist?: string, purpose?: string, shift?: number}}
 */
export function termsOf({ slice }, command) {
  const { ability, resist, purpose, shift } =
    opened(slice, command.private ?? command.terms ?? command) ?? {};
  return { ability: ability || undefined, resist: resist || undefined, purpose, shift };
}

/**
 * The words of the item of her list that the GM answers with this.
 * @type {(page: Page, command: any) => string | undefined}
 */
function itemOf({ slice }, { item }) {
  const text = opened(slice, item)?.text;
  return typeof text === "string" ? text : undefined;
}

/** @type {(page: Page, side: Side) => HTMLElement} */
function spot(page, { who, ability, kind, cards, total }) {
  const pieces = cards.map((number) => card(number));
  const instead = kind === "slip" ? "on a slip" : kind ? "stands" : "to come";
  const nothing = !cards.length && el("span", { class: "stands" }, instead);
  const sum = el(
    "span",
    { class: "total" },
    el("span", { class: "unseen" }, "total "),
    total === undefined ? "?" : figure(total),
  );
  return el(
    "figure",
    { class: "spot" },
    el("div", { class: "things" }, pieces, nothing, kind && sum),
    el("figcaption", {}, el("b", {}, page.isYou(who) ? "You" : page.name(who)), " ", ability),
  );
}

/** @type {(page: Page, side: Side) => string | undefined} */
function sumTold(page, { who, ability, rank, suit, kind, cards, total }) {
  const name = page.isYou(who) ? "You" : page.name(who);
  if (!kind) return undefined;
  if (kind === "slip") return `${name} had ${figure(total ?? 0)}, by the GM’s reading of a slip.`;
  const known = cards.filter((number) => number !== undefined);
  if (rank === undefined || suit === undefined || known.length < cards.length) {
    const play = `played ${counted(cards.length, "Fortune card")}`;
    const did = { stand: "stood", play, paper: `${play} from a paper hand` }[kind];
    const said = total === undefined ? "" : ` The GM gives the total as ${figure(total)}.`;
    return `${name} ${did ?? "drew a card"}. Others’ ranks and cards are sealed.${said}`;
  }
  const how = {
    play: "played",
    paper: "played, from a paper hand,",
    draw: "drew",
    reported: "drew, from a real deck,",
  }[kind];
  const adds = known.map(
    (number) => `the ${faceOf(number).name} (${signed(checker.cardValue(number, suit))})`,
  );
  const did = how ? `${how} ${adds.join(" and ")}` : "stood";
  const makes = total === undefined ? "" : ` That makes ${figure(total)}.`;
  return `${name} started at ${rank} (${rankName(rank)} in ${ability}) and ${did}.${makes}`;
}

/** @type {(page: Page, entry: SliceEntry, terms: ReturnType<typeof termsOf>) => Side[]} */
function sidesOf(page, { body }, { ability, resist, shift }) {
  const totals = body.claims.filter(({ claim }) => claim === "total");
  return body.result.sides.map((/** @type {any} */ side, /** @type {number} */ index) => {
    const named = (index ? resist : ability) ?? "a sealed ability";
    /** @type {import("./player-cards.js").Footing} */
    const footing =
      side.kind === "slip"
        ? { who: side.who, ability: named }
        : footingThen(page, side.who, named, side.basis ?? totals[index].basis);
    if (shift && footing.rank) footing.rank = checker.shiftedRank(footing.rank, shift);
    const cards = side.cards.map((/** @type {string} */ ref) => page.slice.card(ref));
    return { ...footing, kind: side.kind, cards, total: opened(page.slice, side.total) };
  });
}

/** @type {(page: Page, sides: Side[], outcome: keyof typeof OUTCOMES) => Told["outcome"]} */
function stampOf(page, [first, second], outcome) {
  if (!second || outcome === "push") return { tone: outcome, text: outcome };
  const hers = page.slice.mine.includes(first.who);
  const won = ["success", "overwhelming"].includes(outcome) === hers;
  const both = hers && page.slice.mine.includes(second.who);
  const text = both ? outcome : won ? "You win" : "You lose";
  return { tone: hers ? outcome : OUTCOMES[outcome][0], text };
}

/** @type {(page: Page, entry: SliceEntry) => Told | undefined} */
function trial(page, entry) {
  const { command, result } = entry.body;
  const question =
    entry.type === "challenge.answered" ? page.slice.entries.get(command.entry) : entry;
  const terms = termsOf(page, question?.body.command ?? {});
  const sides = sidesOf(page, entry, terms);
  const [first, second] = sides;
  const outcome = /** @type {keyof typeof OUTCOMES | undefined} */ (
    opened(page.slice, result.outcome)
  );
  const waits = result.outcome === undefined;
  const forHer = waits && page.slice.mine.includes((second ?? first).who);
  const [name, whom] = [
    page.isYou(first.who) ? "You" : page.name(first.who),
    second && (page.isYou(second.who) ? "you" : page.name(second.who)),
  ];
  const alone = `${entry.type === "action.resolved" ? "An action" : "A challenge"} in ${first.ability}`;
  const title = second
    ? `${name} challenged ${whom}`
    : page.isYou(first.who)
      ? alone
      : `${alone} for ${name}`;
  const [, called, compared] = outcome ? OUTCOMES[outcome] : [];
  const unanswered = waits && !answered(page, entry.seq);
  if (waits && !unanswered && entry.label !== "doubt") return undefined;
  return {
    title: result.private ? `${title}, in private` : title,
    purpose: [itemOf(page, command), terms.purpose || command.purpose].filter(Boolean).join(" / "),
    happened: command.when || command.choice?.when,
    outcome: outcome
      ? stampOf(page, sides, outcome)
      : unanswered
        ? { tone: "", text: "Not answered yet" }
        : undefined,
    scene: sides.flatMap((side, index) => [
      index > 0 && el("span", { class: "versus" }, "against"),
      spot(page, side),
    ]),
    lines: [
      Boolean(terms.shift) &&
        `The GM shifted the rank by ${signed(terms.shift ?? 0)} for the care that went into it.`,
      ...sides.map((side) => sumTold(page, side)),
      outcome &&
        second &&
        `${figure(first.total ?? 0)} is ${compared} ${figure(second.total ?? 0)}, so it is ${called} for ${name === "You" ? "you" : name}.`,
      outcome && !second && `Against the GM’s sealed difficulty, that is ${called}.`,
      (outcome === "overwhelming" || outcome === "fumble") && "The GM says what comes of it.",
      outcome === "push" && "Drop the matter, or ask the GM for a follow-up.",
    ],
    staged: !forHer && (!waits || unanswered),
  };
}

/** @type {(page: Page, seq: number) => boolean} */
const answered = ({ slice }, seq) =>
  [...slice.entries.values()].some(
    ({ type, body, voidedBy }) =>
      type === "challenge.answered" && body.command.entry === seq && voidedBy === null,
  );

/** @type {import("../../player/types.js").Game["tell"]} */
export function tell(page, entry) {
  const { command, result } = entry.body;
  const laid = (/** @type {string[]} */ refs) =>
    el(
      "div",
      { class: "things" },
      refs.map((ref) => card(page.slice.card(ref))),
    );
  const whose = page.isYou(command.who) ? "" : ` for ${page.name(command.who)}`;
  const { purpose } = command;
  switch (entry.type) {
    case "challenge.made":
    case "contest.opened":
    case "challenge.answered":
    case "challenge.reported":
    case "contest.reported":
    case "action.resolved":
      return trial(page, entry);
    case "hand.dealt":
      return { title: "Your hand was dealt", purpose, scene: laid(result.cards) };
    case "hand.reported":
      return { title: "Your hand was dealt on paper", purpose };
    case "card.drawn":
      return {
        title: `A card was drawn${whose}`,
        purpose,
        scene: laid(result.cards),
        staged: true,
      };
    case "event.drawn":
      return {
        title: `A random event was drawn${whose}`,
        scene: laid(result.cards),
        lines: ["The GM tells you what happens."],
        quiet: result.cards.every((/** @type {string} */ ref) => page.slice.card(ref) === undefined),
      };
    case "card.banked":
      return { title: `A card was banked${whose}`, scene: laid([command.card.sealed ?? command.card]) };
    case "actions.submitted": {
      const lines = [command.text, command.card_use].map((text) => opened(page.slice, text));
      return { title: "Your actions went to the GM", lines };
    }
    case "action.answered": {
      const answer = opened(page.slice, command.text);
      return {
        title: "The GM answers an action",
        purpose: itemOf(page, command),
        scene: typeof answer === "string" && el("p", { class: "answer" }, answer),
        lines: ["The GM answered this in words, so there is nothing to check."],
        staged: true,
      };
    }
    case "actions.closed":
      return { title: "The GM has finished with your actions" };
    default:
      return undefined;
  }
}
