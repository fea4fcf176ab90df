// Keeps one picture of the campaign current, by long poll. The table sends the parts that changed.

const POLL_SECONDS = 30;
const RETRY_MS = 1500;

export class Feed {
  /** @type {Map<string, any>} */
  parts = new Map();
  /** What went wrong with the last call, while the picture may be out of date. */
  trouble = "";
  /** An entry that is kept when it leaves the page, since a form is about it. @type {number | undefined} */
  pinned;
  #stop = new AbortController();

  /**
   * @param {import("../seat/types.js").Seat} seat
   * @param {{secrets: boolean, before?: number}} wanted
   * @param {() => void} changed
   */
  constructor(seat, wanted, changed) {
    this.#follow(seat, wanted, changed);
  }

  /** @param {import("../seat/types.js").Seat} seat @param {object} wanted @param {() => void} changed */
  async #follow(seat, wanted, changed) {
    const { signal } = this.#stop;
    let have;
    while (!signal.aborted) {
      try {
        const body = { ...wanted, have, wait: !this.trouble };
        const news = await seat.call("console", body, { seconds: POLL_SECONDS, signal });
        have = news.tag;
        this.#take(news);
        this.trouble = "";
      } catch (error) {
        this.trouble = /** @type {Error} */ (error).message;
      }
      if (signal.aborted) return;
      changed();
      if (this.trouble) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /** @param {{whole: boolean, parts: Record<string, any>, gone: string[]}} news */
  #take({ whole, parts, gone }) {
    const pinned = this.entry(this.pinned);
    if (whole) this.parts.clear();
    for (const name of gone) this.parts.delete(name);
    for (const [name, part] of Object.entries(parts)) this.parts.set(name, part);
    if (pinned) this.parts.set("pinned", pinned);
  }

  /** The parts of one kind. @param {string} kind */
  all(kind) {
    return [...this.parts].filter(([name]) => name.startsWith(`${kind} `)).map(([, part]) => part);
  }

  /** @param {number | undefined} seq @returns {import("./types.js").Entry | undefined} */
  entry(seq) {
    const others = () => [
      ...this.all("waiting").map(({ about }) => about),
      this.parts.get("pinned"),
    ];
    return this.parts.get(`entry ${seq}`) ?? others().find((one) => one && one.entry === seq);
  }

  stop() {
    this.#stop.abort();
  }
}
