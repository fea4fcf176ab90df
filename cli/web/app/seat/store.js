// The browser's database: every seat that it has held, each with its journal and its parts.

/** @typedef {import("./journal.js").SeatRecord} SeatRecord */
/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Kept} Kept */

const STORES = ["seats", "journals", "parts"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(key: string, from: number) => IDBKeyRange} */
const partsOf = (key, from) => IDBKeyRange.bound([key, from], [key, Infinity]);

export class Store {
  #database;

  static async open() {
    const opening = indexedDB.open("fairdeal", 1);
    opening.onupgradeneeded = () =>
      STORES.forEach((name) => opening.result.createObjectStore(name));
    return new Store(await resultOf(opening));
  }

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
    database.onversionchange = () => database.close();
  }

  /**
   * The latest first.
   * @returns {Promise<SeatRecord[]>}
   */
  async seats() {
    const seats = await resultOf(this.#database.transaction("seats").objectStore("seats").getAll());
    return seats.sort((one, other) => other.opened - one.opened);
  }

  /**
   * A seat's journal, and its parts from number `from` on.
   * @type {(key: string, from: number) => Promise<[Journal | undefined, Kept[]]>}
   */
  read(key, from) {
    const reading = this.#database.transaction(STORES);
    return Promise.all([
      resultOf(reading.objectStore("journals").get(key)),
      resultOf(reading.objectStore("parts").getAll(partsOf(key, from))),
    ]);
  }

  /**
   * Writes all or nothing. `parts` replace those from number `from` on.
   * @param {string} key
   * @param {{record?: SeatRecord, journal?: Journal, parts?: Kept[], from?: number}} changes
   * @param {boolean} [flush] Whether to wait for the disk, as a key or a signature must.
   */
  write(key, { record, journal, parts, from = 0 }, flush = true) {
    return this.#change(flush, (store) => {
      if (record) store("seats").put(record, key);
      if (journal) store("journals").put(journal, key);
      if (parts) store("parts").delete(partsOf(key, from));
      parts?.forEach((kept, index) => store("parts").put(kept, [key, from + index]));
    });
  }

  /** For a key that never got its seat. @param {string} key */
  forget(key) {
    return this.#change(false, (store) => STORES.forEach((name) => store(name).delete(key)));
  }

  /** @type {(flush: boolean, make: (store: (name: string) => IDBObjectStore) => void) => Promise<void>} */
  #change(flush, make) {
    return new Promise((resolve, reject) => {
      const durability = flush ? "strict" : "relaxed";
      const writing = this.#database.transaction(STORES, "readwrite", { durability });
      writing.oncomplete = () => resolve();
      writing.onabort = () => reject(writing.error);
      make((name) => writing.objectStore(name));
    });
  }
}
