// Enters the table, and opens the page for the campaign's game.

import { el } from "../look/dom.js";
import { enter } from "../seat/enter.js";
import { Page } from "./page.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const seat = await enter(root, "player");
const folder = `games/${seat.slice.campaign.rules}`;
const styled = new Promise((done) => {
  const href = `${folder}/player.css`;
  document.head.append(el("link", { rel: "stylesheet", href, load: done, error: done }));
});
const [{ game }] = await Promise.all([import(`../${folder}/player.js`), styled]);
root.replaceChildren();
new Page(root, seat, game).start();
