// Keeping the slice in step with the table, and knowing whether it is.

import checker from "../checker.js";
import { raise, raiseFault } from "./banners.js";
import { TableError } from "./table.js";

const { Fault, openCheckpoint, same } = checker;

/** @typedef {import("./journal.js").Journal} Journal */

/** The table holds a poll for 20 seconds, so after this long it is hung or gone. */
export const POLL_SECONDS = 25;
const CALL_SECONDS = 10;
const RETRY_SECONDS = [0.3, 1, 2, 3];

/** Fires `change`. */
export class Follower extends EventTarget {
  /** @type {number | undefined} */
  heardAt;
  /** @type {"current" | "connecting" | "offline" | "halted"} */
  #state = "connecting";
  #round = new AbortController();
  #vault;
  #table;

  /**
   * @param {import("./vault.js").Vault} vault
   * @param {import("./table.js").Table} table
   */
  constructor(vault, table) {
    super();
    this.#vault = vault;
    this.#table = table;
  }

  /** @returns {import("./types.js").Status} */
  get status() {
    if (this.#vault.broken || this.#state === "halted") return "halted";
    if (this.#vault.slice.dismissed) return "dismissed";
    // A sleeping phone's timers stand still, but its clock does not.
    const stale = Date.now() - (this.heardAt ?? 0) > POLL_SECONDS * 1000;
    return this.#state === "current" && stale ? "connecting" : this.#state;
  }

  /** Follows for as long as the page lives. */
  async follow() {
    addEventListener("offline", () => this.#doubt("offline"));
    addEventListener("online", () => this.#doubt("connecting"));
    document.addEventListener(
      "visibilitychange",
      () => document.hidden || this.#doubt("connecting"),
    );
    for (let failures = 0; !this.#vault.broken;) {
      const { signal } = (this.#round = new AbortController());
      try {
        await (this.#state === "current" ? this.#poll(signal) : this.refresh());
        failures = 0;
      } catch (error) {
        if (!(error instanceof TableError)) reportError(error);
        if (signal.aborted && this.#state !== "halted" && !failures++) continue;
        this.#set(this.#state === "halted" ? "halted" : "offline");
        await this.#rest(RETRY_SECONDS[Math.min(failures++, RETRY_SECONDS.length - 1)]);
      }
    }
  }

  /** @param {AbortSignal} signal */
  async #poll(signal) {
    const [began, { slice, journal }] = [Date.now(), this.#vault];
    const [size, { published }] = [slice.head.size, journal];
    await this.exchange("slice", { wait: true, published }, { seconds: POLL_SECONDS, signal });
    // A table that holds no poll must not drain the battery.
    if (slice.head.size === size && Date.now() - began < 1000) await this.#rest(1);
  }

  /** Takes in all that the table has. */
  async refresh() {
    for (let whole = false; !whole;) ({ whole } = await this.exchange("slice", {}));
  }

  /**
   * Calls a route that answers with an update. `whole` is whether the slice is now at its end.
   * @param {"slice" | "prepare" | "requests"} route
   * @param {Record<string, unknown>} body
   * @param {import("./table.js").CallOptions} [options]
   */
  async exchange(route, body, options = { seconds: CALL_SECONDS }) {
    const { size, root } = this.#vault.slice.head;
    const head = size ? { size, root } : undefined;
    let answer;
    try {
      answer = await this.#table.call(route, { ...body, head }, options);
      if (route === "slice" && !body.wait && !answer.part) {
        throw new TableError("malformed", "The table's answer had nothing signed in it.");
      }
    } catch (error) {
      if (!options.signal?.aborted) await this.#failed(route, /** @type {TableError} */ (error));
      throw error;
    }
    const applied = await this.#checked((journal) => this.#apply(journal, size, answer));
    this.heardAt = Date.now();
    // Only something signed shows that a table which was away, or failed a check, is sound again.
    if (applied && (answer.part || this.#state === "current")) {
      this.#set(answer.more ? "connecting" : "current");
    }
    return { answer, whole: applied && !answer.more };
  }

  /** @type {(route: string, error: TableError) => Promise<void>} */
  async #failed(route, { code, message }) {
    if (code === "offline") return this.#doubt("offline");
    if (route !== "slice") return;
    await this.#vault.change((journal) => {
      const known = code === "wrong-clock";
      raise(journal, known ? code : "turned-away", { detail: known ? "" : message });
    });
  }

  /**
   * An update holds what follows the head that was sent, so it fits no other.
   * @type {(journal: Journal, from: number, update: any) => Promise<boolean>}
   */
  async #apply(journal, from, { part, root, floor, sentences, discreet, published }) {
    const { slice, parts } = this.#vault;
    if (slice.head.size !== from) return false;
    if (part && !same(part, { checkpoint: parts.at(-1)?.part.checkpoint, path: [], entries: [] })) {
      // The slice would take a head that it knows for older history.
      const head = await openCheckpoint(String(part.checkpoint), slice.campaign);
      const earlier = head.size < from && slice.heads.some((held) => held.root === head.root);
      if (earlier) throw new Fault("rewound", "");
      await this.#vault.add({ part, root, floor: from ? undefined : floor, sentences });
    }
    if (discreet && journal.discreet === false) raise(journal, "now-discreet");
    journal.discreet = Boolean(discreet ?? journal.discreet);
    if (Number.isSafeInteger(published)) journal.published = published;
    this.#mindGap(journal, from || slice.floor, slice.head.size);
    return true;
  }

  async older() {
    const { slice } = this.#vault;
    const [{ size, root }, before] = [slice.head, slice.floor];
    const body = { head: { size, root }, before };
    const { part, sentences, floor } = await this.#table.call("history", body);
    await this.#checked(async (journal) => {
      if (slice.floor !== before) return;
      const head = await openCheckpoint(String(part?.checkpoint), slice.campaign);
      if (head.root !== root) throw new Fault("bad-checkpoint", "It is not from your record.");
      await this.#vault.add({ part, floor, sentences });
      this.#mindGap(journal, slice.floor, before);
    });
  }

  /** @type {(journal: Journal, start: number, stop: number) => void} */
  #mindGap(journal, start, stop) {
    const { slice, record } = this.#vault;
    if (journal.discreet || record.role !== "player") return;
    let entry = start;
    while (entry < stop && slice.entries.has(entry)) entry++;
    if (entry < stop) raise(journal, "gap", { entry });
  }

  /**
   * A change that takes in the table's data. If that fails its check, the seat halts.
   * @type {<T>(edit: (journal: Journal) => Promise<T>) => Promise<T>}
   */
  async #checked(edit) {
    try {
      return await this.#vault.change(edit);
    } catch (fault) {
      if (!(fault instanceof Fault)) throw fault;
      await this.#vault.change((journal) =>
        raiseFault(journal, fault, this.#vault.slice.head.size),
      );
      this.#set("halted");
      this.#round.abort();
      throw halted();
    }
  }

  /** Stops believing the poll that is under way. @param {"offline" | "connecting"} state */
  #doubt(state) {
    const polling = this.#state === "current";
    if (this.#state !== "halted") this.#set(state);
    if (polling || state === "connecting") this.#round.abort();
  }

  /** @param {"current" | "connecting" | "offline" | "halted"} state */
  #set(state) {
    this.#state = state;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} seconds */
  #rest(seconds) {
    const { signal } = (this.#round = new AbortController());
    return new Promise((resolve) => {
      signal.onabort = resolve;
      setTimeout(resolve, seconds * 1000);
    });
  }
}

export const halted = () =>
  new TableError("halted", "Play has stopped on this device. The warning on the page says why.");
