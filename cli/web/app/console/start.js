// Where `fairdeal table` found no campaign, its link offers to start one.

import { button, trouble } from "../look/controls.js";
import { el, patch } from "../look/dom.js";
import { Table } from "../seat/table.js";
import { note, pick, text } from "./inputs.js";

/** Ends with the host's invitation in the address, or at once for any other link. @param {Element} root */
export async function start(root) {
  const link = new URLSearchParams(location.hash.slice(1));
  const secret = link.get("start");
  if (!secret) return;
  const table = new Table(link.get("table") ?? "");
  const values = { title: "", rules: "", error: "", busy: false };
  /** @type {Record<string, string>} */
  let games = {};
  /** @type {(invitation: object) => void} */
  let started = () => {};
  const invited = new Promise((resolve) => (started = resolve));

  /** @param {() => Promise<unknown>} work */
  async function attempt(work) {
    if (values.busy) return;
    Object.assign(values, { busy: true, error: "" });
    await work().catch((error) => (values.error = error.message));
    values.busy = false;
    draw();
  }

  async function begin() {
    if (!values.title.trim() || !values.rules)
      throw new Error("Give it a title, and choose its game.");
    started(await table.call("start", { secret, title: values.title, rules: values.rules }));
  }

  const form = el("main", { class: "sheet stack", id: "start", click: draw });
  function draw() {
    patch(
      form,
      el("h1", {}, "Start a campaign"),
      text("Title", values, "title"),
      pick("Game", values, "rules", Object.entries(games)),
      note(
        "It is kept in the folder where the table runs. Back up the host’s key, which is on that computer: it alone can continue the campaign.",
      ),
      trouble(values.error),
      button("Start the campaign", () => attempt(begin), { class: "button primary" }),
    );
  }

  root.replaceChildren(form);
  await attempt(async () => ({ games } = await table.call("games")));
  const invitation = await invited;
  link.delete("start");
  history.replaceState(
    null,
    "",
    `#${new URLSearchParams({ ...Object.fromEntries(link), ...invitation })}`,
  );
}
