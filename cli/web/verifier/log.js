// An export, from its first line to its checkpoint.
// @ts-nocheck

// Signatures are checked this far ahead, so that the browser's other threads have work.
const AHEAD = 64;

/** All that has passed so far. */
class Log {
  tree = new Tree();

  constructor(campaign) {
    this.campaign = campaign;
    this.state = new campaign.game.State(campaign);
    const { characters, sessions, chance, secrets, claims, past } = this.state;
    const { roots, voided } = past;
    Object.assign(this, { characters, sessions, chance, secrets, claims, roots, voided });
  }

  /** Takes in an entry whose signature holds. */
  async append(entry, leaf) {
    const { size } = this.tree;
    if (!size) this.roots.push(await this.tree.root());
    ENTRY(entry, "entry");
    demand(
      entry.seq === size,
      "wrong-seq",
      `Entry #${entry.seq} stands where #${size} belongs. Entries were dropped, repeated or swapped.`,
    );
    demand(
      entry.prev === this.roots[size],
      "wrong-prev",
      "This entry was written after other entries than the ones that now come before it.",
    );
    if (size) applyStep(this.state, await checkStep(this.state, entry));
    await this.tree.append(leaf);
    this.roots.push(await this.tree.root());
  }

  async close(checkpoint, isLast) {
    const { size } = this.tree;
    const head = await openCheckpoint(checkpoint, this.campaign);
    demand(
      head.size === size && head.root === this.roots[size],
      "wrong-checkpoint",
      `The GM's closing seal is for another log than this one (${head.size} entries; here ${size}).`,
      Math.min(size, head.size),
    );
    demand(isLast, "trailing-data", "Something was added after the GM's closing seal.");
  }
}

const endsEarly = () =>
  new Fault("ends-early", "The file stops before the GM's closing seal, so its end is missing.");

/** All that can be done with a line before its turn. */
async function prepareLine(text, isLast, campaign) {
  let entry;
  try {
    entry = parseJson(text);
  } catch (error) {
    throw isLast ? endsEarly() : error;
  }
  if (typeof entry?.checkpoint === "string" && Object.keys(entry).length === 1) return entry;
  const [leaf] = await Promise.all([
    leafHash(entryBytes(entry)),
    demandSigned(entry, campaign.host),
  ]);
  return { entry, leaf };
}

/** Gives the page a turn. A timer would be slowed down in a tab that is out of sight. */
function breathe() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Checks an export, and writes what it learns into `found`, where it outlasts a fault. */
async function examineLog(text, found, onProgress) {
  const lines = text
    // eslint-disable-next-line no-control-regex -- Old Windows programs end a file with Ctrl-Z.
    .replace(/\x1a\s*$/, "")
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter(Boolean);
  const campaign = await atEntry(0, () => campaignOf(parseJson(lines[0])));
  const log = new Log(campaign);
  Object.assign(found, { campaign, log });

  const queue = [];
  let queued = 0;
  for (let seq = 0, closed = false; !closed; seq++) {
    for (; queued < Math.min(seq + AHEAD, lines.length); queued++) {
      const prepared = prepareLine(lines[queued], queued === lines.length - 1, campaign);
      prepared.catch(() => {}); // A fault counts when its turn comes, if it does.
      queue.push(prepared);
    }
    await atEntry(seq, async () => {
      if (!queue.length) throw endsEarly();
      const { entry, leaf, checkpoint } = await queue.shift();
      closed = checkpoint !== undefined;
      await (closed ? log.close(checkpoint, !queue.length) : log.append(entry, leaf));
    });
    if (seq % AHEAD === 0 || closed) {
      onProgress(log.tree.size, Math.max(log.tree.size, lines.length - 1));
      await breathe();
    }
  }
}
