// What a player kept from the table: receipts and words, as under "Grades" in docs/format.md.
// @ts-nocheck

function parseReceipt(typed) {
  const [, size, rest = ""] = /^\s*0*([1-9]\d{0,14})[\s\p{Dash}](.*)$/su.exec(typed) ?? [];
  const digits = rest.replace(/[\s\p{Dash}]/gu, "").toLowerCase();
  if (/^[0-9a-f]{32}$/.test(digits)) return { size: Number(size), text: `${size}-${digits}` };
  throw new Unchecked(
    "bad-receipt",
    `“${typed}” is not a receipt. One is a number, a dash and 32 digits from 0-9 and a-f.`,
  );
}

function parseCut({ name, word, receipt }) {
  const folded = foldWord(word, 2);
  if (folded) return { name, word: folded, receipt: parseReceipt(receipt) };
  throw new Unchecked("bad-word", "A word needs at least one letter or digit.");
}

/** The fault, unless a log of so many entries, with this root at the receipt's size, extends it. */
function receiptFault(entries, root, { size, text }) {
  if (size > entries) {
    const message =
      `The receipt ${text} is for ${size} entries, but this log has only ${entries}. ` +
      "The file is older than the receipt, or the log was wound back.";
    return new Fault("rewound", message, entries);
  }
  if (receiptOf({ size, root }) === text) return null;
  const message =
    `This is not the log that the receipt ${text} was given for. ` +
    "Unless the receipt is mistyped, this entry or an earlier one was changed since.";
  return new Fault("rewritten", message, size - 1);
}

/** Confirms one character's cut draws, from the words and receipts that were kept for them. */
function confirmCuts(log, who, kept) {
  const { name, npc } = log.characters.get(who);
  const entries = log.tree.size;
  const ownerAt = ({ seq, npcs }) => ((who > seq ? npc : npcs.has(who)) ? 0 : who);
  const theirs = [...log.chance.cuts.values()].filter((cut) => cut.owners.has(ownerAt(cut)));
  const spans = kept.map(({ word, receipt: { size } }) => {
    const end = log.sessions.find((seq) => seq >= size) ?? entries;
    return { word: foldWord(word, log.state.versionAt(size)), size, holds: (seq) => seq >= size && seq < end };
  });

  const faults = [];
  for (const { word, size, holds } of spans) {
    const cuts = theirs.filter(({ seq }) => holds(seq));
    if (cuts.some((cut) => cut.word === word)) continue;
    const message = `The log does not have the word “${word}” for ${name} after that receipt.`;
    faults.push(new Fault("wrong-word", message, cuts[0]?.seq ?? Math.min(size, entries - 1)));
  }
  const [confirmed, others] = [[], []];
  if (faults.length) return { faults, name, confirmed, others };

  for (const { entry, grade, cut, owner, committed, who: drawer } of log.chance.draws.values()) {
    if (drawer !== who) continue;
    const around = spans.filter(({ holds }) => holds(entry));
    const given = around.filter((span) => span.word === cut?.word);
    if (grade !== "cut" || !around.length) {
      others.push(entry);
    } else if (given.some(({ size }) => committed < size)) {
      // A host who moved the character to another lane after the word had two sequences to choose from.
      (owner === ownerAt(cut) ? confirmed : others).push(entry);
    } else if (given.length) {
      const message =
        `This draw of ${name} rests on a shuffle made after the receipt, ` +
        "when the GM may already have heard the word.";
      faults.push(new Fault("late-commitment", message, entry));
    } else {
      const message = `This draw of ${name} uses the word “${cut.word}”, which you did not give.`;
      faults.push(new Fault("wrong-word", message, entry));
    }
  }
  return { faults, name, confirmed, others };
}

/** Holds a log that has passed against what was kept. */
function checkKept(log, receipts, cuts) {
  const byCharacter = new Map();
  for (const cut of cuts) {
    const who = findCharacter(log.characters, cut.name);
    byCharacter.set(who, [...(byCharacter.get(who) ?? []), cut]);
  }
  const all = [...receipts, ...cuts.map(({ receipt }) => receipt)];
  const distinct = new Map(all.map((receipt) => [receipt.text, receipt]));
  const faults = [...distinct.values()].flatMap(
    (receipt) => receiptFault(log.tree.size, log.roots[receipt.size], receipt) ?? [],
  );
  if (faults.length) return { faults };
  const found = [...byCharacter].map(([who, kept]) => confirmCuts(log, who, kept));
  return {
    faults: found.flatMap((one) => one.faults).sort((one, other) => one.entry - other.entry),
    receipts: [...distinct.keys()],
    cuts: found.map(({ name, confirmed, others }) => ({ name, confirmed, others })),
  };
}
