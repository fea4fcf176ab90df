// Her pools: spending, gaining, and the statement of each.

import { button, field, option } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { resultOf } from "../../player/results.js";
import { ownStatement } from "../../player/statement.js";
import { holdings, purposed, purposeField } from "./player-common.js";
import { figure } from "./reading.js";

/** @typedef {import("../../player/page.js").Page} Page */
/** @typedef {import("../../player/types.js").View} View */

const FEW = [1, 2, 3, 4, 5];

/** @param {Pick<NamedPool, "value" | "max">} pool */
export const standing = ({ value, max }) =>
  figure(value) + (max === undefined ? "" : ` of ${figure(max)}`);

/** @type {(page: Page, name: string) => ReturnType<View>} */
function statement(page, name) {
  const lines = holdings(page)
    .statement(page.who, name)
    .flatMap(({ entry: seq, change, pool }) => {
      const entry = page.slice.entries.get(seq);
      if (!entry) return [];
      const told = resultOf(page, entry)?.told;
      const text = [
        told?.title,
        told?.purpose && `“${told.purpose}”`,
        entry.byGmInMyName && "which a GM did in your name",
      ];
      return {
        entry: seq,
        change,
        value: pool?.value ?? 0,
        time: entry.time,
        text: text.filter(Boolean).join(", "),
      };
    });
  return { title: `Every change of ${name}`, body: ownStatement(page, lines) };
}

/** @type {(page: Page, name: string) => ReturnType<View>} */
function changing(page, name) {
  const [{ who }, key] = [page, `pool ${page.who} ${name}`];
  const pool = holdings(page).pools(who).get(name);
  if (!pool) return { title: name, body: el("p", {}, "The GM has taken this pool away.") };
  const draft = page.draft(key, { gain: false, amount: "1", purpose: "", taps: 0 });
  const amount = /^\d{1,6}$/.test(draft.amount) ? Number(draft.amount) : 0;
  const [verb, by] = draft.gain ? ["Gain", amount] : ["Spend", -amount];
  const after = Math.min(pool.value + by, pool.max ?? Infinity);
  const label = `${verb} ${amount ? `${figure(amount)} ` : ""}${name}`;
  const intent = amount > 0 &&
    after >= pool.min && {
      move: "ChangePool",
      args: {
        name: page.name(who),
        pool: name,
        [verb.toLowerCase()]: amount,
        ...purposed(draft.purpose),
      },
      label,
      expect: {
        type: "pool.changed",
        command: { who, pool: name, by, ...purposed(draft.purpose) },
      },
    };
  const lack = amount
    ? `You can spend at most ${figure(pool.value - pool.min)}.`
    : "Give a whole number.";
  /** @type {(words: string, gain: boolean) => HTMLElement} */
  const way = (words, gain) =>
    option(
      words,
      draft.gain === gain,
      page.on(() => (draft.gain = gain)),
    );
  const few = FEW.map((n) =>
    option(
      n,
      n === amount,
      page.on(() => Object.assign(draft, { amount: String(n), taps: draft.taps + 1 })),
    ),
  );
  const write = page.on(({ target }) => (draft.amount = target.value.trim()));
  return {
    title: `${name} ${standing(pool)}`,
    key,
    body: [
      el("div", { class: "buttons ways" }, way("Spend or lose", false), way("Gain", true)),
      el("div", { class: "buttons ways" }, few),
      field(
        "How much?",
        el("input", {
          value: draft.amount,
          inputmode: "numeric",
          input: write,
          "data-key": draft.taps,
        }),
      ),
      purposeField(page, draft),
      button(`Every change of ${name}`, () => page.open(() => statement(page, name)), {
        class: "button quiet",
      }),
    ],
    foot: [
      el(
        "p",
        { class: "summary", role: "status" },
        intent ? `That makes ${standing({ ...pool, value: after })}.` : lack,
      ),
      page.commit(label, intent, { made: () => page.discard(key) }),
    ],
  };
}

/** @param {Page} page */
export function pools(page) {
  const tiles = [...holdings(page).pools(page.who)].map(([name, pool]) => {
    const { value, min, max } = pool;
    const face = [
      el("span", {}, name),
      " ",
      el("b", {}, standing(pool)),
      max !== undefined &&
        el("progress", { value: value - min, max: max - min || 1, "aria-hidden": "true" }),
    ];
    return button(face, () => page.open(() => changing(page, name)), {
      class: "button gauge",
      "data-key": name,
    });
  });
  const section = { class: "felt stack", id: "pools", "aria-label": "Your pools" };
  return (
    tiles.length > 0 &&
    el("section", section, el("h2", {}, "Your pools"), el("div", { class: "options" }, tiles))
  );
}
