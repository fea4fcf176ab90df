// Envelopes, as in docs/format.md. Those of version 1 have a cipher that WebCrypto lacks.

import checker from "../checker.js";
import { open, seal } from "./hpke.js";
import { bytesOf, fingerprintOf } from "./key.js";

const { base64, canonical, concat, parseJson, utf8 } = checker;

/** @typedef {import("./key.js").Key} Key */
/** @typedef {{ref: string, to: string, box: string}} Envelope */

/** @type {(commitment: string, sender: string) => import("./key.js").Bytes} */
const infoOf = (commitment, sender) => utf8(canonical(["fairdeal/1 envelope", commitment, sender]));

/**
 * Carries a sealed value of a request to the host.
 * @param {Opening} opening
 * @param {Key} sender
 * @param {{host: string, box: string}} created The body of entry 0.
 * @returns {Promise<Envelope>}
 */
export async function sealEnvelope({ ref, salt, value }, sender, created) {
  const text = utf8(canonical(value));
  let room = ["number", "boolean"].includes(typeof value) ? 17 : 512;
  while (room < text.length) room *= 4;
  const plain = concat(bytesOf(salt), text, utf8(" ".repeat(room - text.length)));
  const box = await seal(bytesOf(created.box), infoOf(ref, sender.public), plain);
  // A long text has more bytes than one call takes arguments.
  const spelled = btoa(Array.from(box, (byte) => String.fromCharCode(byte)).join(""));
  return { ref, to: await fingerprintOf(created.host), box: spelled };
}

/**
 * What an envelope holds, not yet checked against its commitment; null if it stays shut.
 * @param {Pick<Envelope, "ref" | "box">} envelope
 * @param {string} commitment
 * @param {string} sender
 * @param {Key} reader
 * @returns {Promise<Opening | null>}
 */
export async function openEnvelope({ ref, box }, commitment, sender, reader) {
  try {
    const plain = await open(reader.box, infoOf(commitment, sender), bytesOf(box));
    const text = new TextDecoder("utf-8", { fatal: true }).decode(plain.slice(32));
    return { ref, salt: base64(plain.slice(0, 32)), value: parseJson(text) };
  } catch {
    return null;
  }
}
