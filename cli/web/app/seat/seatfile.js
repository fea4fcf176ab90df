// The file that "Save my seat" gives: see "Seat files" in docs/table-protocol.md.

import checker from "../checker.js";
import { newJournal } from "./journal.js";
import { bytesOf, Key, pkcs8 } from "./key.js";
import { TableError } from "./table.js";
import { sliceFor } from "./vault.js";

const { base64, receiptOf, same, utf8 } = checker;

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Kept} Kept */
/** @typedef {import("./journal.js").SeatRecord} SeatRecord */

const LINE_BYTES = 48;

/** @type {(label: string, bytes: Uint8Array) => string} */
function block(label, bytes) {
  const lines = [];
  for (let at = 0; at < bytes.length; at += LINE_BYTES) {
    lines.push(base64(bytes.subarray(at, at + LINE_BYTES)));
  }
  return `-----BEGIN ${label}-----\n${lines.join("\n")}\n-----END ${label}-----\n`;
}

/** @type {(label: string, text: string) => import("./key.js").Bytes} */
const unblock = (label, text) =>
  bytesOf(text.split(`-----BEGIN ${label}-----`)[1].split(`-----END ${label}-----`)[0]);

/** @type {(name: string, ending: string) => string} */
export const fileName = (name, ending) =>
  `${name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40)}-${ending}`;

/** @param {import("./vault.js").Vault} vault */
export function seatFile({ record, slice, journal, parts }) {
  const { campaign, role, name, first, table } = record;
  const waiting = journal.moves.flatMap(({ end, requests }) => (!end && requests) || []);
  const saved = {
    seat: 1,
    campaign,
    receipts: slice.heads.map(receiptOf),
    unanswered: [...journal.lost, ...waiting],
    page: { role, name, first, table, journal, parts },
  };
  const text =
    block("PRIVATE KEY", pkcs8("Ed25519", bytesOf(record.seed))) +
    block("FAIRDEAL SEAT", utf8(JSON.stringify(saved)));
  return new File([text], fileName(name, "seat.txt"), { type: "text/plain" });
}

/**
 * What a restored journal may keep. It cannot know which links were given away since, and a move
 * that was not yet signed may have been made since.
 * @type {(saved: Journal) => Journal}
 */
const restored = (saved) => ({
  ...newJournal(),
  ...saved,
  posted: [],
  moves: saved.moves.filter(
    ({ end, requests, renewal }) => !end && requests && renewal !== "asked",
  ),
});

/**
 * Checks a seat file, and gives what to store.
 * @type {(text: string) => Promise<{record: SeatRecord, journal: Journal, parts: Kept[]}>}
 */
export async function readSeatFile(text) {
  try {
    const pem = unblock("PRIVATE KEY", text);
    const seed = pem.slice(-32);
    const { seat, page } = JSON.parse(new TextDecoder().decode(unblock("FAIRDEAL SEAT", text)));
    const { role, name, first, table, journal, parts } = page;
    const key = await Key.from(seed);
    const slice = await sliceFor(first, key);
    for (const { part, root, floor } of parts) await slice.add(part, root, floor);
    const hers = [...slice.entries.values()].some(({ byMe }) => byMe);
    if (seat === 1 && hers && same([...pem], [...pkcs8("Ed25519", seed)])) {
      const who = { key: key.public, seed: base64(seed), campaign: slice.campaign.id, role, name };
      const record = { ...who, first, table, opened: Date.now() };
      return { record, journal: restored(journal), parts };
    }
  } catch {
    // However it is damaged, the advice is the same.
  }
  throw new TableError(
    "bad-seat-file",
    "That is not a file from “Save my seat”, or it is damaged. Choose another, or ask the GM " +
      "for a new invitation.",
  );
}
