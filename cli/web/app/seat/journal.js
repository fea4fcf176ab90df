// What a browser keeps of a seat. All of it is plain data.

/** @typedef {import("./types.js").Banner} Banner */

/**
 * Who the seat is. `table` is empty if the table serves the page. `invitation` is the digest of the
 * secret that gave it, and `joining` holds that secret until the table has answered.
 * @typedef {object} SeatRecord
 * @property {string} key
 * @property {string} seed
 * @property {string} campaign
 * @property {import("./types.js").Role} role
 * @property {string} name
 * @property {SignedEntry} first
 * @property {string} table
 * @property {number} opened When it was last entered.
 * @property {string} [invitation]
 * @property {string} [joining]
 */

/**
 * A part that passed, with what came beside it.
 * @typedef {{part: SlicePart, root?: string, floor?: number, sentences?: Record<string, string>}} Kept
 */

/**
 * A request, as it was signed.
 * @typedef {object} Request
 * @property {number} counter
 * @property {SliceHead} head
 * @property {string} type
 * @property {any} command
 * @property {{lane: string, n: number, link: string, stakes: Partial<Stakes>}} [draw]
 * @property {string} sig
 */

/** @typedef {{code: string, message: string, entry?: number}} Failure */

/**
 * @typedef {object} Progress
 * @property {string} id
 * @property {number} at When it was tapped.
 * @property {string[]} alarms Those that were known then.
 * @property {string} [unasked] What to list it as, if it was not tapped.
 * @property {Request[]} [requests] Once it is signed.
 * @property {"asked" | "done"} [renewal] While `asked`, its request is for a new lane.
 * @property {boolean} [ignored] The table has had it, and left it unanswered.
 * @property {string[]} [warnings]
 * @property {{entries: number[], failure?: Failure}} [end]
 */
/** @typedef {import("./types.js").Intent & Progress} Move */

export const newJournal = () => ({
  counter: 0,
  /** @type {Request[]} Signed by this storage, in order. Those that can no longer matter go. */
  posted: [],
  /** @type {Move[]} Those that wait, and the last few that ended. */
  moves: [],
  /** @type {Request[]} Signed, and never to be answered. */
  lost: [],
  /** @type {Banner[]} Those that cannot be worked out again from the slice. */
  raised: [],
  /** @type {string[]} */
  dismissed: [],
  /** @type {Record<string, object>} By banner, where it is not the present slice. */
  evidence: {},
  /** @type {{entry: number, text: string}[]} */
  unasked: [],
  /** When she last signed for a hand, by this device's clock. */
  handAt: 0,
  /** The size of the log when she last tapped for a draw. */
  tappedAt: 0,
  /** @type {boolean | undefined} */
  discreet: undefined,
  published: 0,
  /** @type {SliceReading["heads"][0] | undefined} The last publication that she checked. */
  checked: undefined,
});

/** @typedef {ReturnType<typeof newJournal>} Journal */
