// A table of results that is committed ahead, of which one row can be opened without the others,
// as under "Outcomes fixed beforehand" in docs/format.md.

const FIRST_ROW = -128;
const ROWS = 256;
/** A row's salt, and the eight hashes of its path. */
const ROW_PARTS = 9;

/** @type {(row: number, result: unknown, salt: string) => Promise<Uint8Array>} */
const rowLeaf = (row, result, salt) => leafHash(utf8(canonical([row, result, salt])));

/**
 * The root of the table that has these results, and whose salts come from this secret.
 * @type {(secret: string, resultOf: (row: number) => unknown) => Promise<string>}
 */
async function rootOfRows(secret, resultOf) {
  const rows = Array.from({ length: ROWS }, (_, i) => FIRST_ROW + i);
  const leaves = rows.map(async (n) => rowLeaf(n, resultOf(n), await tagged("row", secret, n)));
  const tree = new Tree();
  for (const leaf of await Promise.all(leaves)) await tree.append(leaf);
  return tree.root();
}

/**
 * Whether `opened` shows that the table with this root has this result in this row.
 * A row that the table lacks is opened as "".
 * @type {(root: string, row: number, result: unknown, opened: unknown) => Promise<boolean>}
 */
async function rowHolds(root, row, result, opened) {
  const index = row - FIRST_ROW;
  if (index < 0 || index >= ROWS) return opened === "";
  const bytes = typeof opened === "string" && isBase64(opened) && unbase64(opened);
  if (!bytes || bytes.length !== 32 * ROW_PARTS) return false;
  const [salt, ...path] = Array.from({ length: ROW_PARTS }, (_, i) =>
    bytes.subarray(32 * i, 32 * (i + 1)),
  );
  return isIncluded(await rowLeaf(row, result, base64(salt)), index, { size: ROWS, root }, path);
}
