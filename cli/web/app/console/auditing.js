// Looking back from the console. The table reads the whole log for each of these.

import { button, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import finding from "../look/finding.js";
import { steadily } from "../look/steady.js";
import { download } from "../seat/files.js";
import { worded } from "./errors.js";
import { gm } from "./gm.js";
import { note, select } from "./inputs.js";

/** @typedef {import("../look/dom.js").Child} Child */

const [TYPING_MS, PATIENCE_SECONDS] = [200, 120];

/** The answer to one route's latest question. An earlier one is dropped, with its secrets. */
export class Inquiry {
  #asked = "";
  #stop = new AbortController();
  /** @type {{value?: any, error?: string}} */
  #answer = {};

  /** @param {string} route */
  constructor(route) {
    this.route = route;
  }

  /** @param {object} body @param {(answer: any) => Child} draw @returns {import("../look/dom.js").Piece[]} */
  show(body, draw) {
    if (this.#asked !== JSON.stringify(body)) this.#ask(body);
    const { value, error } = this.#answer;
    if (error) return [trouble(error), button("Try again", () => this.forget())];
    return [value ? draw(value) : note("Reading the log…")].flat();
  }

  forget() {
    this.#stop.abort();
    [this.#asked, this.#answer, this.#stop] = ["", {}, new AbortController()];
  }

  /** @param {object} body */
  async #ask(body) {
    this.forget();
    this.#asked = JSON.stringify(body);
    const [{ signal }, answer] = [this.#stop, this.#answer];
    await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
    if (signal.aborted) return;
    try {
      answer.value = await gm.seat.call(this.route, body, { seconds: PATIENCE_SECONDS, signal });
    } catch (error) {
      answer.error = worded(error);
    }
    steadily(gm.redraw);
  }
}

/** @param {import("../look/auditing.js").Wanted} wanted @param {number} [before] */
export function question({ text, since, until }, before) {
  const [first, last] = finding.span(since, until).map((moment) => moment?.toISOString());
  return { search: text, since: first, until: last, before, secrets: gm.secrets };
}

/** @returns {import("./types.js").Form} */
export function recapForm() {
  const [values, recap] = [{ session: gm.table.session }, new Inquiry("recap")];
  /** @type {import("./inputs.js").Choice[]} */
  const nights = Array.from({ length: values.session }, (_, at) => [at + 1, `Night ${at + 1}`]);
  /** @param {{markdown: string}} answer */
  const written = ({ markdown }) => [
    el("pre", { class: "recap panel", tabindex: 0 }, markdown),
    el(
      "div",
      { class: "spread" },
      button("Copy", () => navigator.clipboard.writeText(markdown)),
      button("Save", () => download(new File([markdown], `night-${values.session}.md`))),
    ),
  ];
  return {
    title: "Recap",
    body: () => [
      select("Night", values, "session", nights),
      note("It is Markdown, and has only what is in the public log."),
      gm.room.discreet && note("At this discreet table, it still says who did what, and to whom."),
      ...recap.show({ session: Number(values.session) }, written),
    ],
  };
}
