// The RFC 6962 tree. Hashes are bytes here, except in a head.
// @ts-nocheck

const leafHash = (bytes) => sha256(concat([0], bytes));
const nodeHash = (left, right) => sha256(concat([1], left, right));
const half = (n) => Math.floor(n / 2); // Sizes may pass 32 bits, where >> would wrap.
const receiptOf = ({ size, root }) => `${size}-${hex(unbase64(root)).slice(0, 32)}`;

/** A growing tree, of which only the roots of the full subtrees are kept. */
class Tree {
  size = 0;
  peaks = [];

  async append(leaf) {
    let peak = leaf;
    for (let n = this.size++; n % 2; n = half(n)) peak = await nodeHash(this.peaks.pop(), peak);
    this.peaks.push(peak);
  }

  async root() {
    let root = this.peaks.at(-1) ?? (await sha256(new Uint8Array()));
    for (let i = this.peaks.length - 2; i >= 0; i--) root = await nodeHash(this.peaks[i], root);
    return base64(root);
  }
}

/**
 * Climbs from node `index` of a level whose last node is `last` (RFC 9162, 2.1.3.2 and 2.1.4.2).
 * Gives the root of the whole tree, and that of the part which ends with the node.
 */
async function climb(index, last, node, path) {
  let [whole, part] = [node, node];
  for (const sibling of path) {
    if (last === 0 || sibling.length !== 32) return null;
    if (index % 2 || index === last) {
      [whole, part] = [await nodeHash(sibling, whole), await nodeHash(sibling, part)];
      while (index && index % 2 === 0) [index, last] = [half(index), half(last)];
    } else {
      whole = await nodeHash(whole, sibling);
    }
    [index, last] = [half(index), half(last)];
  }
  return last === 0 ? { whole: base64(whole), part: base64(part) } : null;
}

/** If the leaf is included, its path also gives the root of the tree that ended with it. */
async function rootAfter(leaf, index, head, path) {
  if (index < 0 || index >= head.size || leaf.length !== 32) return undefined;
  const roots = await climb(index, head.size - 1, leaf, path);
  return roots?.whole === head.root ? roots.part : undefined;
}

const isIncluded = async (leaf, index, head, path) =>
  Boolean(await rootAfter(leaf, index, head, path));

async function isConsistent(shorter, longer, path) {
  if (shorter.size < 1 || shorter.size > longer.size) return false;
  if (shorter.size === longer.size) return !path.length && shorter.root === longer.root;
  let [index, last] = [shorter.size - 1, longer.size - 1];
  while (index % 2) [index, last] = [half(index), half(last)];
  // A shorter tree that is full is itself a node of the longer, so the path leaves it out.
  const [node, ...rest] = index === 0 ? [unbase64(shorter.root), ...path] : path;
  const roots = node && (await climb(index, last, node, rest));
  return roots?.part === shorter.root && roots?.whole === longer.root;
}
