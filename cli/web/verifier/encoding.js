// Text, JSON and hashes, as under "Encoding" in docs/format.md.
// @ts-nocheck

/** The file fails. `entry` is filled in by whoever knows which entry is being read. */
class Fault extends Error {
  /** @param {number | null} [entry] */
  constructor(code, message, entry = null) {
    super(message);
    this.code = code;
    this.entry = entry;
  }
}

/** Nothing can be said of the file: it is no log, a receipt is mistyped, or the browser is old. */
class Unchecked extends Fault {}

/**
 * @param {unknown} holds
 * @param {string} code
 * @param {string} message
 * @param {number} [entry]
 * @returns {asserts holds}
 */
function demand(holds, code, message, entry) {
  if (!holds) throw new Fault(code, message, entry);
}

/** Runs `check`, and lays any fault that names no entry at `entry`. */
async function atEntry(entry, check) {
  try {
    return await check();
  } catch (error) {
    if (error instanceof Fault) error.entry ??= entry;
    throw error;
  }
}

const MAX_DEPTH = 24;
const encoder = new TextEncoder();
const utf8 = (text) => encoder.encode(text);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const bigEndian = (bytes) => BigInt(`0x${hex(bytes)}`);
const base64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** Whether two values are the same JSON. */
function same(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  const keys = Object.keys(one);
  return (
    Array.isArray(one) === Array.isArray(other) &&
    keys.length === Object.keys(other).length &&
    keys.every((key) => Object.hasOwn(other, key) && same(one[key], other[key]))
  );
}

/** The bytes, or null if the text is not base64. */
function unbase64(text) {
  try {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  } catch {
    return null;
  }
}

/** Whether the text is base64 in its one canonical spelling. */
const isBase64 = (text) => unbase64(text) !== null && btoa(atob(text)) === text;

function concat(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/** A file's text, however an editor or a shell has saved it. */
function decodeText(input) {
  if (typeof input === "string") return input.replace(/^\ufeff/, "");
  const bytes = new Uint8Array(input);
  const [first, second, third, fourth] = bytes;
  if (first === 0xff && second === 0xfe && third === 0 && fourth === 0) return decodeUtf32(bytes);
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) {
    return new TextDecoder("utf-16le").decode(bytes);
  }
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    return new TextDecoder("utf-16be").decode(bytes);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // Line by line, so that one damaged byte does not put the blame on an earlier line.
    const lines = [];
    for (let start = 0, end; start < bytes.length; start = end) {
      end = bytes.indexOf(10, start) + 1 || bytes.length;
      lines.push(decodeLine(bytes.subarray(start, end)));
    }
    return lines.join("");
  }
}

function decodeUtf32(bytes) {
  const points = new Uint32Array(bytes.slice(4, bytes.length - (bytes.length % 4)).buffer);
  return Array.from(points, (point) => String.fromCodePoint(Math.min(point, 0x10ffff))).join("");
}

function decodeLine(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** What JSON.parse makes of the text, or undefined. Good for a first look only. */
function glance(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON within the format's restrictions. `wrapping` is the levels that a file adds to an entry. */
function parseJson(text, wrapping = 0) {
  const value = glance(text);
  demand(value !== undefined, "malformed", "This line is damaged: it is not JSON.");
  // JSON.parse hides a duplicate key, and reads 1.0 as 1. Only the text shows either.
  let colons = 0;
  for (let i = 0, quoted = false, inNumber = false; i < text.length; i++) {
    const char = text[i];
    if (char === '"') quoted = !quoted;
    else if (char === "\\") i++;
    else if (!quoted) {
      if (char === ":") colons++;
      demand(!(inNumber && ".eE".includes(char)), "malformed", "A number is not a whole number.");
      inNumber = char >= "0" && char <= "9";
    }
  }
  const keys = countKeys(value, MAX_DEPTH + wrapping);
  demand(keys === colons, "malformed", "A field is given twice, so it could be read in two ways.");
  return value;
}

/** Checks the restrictions that show in a parsed value, and counts its keys. */
function countKeys(value, levels) {
  demand(levels >= 0, "malformed", "The data is nested too deeply.");
  if (typeof value === "number") {
    demand(Number.isSafeInteger(value), "malformed", "A number is too large.");
  } else if (typeof value === "string") {
    demand(!/\p{Surrogate}/u.test(value), "malformed", "A text holds half a character.");
  } else if (typeof value === "object" && value !== null) {
    const keys = Array.isArray(value) ? [] : Object.keys(value);
    demand(!/[^\0-\x7f]/.test(keys.join()), "malformed", "A field's name is not ASCII.");
    return Object.values(value).reduce((n, item) => n + countKeys(item, levels - 1), keys.length);
  }
  return 0;
}

/** RFC 8785. Its strings and integers are JSON.stringify's, but an object's order is not. */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.keys(value).sort();
  return `{${fields.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
const taggedBytes = (label, ...fields) =>
  sha256(utf8(canonical([`fairdeal/1 ${label}`, ...fields])));
const tagged = async (label, ...fields) => base64(await taggedBytes(label, ...fields));
