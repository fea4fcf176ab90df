// Holding the published log against all that a player's page was shown.

import checker from "../checker.js";
import { raise, raiseFault } from "./banners.js";
import { bytesOf } from "./key.js";
import { isError, TableError } from "./table.js";

const { base64, canonical, Fault, leafHash, nodeHash, openCheckpoint, parseJson, utf8 } = checker;

/** @typedef {import("./key.js").Bytes} Bytes */
/** @typedef {import("./vault.js").Vault} Vault */

const LISTED = 12;

const damaged = () => new Fault("malformed", "It is not the whole of what the GM signed.");

/** The largest power of two below `n`. @param {number} n */
const leftOf = (n) => 2 ** (n - 1).toString(2).length / 2;

/** An RFC 6962 tree whose first `from` leaves are known only by their peaks. */
class Tail {
  /** @type {Map<string, Bytes>} */
  #nodes = new Map();

  /**
   * @param {number} from
   * @param {Bytes[]} peaks
   */
  constructor(from, peaks) {
    this.size = 0;
    for (const peak of peaks) this.#add(peak, leftOf(from - this.size + 1));
    if (this.size !== from) throw damaged();
  }

  /** @type {(node: Bytes, leaves: number) => void} */
  #add(node, leaves) {
    this.#nodes.set(`${this.size} ${(this.size += leaves)}`, node);
  }

  /** @param {unknown} entry */
  async append(entry) {
    this.#add(await leafHash(utf8(canonical(entry))), 1);
  }

  /** @type {(start: number, stop: number) => Promise<Bytes>} */
  async #node(start, stop) {
    const name = `${start} ${stop}`;
    let node = this.#nodes.get(name);
    if (!node) {
      const split = start + leftOf(stop - start);
      node = await nodeHash(await this.#node(start, split), await this.#node(split, stop));
      this.#nodes.set(name, node);
    }
    return node;
  }

  /** @param {number} size At least `from`. */
  async root(size) {
    return base64(await this.#node(0, size));
  }

  /** The consistency proof from that size. @param {number} size Above `from`. */
  async path(size) {
    const spans = [];
    let [start, stop] = [0, this.size];
    while (stop !== size) {
      const split = start + leftOf(stop - start);
      spans.unshift(size <= split ? [split, stop] : [start, split]);
      [start, stop] = size <= split ? [start, split] : [split, stop];
    }
    if (start) spans.unshift([start, stop]);
    return Promise.all(spans.map(async ([start, stop]) => base64(await this.#node(start, stop))));
  }
}

/**
 * Throws a Fault unless the text is a signed log that extends each of her heads that it reaches.
 * @type {(vault: Pick<Vault, "slice" | "record" | "journal">, from: number, text: string) => Promise<[SliceHead & {checkpoint: string}, SignedEntry[]]>}
 */
async function read({ slice, record, journal }, from, text) {
  const [{ peaks }, ...entries] = text
    .trim()
    .split("\n")
    .map((line) => parseJson(line));
  const checkpoint = String(entries.pop()?.checkpoint);
  const head = await openCheckpoint(checkpoint, slice.campaign);
  const tail = new Tail(from, peaks.map(bytesOf));
  for (const entry of entries) await tail.append(entry);
  const whole = tail.size === head.size && (await tail.root(head.size)) === head.root;
  if (!whole || head.size < journal.published) throw damaged();
  for (const { size, root, checkpoint: hers } of [...slice.heads, journal.checked ?? []].flat()) {
    if (size <= from || size > head.size || (await tail.root(size)) === root) continue;
    const evidence = {
      fork: 1,
      first: record.first,
      checkpoints: [hers, checkpoint],
      root: await tail.root(size),
      path: await tail.path(size),
    };
    throw Object.assign(new Fault("forked", ""), { evidence });
  }
  return [{ ...head, checkpoint }, entries];
}

/**
 * Where to start: at her floor, or at the last publication. It is one entry earlier, so that a
 * head just there is checked like any other.
 * @param {Vault} vault
 */
const startOf = ({ slice, journal }) => Math.max(0, (journal.checked?.size ?? slice.floor) - 1);

/** @param {Vault} vault */
export const awaitsCheck = ({ slice, journal, record }) =>
  record.role === "player" &&
  !slice.dismissed &&
  journal.published > (journal.checked?.size ?? slice.floor);

/** @type {(vault: Vault, table: import("./table.js").Table, refresh: () => Promise<void>) => Promise<void>} */
export async function checkPublished(vault, table, refresh) {
  const { slice, journal, record } = vault;
  const [from, id] = [startOf(vault), journal.published];
  try {
    const text = await table.text("published", { from }, { seconds: 300 });
    // Now the table has had its chance to send her all that is published.
    await refresh();
    const [head, entries] = await read({ slice, journal, record }, from, text);
    if (slice.head.size < head.size) throw new Fault("ends-early", "You are not sent all of it.");
    await vault.change((now) => {
      if (now.checked && now.checked.size >= head.size) return;
      const unseen = entries.filter(({ seq }) => seq > from && !slice.entries.has(seq));
      const due = unseen.filter((entry) => slice.concerns(entry));
      const listed = due.slice(0, LISTED).map(({ seq, type }) => `#${seq} (${type})`);
      if (due.length > LISTED) listed.push(`${due.length - LISTED} more`);
      if (due.length) raise(now, "withheld", { entry: due[0].seq, detail: listed.join(", ") });
      now.checked = head;
    });
  } catch (error) {
    if (isError(error, "offline", "halted", "no-storage")) throw error;
    const told = error instanceof Fault || error instanceof TableError;
    await vault.change((now) => {
      if (error instanceof Fault && error.code === "forked") raiseFault(now, error, id);
      else raise(now, "unpublished", { id, detail: told ? error.message : "It is damaged." });
    });
  }
}
