// The numbers of the game: ranks, card values and outcomes.

/** F1. */
const RANK_WORTHS = [3, 6, 9, 12, 15, 18];
const AVERAGE = 6;
const TRIAL_OUTCOMES = ["fumble", "failure", "push", "success", "overwhelming"];
const ACTION_LINES = 20;
const ACTION_WIDTH = 80;

/** Ace 1 to king 13, or 0 for a joker. */
const faceOf = (/** @type {number} */ card) => (card < PACK ? (card % 13) + 1 : 0);

/**
 * F3: what a card adds to an ability of this suit.
 * @type {(card: number, suit: string) => number}
 */
function cardValue(card, suit) {
  if (card >= PACK) return card === PACK ? 20 : -10;
  if (faceOf(card) === 1) return -5;
  return SUITS[Math.floor(card / 13)] === suit ? faceOf(card) : 1;
}

/** All that one card can add. */
const CARD_VALUES = new Set(
  Array.from({ length: PACK + JOKERS }, (_, card) => cardValue(card, SUITS[0])),
);

/**
 * F10, then F11.
 * @type {(total: number, difficulty: number, tie: string) => string}
 */
function trialOutcome(total, difficulty, tie) {
  if (total === difficulty && tie === "push") return "push";
  if (total > difficulty) return total > 2 * difficulty ? "overwhelming" : "success";
  return 2 * total < difficulty ? "fumble" : "failure";
}

/**
 * F14.
 * @type {(worth: number, shift: number) => number}
 */
const shiftedRank = (worth, shift) => Math.min(Math.max(worth + 3 * shift, 3), 18);

/** F17. */
const isRedrawn = (/** @type {number} */ card) => [7, 8].includes(faceOf(card));

/**
 * F13: a long line counts as the lines that it wraps to.
 * @param {string} text
 */
function actionLines(text) {
  const lines = composed(text)
    .replace(/^\n+|\n+$/g, "")
    // eslint-disable-next-line no-control-regex -- Each of these ends a line.
    .split(/\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/);
  if (!lines.at(-1)) lines.pop();
  const widths = lines.map((line) => [...line].findLastIndex((char) => !SPACE.test(char)) + 1);
  return sumOf(widths.map((width) => Math.max(1, Math.ceil(width / ACTION_WIDTH))));
}
