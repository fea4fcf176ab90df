// The parts that a phone is sent, held to one history: "Slices" in docs/table-protocol.md.

const SLICE_PART = record({
  checkpoint: TEXT,
  path: listOf(HASH),
  entries: listOf(record({ entry: having({ seq: INTEGER }), path: listOf(HASH) })),
});

class Parts {
  /** @type {SlicePart[]} Each one that brought a head or an entry. */
  kept = [];
  /** @type {(SliceHead & { checkpoint: string })[]} Each extends the one before. */
  heads = [];
  /** @type {Map<number, string>} Of the same, by size. */
  roots = new Map();
  /** @type {Map<number, SignedEntry>} */
  entries = new Map();

  /**
   * @param {Campaign} campaign
   * @param {SignedEntry} first
   */
  constructor(campaign, first) {
    this.campaign = campaign;
    this.first = first;
  }

  /**
   * Keeps a part if all of it holds, and gives its new entries in order.
   * @type {(part: SlicePart, root?: string) => Promise<SignedEntry[]>}
   */
  async add(part, root) {
    SLICE_PART(part, "part");
    const head = await openCheckpoint(part.checkpoint, this.campaign);
    const known = this.roots.get(head.size) === head.root;
    if (!known) await this.demandNext(part, head, root);
    const placed = part.entries.map(({ entry, path }) =>
      atEntry(entry.seq, () => demandPlaced(this.campaign, head, entry, path)),
    );
    await Promise.all(placed);

    const fresh = part.entries.filter(({ entry }) => !this.entries.has(entry.seq));
    const entries = fresh.map(({ entry }) => entry).sort((one, other) => one.seq - other.seq);
    demand(allDiffer(entries.map(({ seq }) => seq)), "malformed", "An entry is sent twice.");
    if (!known) this.heads.push({ ...head, checkpoint: part.checkpoint });
    if (!known || fresh.length) this.kept.push(part);
    this.roots.set(head.size, head.root);
    for (const entry of entries) this.entries.set(entry.seq, entry);
    return entries;
  }

  /** @type {(part: SlicePart, head: SliceHead, root?: string) => Promise<void>} */
  async demandNext({ checkpoint, path }, head, root) {
    const last = this.heads.at(-1);
    if (!last) return;
    const rival = this.heads.find(({ size }) => size === head.size);
    if (rival) throw this.fork(rival, checkpoint, head.root, []);
    const shorter = "The table's record is shorter than one that it showed you before.";
    demand(head.size > last.size, "rewound", shorter, head.size);
    const hashes = path.map(unbase64);
    if (await isConsistent(last, head, hashes)) return;
    if (root && isHash(root) && (await isConsistent({ size: last.size, root }, head, hashes))) {
      throw this.fork(last, checkpoint, root, path);
    }
    throw new Fault("bad-path", "The table does not show that its record goes on from yours.");
  }

  /** @type {(held: Parts["heads"][0], other: string, root: string, path: string[]) => Fault} */
  fork({ size, checkpoint }, other, root, path) {
    const message = "The GM signed two different records of this game.";
    const evidence = { checkpoints: [checkpoint, other], first: this.first, fork: 1, path, root };
    return Object.assign(new Fault("forked", message, size - 1), { evidence });
  }
}
