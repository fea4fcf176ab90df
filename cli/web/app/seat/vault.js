// One seat's stored state, as every tab of a browser shares it.
//
// Each change is made under a Web Lock, on what is stored just then. The lock is never held across
// a call to the table, so a tab that sleeps or waits stops no other.

import checker from "../checker.js";
import { openEnvelope } from "./envelopes.js";
import { newJournal } from "./journal.js";
import { bytesOf, Key } from "./key.js";
import { TableError } from "./table.js";

const { same, Slice } = checker;

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Kept} Kept */
/** @typedef {import("./journal.js").SeatRecord} SeatRecord */
/** @typedef {import("./store.js").Store} Store */

/**
 * Checks entry 0, and gives an empty slice.
 * @type {(first: SignedEntry, key: Key) => Promise<SliceReading>}
 */
export const sliceFor = (first, key) =>
  Slice.start(first, key.public, (envelope, commitment) =>
    openEnvelope(envelope, commitment, first.body.host, key),
  );

/** Fires `change`. */
export class Vault extends EventTarget {
  journal = newJournal();
  /** @type {Kept[]} */
  parts = [];
  /** @type {Map<number, string>} */
  sentences = new Map();
  /** Whether the browser has cleared the seat, or has no room for it. */
  broken = false;
  #store;
  #tabs;

  /** @type {(store: Store, record: SeatRecord) => Promise<Vault>} */
  static async open(store, record) {
    const key = await Key.from(bytesOf(record.seed));
    const vault = new Vault(store, record, key, await sliceFor(record.first, key));
    await vault.change(() => {});
    vault.#tabs.onmessage = () => vault.change(() => {}).catch(() => {});
    return vault;
  }

  /**
   * @param {Store} store
   * @param {SeatRecord} record
   * @param {Key} key
   * @param {SliceReading} slice
   */
  constructor(store, record, key, slice) {
    super();
    this.#store = store;
    this.#tabs = new BroadcastChannel(`fairdeal ${key.public}`);
    this.record = record;
    this.key = key;
    this.slice = slice;
  }

  /**
   * Catches up with the other tabs, lets `edit` change the journal or `add` parts, and stores that.
   * If it throws, the journal stays as it was.
   * @template T
   * @param {(journal: Journal) => T | Promise<T>} edit
   * @returns {Promise<T>}
   */
  async change(edit) {
    return navigator.locks.request(`fairdeal ${this.key.public}`, async () => {
      const [journal, news] = await this.#stored(() =>
        this.#store.read(this.key.public, this.parts.length),
      );
      if (!journal) throw this.#break();
      for (const kept of news) await this.add(kept);
      const [from, before] = [this.parts.length, this.journal];
      this.journal = structuredClone(journal);
      try {
        const result = await edit(journal);
        await this.#save(journal, from);
        return result;
      } finally {
        if (news.length || this.parts.length > from || !same(before, this.journal)) this.#tell();
      }
    });
  }

  /**
   * Only inside `change`. Throws the slice's Fault.
   * @param {Kept} kept
   */
  async add(kept) {
    await this.slice.add(kept.part, kept.root, kept.floor);
    this.parts.push(kept);
    for (const { entry } of kept.part.entries) {
      const told = kept.sentences?.[entry.seq];
      if (typeof told === "string") this.sentences.set(entry.seq, told);
    }
  }

  /** @type {(journal: Journal, from: number) => Promise<void>} */
  async #save(journal, from) {
    const parts = this.parts.slice(from);
    if (!parts.length && same(journal, this.journal)) return;
    const signed = journal.counter > this.journal.counter;
    await this.#stored(() => this.#store.write(this.key.public, { journal, parts, from }, signed));
    this.journal = journal;
    this.#tabs.postMessage("");
  }

  /** @type {<T>(use: () => Promise<T>) => Promise<T>} */
  async #stored(use) {
    try {
      if (!this.broken) return await use();
    } catch {
      // Whatever the cause, nothing may be signed that is not stored.
    }
    throw this.#break();
  }

  #break() {
    if (!this.broken) {
      this.broken = true;
      this.#tell();
    }
    return new TableError("no-storage", "This browser no longer keeps your place in the game.");
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
