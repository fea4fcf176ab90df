// Checking a proof, as under "Proofs" in docs/format.md. Its entries have not passed the gate.

const PROOF = record({
  proof: INTEGER,
  checkpoint: TEXT,
  entries: listOf(record({ entry: having({ seq: INTEGER }), path: listOf(TEXT) })),
  openings: orElse(OPENINGS, []),
  heads: some(record({ size: INTEGER, root: TEXT, path: listOf(TEXT) })),
  blinds: some(record({ entry: INTEGER, before: listOf(TEXT) })),
});
/** @typedef {{ size: number, root: string }} Head */

/**
 * Checks a proof, and writes what it learns into `found`, where it outlasts a fault.
 * @type {(text: string, found: Record<string, unknown>) => Promise<void>}
 */
async function examineProof(text, found) {
  const parsed = parseJson(text, 3);
  demand(parsed?.proof === 1, "unknown-format", `The proof is not in format 1. ${NEWER}`);
  const proof = PROOF(parsed, "proof", "filled");
  const entries = proof.entries.map(({ entry }) => entry);
  const ascending = entries.every(({ seq }, i) => !i || seq > entries[i - 1].seq);
  const message = "The proof's entries are missing or out of order.";
  demand(entries.length && ascending, "malformed", message);
  /** @type {Campaign} */
  const campaign = await atEntry(0, () => campaignOf(entries[0]));
  found.campaign = campaign;
  const head = await openCheckpoint(proof.checkpoint, campaign);
  for (const old of proof.heads) {
    const extended =
      [old.root, ...old.path].every(isBase64) &&
      (await isConsistent(old, head, old.path.map(unbase64)));
    demand(extended, "bad-path", "An earlier receipt is not part of the log that the GM sealed.");
  }

  const excerpt = new Excerpt(campaign, [...proof.heads, head]);
  for (const { entry, path } of proof.entries) {
    excerpt.add(await atEntry(entry.seq, () => includedEntry(campaign, head, entry, path)));
  }
  await openSecrets(excerpt, proof.openings);
  let { version } = campaign;
  for (const [i, entry] of excerpt.all.entries()) {
    await atEntry(entry.seq, () => demandRecord(excerpt, version, entry, entries[i].body));
    if (entry.type === "rules.upgraded") version = entry.command.to;
  }
  const draws = await redraw(excerpt, new Map(proof.blinds.map((b) => [b.entry, b.before])));
  const claims = new Claims();
  for (const entry of excerpt.all) {
    const agrees = campaign.game.proving.agrees(entry, excerpt);
    const apart = "The entry's result and claims are not those of its own move.";
    demand(agrees, "wrong-result", apart, entry.seq);
    claims.add(entry.seq, entry.claims, campaign.game, excerpt.signedAt(entry));
  }
  const { heads, secrets } = excerpt;
  const [opened, shown] = [openedIn(excerpt), await shownBy(excerpt, draws)];
  found.proof = { head, heads, entries, secrets, claims, opened, shown };
}

/** @type {(campaign: Campaign, head: Head, entry: any, path: string[]) => Promise<Included>} */
async function includedEntry({ host, game }, head, entry, path) {
  const { seq, type } = entry;
  await demandSigned(entry, host);
  const leaf = await leafHash(entryBytes(entry));
  const included = path.every(isBase64) && (await isIncluded(leaf, seq, head, path.map(unbase64)));
  demand(included, "bad-path", "This entry is not part of the log that the GM sealed.");
  if (!seq) {
    const step = { ...PLAIN_STEP, command: OBJECT, result: NOTHING };
    return { seq, type, step, result: undefined, ...bodyShape(step, NOTHING)({ command: {} }, "") };
  }
  ENTRY(entry, "entry");
  const { step, body } = game.read(entry);
  const lacking = step.result !== NOTHING && body.result === undefined && type !== "draw.asked";
  demand(!lacking, "wrong-result", "The entry lacks its result.");
  // The little of the gate's work that reading cards and judging claims rely on.
  if (body.deck) demandWholeDeck(body.deck);
  const dice = sumOf(body.claims.map(({ count = 0 }) => Math.abs(Number(count))));
  demand(dice <= LIMITS.dice, "wrong-claim", "A claim is about more dice than a pool may have.");
  return { seq, type, step, result: undefined, ...body };
}

/** @type {(excerpt: Excerpt, openings: Opening[]) => Promise<void>} */
async function openSecrets({ all, secrets }, openings) {
  for (const entry of all) {
    for (const opening of entry.openings) await atEntry(entry.seq, () => secrets.open(opening));
  }
  const naming = all.map(namedBy);
  for (const opening of openings) {
    const entry = all[naming.findIndex((refs) => refs.has(opening.ref))];
    demand(entry, "bad-opening", "The proof reveals something that none of its entries names.");
    await atEntry(entry.seq, () => secrets.open(opening));
  }
}

/**
 * An entry keeps to the version that the proof shows, and to what was signed for it.
 * @type {(excerpt: Excerpt, version: number, entry: Included, spelled: any) => Promise<void>}
 */
async function demandRecord(excerpt, version, entry, spelled) {
  const { seq, type, step, command, names, request } = entry;
  const newer = version === 1 && (names.length || step.since(command) > 1);
  demand(!newer, "upgrade-needed", "The entry is of version 2, but the proof lacks the upgrade.");
  const named = names.map(([who]) => who);
  const own = !names.length || same(named, step.characters(entry));
  demand(own, "wrong-record", "The names are not those of the entry's characters.");
  if (!request) return;
  await demandSignedRequest(excerpt.campaign, request, spelled.request);
  const done = { type, command: spelled.command };
  if (type !== "request.refused") demandAnswerTo(request, entry.asked, done);
  const { size, root } = request.head;
  const seen = size <= seq && (excerpt.rootAt(size) ?? root) === root;
  demand(seen, "unknown-head", "The player made this request on another version of the log.");
}
