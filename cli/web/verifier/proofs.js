// Files that stand without the log, as under "Proofs" and "Forks" in docs/format.md.

const PATH = listOf(HASH);
const PROOF = record({
  proof: INTEGER,
  checkpoint: TEXT,
  entries: listOf(record({ entry: having({ seq: INTEGER }), path: PATH })),
  openings: OPENINGS,
});
const FORK = record({ fork: INTEGER, checkpoints: listOf(TEXT), first: OBJECT, path: PATH, root: HASH });

/** Checks a proof, and writes what it learns into `found`, where it outlasts a fault. */
async function examineProof(text, found) {
  const proof = parseJson(text, 3);
  demand(proof.proof === 1, "unknown-format", `The proof is not in format 1. ${NEWER}`);
  PROOF(proof, "proof");
  const entries = proof.entries.map(({ entry }) => entry);
  const ascending = entries.every(({ seq }, i) => (i ? seq > entries[i - 1].seq : seq === 0));
  demand(entries.length && ascending, "malformed", "The proof's entries do not ascend from #0.");
  const campaign = await atEntry(0, () => campaignOf(entries[0]));
  found.campaign = campaign;
  const head = await openCheckpoint(proof.checkpoint, campaign);

  const [secrets, characters] = [new Secrets(campaign), new Map()];
  for (const { entry, path } of proof.entries) {
    await atEntry(entry.seq, async () => {
      await demandSigned(entry, campaign.host);
      const leaf = await leafHash(entryBytes(entry));
      const included = await isIncluded(leaf, entry.seq, head, path.map(unbase64));
      demand(included, "bad-path", "This entry is not part of the log that the GM sealed.");
      if (!entry.seq) return;
      ENTRY(entry, "entry");
      checkStepShape(entry, campaign);
      secrets.commitDeck(entry);
      followCharacters(characters, entry);
    });
  }

  const steps = entries.slice(1);
  const sources = new Map(); // The first entry to hide each secret.
  for (const { seq, body } of steps.toReversed()) {
    for (const { ref, kind, to = [] } of body.shares ?? []) sources.set(ref, { entry: seq, kind, to });
  }
  for (const opening of proof.openings) {
    const message = "The proof reveals something that belongs to none of its entries.";
    demand(sources.has(opening.ref), "bad-opening", message);
    await atEntry(sources.get(opening.ref).entry, () => secrets.open(opening));
  }
  const rolls = [];
  for (const { seq, body } of steps) {
    await atEntry(seq, async () => {
      for (const opening of body.openings ?? []) {
        await secrets.open(opening);
        const kind = opening.ref.includes(":") ? "card" : "value";
        if (!sources.has(opening.ref)) sources.set(opening.ref, { entry: seq, kind, to: [] });
      }
      if (await provesDice(campaign, steps, body.draw)) rolls.push({ entry: seq, ...body.draw });
    });
  }
  found.proof = { head, entries, secrets, characters, sources, rolls };
}

/** Checks a draw of dice, if the entry of its lane came with it. */
async function provesDice(campaign, steps, draw) {
  const lanes = draw?.dice ? steps.flatMap(({ body }) => body.lanes ?? []) : [];
  const lane = lanes.find(({ lane }) => lane === draw.lane);
  if (!lane) return false;
  const message = "This roll is not in the sequence that the GM had fixed beforehand.";
  demand(draw.n >= 1 && draw.n <= LANE_LENGTH, "wrong-link", message);
  let { link } = draw;
  for (let n = draw.n; n > 0; n--) link = await tagged("link", link);
  demand(link === lane.tip, "wrong-link", message);
  await demandDice(await seedOf(campaign.id, draw), draw.dice);
  return true;
}

/** A fork file always fails: because it proves two histories, or because it does not. */
async function examineFork(text, found) {
  let size;
  try {
    const fork = parseJson(text, 1);
    FORK(fork, "fork");
    demand(fork.fork === 1 && fork.checkpoints.length === 2, "bad-fork", "It has another layout.");
    const campaign = await campaignOf(fork.first);
    found.campaign = campaign;
    const shorter = await openCheckpoint(fork.checkpoints[0], campaign);
    const longer = await openCheckpoint(fork.checkpoints[1], campaign);
    size = shorter.size;
    const linked = await isConsistent({ size, root: fork.root }, longer, fork.path.map(unbase64));
    demand(linked, "bad-fork", "Its two seals are not tied together.");
    demand(fork.root !== shorter.root, "bad-fork", "Its two seals belong to the same history.");
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new Fault("bad-fork", `This file does not show that the GM kept two logs. ${error.message}`);
  }
  const message = `The GM signed two logs that differ within their first ${size} entries.`;
  throw new Fault("forked", message, size - 1);
}
