// From a file, and what a player kept, to a verdict.
// @ts-nocheck

/** The export or proof inside a report, handout or HTML proof. The page is never rendered. */
function embeddedIn(html) {
  const blocks = [...html.matchAll(/<(?:script) [^<>]*\bid="fairdeal-data"[^<>]*>(\s*"[^<]*)</g)];
  const text = blocks.length === 1 && glance(blocks[0][1]);
  if (typeof text === "string") return text;
  throw new Unchecked("not-a-log", "This page does not hold one fairdeal export or proof.");
}

function kindOf(text) {
  const first = glance(text.trimStart().slice(0, 2000).split(/[\r\n]/)[0]);
  if (isObject(first) && Object.keys(first).sort().join() === "campaign,from") {
    const message = "This is only the end of a log, and cannot be checked alone.";
    throw new Unchecked("partial-export", `${message} Ask for a whole export.`);
  }
  const whole = glance(text);
  // A file that is broken off is told by how it starts.
  const starts = {
    proof: /^\s*\{\s*("checkpoint"[^]*"entries"|"first")/,
    fork: /^\s*\{\s*"checkpoints"/,
  };
  for (const [kind, start] of Object.entries(starts)) {
    if (isObject(whole) && kind in whole) return kind;
    if (start.test(text.slice(0, 2000))) return kind;
  }
  if (/^\s*\{/.test(text) && /"(seq|body)"\s*:/.test(text)) return "log";
  const what = text.startsWith("SQLite format 3") ? "the GM's ledger itself" : "no export or proof";
  throw new Unchecked("not-a-log", `This file is ${what}. Ask for one made by “fairdeal export”.`);
}

/** Runs `check`, and gives the fault that stopped it, if any, as a list. */
async function faultsOf(check) {
  try {
    await check();
    return [];
  } catch (error) {
    if (error instanceof Fault) return [error];
    throw error;
  }
}

/** The slow part, which is done once for a file, however many receipts are then tried on it. */
async function examine(input, onProgress = () => {}) {
  const found = { kind: null };
  found.faults = await faultsOf(async () => {
    await demandWebCrypto();
    let text = decodeText(await unpacked(input));
    found.inPage = /^\s*</.test(text);
    if (found.inPage) text = embeddedIn(text);
    const packed = found.inPage && text.startsWith(PACKED);
    if (packed) text = decodeText(await unpacked(packedBytes(text)));
    found.kind = packed ? "log" : kindOf(text);
    const check = { log: examineLog, proof: examineProof, fork: examineFork }[found.kind];
    await check(text, found, onProgress);
  });
  found.whole = !found.faults.length;
  const checked = found.log ?? found.proof;
  found.claims = await (checked?.claims ?? new Claims()).judge(checked?.secrets);
  found.faults.unshift(...found.claims.faults);
  return found;
}

function gradesOf({ log, proof }) {
  const grades = { joint: 0, cut: 0, dealer: 0, reported: 0 };
  for (const [grade, seqs] of Object.entries(proof?.graded ?? {})) grades[grade] = seqs.length;
  for (const { grade, refused } of log?.chance.draws.values() ?? []) if (!refused) grades[grade]++;
  return grades;
}

function headOf({ log, proof }) {
  const size = log?.tree.size;
  return size ? { size, root: log.roots[size] } : proof?.head;
}

/** A proof can answer only for a receipt of one of its heads. */
function checkKeptOnProof({ heads, entries, sliceOf }, receipts, cuts) {
  const roots = new Map(heads.map(({ size, root }) => [size, root]));
  if (cuts.length || receipts.some(({ size }) => !roots.has(size))) {
    const message = sliceOf
      ? "This phone never saw the log as it was at that receipt. Only the whole log links the two."
      : `This proof can be held only against a receipt that starts with ${[...roots.keys()].join(" or ")}. ` +
        "For any other, ask for a new proof. A word needs the whole log.";
    throw new Unchecked("needs-log", message);
  }
  const faults = receipts.flatMap((one) => receiptFault(one.size, roots.get(one.size), one) ?? []);
  if (faults.length || !receipts.length) return { faults };
  const latest = Math.max(...receipts.map(({ size }) => size));
  const unvouched = entries.map(({ seq }) => seq).filter((seq) => seq >= latest);
  return { faults, receipts: receipts.map(({ text }) => text), unvouched };
}

/** `held` is the receipt of a page that came earlier, which the log must extend. */
async function checkKept({ log, proof, claims, whole }, { receipts = [], cuts = [], key, held }) {
  const typed = { receipts: receipts.map(parseReceipt), cuts: cuts.map(parseCut), key };
  if (!whole) return { faults: [] };
  if (proof && key) throw new Unchecked("needs-log", "A fingerprint needs the whole log.");
  if (proof) return checkKeptOnProof(proof, typed.receipts, typed.cuts);
  const [sealed, fixed] = [new Set(claims.sealed), new Set(claims.fixed)];
  const answer = await answerPlayer(log.state, { sealed, fixed }, typed);
  const fault = held && unextended(log.state.past, parseReceipt(held));
  return fault ? { ...answer, faults: [...answer.faults, fault] } : answer;
}

/**
 * The verdict on an examined file. `checked` is false if it says nothing about the file.
 * `alarms` are the warnings that the file's own page shows, such as those that took a key to find.
 */
async function judge(found, given, alarms = []) {
  let kept = { faults: [] };
  const unusable = await faultsOf(async () => {
    kept = await checkKept(found, given);
  });
  const faults = [...found.faults, ...kept.faults];
  if (found.whole && found.log) faults.sort((one, other) => one.entry - other.entry);
  faults.unshift(...unusable);
  if (!faults.length) faults.push(...alarms.map((text) => new Fault("page-warning", text)));
  const head = headOf(found);
  return {
    ok: !faults.length,
    checked: !faults.some((fault) => fault instanceof Unchecked),
    kind: found.kind,
    campaign: found.campaign?.id ?? null,
    title: found.campaign?.title ?? null,
    host: found.campaign?.host.fingerprint ?? null,
    entries: found.proof?.entries.length ?? head?.size ?? 0,
    receipt: head ? receiptOf(head) : null,
    grades: gradesOf(found),
    claims: found.claims.counts,
    fixed: found.claims.fixed.length,
    vetoes: found.log?.state.vetoes ?? [],
    problems: faults.map(({ entry, code, message }) => ({ entry, code, message })),
    receipts: kept.receipts ?? [],
    unvouched: kept.unvouched ?? [],
    vouched: kept.vouched ?? 0,
    cuts: kept.cuts ?? [],
    doubts: kept.doubts ?? [],
    players: kept.players ?? [],
    opened: found.proof?.opened ?? [],
    slice_of: found.proof?.sliceOf ?? null,
    shown: found.proof?.shown ?? [],
  };
}

/** Checks an export, a proof, a fork file or a page that holds one, given as text or bytes. */
async function verify(input, { onProgress, ...kept } = {}) {
  return judge(await examine(input, onProgress), kept);
}
