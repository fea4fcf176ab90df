// The page's state, and the rules for when it is redrawn. layout.js says what it looks like.

import { Drawer, button, trouble } from "../look/controls.js";
import { byName, patch } from "../look/dom.js";
import { announce } from "../look/notices.js";
import { steadily } from "../look/steady.js";
import { stakesShown } from "../seat/consent.js";
import { layout, markUnseen, nudge } from "./layout.js";
import { spoken, staged } from "./results.js";
import { callOf, waitsOf } from "./waits.js";

/** @typedef {import("../seat/types.js").Intent} Intent */

/** How long after a touch or key the page leaves her where she is. */
const BUSY_MS = 2500;

export class Page {
  tab = "table";
  /** @type {string | undefined} The label of the move that she has just tapped, until it is answered. */
  sending;
  /** @type {string | undefined} Why the last move was not made. */
  failure;
  /** @type {import("./types.js").View | undefined} */
  #view;
  #drawer = new Drawer(() => this.#shut());
  /** @type {Map<string, any>} */
  #drafts = new Map();
  /** @type {Map<string, {stamp: string, value?: any, error?: string}>} */
  #lookups = new Map();
  /** @type {Set<number>} The waits and results that she has been told of. */
  #known = new Set();
  #openedAt = 0;
  #touchedAt = -Infinity;
  /** @type {number | undefined} */
  #chosen;

  /**
   * @param {HTMLElement} root
   * @param {import("../seat/types.js").Seat} seat
   * @param {import("./types.js").Game} game
   */
  constructor(root, seat, game) {
    this.root = root;
    this.seat = seat;
    this.game = game;
  }

  start() {
    const touched = () => (this.#touchedAt = performance.now());
    for (const type of ["pointerdown", "touchmove", "wheel", "keydown"]) {
      addEventListener(type, touched, { passive: true });
    }
    addEventListener("scroll", markUnseen);
    this.seat.addEventListener("change", () => this.refresh());
    this.#openedAt = this.slice.head.size;
    this.refresh();
  }

  /** @returns {SliceReading} */
  get slice() {
    return this.seat.slice;
  }

  /** Her characters, without the retired unless she has no others. */
  get characters() {
    const active = this.slice.mine.filter((who) => !this.slice.characters.get(who)?.retired);
    return active.length ? active : this.slice.mine;
  }

  /** The one that she is playing now. */
  get who() {
    return this.characters.find((who) => who === this.#chosen) ?? this.characters[0];
  }

  set who(who) {
    this.#chosen = who;
  }

  /** Whether this phone can still sign. */
  get playing() {
    return !["dismissed", "halted"].includes(this.seat.status);
  }

  /** The moves that wait, but for the one whose button still says so. */
  get unsent() {
    return this.seat.outbox.filter(({ label }) => label !== this.sending);
  }

  /** @param {number} who */
  name(who) {
    return this.slice.characters.get(who)?.name ?? "Someone";
  }

  /** "You", unless she would have to ask which. @param {number} who */
  isYou(who) {
    return this.slice.mine.length === 1 && this.slice.mine[0] === who;
  }

  /** The characters in play but for the one that she is playing, by name. */
  get others() {
    const all = [...this.slice.characters.values()];
    const others = all.filter(({ who, retired }) => who !== this.who && !retired);
    return others.sort(byName);
  }

  /**
   * A half-made move, which outlasts redrawing and a closed drawer.
   * @template T
   * @param {string} key
   * @param {T} fresh
   * @returns {T}
   */
  draft(key, fresh) {
    if (!this.#drafts.has(key)) this.#drafts.set(key, fresh);
    return this.#drafts.get(key);
  }

  /** @param {string} key */
  discard(key) {
    this.#drafts.delete(key);
  }

  /**
   * What takes a while to find. It is loaded again for each new `stamp`, and the last answer
   * stands until then.
   * @template T
   * @param {string} key
   * @param {string} stamp
   * @param {() => Promise<T>} load
   * @returns {{value?: T, error?: string}}
   */
  lookUp(key, stamp, load) {
    const last = this.#lookups.get(key);
    if (last?.stamp === stamp) return last;
    const asked = { ...last, stamp };
    this.#lookups.set(key, asked);
    load()
      .then((value) => Object.assign(asked, { value, error: undefined }))
      .catch((error) => Object.assign(asked, { value: undefined, error: error.message }))
      .then(() => this.refresh());
    return asked;
  }

  /** A listener that changes something and redraws. @param {(event: any) => unknown} change */
  on(change) {
    return (/** @type {unknown} */ event = undefined) => {
      this.failure = undefined;
      change(event);
      this.draw();
    };
  }

  /** @param {string} tab */
  go(tab) {
    this.#drawer.close();
    this.#view = undefined;
    this.tab = tab;
    steadily(() => {
      this.draw();
      scrollTo(0, 0);
    });
  }

  /** @param {import("./types.js").View} view */
  open(view) {
    [this.#view, this.failure] = [view, undefined];
    this.draw();
  }

  #shut() {
    if (!this.#view) return;
    [this.#view, this.failure] = [undefined, undefined];
    this.draw();
  }

  /**
   * The button that makes a move, and so signs it. Without an intent it is not ready.
   * @param {string} text
   * @param {Intent & {expect: object} | undefined | false} intent
   * @param {{look?: string, before?: () => Promise<unknown>, made?: () => unknown}} options
   */
  commit(text, intent, { look = "primary", before, made } = {}) {
    const attributes = { class: `button ${look}`, "data-commit": look };
    if (this.sending) {
      const busy = { ...attributes, "aria-busy": "true" };
      return button(look === "primary" ? "Sending…" : text, () => {}, busy);
    }
    if (!intent || !this.playing) return button(text, () => {}, { ...attributes, disabled: true });
    // The stakes are those of this drawing of the button, whatever arrives before the tap.
    const shown = intent.expect.stakes;
    const reckoned = shown ? Promise.resolve(shown) : stakesShown(this.slice, intent.expect);
    reckoned.catch(() => {}); // She hears of it when she taps.
    const make = async () => {
      await before?.();
      await this.seat.play({ ...intent, expect: { ...intent.expect, stakes: await reckoned } });
      made?.();
    };
    return button(text, () => this.#send(intent.label, make), attributes);
  }

  /** @type {(label: string, make: () => Promise<void>) => Promise<void>} */
  async #send(label, make) {
    const view = this.#view;
    [this.sending, this.failure] = [label, undefined];
    this.draw();
    try {
      await make();
    } catch (error) {
      this.failure = /** @type {Error} */ (error).message;
    }
    this.sending = undefined;
    if (this.failure || view !== this.#view) return this.refresh();
    this.go("table");
    this.root.querySelector("main")?.focus({ preventScroll: true });
  }

  /** Why the last move was not made, where she made it. */
  get trouble() {
    return !this.#view && trouble(this.failure);
  }

  draw() {
    const focused = document.activeElement;
    patch(this.root, layout(this));
    if (!focused?.isConnected) this.root.querySelector("main")?.focus({ preventScroll: true });
    markUnseen();
    const waits = waitsOf(this).length;
    document.title = `${waits ? `(${waits}) ` : ""}${this.slice.campaign.title}`;
    if (!this.#view) return;
    const { foot, ...content } = this.#view();
    const above = nudge(this);
    this.#drawer.show({ ...content, above, foot: [trouble(this.failure), foot].flat() });
  }

  /** Redraws for news. A new wait comes to the top, unless she is in the middle of something. */
  refresh() {
    const calls = waitsOf(this).filter(({ entry }) => !this.#known.has(entry));
    const idle = !this.#view && performance.now() - this.#touchedAt > BUSY_MS;
    steadily(() => {
      if (calls.length && idle) this.tab = "table";
      this.draw();
      if (calls.length && idle) scrollTo(0, 0);
    });
    for (const wait of calls) {
      this.#known.add(wait.entry);
      announce(callOf(this, wait).title);
    }
    if (calls.length && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    const result = staged(this);
    if (result && result.entry.seq >= this.#openedAt && !this.#known.has(result.entry.seq)) {
      this.#known.add(result.entry.seq);
      // By then, the drawer in which she made the move has closed.
      setTimeout(() => announce(spoken(result)), 300);
    }
  }
}
