// HPKE in base mode (RFC 9180), with X25519, HKDF-SHA256 and AES-256-GCM, for one message.

import checker from "../checker.js";
import { pairOf, random } from "./key.js";

const { concat, utf8 } = checker;

/** @typedef {import("./key.js").Bytes} Bytes */
/** @typedef {import("./key.js").Pair} Pair */

const NONE = new Uint8Array();
const KEM = concat(utf8("KEM"), [0, 0x20]);
const SUITE = concat(utf8("HPKE"), [0, 0x20, 0, 1, 0, 2]);

// WebCrypto's HKDF cannot extract and expand apart, as HPKE does. Each is one HMAC here.
/** @type {(secret: Bytes, message: Bytes) => Promise<Bytes>} */
async function hmac(secret, message) {
  const raw = secret.length ? secret : new Uint8Array(32);
  const kind = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", raw, kind, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
}

/** @type {(suite: Bytes, label: string, bytes: Bytes) => Bytes} */
const labelled = (suite, label, bytes) => concat(utf8("HPKE-v1"), suite, utf8(label), bytes);

/** @type {(suite: Bytes, salt: Bytes, label: string, input: Bytes) => Promise<Bytes>} */
const extract = (suite, salt, label, input) => hmac(salt, labelled(suite, label, input));

/** @type {(suite: Bytes, secret: Bytes, label: string, info: Bytes, n: number) => Promise<Bytes>} */
const expand = async (suite, secret, label, info, n) =>
  (await hmac(secret, concat([0, n], labelled(suite, label, info), [1]))).slice(0, n);

/**
 * The cipher on which both sides agree.
 * @param {Pair} own
 * @param {Bytes} theirs
 * @param {Bytes} parties The encapsulated key, then the reader's.
 * @param {Bytes} info
 */
async function agree(own, theirs, parties, info) {
  const other = await crypto.subtle.importKey("raw", theirs, "X25519", true, []);
  const dh = await crypto.subtle.deriveBits({ name: "X25519", public: other }, own.key, 256);
  const extracted = await extract(KEM, NONE, "eae_prk", new Uint8Array(dh));
  const shared = await expand(KEM, extracted, "shared_secret", parties, 32);
  const context = concat(
    [0],
    await extract(SUITE, NONE, "psk_id_hash", NONE),
    await extract(SUITE, NONE, "info_hash", info),
  );
  const secret = await extract(SUITE, shared, "secret", NONE);
  const raw = await expand(SUITE, secret, "key", context, 32);
  const key = await crypto.subtle.importKey("raw", raw, "AES-GCM", false, ["encrypt", "decrypt"]);
  const iv = await expand(SUITE, secret, "base_nonce", context, 12);
  return { key, cipher: { name: "AES-GCM", iv } };
}

/**
 * The encapsulated key, then the ciphertext.
 * @type {(reader: Bytes, info: Bytes, plain: Bytes) => Promise<Bytes>}
 */
export async function seal(reader, info, plain) {
  const once = await pairOf("X25519", random());
  const { key, cipher } = await agree(once, reader, concat(once.raw, reader), info);
  return concat(once.raw, new Uint8Array(await crypto.subtle.encrypt(cipher, key, plain)));
}

/**
 * Throws if the box was not sealed to this reader with this `info`.
 * @type {(reader: Pair, info: Bytes, box: Bytes) => Promise<Bytes>}
 */
export async function open(reader, info, box) {
  const once = box.slice(0, 32);
  const { key, cipher } = await agree(reader, once, concat(once, reader.raw), info);
  return new Uint8Array(await crypto.subtle.decrypt(cipher, key, box.slice(32)));
}
