// Calls to the table, as in docs/table-protocol.md.

import checker from "../checker.js";

const { canonical, glance } = checker;

const LOGIN_SECONDS = 3600;

/** Its message is fit to show. `entry` is that of a refusal which the table logged. */
export class TableError extends Error {
  /** @type {string[]} Lines that point at the place, if something was mistyped. */
  details = [];
  /** @type {string | undefined} Why the table says that it cannot serve her just now. */
  excuse;

  /**
   * @param {string} code
   * @param {string} message
   * @param {number} [entry]
   */
  constructor(code, message, entry) {
    super(message);
    this.code = code;
    this.entry = entry;
  }
}

const offline = () =>
  new TableError("offline", "The table does not answer. Check that you are on its Wi-Fi.");

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const isError = (error, ...codes) =>
  error instanceof TableError && codes.includes(error.code);

/** @typedef {{seconds?: number, signal?: AbortSignal}} CallOptions */

export class Table {
  #base;
  #reader;
  #login = { time: 0, header: "" };

  /**
   * @param {string} address Empty if the table itself served this page.
   * @param {{campaign: string, key: import("./key.js").Key}} [reader] Who logs in.
   */
  constructor(address, reader) {
    this.#base = new URL("api/", address ? address.replace(/\/?$/, "/") : location.href);
    this.#reader = reader;
  }

  /** @returns {Promise<Record<string, string>>} */
  async #authorization() {
    if (!this.#reader) return {};
    const { campaign, key } = this.#reader;
    const time = Math.floor(Date.now() / 1000);
    if (Math.abs(time - this.#login.time) > LOGIN_SECONDS) {
      const login = await key.sign("login", { campaign, key: key.public, time });
      this.#login = { time, header: `Fairdeal ${btoa(canonical(login))}` };
    }
    return { Authorization: this.#login.header };
  }

  /**
   * The text of an answer. Anything but an answer or the table's own no is `offline`.
   * @param {string} route
   * @param {object} body
   * @param {CallOptions} options
   */
  async text(route, body, { seconds = 30, signal } = {}) {
    const headers = { "Content-Type": "application/json", ...(await this.#authorization()) };
    const late = AbortSignal.timeout(seconds * 1000);
    let response, text;
    try {
      response = await fetch(new URL(route, this.#base), {
        method: "POST",
        headers,
        body: JSON.stringify(body),
        signal: signal ? AbortSignal.any([signal, late]) : late,
      });
      text = await response.text();
    } catch {
      throw offline();
    }
    if (response.ok) return text;
    const error = glance(text)?.error;
    if (error?.code === "unavailable") {
      // It is tried again like any silence, but it may warn that the call took effect.
      const excuse = String(error.message);
      throw Object.assign(new TableError("offline", excuse), { excuse });
    }
    if (!error || response.status >= 429) throw offline();
    const details = Array.isArray(error.details) ? error.details.map(String) : [];
    throw Object.assign(new TableError(String(error.code), String(error.message)), { details });
  }

  /** @type {(route: string, body?: object, options?: CallOptions) => Promise<any>} */
  async call(route, body = {}, options = {}) {
    const answer = glance(await this.text(route, body, options));
    // A hotspot's sign-in page answers too.
    if (!answer || typeof answer !== "object") throw offline();
    return answer;
  }
}
