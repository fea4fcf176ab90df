// All that a table's page does without drawing. types.d.ts describes it.

import checker from "../checker.js";
import { bannersOf } from "./banners.js";
import { Follower } from "./follower.js";
import { Outbox } from "./outbox.js";
import { awaitsCheck, checkPublished } from "./published.js";
import { fileName, seatFile } from "./seatfile.js";
import { servedBy } from "./screens.js";
import { Table, TableError } from "./table.js";

const { canonical } = checker;

/** @typedef {import("./types.js").Seat} Seat */

/** @implements {Seat} */
export class LiveSeat extends EventTarget {
  #vault;
  #table;
  #follower;
  #outbox;
  /** The publication that this page last set out to check. */
  #checking = 0;

  /** @param {import("./vault.js").Vault} vault */
  constructor(vault) {
    super();
    const { record, key } = (this.#vault = vault);
    this.role = record.role;
    this.name = record.name;
    this.publicKey = key.public;
    this.fingerprint = key.fingerprint;
    this.slice = vault.slice;
    this.sentences = vault.sentences;
    this.servedBy = servedBy(record.table);
    this.#table = new Table(record.table, { campaign: record.campaign, key });
    this.#follower = new Follower(vault, this.#table);
    this.#outbox = new Outbox(vault, this.#follower);
    for (const source of [vault, this.#follower]) {
      source.addEventListener("change", () => this.dispatchEvent(new Event("change")));
    }
    this.#follower.follow();
  }

  /** From now on it also sends what waits, and does what needs no tap. */
  act() {
    const act = () => {
      this.#outbox.work();
      this.#checkPublished();
    };
    this.addEventListener("change", act);
    act();
  }

  async #checkPublished() {
    const { published } = this;
    if (this.status !== "current" || published === this.#checking || !awaitsCheck(this.#vault))
      return;
    this.#checking = published;
    try {
      await checkPublished(this.#vault, this.#table, () => this.#follower.refresh());
    } catch (error) {
      if (!(error instanceof TableError)) throw error;
      setTimeout(() => (this.#checking = 0), 3000);
    }
  }

  get status() {
    return this.#follower.status;
  }

  get heardAt() {
    return this.#follower.heardAt;
  }

  get discreet() {
    return Boolean(this.#vault.journal.discreet);
  }

  get published() {
    return this.#vault.journal.published;
  }

  get checked() {
    return this.#vault.journal.checked?.size ?? 0;
  }

  get outbox() {
    return this.#outbox.waiting;
  }

  get idle() {
    return this.#outbox.idle;
  }

  get banners() {
    return bannersOf(this.#vault);
  }

  get unasked() {
    return this.#vault.journal.unasked;
  }

  get hasOlder() {
    return this.slice.floor > 0;
  }

  /** @type {Seat["call"]} */
  call(route, body, options) {
    return this.#table.call(route, body, options);
  }

  /** @type {Seat["preview"]} */
  preview(move, args) {
    return this.#outbox.preview(move, args);
  }

  /** @type {Seat["play"]} */
  play(intent) {
    return this.#outbox.play(intent);
  }

  /** @param {string} id */
  cancel(id) {
    return this.#outbox.cancel(id);
  }

  /** @param {string} id */
  async dismiss(id) {
    if (!this.#vault.broken) await this.#vault.change(({ dismissed }) => dismissed.push(id));
  }

  older() {
    return this.#follower.older();
  }

  async saveSeat() {
    return seatFile(this.#vault);
  }

  async saveEvidence(banner = "") {
    const evidence = this.#vault.journal.evidence[banner] ?? this.slice.evidence();
    const name = fileName(this.name, "fork" in evidence ? "fork.json" : "evidence.json");
    return new File([`${canonical(evidence)}\n`], name, { type: "application/json" });
  }
}
