// Taking a roster: the table reads the file and says what it would change, before it changes any.

import { field, trouble } from "../look/controls.js";
import { el } from "../look/dom.js";
import { plain } from "../look/messages.js";
import { worded } from "./errors.js";
import { say } from "./forms.js";
import { gm } from "./gm.js";
import { caution, folded, note, select } from "./inputs.js";

/** @type {import("./inputs.js").Choice[]} */
const CODE_PAGES = [
  ["utf-8", "UTF-8"],
  ["cp1252", "Windows, Western"],
  ["cp1250", "Windows, Central European"],
  ["cp1251", "Windows, Cyrillic"],
  ["cp850", "DOS, Western"],
  ["mac-roman", "Mac, Western"],
];
const SECONDS = 60;

/** @param {Blob} file @returns {Promise<string>} */
export const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @returns {import("./types.js").Form} */
export function rosterForm() {
  /** @type {{name?: string, file?: string, encoding: string}} */
  const values = { encoding: "" };
  /** The table's answer for one file, code page and state of the secrets. @type {import("./types.js").Values} */
  let preview = {};

  /** @param {object} more */
  const send = (more) =>
    gm.seat.call(
      "roster",
      { ...values, encoding: values.encoding || null, ...more },
      { seconds: SECONDS },
    );

  /** @param {any} event */
  async function chosen(event) {
    const [file] = event.currentTarget.files;
    if (!file) return;
    Object.assign(values, { name: file.name, file: await base64(file) });
    preview = {};
    gm.redraw();
  }

  function foreseen() {
    const key = `${gm.secrets} ${values.encoding}`;
    if (preview.key !== key) {
      const asked = (preview = { key });
      send({ secrets: gm.secrets })
        .catch((error) => ({ error: worded(error) }))
        .then((answer) => Object.assign(asked, answer))
        .then(gm.redraw);
    }
    const { error, faults = [], summary, changes = [], warnings = [] } = preview;
    /** @param {string[]} texts */
    const list = (texts) =>
      texts.length > 0 &&
      el(
        "ul",
        { class: "preview" },
        texts.map((one) => el("li", {}, one)),
      );
    return [
      trouble(error ?? (faults.length ? summary : undefined)),
      list(faults.map(plain)),
      !error && !faults.length && el("p", { role: "status" }, el("b", {}, summary ?? "Reading…")),
      ...warnings.map((/** @type {string} */ warning) => caution(plain(warning))),
      list(changes),
    ];
  }

  return {
    title: "Take a roster",
    body: () => [
      field(
        "A CSV, TSV or xlsx file",
        el("input", { type: "file", change: chosen, click: forget }),
      ),
      ...(values.file === undefined
        ? [
            note(
              "Give each character a row, and each trait a column. Name, Player and NPC are known columns. Taking it again changes only what differs.",
            ),
          ]
        : foreseen()),
      values.file !== undefined &&
        folded(
          "Accents look wrong?",
          select("Code page", values, "encoding", CODE_PAGES, { none: "As the file says" }),
        ),
    ],
    action: () => ({
      label: "Import",
      missing:
        !preview.changes?.length && "Choose a roster that has no faults and changes something.",
      async run() {
        const { summary, faults } = await send({ log: true });
        if (faults.length) throw new Error([summary, ...faults].join(" "));
        say(summary);
      },
    }),
  };
}

/** Choosing the same file again, once it is mended, must count as a change. @param {any} event */
export function forget(event) {
  event.currentTarget.value = "";
}
