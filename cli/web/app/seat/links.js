// Which link a request may bind, and what became of a request. The command line has the same
// rules in ledger/play/desks/seat.py, and fixtures/outbox.json holds both to them.

import checker from "../checker.js";

const { same, LANE_BLINDS, LANE_LENGTH } = checker;

export const NEW_LANES = ["seat.taken", "lane.renewed"];

/** @typedef {import("./journal.js").Request} Request */
/**
 * Her live lane. `opened` is the counter of the request that began it.
 * @typedef {{id: string, n: number, blinds: boolean, blindsUsed: number, opened: number}} OwnLane
 */
/** @typedef {Map<number, Request>} Logged Her key's requests in the log, by counter. */

/** @type {(request: Request, logged: Logged) => boolean} */
const isAnswered = (request, logged) => same(logged.get(request.counter), request);

/**
 * @param {Request} request
 * @param {Logged} logged
 * @param {boolean} seated
 * @param {OwnLane} [lane]
 */
export function standingOf(request, logged, seated, lane) {
  if (logged.has(request.counter)) return isAnswered(request, logged) ? "answered" : "lost";
  if (!seated) return request.type === "seat.taken" ? "waiting" : "lost";
  const { draw } = request;
  return !draw || (draw.lane === lane?.id && draw.n > lane.n) ? "waiting" : "lost";
}

/**
 * The next link that no request has had. It is `renew` unless the lane's whole past is known.
 * @param {OwnLane} lane
 * @param {Request[]} posted All that were signed here, in order.
 * @param {Logged} logged
 * @param {boolean} blind
 * @returns {number | "renew"}
 */
export function nextLink(lane, posted, logged, blind) {
  const opened = posted.findIndex((r) => r.counter === lane.opened && isAnswered(r, logged));
  const bound = posted.filter(({ draw }) => draw?.lane === lane.id);
  const nOf = (/** @type {Request} */ { draw }) => draw?.n ?? 0;
  const last = Math.max(0, ...bound.map(nOf));
  const waiting = bound.filter((request) => nOf(request) > lane.n);
  const latest = bound.filter((request) => nOf(request) === lane.n);
  const followed = last >= lane.n && latest.every((request) => isAnswered(request, logged));
  if (opened < 0 || !followed) return "renew";
  // Or the host could ignore a renewal, and be given a link that it may already know.
  if (posted.slice(opened + 1).some(({ type }) => NEW_LANES.includes(type))) return "renew";
  if (waiting.some(({ counter }) => logged.has(counter))) return "renew";
  if (blind && !lane.blinds) return "renew";
  return last >= LANE_LENGTH || lane.blindsUsed + waiting.length >= LANE_BLINDS
    ? "renew"
    : last + 1;
}
