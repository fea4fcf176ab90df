// What a player kept from the table, as she types it: receipts, words, and which key is hers.

/**
 * @typedef {{ size: number, text: string }} Receipt
 * @typedef {{ name: string, word: string, receipt: Receipt }} KeptCut
 * @typedef {{ receipts?: string[], cuts?: Record<keyof KeptCut, string>[], key?: string }} Kept
 */

/** @type {(typed: string) => Receipt} */
function parseReceipt(typed) {
  const [, size, rest = ""] = /^\s*0*([1-9]\d{0,14})[\s\p{Dash}](.*)$/su.exec(typed) ?? [];
  const digits = rest.replace(/[\s\p{Dash}]/gu, "").toLowerCase();
  if (/^[0-9a-f]{32}$/.test(digits)) return { size: Number(size), text: `${size}-${digits}` };
  throw new Unchecked(
    "bad-receipt",
    `“${typed}” is not a receipt. One is a number, a dash and 32 digits from 0-9 and a-f.`,
  );
}

/** @type {(typed: Record<keyof KeptCut, string>) => KeptCut} */
function parseCut({ name, word, receipt }) {
  if (foldWord(word, 2)) return { name, word, receipt: parseReceipt(receipt) };
  throw new Unchecked("bad-word", "A cut word has letters or digits.");
}

/**
 * The fault, unless a log of so many entries, with this root at the receipt's size, extends it.
 * @type {(entries: number, root: string, receipt: Receipt) => Fault | null}
 */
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

/** @type {(past: Past, receipt: Receipt) => Fault | null} */
const unextended = ({ entries, roots }, receipt) =>
  receiptFault(entries.length, roots[receipt.size], receipt);

/** @type {(key: string) => Promise<string>} */
const fingerprintOf = async (key) => hex(await sha256(unbase64(key))).slice(0, 16);

/**
 * The player's key that has this public half or fingerprint. What was typed is never shown again,
 * in case it was a secret.
 * @type {(past: Past, typed: string) => Promise<string>}
 */
async function findKey({ entries }, typed) {
  if (/PRIVATE KEY/.test(typed)) {
    const message = "That is a private key. Give it to no page: the fingerprint is all it takes.";
    throw new Unchecked("unknown-key", message);
  }
  const digits = typed.replace(/[\s\p{Dash}]/gu, "").toLowerCase();
  for (const { type, command, request } of entries) {
    if (type !== "seat.taken" || command.role !== "player") continue;
    const { key } = certain(request);
    if (key === typed.trim() || (await fingerprintOf(key)) === digits) return key;
  }
  throw new Unchecked(
    "unknown-key",
    "No player in this log has that key. “fairdeal key show” prints your fingerprint. If you " +
      "typed it rightly and played with it, this log leaves you out.",
  );
}
