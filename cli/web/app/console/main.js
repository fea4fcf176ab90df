import { el, patch } from "../look/dom.js";
import { steadily } from "../look/steady.js";
import { enter } from "../seat/enter.js";
import { drawForm } from "./forms.js";
import { gm } from "./gm.js";
import { setValues } from "./inputs.js";
import { page } from "./page.js";
import { start } from "./start.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));

await start(root);
const seat = await enter(root, "gm");
gm.game = (await import(`../games/${seat.slice.campaign.rules}/console.js`)).default;

gm.redraw = () => {
  if (gm.table && seat.status !== "dismissed") {
    document.title = `${gm.table.title} · GM`;
    patch(root, page());
    drawForm();
    setValues();
    return;
  }
  const dismissed = "This console’s key has been dismissed. Ask the host for a new invitation.";
  const words = seat.status === "dismissed" ? dismissed : gm.feed.trouble || "Fetching the table…";
  document.querySelector("dialog[open]")?.remove();
  patch(root, el("main", { class: "sheet" }, el("p", { role: "status" }, words)));
};
gm.sit(seat);
gm.redraw();

seat.addEventListener("change", () => steadily(gm.redraw));
document.addEventListener("input", ({ target }) => {
  if (root.contains(/** @type {Node} */ (target))) return gm.redraw();
  drawForm();
  setValues();
});
document.addEventListener("click", (event) => {
  if (event.composedPath().some((node) => node instanceof HTMLButtonElement)) gm.redraw();
});
// A phone that is put down, or a laptop that is shut, wakes up with nothing to hide.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  gm.secrets = false;
  gm.redraw();
});
