// What the host says about sealed ranks, cards and texts, and how each is worked out.

/** A rank and its suit. Where the ability is sealed in `terms`, the whole `sheet` stands here. */
const BASIS = record({
  rank: SOME_TEXT,
  suit: SOME_TEXT,
  terms: SOME_TEXT,
  field: orElse(oneOf("ability", "resist"), "ability"),
  sheet: some(tuple(TEXT, TEXT, TEXT)),
  shifted: SWITCH,
});
/** @typedef {Of<typeof BASIS>} Basis */

const TIE = orElse(TEXT, "push", true);
const OUTCOME_TABLE = { difficulty: TEXT, tie: TIE };

/** @param {unknown} value */
function openedNumber(value) {
  if (typeof value !== "number" || Math.abs(value) > LIMITS.number) throw SENSELESS;
  return value;
}

/**
 * The rank's commitment, its suit and its shift.
 * @type {(basis: Basis, known: Known) => { rank: string, suit: string, shift: number }}
 */
function abilityOf({ rank, suit, terms, field, sheet, shifted }, known) {
  if (!terms) return { rank, suit, shift: 0 };
  const opened = /** @type {any} */ (known.value(terms));
  const row = sheet.find(([ability]) => ability === opened?.[field]);
  if (!row) throw SENSELESS;
  return { rank: row[2], suit: row[1], shift: shifted ? openedNumber(opened.shift) : 0 };
}

/** @type {(basis: Basis, known: Known) => number} */
function worthOf(basis, known) {
  const { rank, shift } = abilityOf(basis, known);
  const worth = rank ? openedNumber(known.value(rank)) : AVERAGE;
  if (!RANK_WORTHS.includes(worth)) throw SENSELESS;
  return shiftedRank(worth, shift);
}

/**
 * Whether any rank, suit and cards, among those that are still hidden, give this total.
 * @type {(claim: { basis: Basis, cards: string[] }, said: unknown, known: Known) => boolean}
 */
function isPossibleTotal({ basis, cards }, said, known) {
  const worth = unlessHidden(() => worthOf(basis, known));
  const suit = unlessHidden(() => abilityOf(basis, known).suit);
  const opened = cards.flatMap((ref) => unlessHidden(() => known.card(ref)) ?? []);
  let sums = new Set(
    (suit === undefined ? SUITS : [suit]).flatMap((one) => {
      const added = sumOf(opened.map((card) => cardValue(card, one)));
      return (worth === undefined ? RANK_WORTHS : [worth]).map((rank) => rank + added);
    }),
  );
  for (let n = opened.length; n < cards.length; n++) {
    const before = sums;
    sums = new Set();
    for (const sum of before) for (const value of CARD_VALUES) sums.add(sum + value);
  }
  return typeof said === "number" && sums.has(said);
}

/** @param {Rules<Falkenstein>} rules */
function cardClaims(rules) {
  rules.claim(
    "total",
    { basis: BASIS, cards: some(TEXT) },
    {
      judge({ basis, cards }, known) {
        const [worth, { suit }] = [worthOf(basis, known), abilityOf(basis, known)];
        return worth + sumOf(cards.map((ref) => cardValue(known.card(ref), suit)));
      },
      couldSay: isPossibleTotal,
      lie: "The GM gave a total that the rank and cards behind it cannot make.",
    },
  );

  rules.claim(
    "outcome",
    { total: sealedOr(INTEGER), difficulty: sealedOr(INTEGER), tie: TIE },
    {
      judge({ total, difficulty, tie }, known) {
        const [made, needed] = [total, difficulty].map((n) =>
          isSealed(n) ? openedNumber(known.value(n.sealed)) : n,
        );
        return trialOutcome(made, needed, tie);
      },
      lie: "The GM gave another outcome than the total and the difficulty, now revealed, make.",
    },
  );

  rules.claim("outcome-table", OUTCOME_TABLE, {
    judge({ difficulty, tie }, known) {
      const needed = openedNumber(known.value(difficulty));
      return rootOfRows(known.salt(difficulty), (total) => trialOutcome(total, needed, tie));
    },
    lie: "The outcomes that the GM fixed here are not those of the difficulty, now revealed.",
  });

  rules.claim(
    "outcome-row",
    {
      entry: INTEGER,
      table: wholeClaim("outcome-table", OUTCOME_TABLE),
      total: sealedOr(INTEGER),
      outcome: sealedOr(TEXT),
    },
    {
      holds({ table, total, outcome }, said, known) {
        const [row, result] = [unsealed(total, known), unsealed(outcome, known)];
        return typeof row === "number" && rowHolds(String(table.says), row, result, said);
      },
      fixedAt: ({ entry, says }, known) => (unsealed(says, known) ? entry : undefined),
      lie: "The GM gave another outcome than the one that was fixed for this total beforehand.",
    },
  );

  rules.claim(
    "blind-card",
    { seed: TEXT, value: TEXT },
    {
      judge: ({ seed, value }, known) => blindCard(seed, known.value(value)),
      lie: "This card, now revealed, is not the one that its draw gives.",
    },
  );

  rules.claim(
    "was-push",
    { outcome: TEXT },
    {
      judge: ({ outcome }, known) => known.value(outcome) === "push",
      lie: "This follows up a hidden outcome which, now revealed, was no push.",
    },
  );

  rules.claim(
    "counts",
    { card: TEXT },
    {
      judge: ({ card }, known) => !isRedrawn(known.card(card)),
      lie: "A card of this random event, now revealed, is a 7 or 8 and had to be discarded.",
    },
  );

  rules.claim(
    "unrepeated",
    { named: listOf(TEXT), packs: INTEGER },
    {
      judge({ named, packs }, known) {
        const cards = named.map((ref) => known.card(ref));
        return cards.every((card) => cards.filter((other) => other === card).length <= packs);
      },
      lie: "A card of this paper hand, now revealed, was named more often than its packs hold it.",
    },
  );

  rules.claim(
    "fits",
    { text: TEXT },
    {
      judge({ text }, known) {
        const opened = known.value(text);
        const lines = typeof opened === "string" ? actionLines(opened) : 0;
        return lines > 0 && lines <= ACTION_LINES;
      },
      lie: "This list of actions, now revealed, does not keep to its lines.",
    },
  );
}
