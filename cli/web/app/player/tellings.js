// The entries that every game has, as far as they are a player's business.

import { el } from "../look/dom.js";
import { card } from "../look/pieces.js";

/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("./types.js").Told} Told */

/**
 * A field's value, which may be sealed. It is undefined if she cannot open it.
 * @type {(slice: SliceReading, field: any) => any}
 */
export const opened = (slice, field) => (field?.sealed ? slice.value(field.sealed) : field);

/** @type {(page: Page, seq: number) => string} */
function subject(page, seq) {
  const entry = page.slice.entries.get(seq);
  const told = entry?.mine && entry.label !== "false" && page.game.tell(page, entry);
  return told ? told.title : `#${seq}`;
}

/** What her phone can open of it. The table's sentence says whose each secret is. @type {(page: Page, entry: SliceEntry) => Told} */
function secretTold({ slice }, { body }) {
  /** @param {string[]} kinds */
  const refs = (...kinds) => body.shares.filter(({ kind }) => kinds.includes(kind)).map(({ ref }) => ref);
  const cards = refs("card", "event").flatMap((ref) => slice.card(ref) ?? []);
  const texts = refs("text").map((ref) => slice.value(ref));
  const laid = cards.map((number) => card(number));
  return {
    title: "The GM told you a secret",
    purpose: texts.filter((text) => typeof text === "string").join(" / "),
    scene: laid.length > 0 && el("div", { class: "things" }, laid),
  };
}

/** @type {(page: Page, entry: SliceEntry) => Told | undefined} */
export function tellCommon(page, entry) {
  const { command } = entry.body;
  if (entry.type === "session.opened") return { title: "The night opens" };
  if (entry.type === "session.closed") return { title: "The night closes" };
  if (!entry.mine && !entry.byMe) return undefined;
  const sealed = "The GM’s words are sealed.";
  switch (entry.type) {
    case "character.added":
      return { title: "The GM wrote your sheet" };
    case "character.changed":
      return { title: "The GM changed your sheet" };
    case "seat.taken":
      return { title: entry.byMe ? "This phone joined the game" : "Another phone joined as you" };
    case "seat.dismissed":
      return { title: "The GM dismissed a phone that played as you" };
    case "ruling.given": {
      const purpose = opened(page.slice, command.text);
      const title = `The GM rules on: ${subject(page, command.entry)}`;
      return { title, purpose, lines: [!purpose && sealed], staged: Boolean(purpose) };
    }
    case "entry.voided": {
      const purpose = opened(page.slice, command.reason);
      const title = `The GM took back: ${subject(page, command.entry)}`;
      return { title, purpose, lines: [!purpose && sealed], staged: true };
    }
    case "secrets.told":
      return secretTold(page, entry);
    case "request.refused": {
      const what = entry.byMe ? "your move" : "someone else’s move that concerns you";
      // The logged reason for this one tells her to type a command.
      const changed = command.code === "stakes-changed";
      const purpose = changed ? "Things changed while the move was on its way." : command.reason;
      return { title: `The table refused ${what}`, purpose, staged: true };
    }
    default:
      return entry.label ? { title: `Entry ${entry.seq}` } : undefined;
  }
}
