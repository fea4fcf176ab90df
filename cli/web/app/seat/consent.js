// Whether what the table prepared is what the player tapped.

import checker from "../checker.js";
import { TableError } from "./table.js";

const { base64, Fault, isObject, same, tagged } = checker;

/** @typedef {import("./types.js").Expected} Expected */
/** @typedef {import("./types.js").PreparedStep} PreparedStep */

const notTapped = () =>
  new TableError(
    "not-what-you-tapped",
    "The table offered a different move from the one that you tapped, so nothing was signed.",
  );

const stakesChanged = () =>
  new TableError(
    "stakes-changed",
    "The dice, cards or terms are no longer those that you were shown, so nothing was signed. " +
      "Look again.",
  );

/**
 * Stakes as a request spells them: without defaults.
 * @param {Partial<Stakes> | null} [stakes]
 * @returns {Partial<Stakes> | undefined}
 */
export function bare(stakes) {
  const given = Object.entries(stakes ?? {}).filter(([, v]) => (Array.isArray(v) ? v.length : v));
  return stakes ? Object.fromEntries(given) : undefined;
}

/** @type {(offered: any, tapped: any, openings: Opening[]) => boolean} */
function matches(offered, tapped, openings) {
  if (isObject(tapped) && "$sealed" in tapped) {
    const opens = (/** @type {Opening} */ { ref }) => same(offered, { sealed: ref });
    return openings.some((opening) => opens(opening) && same(opening.value, tapped.$sealed));
  }
  if (!offered || !tapped || typeof offered !== "object" || typeof tapped !== "object") {
    return offered === tapped;
  }
  const fields = Object.keys(tapped);
  return (
    Array.isArray(offered) === Array.isArray(tapped) &&
    same(Object.keys(offered).sort(), fields.sort()) &&
    fields.every((field) => matches(offered[field], tapped[field], openings))
  );
}

/** @type {(campaign: string, step: PreparedStep) => Promise<void>} */
export async function demandOpenings(campaign, { openings = [] }) {
  for (const { ref, salt, value } of openings) {
    if ((await tagged("sealed", campaign, salt, value)) !== ref) throw notTapped();
  }
}

/**
 * A step's stakes by her own check of the rules.
 * @type {(slice: SliceReading, step: PreparedStep) => Promise<Partial<Stakes> | undefined>}
 */
export async function reckon(slice, { type, command, stakes }) {
  try {
    return bare(/** @type {Partial<Stakes>} */ (await slice.stakesFor(type, command, stakes)));
  } catch (error) {
    throw error instanceof Fault ? new TableError(error.code, error.message) : error;
  }
}

/**
 * The stakes to show for a move, and to give as `expect.stakes`. Its sealed values have no refs
 * until it is prepared, so others stand in for them.
 * @type {(slice: SliceReading, tapped: Expected, offered?: Partial<Stakes>) => Promise<Partial<Stakes> | undefined>}
 */
export function stakesShown(slice, { type, command }, offered) {
  let count = 0;
  const standIn = (/** @type {string} */ _, /** @type {any} */ value) =>
    isObject(value) && "$sealed" in value
      ? { sealed: base64(new Uint8Array(32).fill(++count)) }
      : value;
  return reckon(slice, {
    type,
    command: JSON.parse(JSON.stringify(command, standIn)),
    stakes: offered,
  });
}

/** The entry that made a deck. @param {Partial<Stakes>} stakes */
export const madeAt = ({ deck }) => Number(deck?.split("-").at(-1));

/**
 * Whether a shared deck that she was shown has only been remade, as when those ahead of her in line
 * empty it. Its draws must have left too few cards for hers, unless a discreet table hides some.
 * @type {(slice: SliceReading, was: Partial<Stakes>, now: Partial<Stakes>, discreet: boolean) => boolean}
 */
function isRemade(slice, was, now, discreet) {
  const [old, made] = [was, now].map((stakes) => slice.entries.get(madeAt(stakes)));
  if (!old?.body.deck || !made?.body.deck || old.body.command.who || made.body.command.who)
    return false;
  const { name, by_slot: slots } = old.body.deck;
  if (name !== made.body.deck.name || !same({ ...was, deck: now.deck }, now)) return false;
  const between = [...slice.entries.values()].filter(({ seq }) => seq >= old.seq && seq < made.seq);
  const taken = between.flatMap(
    ({ body: { draw } }) => (draw && draw.deck === was.deck && draw.slots) || [],
  );
  const hidden = discreet && between.length < made.seq - old.seq;
  return hidden || slots.length - taken.length < (was.cards ?? 1);
}

/**
 * Throws unless the table's steps are the one command tapped, for the stakes shown.
 * @param {PreparedStep[]} steps Their openings are known to be good.
 * @param {Expected} expected
 * @param {SliceReading} slice
 * @param {boolean} discreet
 */
export async function demandConsent(steps, expected, slice, discreet) {
  const [step] = steps;
  const tapped =
    steps.length === 1 &&
    step.type === expected.type &&
    step.asked === expected.asked &&
    !step.absent &&
    matches(step.command, expected.command, step.openings ?? []);
  if (!tapped) throw notTapped();
  const reckoned = await reckon(slice, step);
  const [was, now] = [bare(expected.stakes), await stakesShown(slice, expected, step.stakes)];
  if (!same(now, was) && !(was && now && isRemade(slice, was, now, discreet))) throw stakesChanged();
  if (!same(reckoned, bare(step.stakes))) throw notTapped();
  if (step.asked === undefined) return;
  // An approval signs plain chance, for an ask that she can see.
  const { type, command } = slice.entries.get(step.asked)?.signed.body.command ?? {};
  if (!reckoned || type !== step.type || !same(command, step.command)) throw notTapped();
}
