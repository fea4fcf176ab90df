// Telling the story: notes, narration, and the players' letters.

import { button } from "../look/controls.js";
import { el } from "../look/dom.js";
import { letterSheet } from "../look/letter.js";
import { download } from "../seat/files.js";
import { Inquiry } from "./auditing.js";
import { gm } from "./gm.js";
import { caution, lines, note, pick, veiled, who } from "./inputs.js";

/** @typedef {import("./types.js").Form} Form */
/** @typedef {import("./types.js").Values} Values */

/** @param {number} [id] @returns {Form} */
export function noteForm(id) {
  /** @type {Values} */
  const values = { who: id };
  const hint = "Only the GMs and that player can read it. Do not name the cause.";
  return {
    title: "Write a note",
    body: () =>
      [
        who("To", values, "who"),
        veiled("write this", () => lines("What happens", values, "text", hint)),
      ].flat(),
    action: () => ({
      label: "Send the note",
      move: "Note",
      args: { name: gm.name(values.who), text: values.text },
      missing: (!values.who && "Choose whom it is for.") || (!values.text && "Say what happens."),
    }),
  };
}

/** @returns {Form} */
export function narrateForm() {
  /** @type {Values} */
  const values = {};
  const hint = "Every phone shows it, and it goes into the recap.";
  return {
    title: "Narrate",
    body: () => lines("The scene", values, "text", hint),
    action: () => ({
      label: "Tell everyone",
      move: "Narrate",
      args: { text: values.text },
      missing: !values.text && "Say what happens.",
    }),
  };
}

/** @returns {Form} */
export function lettersForm() {
  const holders = () => [...new Map(gm.players.map((one) => [one.player || one.id, one])).values()];
  /** @type {Values} */
  const values = { who: holders()[0]?.id, format: "text" };
  const letters = new Inquiry("letter");
  function next() {
    const ids = holders().map(({ id }) => id);
    values.who = ids[(ids.indexOf(Number(values.who)) + 1) % ids.length];
  }
  /** @param {{letter: import("../look/letter.js").Letter, file: string, content: string, early: boolean}} answer */
  const written = ({ letter, file, content, early }) => [
    early && caution("Some actions or events are not settled yet. They wait under Now."),
    letterSheet(letter),
    el(
      "div",
      { class: "spread" },
      values.format === "text" && button("Copy", () => navigator.clipboard.writeText(content)),
      button("Save", () => download(new File([content], file))),
      holders().length > 1 && button("Next player", next),
    ),
  ];
  return {
    title: "Letters",
    body() {
      if (!gm.secrets) letters.forget();
      const asked = { name: gm.name(values.who), format: values.format };
      return [
        note("A player with a phone can read her letter there."),
        who("For", values, "who", holders()),
        pick("Save as", values, "format", [
          ["text", "Text"],
          ["html", "A page to print"],
        ]),
        veiled("read it", () => asked.name && letters.show(asked, written)),
      ].flat();
    },
  };
}
