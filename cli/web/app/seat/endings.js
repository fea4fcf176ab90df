// What became of the moves in the outbox.

import { raise } from "./banners.js";
import { Own } from "./signing.js";
import { uncut } from "./unasked.js";

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Move} Move */
/** @typedef {import("./journal.js").Request} Request */
/** @typedef {import("./journal.js").Failure} Failure */
/** @typedef {import("./vault.js").Vault} Vault */
/** @typedef {{counter: number, entry?: number, refused?: Failure, error?: Failure}} Answer */
/** @typedef {{entry?: number, failure?: Failure}} Fate */

/** Ended moves are kept for a double tap, and for another tab that waits for them. */
const KEPT = 10;

/**
 * @param {Journal} journal
 * @param {Move} move
 * @param {NonNullable<Move["end"]>} ending
 * @param {boolean} told Whether someone still waits for it, and so will hear of a failure.
 */
export function end(journal, move, ending, told) {
  const { entries, failure } = (move.end = ending);
  if (move.unasked && !failure && entries.length) {
    journal.unasked.push({ entry: entries[0], text: move.unasked });
  }
  if (failure && !told && !move.unasked) {
    raise(journal, "not-made", { id: move.id, what: move.label, detail: failure.message });
  }
  const old = journal.moves.filter((each) => each.end && each !== move).slice(0, -KEPT);
  journal.moves = journal.moves.filter((each) => !old.includes(each));
}

/** Whether the slice has news for any move. @param {Vault} vault */
export function unsettled({ journal, slice }) {
  const open = journal.moves.filter((move) => !move.end);
  if (!open.length) return false;
  const own = new Own(slice);
  const decided = (/** @type {Move} */ { requests }) =>
    requests?.every((request) => own.standing(request) !== "waiting");
  return slice.dismissed || open.some(decided);
}

/**
 * Ends the moves that are answered or lost. Only her slice can answer a player. A GM's slice has
 * none of his moves, so he takes the table's word.
 * @param {Vault} vault
 * @param {Journal} journal
 * @param {(move: Move) => boolean} awaited
 * @param {Answer[]} answers One for each request that the table has just had.
 */
export function settle({ slice, record }, journal, awaited, answers = []) {
  const own = new Own(slice);

  /** @type {(request: Request, move: Move) => Fate | undefined} */
  function fateOf(request, move) {
    const [standing, { counter }] = [own.standing(request), request];
    const said = answers.find((answer) => answer.counter === counter);
    const answer = own.answers.get(counter);
    if (standing === "answered" && answer) {
      const { seq: entry, type, body } = answer;
      const { code, reason } = body.command;
      const failure = { code, message: `The table refused this: ${reason}`, entry };
      return type === "request.refused" ? { entry, failure } : { entry };
    }
    if (record.role === "gm" && Number.isInteger(said?.entry)) {
      return {
        entry: said?.entry,
        failure: said?.refused && { ...said.refused, entry: said.entry },
      };
    }
    if (standing === "lost") {
      if (!journal.lost.some((lost) => lost.sig === request.sig)) journal.lost.push(request);
      raise(journal, "request-lost", { id: counter, what: move.label });
      return { failure: { code: "request-lost", message: "It can no longer be answered." } };
    }
    // The host knows the result of a draw that it holds, so no excuse ends one.
    // Nor does one end a cut, unless a lane or deck did overtake it.
    const cuts = record.role === "player" && request.type === "lanes.cut";
    if (said?.error && !request.draw && (!cuts || uncut(slice) >= request.head.size)) {
      const [code, message] = [String(said.error.code), String(said.error.message)];
      if (record.role === "player" && !cuts) {
        raise(journal, "not-logged", { id: counter, what: move.label, detail: message });
      }
      return { failure: { code, message } };
    }
    if (said) {
      move.ignored = true;
      raise(journal, "request-unanswered", { id: counter, what: move.label });
    }
    return undefined;
  }

  for (const move of journal.moves.filter((each) => !each.end)) {
    const dismissed = { code: "no-seat", message: "This device is no longer in the game." };
    /** @type {Fate | undefined} */
    const unsigned = slice.dismissed ? { failure: dismissed } : undefined;
    const fates = move.requests?.map((request) => fateOf(request, move)) ?? [unsigned];
    if (!fates.every((fate) => fate !== undefined)) continue;
    const failure = fates.find((fate) => fate.failure)?.failure;
    if (move.renewal === "asked" && !failure) {
      Object.assign(move, { renewal: "done", requests: undefined, ignored: false });
      // A chore starts afresh, since it may no longer be due.
      if (move.unasked) journal.moves = journal.moves.filter((each) => each !== move);
    } else {
      const entries = fates.flatMap(({ entry }) => entry ?? []);
      // A refusal in the log has a banner of its own, and so has a lost request.
      const shown = failure?.code === "request-lost" || slice.entries.has(failure?.entry ?? -1);
      end(journal, move, { entries, failure }, shown || awaited(move));
    }
  }
}
