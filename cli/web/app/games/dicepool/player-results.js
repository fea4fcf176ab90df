// Her rolls, willpower, harm and checks, told from the entries.

import checker from "../../checker.js";
import { el } from "../../look/dom.js";
import { counted, die } from "../../look/pieces.js";
import { opened } from "../../player/tellings.js";
import { checkTitle, diceLaid, spending, standing } from "./player-checks.js";
import { diceCount, partsTold, PRIVATE, purposeOf } from "./player-pools.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").Told} Told */

/** @param {number} successes */
const tally = (successes) =>
  el("p", { class: "tally" }, el("b", {}, successes), successes === 1 ? " success" : " successes");

/** @type {(page: Page, entry: SliceEntry) => Told} */
function roll(page, entry) {
  const { command, result } = entry.body;
  const faces = opened(page.slice, result.dice);
  const name = page.isYou(command.who) ? "You" : page.name(command.who);
  const against = command.opponent
    ? ` against ${page.isYou(command.opponent) ? "you" : page.name(command.opponent)}`
    : "";
  const dice = faces ? diceLaid(faces) : Array.from({ length: result.pool }, () => die(null));
  const opposing = Boolean(command.opponent) || page.slice.mine.includes(result.check?.subject);
  // The entry states no outcome for sealed dice, even to one who may see them.
  const successes = result.successes ?? (faces && checker.successesIn(faces));
  const outcome = result.outcome ?? (faces && checker.rollOutcome(successes));
  const sealed = command.blind ? "blind" : "private";
  return {
    title: `${name} rolled ${command.traits.join(" and ") || diceCount(result.pool)}${against}`,
    purpose: purposeOf(page, command),
    outcome: { tone: opposing ? "" : (outcome ?? ""), text: outcome ?? sealed },
    scene: dice.length
      ? [...dice, outcome && tally(successes)]
      : el("span", { class: "nothing" }, "No dice"),
    lines: [
      result.frightened
        ? "With no willpower left, fear left no dice."
        : `${diceCount(result.pool)}: ${partsTold(page, result.parts)}.`,
      command.opponent &&
        "The number of dice, and any willpower spent on them afterwards, are the GM’s word.",
      command.reported && "These are real dice, which the GM typed in.",
      outcome && `Each 5 or 6 is a success, which makes ${successes}.`,
      command.blind && !outcome && "Only the GM sees a blind roll.",
      command.private && !command.blind && PRIVATE,
      result.check && standing(result.check),
    ],
    staged: !(
      result.check?.status === "waiting" &&
      page.slice.waits.some((wait) => wait.entry === entry.seq)
    ),
    offer: spending(page, entry),
  };
}

/** @type {import("../../player/types.js").Game["tell"]} */
export function tell(page, entry) {
  const { command, result } = entry.body;
  const name = page.isYou(command.who) ? "You" : page.name(command.who);
  const lines = [
    result?.willpower !== undefined && `That leaves ${result.willpower} willpower.`,
    result?.check && standing(result.check),
  ];
  const over = result?.check && !["open", "waiting"].includes(result.check.status);
  switch (entry.type) {
    case "dice.rolled": {
      const told = roll(page, entry);
      return over
        ? { ...told, offer: [el("p", {}, standing(result.check)), told.offer].flat() }
        : told;
    }
    case "willpower.spent": {
      const faces = page.slice.entries.get(command.roll)?.body.result.dice ?? [];
      const scene = [
        ...diceLaid(faces),
        el("span", { class: "token hit" }, "+1"),
        tally(result.successes),
      ];
      return {
        title: `${name} spent a point of willpower`,
        outcome: { tone: result.outcome, text: result.outcome },
        scene,
        lines,
        staged: true,
      };
    }
    case "willpower.resisted": {
      const title = command.points
        ? `${name} resisted with ${counted(command.points, "point")} of willpower`
        : `${name} let the roll stand`;
      const { status } = result.check;
      const outcome = over
        ? { tone: status === "resisted" ? "success" : "failure", text: status }
        : undefined;
      return { title, outcome, lines, staged: true, offer: el("p", {}, standing(result.check)) };
    }
    case "willpower.slept":
    case "willpower.indulged": {
      const how = command.virtue
        ? `indulged ${command.virtue}`
        : `slept ${counted(command.hours, "hour")}`;
      const title = `${name} ${how}, and regained ${result.change} willpower`;
      return { title, purpose: command.purpose, lines };
    }
    case "harm.set": {
      const title = `The GM set ${name === "You" ? "your" : `${name}’s`} harm`;
      return {
        title,
        purpose: command.purpose,
        lines: [
          `Rolls lose ${diceCount(result.health)} to Health, and ${result.psyche} to Psyche.`,
        ],
      };
    }
    case "check.started":
      return { title: checkTitle(page, result.check), purpose: command.purpose, lines };
    case "check.ended":
      return { title: `The GM ended: ${checkTitle(page, result.check)}` };
    default:
      return undefined;
  }
}
