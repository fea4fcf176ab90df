// Files that stand without the log, as under "Proofs" and "Forks" in docs/format.md.
// @ts-nocheck

const PROOF = record({
  proof: INTEGER,
  checkpoint: TEXT,
  entries: listOf(record({ entry: having({ seq: INTEGER }), path: listOf(TEXT) })),
  openings: orElse(OPENINGS, []),
  heads: some(record({ size: INTEGER, root: TEXT, path: listOf(TEXT) })),
});
const FORK = record({
  fork: INTEGER,
  checkpoints: listOf(TEXT),
  first: OBJECT,
  path: listOf(HASH),
  root: HASH,
});

/** Checks a proof, and writes what it learns into `found`, where it outlasts a fault. */
async function examineProof(text, found) {
  const parsed = parseJson(text, 3);
  demand(parsed?.proof === 1, "unknown-format", `The proof is not in format 1. ${NEWER}`);
  const proof = PROOF(parsed, "proof", "filled");
  const entries = proof.entries.map(({ entry }) => entry);
  const ascending = entries.every(({ seq }, i) => !i || seq > entries[i - 1].seq);
  demand(
    entries.length && ascending,
    "malformed",
    "The proof's entries are missing or out of order.",
  );
  const campaign = await atEntry(0, () => campaignOf(entries[0]));
  found.campaign = campaign;
  const head = await openCheckpoint(proof.checkpoint, campaign);
  for (const old of proof.heads) {
    const extended =
      [old.root, ...old.path].every(isBase64) &&
      (await isConsistent(old, head, old.path.map(unbase64)));
    demand(extended, "bad-path", "An earlier receipt is not part of the log that the GM sealed.");
  }

  const [secrets, claims, characters] = [new Secrets(campaign), new Claims(), new Map()];
  for (const { entry, path } of proof.entries) {
    await atEntry(entry.seq, async () => {
      await demandSigned(entry, campaign.host);
      const leaf = await leafHash(entryBytes(entry));
      const included =
        path.every(isBase64) && (await isIncluded(leaf, entry.seq, head, path.map(unbase64)));
      demand(included, "bad-path", "This entry is not part of the log that the GM sealed.");
      if (!entry.seq) return;
      ENTRY(entry, "entry");
      const { body } = campaign.game.read(entry);
      demandBounds(body);
      if (body.deck) secrets.addDeck(entry.seq, body.deck);
      claims.add(entry.seq, body.claims, campaign.game);
      followNames(characters, entry);
    });
  }

  const steps = entries.slice(1);
  const sources = sourcesIn(steps);
  for (const { seq, body } of steps) {
    for (const opening of body.openings ?? []) {
      await atEntry(seq, () => secrets.open(opening));
      const kind = isCard(opening.ref) ? "card" : "value";
      if (!sources.has(opening.ref)) sources.set(opening.ref, { entry: seq, kind, named: false });
    }
  }
  for (const opening of proof.openings) {
    const source = sources.get(opening.ref);
    demand(
      source?.named,
      "bad-opening",
      "The proof reveals something that none of its entries names.",
    );
    await atEntry(source.entry, () => secrets.open(opening));
  }
  const rolls = await provenRolls(campaign, steps);
  const heads = [...proof.heads, head];
  found.proof = { head, heads, entries, secrets, claims, characters, sources, rolls };
}

/** No rule has been applied to a proof's entries. This is what cards and claims rely on. */
function demandBounds({ deck, claims }) {
  if (deck) demandWholeDeck(deck);
  const dice = sumOf(claims.map(({ count = 0 }) => Math.abs(count)));
  demand(dice <= LIMITS.dice, "wrong-claim", "A claim is about more dice than a pool may have.");
}

function followNames(characters, { seq, type, body: { command } }) {
  if (type === "character.added") characters.set(seq, { name: command.name });
  if (type === "character.changed" && command.name && characters.has(command.who)) {
    characters.set(command.who, { name: command.name });
  }
}

/** The first entry that names each secret, with what kind of secret it is, and whose. */
function sourcesIn(steps) {
  const sources = new Map();
  const note = (ref, source) => sources.has(ref) || sources.set(ref, { ...source, named: true });
  const noteWithin = (value, entry, kind) => {
    if (typeof value === "string" && !isCard(value)) note(value, { entry, kind });
    if (typeof value !== "object" || value === null) return;
    for (const [key, inner] of Object.entries(value)) {
      noteWithin(inner, entry, Array.isArray(value) || key === "sealed" ? kind : key);
    }
  };
  for (const {
    seq: entry,
    body: { shares = [], claims = [] },
  } of steps) {
    for (const { ref, kind, to } of shares) note(ref, { entry, kind, to });
    noteWithin(claims, entry);
  }
  return sources;
}

/** Checks each draw of dice that comes with the entry of its lane, and each redo of a draw. */
async function provenRolls(campaign, steps) {
  const [lanes, seeds, rolls] = [new Map(), new Map(), []];
  for (const {
    seq,
    body: { lanes: fresh = [], draw, redo },
  } of steps) {
    for (const { lane, tip } of fresh) lanes.set(lane, { n: 0, link: tip });
    if (draw) seeds.set(seq, await seedOf(campaign.id, draw));
    await atEntry(seq, async () => {
      if (draw?.dice && lanes.has(draw.lane)) {
        const last = lanes.get(draw.lane);
        const message = "This roll is not in the sequence that the GM had fixed beforehand.";
        demand(draw.n > last.n && draw.n <= LANE_LENGTH, "wrong-link", message);
        let { link } = draw;
        for (let n = draw.n; n > last.n; n--) link = await tagged("link", link);
        demand(link === last.link, "wrong-link", message);
        lanes.set(draw.lane, draw);
        demandDice(draw.dice, await rollDice(seeds.get(seq), draw.dice.length));
        rolls.push({ ...draw, entry: seq });
      } else if (redo?.dice && seeds.has(redo.entry)) {
        demandDice(redo.dice, await rollDice(seeds.get(redo.entry), redo.dice.length));
        if (rolls.some(({ entry }) => entry === redo.entry)) rolls.push({ ...redo, entry: seq });
      }
    });
  }
  return rolls;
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
    if (!(error instanceof Fault) || error instanceof Unchecked) throw error;
    throw new Fault(
      "bad-fork",
      `This file does not show that the GM kept two logs. ${error.message}`,
    );
  }
  const message = `The GM signed two logs that differ within their first ${size} entries.`;
  throw new Fault("forked", message, size - 1);
}
