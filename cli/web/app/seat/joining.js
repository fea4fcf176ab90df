// Taking a seat with an invitation.

import checker from "../checker.js";
import { inherit } from "./banners.js";
import { newJournal } from "./journal.js";
import { Key, newSeed } from "./key.js";
import { sign } from "./signing.js";
import { isError, Table, TableError } from "./table.js";

const { base64, campaignOf, Fault, openCheckpoint, tagged } = checker;

/** @typedef {import("./journal.js").SeatRecord} SeatRecord */
/** @typedef {import("./store.js").Store} Store */
/** @typedef {{campaign: string, secret: string, table: string}} Link */
/** @typedef {Awaited<ReturnType<typeof readInvitation>>} Invitation */

/** @param {string} secret */
export const digestOf = (secret) => tagged("invitation", secret);

/**
 * What a link invites to. Its campaign's id vouches for entry 0, and so for the GM's key.
 * @param {Link} link
 */
export async function readInvitation(link) {
  const said = await new Table(link.table).call(
    "invitation",
    { secret: link.secret },
    { seconds: 10 },
  );
  try {
    const campaign = await campaignOf(said.first);
    if (campaign.id === link.campaign) {
      return {
        link,
        title: campaign.title,
        head: await openCheckpoint(String(said.checkpoint), campaign),
        first: /** @type {SignedEntry} */ (said.first),
        role: /** @type {SeatRecord["role"]} */ (said.role === "gm" ? "gm" : "player"),
        name: String(said.name),
        who: /** @type {number[]} */ (said.who ?? []),
        replaces: Boolean(said.replaces),
      };
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  throw new TableError(
    "wrong-campaign",
    "What answers at this address is not the game that you were invited to. Nothing was signed. " +
      "Ask the GM for a new invitation.",
  );
}

/**
 * Makes a key and its request, and stores both. A second tab or tap gets the same ones.
 * @type {(store: Store, invitation: Invitation, old?: import("./vault.js").Vault) => Promise<SeatRecord>}
 */
export async function makeKey(store, { link, head, first, role, name, who }, old) {
  return navigator.locks.request("fairdeal joining", async () => {
    const { campaign, table, secret } = link;
    const invitation = await digestOf(secret);
    const made = (await store.seats()).find((record) => record.invitation === invitation);
    if (made) return made;
    const [seed, journal] = [newSeed(), newJournal()];
    if (old) inherit(journal, old);
    const key = await Key.from(seed);
    const seat = { key: key.public, seed: base64(seed), campaign, role, name, first, table };
    const record = { ...seat, opened: Date.now(), invitation, joining: secret };
    const player = role === "player" && { who, chain: await key.newChain(campaign) };
    const command = { role, name, box: base64(key.box.raw), ...player };
    await sign({ key, record }, journal, head, { type: "seat.taken", command });
    await store.write(key.public, { record, journal });
    return record;
  });
}

/**
 * Sends the stored request, if the table has not answered it yet.
 * @type {(store: Store, record: SeatRecord) => Promise<SeatRecord>}
 */
export async function join(store, { joining: secret, ...record }) {
  if (!secret) return record;
  const [journal] = await store.read(record.key, 0);
  try {
    const body = { secret, request: journal?.posted[0] };
    await new Table(record.table).call("seat", body, { seconds: 10 });
  } catch (error) {
    if (!isError(error, "offline")) await store.forget(record.key);
    throw error;
  }
  await store.write(record.key, { record });
  return record;
}
