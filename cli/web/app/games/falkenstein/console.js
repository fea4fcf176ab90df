// Falkenstein at the GM's console. projections/games/falkenstein/console.py gives it its fields.

import { gm } from "../../console/gm.js";
import { folded, row, select, text, veiled } from "../../console/inputs.js";
import { button } from "../../look/controls.js";
import { el } from "../../look/dom.js";
import { suit } from "../../look/pieces.js";
import { listOffers, sentNone, submit } from "./console-actions.js";
import { bank, deal, draw, events, shuffle, withoutEvent, withoutHand } from "./console-between.js";
import { slipAgain, slips } from "./console-slips.js";
import { abilitiesOf, answer, challenge, contest, drop, rankName } from "./console-trials.js";

/** @typedef {import("../../console/types.js").Values} Values */

const isBetweenNights = () => gm.table.session > 0 && !gm.table.open;

/** @param {(ability: string) => import("../../look/dom.js").Piece} draw @param {string} look */
const bySuit = (draw, look) =>
  Object.entries(gm.facts.natures).map(([name, nature]) =>
    el(
      "section",
      { class: "traits" },
      el("h3", {}, suit(name), ` ${nature}`),
      el("div", { class: look }, abilitiesOf(name).map(draw)),
    ),
  );

/** @param {Values} traits @param {number} [id] */
function traitFields(traits, id) {
  const added = { name: "", suit: "clubs" };
  function add() {
    if (added.name.trim()) traits[`${added.suit}:${added.name.trim()}`] = "Average";
    added.name = "";
  }
  /** @param {string} label */
  function rank(label) {
    const now = gm.character(id)?.game.ranks?.[label];
    const ranks = Object.keys(gm.facts.ranks).map(
      (name) => /** @type {[string, string]} */ ([name, name]),
    );
    return select(label, traits, label, ranks, { standing: rankName(now) ?? "Average" });
  }
  const suits = Object.entries(gm.facts.natures).map(
    ([name, nature]) => /** @type {[string, string]} */ ([name, `${name}, ${nature}`]),
  );
  return () =>
    veiled("set ranks", () => [
      ...bySuit(rank, "row"),
      row(
        Object.keys(traits)
          .filter((label) => label.includes(":"))
          .map(rank),
      ),
      folded(
        "A new ability",
        row(text("Its name", added, "name"), select("Its suit", added, "suit", suits)),
        button("Add it to the sheet", add),
      ),
    ]);
}

/** A challenge or contest between the same sides. @type {(again: Values, more: Values) => import("../../console/types.js").Form} */
const anew = (again, more) =>
  (again.slip && more.redo ? slipAgain : again.against ? contest : challenge)({
    who: gm.idOf(again.name),
    against: gm.idOf(again.against),
    private: again.private,
    ...more,
  });

/** @param {number} push @param {Values | null} [again] */
const followUp = (push, again) =>
  again && { label: "Follow up", form: () => anew(again, { follows: push }) };

/** @type {import("../../console/types.js").GameConsole} */
export default {
  night: () => [
    gm.table.open &&
      withoutHand().length > 0 && { label: "Deal", form: () => deal(), primary: gm.table.cut },
    isBetweenNights() && withoutEvent().length > 0 && { label: "Random events", form: events },
  ],

  reminder: sentNone,

  quick: () => [
    { label: "Challenge", form: () => challenge(), primary: true },
    { label: "Contest", form: () => contest() },
    { label: "Draw", form: () => draw() },
    { label: "Slips", form: slips },
  ],

  character: ({ id, npc, hand, game }) => [
    { label: "Challenge", form: () => challenge({ who: id }), primary: true },
    { label: "Contest", form: () => contest({ who: id }) },
    { label: "Draw a card", form: () => draw({ who: id }) },
    gm.table.open && !hand && { label: "Deal a hand", form: () => deal(id) },
    !npc && Boolean(hand?.length) && !game.banked && { label: "Bank a card", form: () => bank(id) },
    !npc && isBetweenNights() && { label: "Write actions", form: () => submit(id) },
    ...listOffers(id, { label: "Resolve an action" }),
  ],

  settle(waiting) {
    if (waiting.kind === "actions")
      return listOffers(waiting.game.of, { label: "Resolve", primary: true });
    const keyed = gm.character(waiting.characters[0])?.key;
    return [
      { label: keyed ? "Answer for them" : "Answer", form: () => answer(waiting), primary: !keyed },
    ];
  },

  insteadOfRuling: ({ entry, kind, about }) =>
    kind === "push"
      ? [followUp(entry, about?.again), { label: "Drop", form: () => drop(entry), primary: true }]
      : undefined,

  entry({ entry, again, outcome }) {
    if (!again) return [];
    // Private terms are not filled in, since the form outlasts the showing of secrets.
    const { ability, resist, purpose } = again;
    const terms = again.private ? {} : { ability, resist, purpose };
    return [
      outcome === "push" && followUp(entry, again),
      { label: "Redo", form: () => anew(again, { ...terms, redo: entry }) },
    ];
  },

  campaign: () => [{ label: "Shuffle a deck", form: shuffle }],

  sheet: ({ game }) =>
    veiled("see the ranks", () =>
      bySuit(
        (name) => el("p", {}, name, el("b", {}, rankName(game.ranks?.[name]) ?? "…")),
        "ratings",
      ),
    ),

  traits: traitFields,

  closing: "Unplayed cards are discarded, so let the players bank theirs first.",

  advice: {
    "not-in-hand": "Pick again from the hand as it is now.",
    "card-repeated": "Search the log for the card, with secrets shown.",
    "card-use-needed": "Say how it is to be used.",
    "bad-redo": "Choose “As before” for the card, or void the entry.",
    "ruling-needed": "It is in your queue while secrets are shown.",
    "no-actions": "Write them first, from the character’s place.",
  },
};
