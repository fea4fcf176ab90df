// Making requests. All of it happens inside `Vault.change`, so each is stored before it is sent.

import checker from "../checker.js";
import { bare } from "./consent.js";
import { sealEnvelope } from "./envelopes.js";
import { NEW_LANES, nextLink, standingOf } from "./links.js";

const { LANE_BLINDS } = checker;

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Request} Request */
/** @typedef {import("./types.js").PreparedStep} PreparedStep */
/** @typedef {import("./vault.js").Vault} Vault */

/** What the slice shows of her own requests. */
export class Own {
  /** @type {Map<number, SliceEntry>} By counter. */
  answers = new Map();
  /** @type {import("./links.js").Logged} */
  logged = new Map();

  /** @param {SliceReading} slice */
  constructor(slice) {
    this.slice = slice;
    for (const entry of slice.entries.values()) {
      if (!entry.byMe) continue;
      const { request } = entry.signed.body;
      this.answers.set(request.counter, entry);
      this.logged.set(request.counter, request);
    }
    const { lane } = slice;
    this.lane = lane && {
      id: lane.id,
      n: lane.n,
      blinds: lane.blinds > 0,
      blindsUsed: lane.spent ? LANE_BLINDS : 0,
      opened: slice.entries.get(lane.at)?.signed.body.request.counter,
    };
  }

  /** @param {Request} request */
  standing(request) {
    // After a power cut, the journal may be ahead of the parts.
    if (this.slice.head.size < request.head.size) return "waiting";
    return standingOf(request, this.logged, !this.slice.dismissed, this.lane);
  }
}

/**
 * @param {Pick<Vault, "key" | "record">} signer
 * @param {Journal} journal
 * @param {SliceHead} head
 * @param {Omit<PreparedStep, "stakes"> & {draw?: Request["draw"]}} step
 * @returns {Promise<Request>}
 */
export async function sign({ key, record }, journal, { size, root }, step) {
  const { type, command, draw, asked, absent, openings = [] } = step;
  const sealed = openings.map((opening) => sealEnvelope(opening, key, record.first.body));
  const envelopes = await Promise.all(sealed);
  // Each logged request lengthens the log, so this also passes those of the key's other copies.
  const counter = (journal.counter = Math.max(journal.counter + 1, size));
  const request = await key.sign("request", {
    campaign: record.campaign,
    key: key.public,
    counter,
    head: { size, root },
    type,
    command,
    ...(draw && { draw }),
    ...(asked !== undefined && { asked }),
    ...(absent && { absent: true }),
    ...(envelopes.length > 0 && { envelopes }),
  });
  if (draw || NEW_LANES.includes(type)) journal.posted.push(request);
  return request;
}

/**
 * A player's request for a step that she has consented to, or null if she needs a new lane first.
 * @type {(vault: Vault, journal: Journal, step: PreparedStep) => Promise<Request | null>}
 */
export async function signForPlayer(vault, journal, step) {
  const { slice, key, record } = vault;
  const [stakes, { lane, logged }] = [bare(step.stakes), new Own(slice)];
  if (!stakes) return sign(vault, journal, slice.head, { ...step, draw: undefined });
  if (!lane || !slice.lane) return null;
  const n = nextLink(lane, journal.posted, logged, Boolean(stakes.blind));
  if (n === "renew") return null;
  // From here on, this link's request is all that `nextLink` needs of the lane's draws.
  journal.posted = journal.posted.filter(({ draw }) => draw?.lane !== lane.id);
  const link = await key.link(record.campaign, slice.lane.nonce, n);
  return sign(vault, journal, slice.head, { ...step, draw: { lane: lane.id, n, link, stakes } });
}

/** @type {(vault: Vault, journal: Journal) => Promise<Request>} */
export async function signRenewal(vault, journal) {
  const chain = await vault.key.newChain(vault.record.campaign);
  return sign(vault, journal, vault.slice.head, { type: "lane.renewed", command: { chain } });
}
