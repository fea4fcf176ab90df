// What this phone can vouch for, what it did by itself, and what she should keep.

import { button, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import { clock } from "../look/notices.js";
import { download } from "../seat/files.js";

/** @typedef {import("./page.js").Page} Page */
/** @typedef {import("../look/dom.js").Child} Child */

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const part = (title, ...children) =>
  el("section", { class: "panel stack", "data-key": title }, el("h2", {}, title), ...children);

/** @param {Child[]} children */
const say = (...children) => el("p", {}, ...children);

/** @param {Page} page */
function keeping(page) {
  const saving = page.draft("saving", { failure: "" });
  const save = (/** @type {() => Promise<File>} */ make) => async () => {
    saving.failure = await make()
      .then(download)
      .then(
        () => "",
        (error) => error.message,
      );
    page.draw();
  };
  return part(
    "Keep a copy",
    say("Browsers forget. With this file you can play on from any phone, so show it to nobody."),
    button(
      "Save my seat",
      save(() => page.seat.saveSeat()),
    ),
    say("Your results as the GM signed them, for someone else to check. It shows your secrets."),
    button(
      "Save my evidence",
      save(() => page.seat.saveEvidence()),
    ),
    trouble(saving.failure),
  );
}

/** @param {Page} page */
function record({ seat, slice }) {
  const { published, checked, heardAt, status } = seat;
  const last = [...slice.entries.values()].findLast((entry) => entry.mine)?.seq ?? 0;
  const heard = heardAt ? `It last heard from the table at ${clock(heardAt)}.` : "";
  return part(
    "The game’s record",
    say(status === "current" ? "This page is up to date." : `This page may be behind. ${heard}`),
    say(
      seat.discreet
        ? "Your phone is sent only what concerns you or the whole table."
        : "Your phone is sent everything that happens at this table, but not others’ secrets.",
    ),
    el(
      "p",
      { id: "published" },
      published
        ? `The GM has published the record up to #${published - 1}. `
        : "The GM has published none of the record yet. ",
      checked > 0 && `Your phone has gone through it up to #${checked - 1}. `,
      checked > last
        ? "That takes in all of your results."
        : "Until it has seen the rest, your phone cannot tell whether anything was kept from it, " +
            "or whether others were shown the same.",
    ),
  );
}

const labels = () =>
  part(
    "What the labels mean",
    say(
      el("b", {}, "Checked. "),
      "Your phone worked the result out again, and nobody could have picked it.",
    ),
    say(
      el("b", {}, "The GM’s word. "),
      "It rests on something that you cannot see, such as another’s card. That is ordinary.",
    ),
    say(
      el("b", {}, "In doubt. "),
      "The rules allow it, but it could be used to steer you. Ask the GM.",
    ),
  );

/** @param {Page} page */
function unasked({ seat }) {
  const rows = seat.unasked
    .toReversed()
    .map(({ entry, text }) => el("li", {}, text, " ", el("span", { class: "note" }, `#${entry}`)));
  return part(
    "Done without a tap",
    rows.length ? el("ul", { id: "unasked" }, rows) : say("Nothing yet."),
  );
}

/** @param {Page} page */
function origin(page) {
  const { seat, slice } = page;
  const earlier = slice.earlierKeys.map(({ who, fingerprint, at }) =>
    el(
      "li",
      {},
      `${who.map((one) => page.name(one)).join(", ")}, from #${at}: `,
      el("code", {}, fingerprint),
    ),
  );
  return part(
    "Where this page came from",
    say(seat.servedBy.text),
    say("This phone signs as ", el("code", {}, seat.fingerprint), "."),
    earlier.length > 0 &&
      say("These played as you before. If one was not yours, ask the GM whose it was."),
    earlier.length > 0 && el("ul", {}, earlier),
  );
}

/** @param {Page} page */
export const about = (page) => [keeping(page), record(page), unasked(page), labels(), origin(page)];
