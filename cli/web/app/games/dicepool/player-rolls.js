// Putting a roll together, and the rolls that the GM asks for.

import checker from "../../checker.js";
import { button, field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { signed } from "../../look/pieces.js";
import { lentBefore } from "../../seat/unasked.js";
import { diceCount, holdings, odds, partsTold, PRIVATE, purposeOf, traitsOf } from "./player-pools.js";

/** @typedef {import("../../player/page.js").Page} Page */
/**
 * @typedef {object} Draft
 * @property {string[]} traits
 * @property {string} virtue
 * @property {boolean} against Whether the roll goes against that virtue.
 * @property {[number, string][]} helpers
 * @property {number} modifier
 * @property {boolean} fear
 * @property {string} purpose
 * @property {boolean} secret
 */

/** @type {(legend: string, ...children: import("../../look/dom.js").Child[]) => HTMLElement} */
const group = (legend, ...children) =>
  el(
    "fieldset",
    { "data-key": legend },
    el("legend", {}, legend),
    el("div", { class: "stack" }, ...children),
  );

/** @type {(page: Page, draft: Draft) => import("../../look/dom.js").Child} */
function traitPicks(page, draft) {
  const toggle = (/** @type {string} */ name) => {
    const others = draft.traits.filter((other) => other !== name);
    draft.traits = others.length < draft.traits.length ? others : [...others.slice(0, 1), name];
  };
  const picks = (/** @type {(Trait & {dots: number})[]} */ traits) =>
    el(
      "div",
      { class: "options" },
      traits.map(({ name, dots }) =>
        option(
          [el("span", {}, name), " ", el("b", {}, dots)],
          draft.traits.includes(name),
          page.on(() => toggle(name)),
          {
            class: "option trait",
            "data-key": name,
          },
        ),
      ),
    );
  const of = (/** @type {string[]} */ ...kinds) =>
    kinds.flatMap((kind) => traitsOf(page, page.who, kind));
  const skills = of("skill");
  const rest = [
    ...of("dynamic").filter(({ name }) => name === "Willpower"),
    ...of("background", "gift", "disadvantage", "virtue").filter(({ dots }) => dots),
    ...skills.filter(({ dots, training }) => !dots && !training),
  ];
  return [
    group(
      "Pick one or two traits",
      picks(of("attribute")),
      picks(skills.filter(({ dots }) => dots)),
    ),
    el(
      "details",
      { class: "fold", "data-key": "rest" },
      el("summary", {}, "Other traits"),
      picks(rest),
    ),
  ];
}

/** @type {(page: Page, draft: Draft) => HTMLElement | false} */
function virtuePicks(page, draft) {
  const virtues = traitsOf(page, page.who, "virtue").filter(({ dots }) => dots);
  const picks = virtues.map(({ name, dots }) => {
    const text = [el("span", {}, name), " ", el("b", {}, signed(draft.against ? -dots : dots))];
    const pick = page.on(() => (draft.virtue = draft.virtue === name ? "" : name));
    return option(text, draft.virtue === name, pick, { class: "option trait" });
  });
  const turn = page.on(() => (draft.against = !draft.against));
  const against = option("The roll goes against it", draft.against, turn);
  return (
    picks.length > 0 &&
    group("Virtue, if the GM agrees", el("div", { class: "options" }, picks), against)
  );
}

/** @type {(page: Page, draft: Draft) => HTMLElement} */
function helperPicks(page, draft) {
  const free = page.others.filter(({ who }) => !draft.helpers.some(([helper]) => helper === who));
  const offers = free.map(({ who, name }) => {
    const skills = traitsOf(page, who, "skill").filter(({ dots }) => dots);
    const one = (/** @type {Trait & {dots: number}} */ skill) =>
      el(
        "option",
        { value: JSON.stringify([who, skill.name]) },
        `${skill.name} ${signed(skill.dots)}`,
      );
    return skills.length > 0 && el("optgroup", { label: name, "data-key": who }, skills.map(one));
  });
  const add = page.on(({ target }) => {
    if (target.value) draft.helpers.push(JSON.parse(target.value));
    target.value = "";
  });
  const helping = draft.helpers.map(([who, skill], index) =>
    option(
      `${page.name(who)} helps with ${skill}`,
      true,
      page.on(() => draft.helpers.splice(index, 1)),
      { "data-key": who },
    ),
  );
  const select = el("select", { change: add }, el("option", { value: "" }, "Nobody more"), offers);
  return el(
    "div",
    { class: "stack", "data-key": "helpers" },
    field("Add a helper", select),
    helping,
  );
}

/** @type {(page: Page, draft: Draft, check?: number) => HTMLElement} */
function extras(page, draft, check) {
  /** @type {(text: string, name: string, by: number) => HTMLElement} */
  const step = (text, name, by) =>
    button(
      text,
      page.on(() => (draft.modifier += by)),
      { "aria-label": name },
    );
  const write = page.on((event) => (draft.purpose = event.target.value));
  return el(
    "div",
    { class: "stack", "data-key": "extras" },
    el(
      "div",
      { class: "buttons stepper" },
      el("span", {}, "The GM’s modifier"),
      step("−", "One die fewer", -1),
      el("b", {}, draft.modifier && signed(draft.modifier)),
      step("+", "One die more", 1),
    ),
    option(
      "It is a roll against fear",
      draft.fear,
      page.on(() => (draft.fear = !draft.fear)),
    ),
    field(
      "What for? (optional)",
      el("input", { value: draft.purpose, maxlength: 200, input: write }),
    ),
    !check &&
      option(
        "In private",
        draft.secret,
        page.on(() => (draft.secret = !draft.secret)),
      ),
    draft.secret && el("p", { class: "note" }, PRIVATE),
  );
}

/** @type {(page: Page, draft: Draft, check?: number) => {args: object, command: Record<string, any>}} */
function rollOf(page, draft, check) {
  const { traits, virtue, against, helpers, modifier, fear, secret } = draft;
  const purpose = draft.purpose.trim();
  const given = Object.entries({ traits, modifier, fear, check, purpose: !secret && purpose });
  const both = Object.fromEntries(given.filter(([, value]) => value));
  return {
    args: {
      ...both,
      ...(secret && { private: true, purpose }),
      name: page.name(page.who),
      helpers: helpers.map(([who, skill]) => [page.name(who), skill]),
      ...(virtue && { [against ? "against_virtue" : "virtue"]: virtue }),
    },
    command: {
      ...both,
      ...(secret && { private: { $sealed: { purpose } } }),
      who: page.who,
      ...(helpers.length && { helpers: [...helpers] }),
      ...(virtue && { [against ? "against" : "virtue"]: { virtue } }),
    },
  };
}

/** @type {(page: Page, command: any) => {pool: number, told: string} | {pool?: undefined, told: string}} */
function poolOf(page, command) {
  if (command.fear && !holdings(page).willpower(command.who).points) {
    return { pool: 0, told: "With no willpower left, fear leaves no dice, and the roll fails." };
  }
  try {
    const parts = holdings(page).parts({ ...command, private: undefined }); // Not yet sealed.
    return {
      pool: Math.max(
        parts.reduce((sum, { dice }) => sum + dice, 0),
        0,
      ),
      told: partsTold(page, parts),
    };
  } catch (fault) {
    return { told: /** @type {Error} */ (fault).message };
  }
}

/** Before a roll that counts for no check, those that wait for hers. @param {Page} page */
const waitingChecks = (page) =>
  holdings(page)
    .checks.filter((check) => check.status === "open" && checker.toRoll(check).includes(page.who))
    .map(({ entry }) => {
      const purpose = page.slice.entries.get(entry)?.body.command.purpose;
      const which = purpose ? `The check “${purpose}”` : "A check";
      return el(
        "div",
        { class: "stack", "data-key": `check ${entry}` },
        el("p", { role: "alert" }, `${which} waits for your roll. This one does not count for it.`),
        button("Roll in the check instead…", () => page.open(() => roller(page, entry))),
      );
    });

/** @type {(page: Page, check?: number) => ReturnType<import("../../player/types.js").View>} */
export function roller(page, check) {
  const key = `roll ${page.who} ${check}`;
  const fresh = {
    traits: [],
    virtue: "",
    against: false,
    helpers: [],
    modifier: 0,
    fear: false,
    purpose: "",
    secret: false,
  };
  const draft = page.draft(key, /** @type {Draft} */ (fresh));
  const { args, command } = rollOf(page, draft, check);
  const { pool, told } = draft.traits.length
    ? poolOf(page, command)
    : { told: "No trait picked yet" };
  const intent = pool !== undefined && {
    move: "Roll",
    args,
    label: `Roll ${draft.traits.join(" and ")}`,
    expect: { type: "dice.rolled", command },
  };
  // A check is often rolled again in the same way.
  const made = () => check ?? page.discard(key);
  return {
    title: check ? "Roll in the check" : "Roll dice",
    body: [
      check ? [] : waitingChecks(page),
      traitPicks(page, draft),
      virtuePicks(page, draft),
      helperPicks(page, draft),
      extras(page, draft, check),
    ].flat(),
    foot: [
      el("p", { class: "pool", role: "status" }, told),
      odds(page, pool ?? 0),
      page.commit(pool === undefined ? "Roll" : `Roll ${diceCount(pool)}`, intent, { made }),
    ],
  };
}

/** @type {import("../../player/types.js").Game["ask"]} */
export function ask(page, { who, command }, stakes) {
  const whom = page.isYou(who) ? "you" : page.name(who);
  const what = command.traits?.join(" and ") || "dice";
  const say = (/** @type {string} */ text) => el("p", {}, text);
  const [lent, count] = [command.who !== who, diceCount(stakes?.dice ?? 0)];
  const before = lent && lentBefore(page.slice, command);
  const body = () => [
    before &&
      say(
        `${page.name(command.who)} has rolled against ${whom} before, at #${before} in your ` +
          "history. If this is for the same thing, ask the GM why.",
      ),
    stakes &&
      say(
        lent
          ? `${count}. Your phone adds its chance, so that the GM cannot foresee them.`
          : `${count}: ${poolOf(page, command).told}.`,
      ),
    command.blind && say("It is a blind roll: only the GM sees the dice."),
    command.private && !command.blind && say(PRIVATE),
    command.fear && say("It is a roll against fear."),
    command.check && say("It counts towards a running check."),
    stakes && odds(page, stakes.dice ?? 0),
  ];
  return {
    title: lent
      ? `${page.name(command.who)} rolls ${what} against ${whom}`
      : `The GM asks ${whom} to roll ${what}`,
    purpose: purposeOf(page, command),
    body,
    yes: lent ? "Let the dice roll" : stakes ? `Roll ${count}` : "Roll",
  };
}
