// What the console knows. Every part of it draws itself from here.

import { byName } from "../look/dom.js";
import { steadily } from "../look/steady.js";
import { Feed } from "./feed.js";

/** @typedef {import("./types.js").Character} Character */

class Gm {
  seat = /** @type {import("../seat/types.js").Seat} */ ({});
  game = /** @type {import("./types.js").GameConsole} */ ({});
  redraw = () => {};
  /** What the GM did last: its entry, or else some words. @type {{entry?: number, text: string} | undefined} */
  done;

  /** The public's picture is always kept, so that hiding needs no network. */
  #public = /** @type {Feed} */ ({});
  /** @type {Feed | undefined} */
  #secret;
  /** An earlier page of the log. @type {{before: number, feed: Feed} | undefined} */
  #earlier;

  /** @param {import("../seat/types.js").Seat} seat */
  sit(seat) {
    this.seat = seat;
    this.#public = this.#feed(false);
  }

  /** @param {boolean} secrets @param {number} [before] */
  #feed(secrets, before) {
    return new Feed(this.seat, { secrets, before }, () => steadily(this.redraw));
  }

  get feed() {
    return this.#secret?.parts.size ? this.#secret : this.#public;
  }

  get secrets() {
    return this.#secret !== undefined;
  }

  get hasSecrets() {
    return this.feed === this.#secret;
  }

  set secrets(shown) {
    this.#secret?.stop();
    this.#secret = shown ? this.#feed(true) : undefined;
    this.pin(this.#public.pinned);
    this.turnTo(this.before);
  }

  get before() {
    return this.#earlier?.before;
  }

  /** Shows the page of the log that ends before an entry, or the latest. @param {number | undefined} before */
  turnTo(before) {
    this.#earlier?.feed.stop();
    this.#earlier =
      before === undefined ? undefined : { before, feed: this.#feed(this.secrets, before) };
  }

  /** @returns {import("./types.js").Entry[]} Latest first. */
  page(feed = this.#earlier?.feed ?? this.feed) {
    return feed.all("entry").sort((a, b) => b.entry - a.entry);
  }

  /** @param {number | undefined} seq */
  entry(seq) {
    return this.#earlier?.feed.entry(seq) ?? this.feed.entry(seq);
  }

  /** @param {number | undefined} seq */
  pin(seq) {
    for (const feed of [this.#public, this.#secret]) if (feed) feed.pinned = seq;
  }

  /** @returns {import("./types.js").TableNow} */
  get table() {
    return this.feed.parts.get("table");
  }

  /** @returns {import("./types.js").Room} */
  get room() {
    return this.feed.parts.get("room");
  }

  /** The game's own. */
  get facts() {
    return this.feed.parts.get("facts");
  }

  /** @returns {import("./types.js").Waiting[]} */
  get waiting() {
    return this.feed.all("waiting");
  }

  /** @returns {Character[]} By name, the retired ones too. */
  get everyone() {
    return this.feed.all("character").sort(byName);
  }

  get inPlay() {
    return this.everyone.filter(({ retired }) => !retired);
  }

  get players() {
    return this.inPlay.filter(({ npc }) => !npc);
  }

  /** Forms keep ids, so that a renaming does not spoil them. @param {unknown} id @returns {Character | undefined} */
  character(id) {
    return this.feed.parts.get(`character ${id}`);
  }

  /** @param {unknown} id */
  name(id) {
    return this.character(id)?.name ?? "";
  }

  /** @param {string | undefined} name */
  idOf(name) {
    return this.everyone.find((character) => character.name === name)?.id;
  }

  /** @param {Character | undefined} character */
  isConnected(character) {
    return Boolean(character?.key && this.room.connected.includes(character.key));
  }
}

export const gm = new Gm();
