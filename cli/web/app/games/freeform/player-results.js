// Her rolls, cards and pools, told from the entries.

import checker from "../../checker.js";
import { el } from "../../look/dom.js";
import { counted, die, thrown } from "../../look/pieces.js";
import { opened } from "../../player/tellings.js";
import { inWords, kindOf, written, writtenDice, writtenSum } from "./notation.js";
import { cardsLaid, cardsNamed } from "./player-cards.js";
import { whom } from "./player-common.js";
import { standing } from "./player-pools.js";
import { figure } from "./reading.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").Told} Told */

/** The page only counts the rest of a roll's dice. */
const MOST_LAID = 120;

/** @type {(worked: WorkedGroup, _: number, all: WorkedGroup[]) => HTMLElement} */
function groupLaid({ group, dice }, _, all) {
  const room = Math.floor(MOST_LAID / all.length);
  const laid = dice.slice(0, room).map(({ face, kept, exploded }) => {
    const hit = kept && group.successes && checker.passes(face, group.successes);
    return thrown({ kind: kindOf(group), face, hit, exploded, dropped: !kept });
  });
  const rest = dice.length > room && el("i", {}, `and ${figure(dice.length - room)} more`);
  const caption = all.length > 1 && el("figcaption", {}, writtenDice(group));
  return el("figure", {}, el("div", { class: "things" }, laid, rest), caption);
}

/** As in “15 + 3 = 18”. @type {(expression: Expression, worked: WorkedRoll) => string} */
function working({ terms }, { groups, total }) {
  const values = groups.map(({ value }) => value);
  const sum = writtenSum(terms, (term) => {
    return String(
      typeof term === "number" ? term : term.term === "dice" ? values.shift() : term.value,
    );
  });
  return terms.length > 1 ? `${sum} = ${total}` : String(total);
}

/** @type {(page: Page, entry: SliceEntry, name: string) => Told} */
function roll(page, { body: { command, result } }, name) {
  const { expression, opponent, purpose, reported, redo } = command;
  const faces = opened(page.slice, result.dice);
  const worked = faces ? checker.workRoll(expression, faces) : undefined;
  const total =
    worked &&
    el(
      "p",
      { class: "tally" },
      el("span", { class: "total" }, figure(worked.total)),
      worked.target !== undefined && ` against ${figure(worked.target)}`,
    );
  // An opponent's success is no good news, so it gets no colour.
  const outcome = worked?.outcome
    ? { tone: opponent ? "" : worked.outcome, text: worked.outcome }
    : undefined;
  return {
    title: `${name} rolled ${written(expression, true)}${opponent ? ` against ${whom(page, opponent)}` : ""}`,
    purpose,
    outcome: worked
      ? (outcome ?? { tone: "", text: `total ${figure(worked.total)}` })
      : { tone: "", text: "blind" },
    scene: worked ? [...worked.groups.map(groupLaid), total] : die(null),
    lines: [
      inWords(expression).join(" "),
      worked ? `That makes ${working(expression, worked)}.` : "Only the GM sees a blind roll.",
      Boolean(worked?.dropped.length) && "Dice that are struck through do not count.",
      opponent && "Which dice an NPC rolls is the GM’s word.",
      reported && "These are real dice, which the GM typed in.",
      redo && `The GM corrected #${redo} to this, and it keeps those dice.`,
    ],
    staged: true,
  };
}

/** @type {import("../../player/types.js").Game["tell"]} */
export function tell(page, entry) {
  const { command, result } = entry.body;
  const { who, purpose } = command;
  const name = page.isYou(who) ? "You" : page.name(who);
  /** @type {(refs: string[], title: (cards: string) => string, line?: string | false) => Told} */
  function cards(refs, title, line) {
    const faces = refs.map((ref) => page.slice.face(ref));
    return {
      title: title(cardsNamed(faces)),
      purpose,
      scene: cardsLaid(faces),
      lines: [line],
      staged: true,
    };
  }
  switch (entry.type) {
    case "dice.rolled":
      return roll(page, entry, name);
    case "cards.drawn": {
      const verb = command.discard ? "turned over" : "drew";
      const hidden = `Only you and the GMs were shown ${result.cards.length > 1 ? "them" : "it"}.`;
      return cards(
        result.cards,
        (drawn) => `${name} ${verb} ${drawn} from “${command.deck}”`,
        command.hidden && hidden,
      );
    }
    case "cards.played":
      return cards(command.refs, (played) => `${name} played ${played}`);
    case "cards.discarded":
      return cards(command.refs, (gone) => `${name} discarded ${gone}`);
    case "cards.given":
      return cards(command.refs, (given) => `${name} gave ${given} to ${whom(page, command.to)}`);
    case "pool.set": {
      const whose = page.isYou(who) ? "your" : `${name}’s`;
      const before = result.before && `It was ${standing(result.before)}.`;
      return {
        title: `The GM set ${whose} ${command.pool} to ${standing(result.pool)}`,
        purpose,
        lines: [before],
        staged: Boolean(before),
      };
    }
    case "pool.changed": {
      const title = `${name} ${command.by < 0 ? "spent" : "gained"} ${figure(Math.abs(result.change))} ${command.pool}`;
      const capped =
        result.change < command.by &&
        `Of ${counted(command.by, "point")}, the rest was over the maximum.`;
      const scene = el("p", { class: "tally" }, `${command.pool} ${standing(result.pool)}`);
      return { title, purpose, scene, lines: [capped], staged: true };
    }
    default:
      return undefined;
  }
}
