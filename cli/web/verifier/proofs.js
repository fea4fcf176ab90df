// Checking a proof, as under "Proofs" in docs/format.md. Its entries have not passed the gate.

const WITH_PATHS = listOf(record({ entry: having({ seq: INTEGER }), path: listOf(TEXT) }));
const PROOF = record({
  proof: INTEGER,
  checkpoint: TEXT,
  entries: WITH_PATHS,
  openings: orElse(OPENINGS, []),
  heads: some(record({ size: INTEGER, root: TEXT, path: listOf(TEXT) })),
  blinds: some(record({ entry: INTEGER, before: listOf(TEXT) })),
});
const EVIDENCE = record({
  proof: INTEGER,
  key: TEXT,
  first: OBJECT,
  parts: listOf(record({ checkpoint: TEXT, path: listOf(TEXT), entries: WITH_PATHS })),
  openings: orElse(OPENINGS, []),
});
/**
 * @typedef {{ size: number, root: string }} Head
 * @typedef {object} Gathered Entries that are shown to be of one log. Its latest head is last.
 * @property {Campaign} campaign
 * @property {Head[]} heads
 * @property {{ signed: any, entry: Included }[]} included
 * @property {Opening[]} openings
 * @property {{ entry: number, before: string[] }[]} blinds
 * @property {string} [key] Whose evidence it is.
 */

/** @type {(old: Head, head: Head, path: string[]) => Promise<void>} */
async function demandExtended(old, head, path) {
  const extended =
    [old.root, ...path].every(isBase64) && (await isConsistent(old, head, path.map(unbase64)));
  demand(extended, "bad-path", "An earlier receipt is not part of the log that the GM sealed.");
}

/** @type {(proof: Of<typeof PROOF>, found: Record<string, unknown>) => Promise<Gathered>} */
async function gatherProof({ checkpoint, entries, heads, openings, blinds }, found) {
  const ascending = entries.every(({ entry }, i) => !i || entry.seq > entries[i - 1].entry.seq);
  const message = "The proof's entries are missing or out of order.";
  demand(entries.length && ascending, "malformed", message);
  const campaign = (found.campaign = await atEntry(0, () => campaignOf(entries[0].entry)));
  const head = await openCheckpoint(checkpoint, campaign);
  for (const old of heads) await demandExtended(old, head, old.path);
  const included = [];
  for (const one of entries) included.push(await includedIn(campaign, head, one));
  return { campaign, heads: [...heads, head], included, openings, blinds };
}

/**
 * Each part is at an earlier part's head, or extends the last. Each entry shows a head too.
 * @type {(evidence: Of<typeof EVIDENCE>, found: Record<string, unknown>) => Promise<Gathered>}
 */
async function gatherParts({ first, key, parts, openings }, found) {
  const campaign = (found.campaign = await atEntry(0, () => campaignOf(first)));
  demand(parts.length, "malformed", "The evidence has no parts.");
  const [roots, bySeq] = [new Map(), new Map([[0, { signed: first, entry: firstIncluded() }]])];
  let last;
  for (const { checkpoint, path, entries } of parts) {
    const head = await openCheckpoint(checkpoint, campaign);
    if (roots.get(head.size) !== head.root) {
      if (last) await demandExtended(last, head, path);
      roots.set((last = head).size, head.root);
    }
    for (const one of entries) {
      const included = await includedIn(campaign, head, one);
      bySeq.set(one.entry.seq, included);
      roots.set(one.entry.seq + 1, included.rootAfter);
    }
  }
  const heads = [...roots].map(([size, root]) => ({ size, root })).sort((a, b) => a.size - b.size);
  const included = [...bySeq.values()].sort((one, other) => one.entry.seq - other.entry.seq);
  return { campaign, heads, included, openings, blinds: [], key };
}

/**
 * Checks a proof, and writes what it learns into `found`, where it outlasts a fault.
 * @type {(text: string, found: Record<string, unknown>) => Promise<void>}
 */
async function examineProof(text, found) {
  const parsed = parseJson(text, 5);
  demand([1, 2].includes(parsed?.proof), "unknown-format", `The proof's format is new. ${NEWER}`);
  const { campaign, heads, included, openings, blinds, key } = await (parsed.proof === 1
    ? gatherProof(PROOF(parsed, "proof", "filled"), found)
    : gatherParts(EVIDENCE(parsed, "proof", "filled"), found));
  const excerpt = new Excerpt(campaign, heads, key !== undefined);
  const entries = included.map(({ signed }) => signed);
  for (const { entry } of included) excerpt.add(entry);
  const holder = key === undefined ? undefined : new Holder(excerpt, key);
  await openSecrets(excerpt, openings);
  let { version } = campaign;
  for (const [i, entry] of excerpt.all.entries()) {
    await atEntry(entry.seq, () => demandRecord(excerpt, version, entry, entries[i].body));
    if (entry.type === "rules.upgraded") version = entry.command.to;
  }
  await holder?.check();
  for (const entry of holder?.unbroken ?? []) blinds.push({ entry, before: [] });
  const draws = await redraw(excerpt, new Map(blinds.map(({ entry, before }) => [entry, before])));
  const claims = new Claims();
  for (const entry of excerpt.all) {
    const agrees = await campaign.game.proving.agrees(entry, excerpt);
    const apart = "The entry's result and claims are not those of its own move.";
    demand(agrees, "wrong-result", apart, entry.seq);
    claims.add(entry.seq, entry.claims, campaign.game, excerpt.signedAt(entry));
  }
  const [opened, shown] = [openedIn(excerpt), await shownBy(excerpt, draws)];
  const [graded, sliceOf] = [await holder?.grades(), holder && (await signerOf(key)).fingerprint];
  if (graded && sliceOf) shown.push(...gradesShown(sliceOf, graded));
  const [head, { secrets }] = [heads.at(-1), excerpt];
  found.proof = { head, heads, entries, secrets, claims, opened, shown, graded, sliceOf };
}

/** @returns {Included} */
function firstIncluded() {
  const step = { ...PLAIN_STEP, command: OBJECT, result: NOTHING };
  const body = bodyShape(step, NOTHING)({ command: {} }, "");
  return { seq: 0, type: "campaign.created", step, result: undefined, ...body };
}

/**
 * Checks an entry's signature and place, and gives the log's root just after it.
 * @type {(campaign: Campaign, head: Head, entry: any, path: string[]) => Promise<string>}
 */
async function demandPlaced({ host }, head, entry, path) {
  await demandSigned(entry, host);
  const leaf = await leafHash(entryBytes(entry));
  const root = path.every(isBase64) && (await rootAfter(leaf, entry.seq, head, path.map(unbase64)));
  demand(root, "bad-path", "This entry is not part of the log that the GM sealed.");
  return root;
}

/**
 * @param {Campaign} campaign
 * @param {Head} head
 * @param {{ entry: any, path: string[] }} one
 * @returns {Promise<{ signed: any, entry: Included, rootAfter: string }>}
 */
const includedIn = (campaign, head, { entry: signed, path }) =>
  atEntry(signed.seq, async () => {
    const rootAfter = await demandPlaced(campaign, head, signed, path);
    const entry = signed.seq ? readIncluded(campaign.game, signed) : firstIncluded();
    return { signed, entry, rootAfter };
  });

/** @type {(game: Game, entry: any) => Included} */
function readIncluded(game, entry) {
  const { seq, type } = entry;
  ENTRY(entry, "entry");
  const { step, body } = game.read(entry);
  const lacking = step.result !== NOTHING && body.result === undefined && type !== "draw.asked";
  demand(!lacking, "wrong-result", "The entry lacks its result.");
  // The little of the gate's work that reading cards and judging claims rely on.
  if (body.deck) demandWholeDeck(body.deck);
  const rolled = body.draw ?? body.redo;
  if (rolled) demandSides(rolled);
  const dice = sumOf(body.claims.map(({ count = 0 }) => Math.abs(Number(count))));
  demand(dice <= LIMITS.dice, "wrong-claim", "A claim is about more dice than a pool may have.");
  return { seq, type, step, result: undefined, ...body };
}

/** @type {(excerpt: Excerpt, openings: Opening[]) => Promise<void>} */
async function openSecrets({ all, entries, secrets, isSlice }, openings) {
  for (const entry of all) {
    for (const opening of entry.openings) {
      // A reveal is sent to everyone, and other players' own decks are not.
      if (isSlice && !entries.has(deckEntryOf(opening.ref) ?? 0)) continue;
      await atEntry(entry.seq, () => secrets.open(opening));
    }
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
