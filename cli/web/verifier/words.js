// What the panel says about a verdict, for someone who knows nothing of hashes.
// @ts-nocheck

const GRADES = {
  joint: ["Drawn with a player's key", "A GM without that key could not foresee these."],
  cut: ["Cut by a word", "The GM could foresee these, and choose when to use them."],
  dealer: ["Dealt by the GM alone", "The GM's word: these could have been chosen in advance."],
  reported: ["Typed in from the table", "Real dice or cards. These are the GM's word."],
};
const KEPT_FAULTS = ["rewound", "rewritten", "wrong-word", "late-commitment"];
const DAMAGE = (
  "malformed too-long weak-key bad-signature wrong-seq wrong-prev ends-early " +
  "bad-checkpoint wrong-checkpoint trailing-data"
).split(" ");
const OCCASIONS = {
  "hand.dealt": "Fortune hand",
  "event.drawn": "random event",
  "hand.reported": "hand on paper",
  "challenge.reported": "challenge from a slip",
  "contest.reported": "contest from a slip",
};

/** An element. Strings become text nodes, so nothing from a file is ever read as markup. */
function el(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.map((one) => `fd-${one}`).join(" ");
  for (const [key, value] of Object.entries(attributes ?? {})) node.setAttribute(key, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const named = (text) => el("bdi", null, text); // A name cannot turn the text around it backwards.
const section = (heading, ...children) =>
  el("section.section", null, el("h3", null, heading), ...children);
const points = (kind, items) =>
  el(
    `ul.points.${kind}`,
    null,
    items.filter(Boolean).map((item) => el("li", null, item)),
  );
const lead = (strong, rest) => [el("strong", null, strong), " ", rest];

function banner(mark, heading, ...lines) {
  const text = el(
    "div",
    null,
    el("h2", null, heading),
    lines.filter(Boolean).map((line) => el("p", null, line)),
  );
  return el("div.banner", { "data-mark": mark }, el("span.mark", { "aria-hidden": "true" }, mark), text);
}

/** All that a pass leaves out, for the headline. */
function leftOut({ kind, players, slice_of: slice }, { claims, log, inPage }) {
  const hidden = claims.sealed.length;
  const keyed = log?.state.answered.size > 0;
  const items = [
    slice && "whether anything is missing from it",
    kind === "proof" &&
      "whether the game's rules were kept or the draws were steered, which takes the whole log",
    hidden > 0 &&
      `${count(hidden, "result")} that ${hidden === 1 ? "rests" : "rest"} on something still ` +
        `hidden, and so ${hidden === 1 ? "is" : "are"} the GM's word`,
    keyed && "what was sent in secret to a player's key, and requests that were never answered",
    log?.chance.draws.size > 0 &&
      !players.length &&
      "whether the GM steered your draws, until you give your word or fingerprint below",
    inPage && "what that page displays",
  ].filter(Boolean);
  return items.length > 0 && lead("Not checked:", `${items.join("; ")}.`);
}

function headline(verdict, found) {
  const {
    ok,
    kind,
    problems: [first],
  } = verdict;
  if (first?.code === "unknown-rules") {
    return banner("?", "Not checked: this page does not know that game", first.message);
  }
  if (!verdict.checked) return banner("?", "Nothing was checked", first.message);
  const title = verdict.title === null ? ["This file"] : ["“", named(verdict.title), "”"];
  if (first?.code === "forked") return banner("✗", "The GM kept two different logs", title);
  if (!ok) return banner("✗", "The check failed", [...title, " does not verify."]);
  const size = count(verdict.entries, "entry", "entries");
  const scope = leftOut(verdict, found);
  if (kind === "proof") {
    const pinned = pinOfProof(verdict);
    const holds = `The ${verdict.slice_of ? "phone's evidence" : "proof"} holds`;
    return banner("✓", holds, [...title, `, ${size} of its log. ${pinned}`], scope);
  }
  const { vouched, entries, players } = verdict;
  let pinned = "Add a receipt below to be sure that it is the one your table saw.";
  if (vouched === entries) pinned = "Your receipt vouches for all of them.";
  else if (vouched) pinned = `Your receipt vouches for only the first ${number(vouched)}.`;
  if (!players.length) {
    return banner("✓", "The log keeps the rules", [...title, `, ${size}. ${pinned}`], scope);
  }
  const foreseen =
    players.some(({ confirmed }) => confirmed.length) &&
    "Even for a confirmed draw, the GM could foresee the results, and choose when to use them.";
  const log = [...title, ` keeps the rules in its ${size}. ${pinned}`];
  return banner(...answerHeading(verdict), ...answerLines(verdict), foreseen, log, scope);
}

function pinOfProof({ receipts, unvouched: [first] }) {
  if (!receipts.length) return "Add the session's closing receipt below to be sure of the log.";
  if (first === undefined) return "Your receipt vouches for all of them.";
  return `Your receipt is too early to vouch for those from #${first} on.`;
}

/** Blames the GM only for what bears the GM's signature. */
function adviceOn(kind, code) {
  if (code === "forked") return "Keep this file. Anyone can check it in the same way.";
  if (code === "page-warning") {
    return "This page gives that warning about itself. Keep it, and ask the GM for the export.";
  }
  if (["unknown-format", "unknown-type", "unknown-field"].includes(code)) {
    return "Try the file with the latest “fairdeal verify”.";
  }
  if (KEPT_FAULTS.includes(code)) {
    return (
      "Check what you typed, and add every word that was given for this character in that " +
      "session. If that was all right, this is not the game as your table saw it."
    );
  }
  if (code === "missing-link") return "Ask the GM for the export, which must hold that draw.";
  if (code === "false-claim" || (kind === "log" && !DAMAGE.includes(code))) {
    return "The GM's own key signed this, so it was not damaged on its way to you. Keep the file.";
  }
  return (
    "A file can be damaged on its way, so ask for a fresh one, and keep this one. " +
    "If that fails too, do not rely on it."
  );
}

function problemsSection({ problems, kind }) {
  const items = problems
    .slice(0, 20)
    .map(({ entry, code, message }) => [
      entry !== null && el("strong", null, `At entry #${entry}: `),
      named(message),
      " ",
      el("code", null, code),
    ]);
  const more = problems.length - items.length;
  return section(
    "What is wrong",
    points("no", [...items, more > 0 && `And ${number(more)} more.`]),
    el("p.note", null, adviceOn(kind, problems[0].code)),
  );
}

const receiptPoint = (receipt) => [
  ...lead("Your receipt matches.", "Nothing up to "),
  el("code", null, receipt),
  " has changed.",
];

const claimsPoint = ({ proven }) =>
  proven > 0 &&
  lead(
    `${count(proven, "statement")} of the GM's came out true.`,
    "These are totals, outcomes and the like, whose hidden cards and numbers have been revealed.",
  );

function logSection(verdict, { chance, secrets }) {
  const draws = [...chance.draws.values()].filter(({ seed }) => seed);
  const blind = draws.filter(
    ({ blind, dice }) => blind && !secrets.opened.has(dice?.sealed),
  ).length;
  return section(
    "What your browser just worked out",
    points(verdict.doubts.length ? "open" : "yes", [
      lead(
        "Nothing was slipped in or taken out.",
        "Every entry bears the GM's signature, and locks in all the entries before it.",
      ),
      lead(
        "Every entry keeps the game's rules.",
        "Each was played through again, from the sheets and all that came before it.",
      ),
      draws.length > blind &&
        lead(
          `${count(draws.length - blind, "draw")} came out the same again.`,
          "Each follows from a sequence that the GM fixed beforehand, with none skipped.",
        ),
      secrets.opened.size > 0 &&
        lead(
          `${count(secrets.opened.size, "secret")} opened as sealed.`,
          "No revealed card or value was swapped after it was hidden.",
        ),
      claimsPoint(verdict.claims),
      ...verdict.receipts.map(receiptPoint),
    ]),
  );
}

function gradesSection({ grades, cuts }, { chance, voided }) {
  const unconfirmed = grades.cut - new Set(cuts.flatMap(({ confirmed }) => confirmed)).size;
  const rows = Object.entries(grades)
    .filter(([, n]) => n)
    .map(([grade, n]) => {
      const [name, meaning] = GRADES[grade];
      const doubt =
        grade === "cut" &&
        unconfirmed > 0 &&
        ` ${number(unconfirmed)} unconfirmed: the GM could have invented any word that is not yours.`;
      return el(
        "li",
        null,
        el("span.number", null, number(n)),
        el(
          "span",
          null,
          el("strong", null, name),
          " ",
          el("code", null, grade),
          el("br"),
          meaning,
          doubt,
        ),
      );
    });
  const draws = [...chance.draws.values()];
  const undone = [
    ["Voided", draws.filter(({ entry }) => voided.has(entry))],
    ["Refused", draws.filter(({ refused }) => refused)],
  ].filter(([, some]) => some.length);
  return (
    draws.length > 0 &&
    section(
      "How far the GM could steer the draws",
      el("ul.grades", null, rows),
      undone.map(([what, some]) =>
        el(
          "p.note",
          null,
          `${what} by the GM, and still in the log: ${entryList(some.map(({ entry }) => entry))}.`,
        ),
      ),
    )
  );
}

const diceOf = (dice) => dice.map((die) => el("span.die", null, String(die)));
const cardOf = (name) =>
  el(
    `span.card${name ? (/ of (hearts|diamonds)$|^red joker$/.test(name) ? ".red" : "") : ".hidden"}`,
    null,
    name ?? "hidden card",
  );
const spaced = (nodes) => nodes.flatMap((node) => [node, " "]);
const drawRow = (entry, what, aside) =>
  el(
    "li",
    null,
    el("span.entry", null, `#${entry}`),
    el("span.what", null, what),
    el("span.aside", null, aside),
  );

/** One draw of a log, as this verifier found it. */
function drawnRow(
  { entry, type, dice, refs, blind, grade, purpose, refused },
  { secrets, voided },
  labels,
) {
  const rolled = blind ? secrets.opened.get(dice?.sealed) : dice;
  const what = Array.isArray(rolled)
    ? diceOf(rolled)
    : refs.map((ref) => cardOf(secrets.card(ref)));
  const standing = [
    grade,
    labels.get(entry) ?? (grade === "cut" && "unconfirmed"),
    voided.has(entry) && "voided",
    refused && "refused",
  ];
  return drawRow(
    entry,
    [
      ...spaced(what),
      blind && !what.length && "blind roll ",
      purpose ? named(purpose) : OCCASIONS[type],
    ],
    standing.filter(Boolean).join(", "),
  );
}

function limitsSection({ kind, host, receipt, grades, slice_of: slice }, { claims, inPage }) {
  return section(
    "What this does not show",
    points("open", [
      claims.sealed.length > 0 && `These rest on something hidden: ${entryList(claims.sealed)}.`,
      slice &&
        "This is only what one phone was sent. The table may have withheld entries, and whoever " +
          "saved it may have left some out. It does not show that others saw the same log, which " +
          "cards of a shared deck were left, or that pools, hands and willpower kept the rules.",
      kind === "proof"
        ? "Only the whole log shows that all cards were drawn in turn, what the GM could have steered, and whether an entry was voided later."
        : "What is still hidden is the GM's word until it is opened, and the GM can see every hidden card.",
      grades.joint > 0 &&
        "A player who works with the GM can rig their own draws, whatever the grade.",
      inPage && "Only the data inside that page was checked, not what the page displays.",
      [
        "Anyone can make a key and call it the GM's. This one is ",
        el("code", null, host),
        ", and the log's receipt is ",
        el("code", null, receipt),
        ". Compare them with your table's.",
      ],
    ]),
  );
}
