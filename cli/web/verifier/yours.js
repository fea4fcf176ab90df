// What the panel says to the player who asks. It comes before all that is said of the log.

/** @typedef {{ players: Findings[], doubts: Doubt[] }} Answer */

const DOUBTS_LISTED = 12;
/** @type {[Exclude<keyof Findings, "name">, string, string][]} Each list, its label and meaning. */
const FINDINGS = [
  ["checked", "Checked", "Your key went into each, so nobody could foresee or choose it."],
  [
    "confirmed",
    "Confirmed",
    "Each follows from your word. But the GM could foresee the results, and choose when to use them.",
  ],
  [
    "fixed",
    "Fixed beforehand",
    "The outcome of each total was set before you chose or drew. That does not show that the " +
      "difficulty was reasonable, and the GM who set it knew your hand. A total whose rank or " +
      "cards are hidden from this page is still the GM's word.",
  ],
  ["in_doubt", "In doubt", "These depend on how the questions above are answered."],
  [
    "gms_word",
    "The GM's word",
    "What was drawn here was typed in, is hidden from this page, was another's draw against " +
      "you, or rests on more than your own word or key.",
  ],
  [
    "unproven",
    "The GM's word",
    "These outcomes rest on a rank, card or difficulty that is hidden from this page.",
  ],
];

/** An honest shuffle in mid-session looks like this, until she adds the word that followed it. */
const needsReceipt = (/** @type {Doubt} */ { code }) => code === "receipt-needed";

/**
 * The mark and heading over her answer. Only what was checked, and is in no doubt, earns a tick.
 * @param {Answer} answer
 */
function answerHeading({ players, doubts }) {
  if (!doubts.every(needsReceipt)) return ["!", "In doubt"];
  if (doubts.length) return ["?", "A further receipt is needed"];
  return players.some(isAnyChecked) ? ["✓", "No doubts found"] : ["–", "No draw was checked"];
}

/** @param {Answer} answer */
const answerLines = ({ players }) =>
  players.map((one) => el("strong.answer", null, "For ", named(one.name), ", ", answerFor(one)));

/** @param {Answer} answer */
function doubtsSection({ doubts }) {
  if (!doubts.length) return false;
  const [asking, real] = [doubts.filter(needsReceipt), doubts.filter((one) => !needsReceipt(one))];
  // Every draw on a further word raises the same question, which is asked once.
  const questions = asking.filter(
    ({ message }, at) => asking.findIndex((other) => other.message === message) === at,
  );
  const all = [...questions, ...real];
  /** @param {Doubt} doubt */
  const told = ({ entry, message }) => [el("strong", null, `At entry #${entry}: `), named(message)];
  const list = (/** @type {Doubt[]} */ some) => points("doubts", some.map(told));
  const more = all.slice(DOUBTS_LISTED);
  return section(
    real.length ? "What to ask your GM" : "What to add below",
    el(
      "p",
      null,
      real.length
        ? "The GM had ways to steer that no rule forbids. Most doubts have a good answer."
        : "After a shuffle in mid-session, the table gets a further receipt and gives a new word.",
    ),
    list(all.slice(0, DOUBTS_LISTED)),
    more.length > 0 &&
      el("details", null, el("summary", null, count(more.length, "more doubt")), list(more)),
  );
}

/** @param {Findings} found */
function findingsSection(found) {
  const items = FINDINGS.filter(([list]) => found[list].length).map(([list, label, meaning]) =>
    lead(`${label}:`, `${entryList(found[list])}. ${meaning}`),
  );
  return items.length > 0 && section(["The draws of ", named(found.name)], points("open", items));
}

/**
 * What her answer calls each draw, by entry.
 * @param {Answer} answer
 */
function drawLabels({ players }) {
  const labels = { gms_word: "the GM's word", confirmed: "confirmed", checked: "checked" };
  const worstLast = /** @type {[DrawList, string][]} */ (
    Object.entries({ ...labels, in_doubt: "in doubt" })
  );
  return new Map(
    worstLast.flatMap(([list, label]) =>
      players.flatMap((found) => found[list].map((seq) => /** @type {const} */ ([seq, label]))),
    ),
  );
}
