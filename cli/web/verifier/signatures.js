// Ed25519 keys, signed objects and checkpoints.
// @ts-nocheck

const FIELD = 2n ** 255n - 19n;
const ORDER_8 = 2707385501144840649318225287225658788936804267575313519463743609750303402022n;
const GROUP_ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
// Anyone can sign for a key with one of these y coordinates.
const SMALL_ORDER = [0n, 1n, FIELD - 1n, ORDER_8, FIELD - ORDER_8];
// The same, for the u coordinate of a key that takes envelopes.
const SMALL_ORDER_BOXES = [
  0n,
  1n,
  FIELD - 1n,
  325606250916557431795983626356110631294008115727848805560023387167927233504n,
  39382357235489614581723060781553021112529911719440698176882885853963445705823n,
];

/**
 * Makes sure, on the second example of RFC 8032, that this browser can tell signatures apart.
 * The first has an empty message, which WebKit refuses to verify.
 */
async function demandWebCrypto() {
  if (!isSecureContext && !crypto.subtle) {
    throw new Unchecked(
      "no-webcrypto",
      "This page came over plain HTTP, where browsers switch off the checking of signatures. " +
        "Open it from an address that starts with https://, or save it and open the saved file.",
    );
  }
  const key = "PUAXw+hDiVqStwqnTRt+vJyYLM8uxJaMwM1V8Sr0Zgw=";
  const signature = unbase64(
    "kqAJqfDUyrhyDoILX2QlQKKye1QWUD+Ps3YiI+vbadoIWsHkPhWZbkWPNhPQ8R2MOHsurrQwKu6wDSkWErsMAA==",
  );
  let works = false;
  try {
    const signer = await signerOf(key);
    works = (await signer.signed("r", signature)) && !(await signer.signed("x", signature));
  } catch {
    // Reported below, like a wrong answer.
  }
  if (works) return;
  throw new Unchecked(
    "no-webcrypto",
    "This browser cannot check signatures here (it lacks WebCrypto with Ed25519). Save the page " +
      "and open it in a current Chrome, Firefox or Safari, or run “fairdeal verify” on the file.",
  );
}

function littleEndian(bytes, start = 0) {
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, 32);
  return [24, 16, 8, 0].reduce((n, at) => (n << 64n) | view.getBigUint64(at, true), 0n);
}

const coordinateOf = (point) => BigInt.asUintN(255, littleEndian(point));

function isStrongPoint(point) {
  const y = coordinateOf(point);
  return y < FIELD && !SMALL_ORDER.includes(y);
}

const isStrongKey = (publicKey) => isStrongPoint(unbase64(publicKey));

/** Browsers differ on an R of small order and on an S that is not reduced, so none is asked. */
const isRegular = (signature) =>
  signature?.length === 64 && isStrongPoint(signature) && littleEndian(signature, 32) < GROUP_ORDER;

function demandBoxKey(box) {
  const strong = !SMALL_ORDER_BOXES.includes(coordinateOf(unbase64(box)) % FIELD);
  demand(strong, "weak-key", "This key is one whose secrets anybody could read.");
}

async function signerOf(publicKey) {
  const raw = unbase64(publicKey);
  demand(isStrongKey(publicKey), "weak-key", "This key is one that anybody could sign with.");
  // Some browsers refuse a key that is off the curve; others import it, and then verify nothing.
  const key = await crypto.subtle
    .importKey("raw", raw, "Ed25519", false, ["verify"])
    .catch(() => {});
  return {
    raw,
    fingerprint: hex(await sha256(raw)).slice(0, 16),
    signed: async (text, signature) =>
      Boolean(key) &&
      isRegular(signature) &&
      crypto.subtle.verify("Ed25519", key, signature, utf8(text)),
  };
}

/** Whether `signer` signed an entry or a request. */
async function signedAs(label, signer, value) {
  if (!isObject(value) || !isBase64(value.sig)) return false;
  const { sig, ...rest } = value;
  return signer.signed(`fairdeal/1 ${label}\n${canonical(rest)}`, unbase64(sig));
}

const SIGNATURE_LINE = /^— ([^ +\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+) ([^ ]+)$/;

/** The text of a C2SP signed note, if `signer` signed it under `name`. Or else null. */
async function openNote(note, name, signer) {
  const split = note.lastIndexOf("\n\n");
  if (split < 0 || !note.endsWith("\n")) return null;
  // eslint-disable-next-line no-control-regex -- A note may hold none of these.
  if (/[\0-\x09\x0b-\x1f]/.test(note) || utf8(note).length > LIMITS.checkpointBytes) return null;
  const [text, lines] = [note.slice(0, split + 1), note.slice(split + 2, -1).split("\n")];
  if (lines.length > LIMITS.checkpointSignatures) return null;
  const keyId = hex(await sha256(concat(utf8(`${name}\n`), [1], signer.raw))).slice(0, 8);
  let signed = false;
  for (const line of lines) {
    const [, by, spelled] = SIGNATURE_LINE.exec(line) ?? [];
    const bytes = by && isBase64(spelled) && unbase64(spelled);
    if (!bytes) return null;
    if (by !== name || hex(bytes.subarray(0, 4)) !== keyId) continue;
    if (!(await signer.signed(text, bytes.subarray(4)))) return null;
    signed = true;
  }
  return signed ? text : null;
}

/** The head that the host signed in a checkpoint. */
async function openCheckpoint(note, { id, host }) {
  const origin = `fairdeal/${id}`;
  const text = await openNote(note, origin, host);
  const [, named, size, root] =
    /^(.*)\n(0|[1-9]\d{0,14})\n(.{43}=)\n(?:[^\n]+\n)*$/.exec(text ?? "") ?? [];
  const good = named === origin && isBase64(root);
  demand(
    good,
    "bad-checkpoint",
    "The closing seal is not one that the GM signed for this campaign.",
  );
  return { size: Number(size), root };
}
