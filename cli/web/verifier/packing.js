// An export that is compressed with gzip.

const PACKED = "data:application/gzip;base64,"; // How a long one starts in a page.

const damagedPack = () =>
  new Unchecked("not-a-log", "This file is damaged, and does not unpack. Ask for it again.");

/** @param {string} text */
function packedBytes(text) {
  const base64 = text.slice(PACKED.length);
  const bytes = base64.startsWith("H4sI") && unbase64(base64); // That is how gzip starts.
  if (!bytes) throw damagedPack();
  return bytes.buffer;
}

/**
 * What the file holds. It is read a piece at a time, since a small file can unpack hugely.
 * @param {string | ArrayBuffer} input
 */
async function unpacked(input) {
  if (typeof input === "string") return input;
  const [first, second] = new Uint8Array(input);
  if (first !== 0x1f || second !== 0x8b) return input;
  const reader = new Blob([input]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const damaged = () => {
    throw damagedPack();
  };
  const pieces = [];
  let left = Math.max(LIMITS.gzipBytes, LIMITS.gzipRatio * input.byteLength);
  for (;;) {
    const { value } = await reader.read().catch(damaged);
    if (!value) return new Blob(pieces).arrayBuffer();
    pieces.push(value);
    left -= value.length;
    if (left < 0) {
      await reader.cancel();
      const message = "This file unpacks to far more than a log does.";
      throw new Unchecked("too-large", `${message} Ask for an export that is not compressed.`);
    }
  }
}
