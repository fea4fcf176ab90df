// The three things that a player's page does without a tap, and what stops them.

import checker from "../checker.js";
import { random } from "./key.js";

const { hex } = checker;

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./types.js").Intent & {id: string, unasked: string}} Chore */

const HAND_HOURS = 12;

/**
 * Whether these are the stakes of a hand: cards from a deck that is hers alone.
 * @type {(slice: SliceReading, stakes?: {deck?: string}) => boolean}
 */
export function isHand(slice, stakes) {
  const made = slice.entries.get(Number(stakes?.deck?.split("-").at(-1)))?.body;
  return Boolean(made?.deck && slice.mine.includes(made.command.who));
}

/** @type {(slice: SliceReading, journal: Journal) => boolean} */
function hadHandLately(slice, journal) {
  const lately = (/** @type {number} */ time) => Date.now() - time < HAND_HOURS * 3_600_000;
  // A new phone has only the GM's times to go by. They can ask for a tap, but never spare one.
  const hands = [...slice.entries.values()].filter(({ body }) => isHand(slice, body.draw));
  return lately(journal.handAt) || hands.some(({ time }) => lately(Date.parse(time)));
}

/**
 * The latest entry that took back or refused a draw of hers, or 0.
 * @param {SliceReading} slice
 */
function lastCorrection(slice) {
  /** @param {SliceEntry} entry */
  const corrects = ({ type, body, byMe, mine }) => {
    if (type === "request.refused") return byMe && Boolean(body.draw);
    if (type !== "entry.voided" && !body.redo) return false;
    const earlier = slice.entries.get(body.redo?.entry ?? body.command.entry);
    if (!earlier) return mine;
    return earlier.body.redo ? earlier.mine : earlier.byMe && Boolean(earlier.body.draw);
  };
  return [...slice.entries.values()].findLast(corrects)?.seq ?? 0;
}

/**
 * This NPC's last roll for which she lent a link, unless both count towards the same check.
 * @type {(slice: SliceReading, roll: {who: number, check?: number}) => number | undefined}
 */
export function lentBefore(slice, { who, check }) {
  const last = [...slice.entries.values()].findLast(
    ({ byMe, body }) => byMe && body.command.opponent && body.command.who === who,
  );
  return check && last?.body.command.check === check ? undefined : last?.seq;
}

/** @type {(slice: SliceReading, journal: Journal) => AsyncGenerator<Chore>} */
async function* approvals(slice, journal) {
  const asks = slice.waits.filter(({ kind }) => kind === "ask");
  const corrected = asks.length && lastCorrection(slice);
  for (const { entry, who, type, command } of asks) {
    // Or a GM could void and ask again until he liked the result, while the phone lay in a pocket.
    if (corrected && !(corrected < journal.tappedAt && journal.tappedAt <= entry)) continue;
    const stakes = await slice.stakesFor(type, command).catch(() => undefined);
    const nameOf = (/** @type {number} */ who) => slice.characters.get(who)?.name;
    const expect = { type, command, asked: entry };
    const chore = { id: `ask ${entry}`, move: "Approve", args: { entry }, expect };
    if (isHand(slice, stakes) && !hadHandLately(slice, journal)) {
      yield { ...chore, label: "Take your hand", unasked: "Took your hand for the night." };
    } else if (stakes?.dice && !stakes.blind && command.opponent === who) {
      // He needs no void for that, if he can simply roll again.
      if ((lentBefore(slice, command) ?? -1) >= journal.tappedAt) continue;
      const roll = `${nameOf(command.who)}'s roll against ${nameOf(who)}`;
      const unasked = `Shook the dice for ${roll}, so that the GM could not foresee them.`;
      yield { ...chore, label: `Shake the dice for ${roll}`, unasked };
    }
  }
}

/**
 * The latest entry with a table lane or a shared deck, if no word of hers has followed it.
 * @param {SliceReading} slice
 */
export function uncut(slice) {
  if (!slice.session.open || !slice.cuttable.length) return 0;
  let [latest, seen] = [Math.max(...slice.cuttable.map(({ at }) => at)), 0];
  for (const { seq, body, byMe } of slice.entries.values()) {
    if (body.deck && !body.command.who) latest = Math.max(latest, seq);
    if (byMe && body.request?.type === "lanes.cut") seen = body.request.head.size;
  }
  return latest < seen ? 0 : latest;
}

/**
 * All that is due. Each has an id by which it is done only once.
 * @type {(slice: SliceReading, journal: Journal) => Promise<Chore[]>}
 */
export async function chores(slice, journal) {
  const due = [];
  for await (const chore of approvals(slice, journal)) due.push(chore);
  const made = uncut(slice);
  if (made) {
    due.push({
      id: `cut ${made}`,
      move: "Cut",
      args: {},
      expect: { type: "lanes.cut", command: { word: hex(random(16)) } },
      label: "Cut the GM's cards and dice",
      unasked: "Cut the GM's cards and dice with a random word, so that they cannot be stacked.",
    });
  }
  return due.filter(({ id }) => !journal.moves.some((move) => move.id === id));
}
