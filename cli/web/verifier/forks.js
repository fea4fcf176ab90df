// A fork file, as under "Forks" in docs/format.md.

const FORK = record({
  fork: INTEGER,
  checkpoints: listOf(TEXT),
  first: OBJECT,
  path: listOf(HASH),
  root: HASH,
});

/**
 * A fork file always fails: because it proves two histories, or because it does not.
 * @type {(text: string, found: Record<string, unknown>) => Promise<void>}
 */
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
