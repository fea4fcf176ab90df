// From a tap to its answer. What holds, whenever the page, the table or the network fails:
//
// - A move is stored when it is tapped, and its requests before they are sent.
// - It is signed once. Its requests are sent again, unchanged, until the log answers them.
// - A player has one unanswered link at a time, and signs nothing on top of a fresh alarm.

import checker from "../checker.js";
import { alarmsOf, raise } from "./banners.js";
import { madeAt } from "./consent.js";
import { end, settle, unsettled } from "./endings.js";
import { halted, POLL_SECONDS } from "./follower.js";
import { requestsFor } from "./signing.js";
import { isError, TableError } from "./table.js";
import { chores, isHand } from "./unasked.js";

const { same } = checker;

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Move} Move */
/** @typedef {import("./types.js").Intent} Intent */
/** @typedef {import("./types.js").Outcome} Outcome */
/** @typedef {import("./types.js").Preview} Preview */

const DOUBLE_TAP_MS = 400;
const RESEND_MS = 5000;
const STALE_HOURS = 12;
/** A table that fails this many sendings, and answers between them, is not just unlucky. */
const SENDINGS = 4;
/** The part of a turn in which she may sign. The rest is for sending. */
const SIGNING_SHARE = 2 / 3;
/** On a line that is too slow for any turn, she signs all the same after missing so many. */
const MISSED_TURNS = 2;
const NONSENSE = { code: "malformed", message: "The table's answer made no sense." };

/** @param {Intent} intent */
const tapOf = ({ move, args, expect }) => [move, args, expect];

export class Outbox {
  /** @type {Map<string, PromiseWithResolvers<Outcome>>} The moves that this tab waits for. */
  #awaited = new Map();
  /** @type {Set<string>} Chores that the table would not prepare. */
  #declined = new Set();
  /** @type {Map<string, string>} By move, why the table last said that it had failed. */
  #excuses = new Map();
  #failures = 0;
  #missedTurns = 0;
  #resendAt = 0;
  #working = false;
  #again = false;
  /** Resolves when all that can be done now is done. */
  idle = Promise.resolve();
  #vault;
  #follower;

  /**
   * @param {import("./vault.js").Vault} vault
   * @param {import("./follower.js").Follower} follower
   */
  constructor(vault, follower) {
    this.#vault = vault;
    this.#follower = follower;
  }

  /** @returns {import("./types.js").Waiting[]} */
  get waiting() {
    const away = this.#follower.status !== "current";
    return this.#vault.journal.moves
      .filter((move) => !move.end && (!move.unasked || move.ignored || away))
      .map(({ id, label, expect, ...move }) => ({
        id,
        label,
        expect,
        signed: isSigned(move),
        excuse: this.#excuses.get(id),
      }));
  }

  /** With `turn` it first waits for hers at the shared decks. @type {(move: string, args: object, turn?: boolean) => Promise<Preview>} */
  async preview(move, args, turn) {
    const [began, options] = [Date.now(), turn ? { seconds: POLL_SECONDS } : undefined];
    const { answer, whole } = await this.#follower.exchange(
      "prepare",
      { move, args, turn },
      options,
    );
    // A request cites the head, and that must come after all that its draw rests on.
    if (!whole) await this.#follower.refresh();
    const signBy =
      answer.turn && began + 1000 * (answer.turn.waited + answer.turn.lasts * SIGNING_SHARE);
    return { steps: answer.steps ?? [], warnings: answer.warnings ?? [], signBy };
  }

  /** @type {(intent: Intent) => Promise<Outcome>} */
  async play(tapped) {
    const { slice, record } = this.#vault;
    if (record.role === "player" && !tapped.expect) throw new TypeError("Give what she tapped.");
    if (this.#follower.status === "halted") throw halted();
    const [intent, at] = [JSON.parse(JSON.stringify(tapped)), Date.now()];
    const alarms = alarmsOf(slice, this.#vault.journal).map(({ id }) => id);
    const { awaited } = await this.#vault.change(({ moves }) => {
      const fresh = (/** @type {Move} */ move) =>
        !move.end || (!move.end.failure && Math.abs(at - move.at) < DOUBLE_TAP_MS);
      const first = moves.find((move) => fresh(move) && same(tapOf(move), tapOf(intent)));
      const id = first?.id ?? crypto.randomUUID();
      if (!first) moves.push({ ...intent, id, at, alarms });
      return { awaited: this.#await(id) };
    });
    this.work();
    return awaited;
  }

  /** @param {string} id */
  #await(id) {
    const awaited = this.#awaited.get(id) ?? Promise.withResolvers();
    this.#awaited.set(id, awaited);
    return awaited.promise;
  }

  /** @param {string} id */
  async cancel(id) {
    await this.#vault.change((journal) => {
      const move = journal.moves.find((move) => move.id === id && !move.end && !isSigned(move));
      const failure = { code: "cancelled", message: "You cancelled this move." };
      if (move) end(journal, move, { entries: [], failure }, true);
    });
  }

  /** Does all that can be done now. Call it after any change. */
  async work() {
    this.#again = true;
    if (this.#working) return this.#report(false);
    this.#working = true;
    const done = Promise.withResolvers();
    this.idle = done.promise;
    while (this.#again) {
      this.#again = false;
      try {
        await this.#step();
      } catch (error) {
        if (!(error instanceof TableError)) reportError(error);
        this.#again = false;
        setTimeout(() => this.work(), 1000);
        this.#report(true);
      }
    }
    this.#working = false;
    done.resolve(undefined);
  }

  async #step() {
    const vault = this.#vault;
    if (unsettled(vault) && !vault.broken) await this.#settle();
    const { status } = this.#follower;
    this.#report(status !== "current" && status !== "connecting");
    if (status !== "current") return;
    const open = vault.journal.moves.filter((move) => !move.end);
    const sent = open.filter((move) => move.requests);
    if (sent.some((move) => !move.ignored || Date.now() >= this.#resendAt)) return this.#send(sent);
    const next = open.find((move) => !move.requests && !isBlocked(vault.journal, move));
    if (next) return this.#sign(next);
    const [chore] = await this.#chores(vault.journal);
    if (chore) await this.#sign({ ...chore, at: Date.now(), alarms: [] });
  }

  /** @param {Journal} journal */
  async #chores(journal) {
    const { slice, record } = this.#vault;
    if (record.role !== "player" || journal.moves.some((move) => move.requests && !move.end))
      return [];
    const due = (await chores(slice, journal)).filter(({ id }) => !this.#declined.has(id));
    const alarms = due.length ? alarmsOf(slice, journal) : [];
    return alarms.every(({ id }) => journal.dismissed.includes(id)) ? due : [];
  }

  /** @param {any[]} [answers] The table's, to requests that were just sent. */
  #settle(answers) {
    const awaited = (/** @type {Move} */ { id }) => this.#awaited.has(id);
    return this.#vault.change((journal) => settle(this.#vault, journal, awaited, answers));
  }

  /** Answers those who wait. @param {boolean} away Whether nothing more can happen for now. */
  #report(away) {
    const { journal } = this.#vault;
    const stuck = journal.moves.some((move) => move.ignored && !move.end);
    for (const [id, { resolve, reject }] of this.#awaited) {
      const move = journal.moves.find((move) => move.id === id);
      const held = move && (move.ignored || (stuck && isBlocked(journal, move)));
      if (!move?.end && !held && !(away && move)) continue;
      const { entries = [], failure } = move.end ?? {};
      if (failure) reject(new TableError(failure.code, failure.message, failure.entry));
      else resolve({ waiting: !move.end, entries, warnings: move.warnings ?? [] });
      this.#awaited.delete(id);
    }
  }

  /** @param {Move[]} moves */
  async #send(moves) {
    const requests = moves.flatMap((move) => move.requests ?? []);
    let answers;
    try {
      ({ answers } = (await this.#follower.exchange("requests", { requests })).answer);
    } catch (error) {
      if (!(error instanceof TableError) || isError(error, "halted", "no-storage")) throw error;
      if (error.excuse) for (const { id } of moves) this.#excuses.set(id, error.excuse);
      if (error.code === "offline" && ++this.#failures < SENDINGS) throw error;
      // A no to the whole call is a no to each request, unless it is the login that failed.
      const final = !isError(error, "offline", "bad-login", "wrong-clock");
      const { code, message } = error;
      answers = final ? requests.map(({ counter }) => ({ counter, error: { code, message } })) : [];
    }
    this.#failures = 0;
    await this.#settle();
    const ids = moves.map(({ id }) => id);
    const left = this.#vault.journal.moves.some(({ id, end }) => !end && ids.includes(id));
    if (left && this.#vault.record.role === "player") await this.#follower.refresh();
    const said = Array.isArray(answers) ? answers : [];
    const answerTo = (/** @type {{counter: number}} */ { counter }) =>
      said.find((answer) => answer?.counter === counter) ?? { counter };
    if (left) await this.#settle(requests.map(answerTo));
    this.#resendAt = Date.now() + RESEND_MS;
    if (left) setTimeout(() => this.work(), RESEND_MS + 50);
    this.#again = true;
  }

  /** Has the table prepare a move, checks that, and stores its requests. @param {Move} wanted */
  async #sign(wanted) {
    const vault = this.#vault;
    try {
      const prepared = await this.#prepare(wanted);
      await vault.change(async (journal) => {
        // Another tab may have been quicker, and the table's answer may have brought a void.
        let move = journal.moves.find(({ id }) => id === wanted.id);
        if (wanted.unasked) {
          if (!(await this.#chores(journal)).some(({ id }) => id === wanted.id)) return;
          journal.moves.push((move = wanted));
        }
        if (!move || move.end || move.requests || isBlocked(journal, move)) return;
        // Others may have drawn since, so she asks for a new turn.
        if (Date.now() > (prepared.signBy ?? Infinity) && this.#missedTurns++ < MISSED_TURNS)
          return;
        this.#missedTurns = 0;
        move.warnings = prepared.warnings;
        if (this.#follower.status === "halted") throw halted();
        move.requests = await requestsFor(vault, journal, move, prepared.steps);
        if (!move.requests.length) end(journal, move, { entries: [] }, true);
      });
    } catch (error) {
      if (error instanceof TableError && error.excuse) this.#excuses.set(wanted.id, error.excuse);
      if (isError(error, "offline", "halted", "no-storage")) throw error;
      await this.#fail(wanted, error);
    }
    this.#again = true;
  }

  /** @type {(move: Move) => Promise<Preview>} */
  async #prepare({ move, args, expect, at }) {
    if (Date.now() - at > STALE_HOURS * 3_600_000) {
      throw new TableError("stale", `It had waited for more than ${STALE_HOURS} hours.`);
    }
    const shared =
      Boolean(expect?.stakes?.deck) && !isHand(this.#vault.slice, expect?.stakes ?? {});
    if (expect?.type !== "lanes.cut") {
      const prepared = await this.preview(move, args, shared || undefined);
      const [was, now] = [expect?.stakes ?? {}, prepared.steps[0]?.stakes];
      // Only the old deck's draws show whether it ran out, and some may be of earlier nights.
      if (shared && was.deck !== now?.deck && !this.#vault.journal.discreet)
        await this.#readBackTo(madeAt(was));
      return prepared;
    }
    // A host who heard the word before it was signed could still make lanes to suit it.
    await this.#follower.refresh();
    return { steps: [{ type: expect.type, command: expect.command }], warnings: [] };
  }

  /** Fetches her history from this entry on, while the table gives any. @param {number} entry */
  async #readBackTo(entry) {
    for (let last = Infinity; entry < this.#vault.slice.floor && this.#vault.slice.floor < last;) {
      last = this.#vault.slice.floor;
      await this.#follower.older();
    }
  }

  /** Ends a move that was not signed. @type {(wanted: Move, error: unknown) => Promise<void>} */
  async #fail(wanted, error) {
    if (wanted.unasked) this.#declined.add(wanted.id);
    if (!(error instanceof TableError)) reportError(error);
    const { code, message } = error instanceof TableError ? error : NONSENSE;
    await this.#vault.change((journal) => {
      const entry = this.#vault.slice.head.size;
      if (code === "not-what-you-tapped") raise(journal, code, { what: wanted.label, id: entry });
      const move = journal.moves.find(({ id }) => id === wanted.id);
      if (!move || move.end || move.requests) return;
      end(journal, move, { entries: [], failure: { code, message } }, this.#awaited.has(move.id));
    });
  }
}

/** @param {Pick<Move, "requests" | "renewal">} move */
const isSigned = ({ requests, renewal }) => Boolean(requests) && renewal !== "asked";

/**
 * Whether a move needs a link while another is unanswered, or while a new lane is.
 * @type {(journal: Journal, move: Move) => boolean}
 */
const isBlocked = ({ moves }, move) =>
  Boolean(move.expect?.stakes) &&
  moves.some(({ end, requests, renewal }) => !end && (renewal === "asked" || requests?.[0]?.draw));
