// A seat's one key, and all that derives from it, as under "Keys" in docs/format.md.

import checker from "../checker.js";

const { base64, canonical, concat, hex, sha256, tagged, unbase64, utf8, LANE_LENGTH } = checker;
const { subtle } = crypto; // Missing over plain HTTP, which `enter` explains.

/** What stands before the 32 bytes of a private key in PKCS#8 (RFC 8410). */
const PKCS8 = { Ed25519: "MC4CAQAwBQYDK2VwBCIEIA==", X25519: "MC4CAQAwBQYDK2VuBCIEIA==" };

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {string} text Base64. */
export function bytesOf(text) {
  const bytes = unbase64(text);
  if (!bytes) throw new TypeError("This is not base64.");
  return bytes;
}

export const random = (length = 32) => crypto.getRandomValues(new Uint8Array(length));

/** A new key's seed. WebKit on Linux refuses a private key whose first byte is zero. */
export function newSeed() {
  let seed = random();
  while (!seed[0]) seed = random();
  return seed;
}

/** @type {(curve: keyof PKCS8, secret: Bytes) => Bytes} */
export const pkcs8 = (curve, secret) => concat(bytesOf(PKCS8[curve]), secret);

/** @param {string} publicKey */
export const fingerprintOf = async (publicKey) =>
  hex(await sha256(bytesOf(publicKey))).slice(0, 16);

/**
 * WebCrypto tells the public half of a private key only as a JWK.
 * @param {keyof PKCS8} curve
 * @param {Bytes} secret
 */
export async function pairOf(curve, secret) {
  const use = curve === "Ed25519" ? "sign" : "deriveBits";
  // X25519 ignores the lowest bit, so setting it gives the same key with no zero in front.
  const bytes = curve === "X25519" ? secret.with(0, secret[0] | 1) : secret;
  const key = await subtle.importKey("pkcs8", pkcs8(curve, bytes), curve, true, [use]);
  const { x = "" } = await subtle.exportKey("jwk", key);
  return { key, raw: bytesOf(x.replaceAll("-", "+").replaceAll("_", "/")) };
}

/** @typedef {Awaited<ReturnType<typeof pairOf>>} Pair */

/** @type {(seed: Bytes, label: string, ...fields: string[]) => Promise<Bytes>} */
async function derive(seed, label, ...fields) {
  const info = utf8(canonical([`fairdeal/1 ${label}`, ...fields]));
  const root = await subtle.importKey("raw", seed, "HKDF", false, ["deriveBits"]);
  const hkdf = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info };
  return new Uint8Array(await subtle.deriveBits(hkdf, root, 256));
}

export class Key {
  #seed;
  #signing;
  /** @type {Map<string, Promise<string[]>>} */
  #chains = new Map();

  /** @param {Bytes} seed */
  static async from(seed) {
    const signing = await pairOf("Ed25519", seed);
    const box = await pairOf("X25519", await derive(seed, "box"));
    return new Key(seed, signing, box, await fingerprintOf(base64(signing.raw)));
  }

  /**
   * @param {Bytes} seed
   * @param {Pair} signing
   * @param {Pair} box
   * @param {string} fingerprint
   */
  constructor(seed, signing, box, fingerprint) {
    this.#seed = seed;
    this.#signing = signing.key;
    this.public = base64(signing.raw);
    this.box = box;
    this.fingerprint = fingerprint;
  }

  /**
   * The value with its `sig`.
   * @template {object} T
   * @param {"request" | "login"} domain
   * @param {T} value
   */
  async sign(domain, value) {
    const text = utf8(`fairdeal/1 ${domain}\n${canonical(value)}`);
    const sig = new Uint8Array(await subtle.sign("Ed25519", this.#signing, text));
    return { ...value, sig: base64(sig) };
  }

  /** @type {(campaign: string, nonce: string, n: number) => Promise<string>} */
  async link(campaign, nonce, n) {
    const name = `${campaign} ${nonce}`;
    const chain = this.#chains.get(name) ?? this.#chain(campaign, nonce);
    this.#chains.set(name, chain);
    return (await chain)[n];
  }

  /** @type {(campaign: string, nonce: string) => Promise<string[]>} */
  async #chain(campaign, nonce) {
    const links = [base64(await derive(this.#seed, "lane", campaign, nonce))];
    while (links.length <= LANE_LENGTH) links.push(await tagged("link", links.at(-1)));
    return links.reverse();
  }

  /** @param {string} campaign */
  async newChain(campaign) {
    const nonce = base64(random());
    return { tip: await this.link(campaign, nonce, 0), nonce };
  }
}
