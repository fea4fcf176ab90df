// The entries that every game has, as far as they are a player's business.

import { el } from "../look/dom.js";
import { cardWith } from "../look/pieces.js";

/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("./types.js").Told} Told */

/**
 * A field's value, which may be sealed. It is undefined if she cannot open it.
 * @type {(slice: SliceReading, field: any) => any}
 */
export const opened = (slice, field) => (field?.sealed ? slice.value(field.sealed) : field);

/** A ruling that only GMs may read would show that her random event mattered. @param {SliceEntry} [entry] */
const isForGms = (entry) =>
  entry?.type === "ruling.given" && entry.body.result?.readers?.length === 0;

/** @type {(page: Page, seq: number) => string} */
function subject(page, seq) {
  const entry = page.slice.entries.get(seq);
  if (entry?.type === "note.sent") return "A note";
  if (entry?.type === "scene.narrated") return "Some narration";
  const told = entry?.mine && entry.label !== "false" && page.game.tell(page, entry);
  return told ? told.title : `#${seq}`;
}

/**
 * What her phone can open of it. The table's sentence says whose each secret is. Mere words look
 * the same, whether they came as a note or as a ruling that she was told.
 * @type {(page: Page, entry: SliceEntry) => Told}
 */
function secretTold(page, { body }) {
  const { slice } = page;
  /** @param {string[]} kinds */
  const refs = (...kinds) => body.shares.filter(({ kind }) => kinds.includes(kind)).map(({ ref }) => ref);
  const cards = refs("card", "event").flatMap((ref) => slice.face(ref) ?? []);
  const texts = refs("text").map((ref) => slice.value(ref));
  const laid = cards.map(cardWith);
  const purpose = texts.filter((text) => typeof text === "string").join(" / ");
  if (purpose && texts.length === body.shares.length) {
    const title = `A note for ${page.isYou(body.command.who) ? "you" : page.name(body.command.who)}`;
    return { title, purpose, isNote: true, staged: slice.session.open };
  }
  return {
    title: "The GM told you a secret",
    purpose,
    scene: laid.length > 0 && el("div", { class: "things" }, laid),
  };
}

/** @type {(page: Page, entry: SliceEntry) => Told | undefined} */
export function tellCommon(page, entry) {
  const { command } = entry.body;
  if (entry.type === "session.opened") return { title: "The night opens" };
  if (entry.type === "session.closed") return { title: "The night closes" };
  if (entry.type === "scene.narrated") {
    return { title: "The GM narrates", purpose: command.text, staged: entry.voidedBy === null };
  }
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
      const quiet = isForGms(entry);
      return { title, purpose, lines: [!purpose && sealed], staged: Boolean(purpose), quiet };
    }
    case "entry.voided": {
      const purpose = opened(page.slice, command.reason);
      const quiet = isForGms(page.slice.entries.get(command.entry));
      const title = `The GM took back: ${subject(page, command.entry)}`;
      return { title, purpose, lines: [!purpose && sealed], staged: true, quiet };
    }
    case "note.sent":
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
