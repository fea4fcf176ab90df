// Running checks, and what willpower can do about a roll.

import checker from "../../checker.js";
import { button, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { counted, die, dots } from "../../look/pieces.js";
import { label as labelOf, purposeLine } from "../../player/results.js";
import { holdings, successCount } from "./player-pools.js";
import { roller } from "./player-rolls.js";

/** @typedef {import("../../player/page.js").Page} Page */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number[]} faces */
export const diceLaid = (faces) => faces.map((face) => die(face, face >= 5));

/** @type {(page: Page, check: Check) => string} */
export function checkTitle(page, { kind, who, subject = 0 }) {
  if (kind === "chase") return `A chase after ${page.isYou(who[0]) ? "you" : page.name(who[0])}`;
  if (kind === "extended") return "An extended check";
  return `${page.name(who[0])} tries to persuade ${page.isYou(subject) ? "you" : page.name(subject)}`;
}

/** How a check stands, in a sentence or two. @param {Check} check */
export function standing({ kind, sums, rolls, target, each, total, status }) {
  if (!["open", "waiting"].includes(status))
    return `The ${kind === "extended" ? "check" : kind} is over: ${status}.`;
  if (kind === "chase") {
    const lead = sums[0] - Math.max(...sums.slice(1));
    const place = lead ? `${Math.abs(lead)} ${lead > 0 ? "ahead" : "behind"}` : "level";
    return `The quarry is ${place}, and escapes by ending a round ${target} ahead.`;
  }
  const left = `${counted(total - sum(rolls), "roll")} left`;
  if (kind === "persuasion")
    return `${successCount(sums[0])} so far. More than ${target} will convince, with ${left}.`;
  if (total) return `${sum(sums)} of ${successCount(target)}, with ${left}.`;
  return `Someone has to reach ${successCount(target)} alone, in ${counted(each, "roll")}.`;
}

/** @param {Page} page */
export function checks(page) {
  /** @param {Check} check */
  function panel(check) {
    const { entry, who, sums, rolls } = check;
    const rows = who.map((one, index) =>
      el(
        "div",
        {},
        el("dt", {}, page.name(one)),
        el("dd", {}, `${sums[index]} in ${counted(rolls[index], "roll")}`),
      ),
    );
    const hers = page.playing && checker.toRoll(check).includes(page.who);
    const reached = check.total ? sum(sums) : Math.max(...sums);
    return el(
      "section",
      { class: "panel stack check", "data-key": entry },
      el(
        "header",
        {},
        el("h2", {}, checkTitle(page, check)),
        purposeLine(page.slice.entries.get(entry)?.body.command.purpose),
      ),
      check.kind === "extended" &&
        check.target <= 30 &&
        dots(Math.min(reached, check.target), check.target),
      el("p", {}, standing(check)),
      who.length > 1 && el("dl", { class: "traits" }, rows),
      hers &&
        button("Roll in this check…", () => page.open(() => roller(page, entry)), {
          class: "button primary",
        }),
    );
  }
  return holdings(page).checks.map(panel);
}

/** @type {NonNullable<import("../../player/types.js").Game["call"]>} */
export function persuasion(page, { entry, who }) {
  const game = holdings(page);
  const check = /** @type {Check} */ (game.checks.find(({ last }) => last === entry));
  function body() {
    const { points: left } = game.willpower(who);
    const draft = page.draft(`resist ${entry}`, { points: -1 });
    const { points } = draft;
    const picks = Array.from({ length: Math.min(check.offered, left) + 1 }, (_, n) =>
      option(
        n,
        points === n,
        page.on(() => (draft.points = n)),
        { "aria-label": `Spend ${n}` },
      ),
    );
    const label = points ? `Spend ${counted(points, "point")} of willpower` : "Let it stand";
    const intent = points >= 0 &&
      points <= left && {
        move: "Resist",
        args: { name: page.name(who), points },
        label,
        expect: {
          type: "willpower.resisted",
          command: { who, check: check.entry, offer: entry, points },
        },
      };
    const after = check.sums[0] - Math.max(points, 0);
    const roll = page.slice.entries.get(entry);
    const dice = roll?.body.result.dice;
    return [
      Array.isArray(dice) && el("div", { class: "scene" }, diceLaid(dice), roll && labelOf(roll)),
      el(
        "p",
        {},
        `They rolled ${successCount(check.offered)}. Each point of willpower cancels one, and you have ${left}. How many do you spend?`,
      ),
      el("div", { class: "options points" }, picks),
      el(
        "p",
        { role: "status" },
        `That leaves them ${after} in all. `,
        after > check.target
          ? el("b", {}, "You would be convinced.")
          : `More than ${check.target} would convince you.`,
      ),
      page.commit(points < 0 ? "Choose how many" : label, intent),
    ];
  }
  return {
    title: checkTitle(page, check),
    purpose: page.slice.entries.get(check.entry)?.body.command.purpose,
    body,
  };
}

/** The offer of a point of willpower on a roll, while there is one. @type {(page: Page, entry: SliceEntry, text?: string) => HTMLElement | false} */
export function spending(page, entry, text = "Spend willpower…") {
  const [roll, { command, result }] = [entry.seq, entry.body];
  const { who } = command;
  const game = holdings(page);
  const latest = page.slice.mine.includes(who) ? game.latestRoll(who) : undefined;
  const label = "Spend 1 willpower";
  const intent = {
    move: "SpendWillpower",
    args: { name: page.name(who), roll },
    label,
    expect: { type: "willpower.spent", command: { who, roll } },
  };
  const view = () => ({
    title: "Spend willpower?",
    body: el(
      "p",
      {},
      `One point makes this roll count as ${successCount(result.successes + 1)}. You have ${game.willpower(who).points}.`,
    ),
    foot: page.commit(label, intent),
  });
  return (
    latest?.entry === roll && latest.canSpend && page.playing && button(text, () => page.open(view))
  );
}
