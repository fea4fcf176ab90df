// What the panel says about a proof that holds.

/** Control characters, and the marks that reorder text, would let a name rewrite its sentence. */
const spelledOut = (/** @type {string} */ text) =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/**
 * @param {object} verdict
 * @param {string[]} verdict.shown
 * @param {ReturnType<typeof openedIn>} verdict.opened
 * @param {string[]} verdict.receipts
 * @param {number} verdict.fixed
 */
function proofSection({ shown, opened, receipts, fixed }) {
  const cards = opened.filter(({ kind }) => kind === "card").map(({ value }) => String(value));
  const sentences = shown.map((sentence) => el("li", null, spelledOut(sentence)));
  return section(
    "What it shows",
    cards.length > 0 && el("p.what", null, spaced(cards.map(cardOf))),
    shown.length > 0 && el("ul.shown", null, sentences),
    points("yes", [
      lead("The GM signed these entries,", "and sealed a log that holds them."),
      ...receipts.map(receiptPoint),
      opened.length > 0 &&
        lead("Each secret above is the one that was hidden.", "It cannot have been swapped since."),
    ]),
    points("open", [
      fixed > 0 &&
        "An outcome was fixed for you only if that key is yours. It does not show that the " +
          "difficulty was reasonable, and the GM who set it knew your hand.",
      "Only the whole log shows that the names, ranks and keys are these characters', and who " +
        "held each card.",
    ]),
  );
}
