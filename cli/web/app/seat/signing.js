// Making requests. All of it happens inside `Vault.change`, so each is stored before it is sent.

import checker from "../checker.js";
import { alarmsOf } from "./banners.js";
import { bare, demandConsent, demandOpenings, reckon } from "./consent.js";
import { sealEnvelope } from "./envelopes.js";
import { NEW_LANES, nextLink, standingOf } from "./links.js";
import { TableError } from "./table.js";
import { isHand } from "./unasked.js";

const { LANE_BLINDS } = checker;

/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {import("./journal.js").Move} Move */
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
async function signForPlayer(vault, journal, step) {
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

/** @type {(vault: Vault, journal: Journal, move: Move) => Promise<Request>} */
async function signRenewal(vault, journal, move) {
  if (move.renewal) throw new TableError("renew-needed", "You seem to play on another device too.");
  move.renewal = "asked";
  const chain = await vault.key.newChain(vault.record.campaign);
  return sign(vault, journal, vault.slice.head, { type: "lane.renewed", command: { chain } });
}

/**
 * The requests for a move's prepared steps, or for the new lane that must come first.
 * @type {(vault: Vault, journal: Journal, move: Move, steps: PreparedStep[]) => Promise<Request[]>}
 */
export async function requestsFor(vault, journal, move, steps) {
  const [{ slice, record }, { expect }, [step]] = [vault, move, steps];
  for (const each of steps) await demandOpenings(record.campaign, each);
  if (!expect || record.role === "gm") {
    const requests = [];
    for (const each of steps) requests.push(await sign(vault, journal, slice.head, each));
    return requests;
  }
  const known = [...move.alarms, ...journal.dismissed];
  if (alarmsOf(slice, journal).some(({ id }) => !known.includes(id))) {
    throw new TableError("fresh-alarm", "A warning has just come. Read it before you play on.");
  }
  // A cut's step is her own work. Nothing was shown of a chore, so its stakes are what she reckons.
  if (expect.type !== "lanes.cut") {
    const chore = move.unasked && {
      stakes: await reckon(slice, { ...expect, stakes: step?.stakes }),
    };
    await demandConsent(steps, { ...expect, ...chore }, slice, Boolean(journal.discreet));
  }
  const request = await signForPlayer(vault, journal, step);
  if (!request) return [await signRenewal(vault, journal, move)];
  if (isHand(slice, step.stakes)) journal.handAt = Date.now();
  if (request.draw && !move.unasked) journal.tappedAt = slice.head.size;
  return [request];
}
