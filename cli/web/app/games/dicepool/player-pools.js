// A pool of dice: what it is made of, and its odds.

import { el } from "../../look/dom.js";
import { counted, percent, signed } from "../../look/pieces.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {ReturnType<DicePoolHoldings["parts"]>} Parts */

/** @type {(page: Page) => DicePoolHoldings} */
export const holdings = (page) => page.slice.game;

/** @param {number} count */
export const diceCount = (count) => counted(count, "die", "dice");

/** @param {number} count */
export const successCount = (count) => counted(count, "success", "successes");

/** The campaign's traits of one kind, with a character's dots. @type {(page: Page, who: number, kind: string) => (Trait & {dots: number})[]} */
export function traitsOf(page, who, kind) {
  const { dots } = holdings(page).sheet(who);
  const traits = [...holdings(page).traits.values()].filter((trait) => trait.kind === kind);
  return traits.map((trait) => ({ ...trait, dots: dots.get(trait.name) ?? 0 }));
}

/** Such as "Wits 3, Occult +2, Health −1". @type {(page: Page, parts: Parts) => string} */
export function partsTold(page, parts) {
  const told = parts.map(({ kind, dice, name, who }, index) => {
    const called = {
      against: `against ${name}`,
      helper: `${page.name(who ?? 0)}’s ${name}`,
      dice: "extra dice",
      modifier: "modifier",
      health: "harm to Health",
      psyche: "harm to Psyche",
    }[kind];
    return `${called ?? name} ${index || dice < 0 ? signed(dice) : dice}`;
  });
  return told.join(", ");
}

/**
 * The table's odds for a pool of this size. They bind nobody, so they need no check.
 * @type {(page: Page, pool: number) => HTMLElement}
 */
export function odds(page, pool) {
  const { value } = page.lookUp(`odds ${pool}`, page.seat.status, async () => {
    const { health, psyche } = holdings(page).harm(page.who);
    const args = { name: page.name(page.who), dice: pool, modifier: health + psyche };
    const found = pool ? (await page.seat.preview("Roll", args)).steps.at(-1)?.odds : undefined;
    return found?.pool === pool
      ? /** @type {{outcome: string, or_better: number}[]} */ (found.odds)
      : [];
  });
  const chances = (value ?? [])
    .slice(1)
    .map(({ outcome, or_better: chance }) =>
      el("li", {}, el("b", {}, percent(chance)), " ", outcome),
    );
  const caption = chances.length > 0 && el("span", {}, "Chance of at least");
  return el("div", { class: "odds" }, caption, el("ul", {}, chances));
}

export const PRIVATE =
  "A private roll: others see its traits, but not its purpose or dice. It takes no willpower.";

/** @type {(page: Page, roll: any) => string | undefined} */
export const purposeOf = ({ slice }, roll) =>
  roll.private ? /** @type {any} */ (slice.value(roll.private.sealed))?.purpose : roll.purpose;
