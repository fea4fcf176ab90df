// A parsed roll, and what it must keep to before any die is rolled.

/** No sum, nor any part of one, can pass this. */
const LARGEST_SUM = 10 ** 12;

const COMPARISON = oneOf("<", "<=", "=", ">=", ">");
const OPERATOR = oneOf("+", "-", "*", "/", "neg");
const NAMED_NUMBER = record({ term: oneOf("name"), name: TEXT, value: INTEGER });
const DICE_GROUP = record({
  term: oneOf("dice"),
  count: INTEGER,
  sides: INTEGER,
  fudge: SWITCH,
  "reroll?": tuple(COMPARISON, INTEGER),
  explode: SWITCH,
  "keep?": tuple(oneOf("kh", "kl", "dh", "dl"), INTEGER),
  "successes?": tuple(COMPARISON, INTEGER),
});

/** @type {Shape<Term>} */
const TERM = (value, where, reading) => {
  if (!isObject(value)) return (typeof value === "string" ? OPERATOR : INTEGER)(value, where);
  const kind = oneOf("name", "dice")(value.term, `${where}.term`);
  return (kind === "name" ? NAMED_NUMBER : DICE_GROUP)(value, where, reading);
};

/** @type {Shape<Expression>} */
const EXPRESSION = record({ terms: listOf(TERM), "compare?": COMPARISON, target: some(TERM) });

/** @type {(sound: unknown, fault: string) => void} */
const demandOfRoll = (sound, fault) => demand(sound, "bad-dice", `The roll ${fault}.`);

/** @param {DiceGroup} group */
function demandGroup(group) {
  const { count, sides, fudge, explode, keep } = group;
  demandWithin(count, 1, LIMITS.dice, "The number of dice");
  demandWithin(sides, 2, LIMITS.sides, "The number of sides");
  demandOfRoll(!fudge || (sides === 3 && !explode), "has Fate dice that are none");
  demandOfRoll(!keep || (keep[1] >= 1 && keptOf(group, count) >= 1), "keeps or drops no die");
  for (const way of [group.reroll, keep, group.successes]) demandNumber(way?.[1] ?? 0, "A number");
}

/** @type {(term: Operand) => number[]} The least and the most that it can come to. */
function boundsOf(term) {
  if (!isGroup(term)) {
    if (typeof term === "object") demandName(term.name);
    demandNumber(numberOf(term), "A number");
    return [numberOf(term), numberOf(term)];
  }
  demandGroup(term);
  const { count, sides, explode } = term;
  const worths = Array.from({ length: sides }, (_, i) => faceWorth(term, faceShown(term, i + 1)));
  const most = keptOf(term, explode ? count * (1 + LIMITS.explosions) : count);
  return [keptOf(term, count) * Math.min(...worths), most * Math.max(...worths)];
}

/** @type {(operator: string, one: number[], other: number[]) => number[]} */
function boundsOfBoth(operator, one, other) {
  demandOfRoll(operator !== "/" || other[0] > 0 || other[1] < 0, "could divide by zero");
  const ends = one.flatMap((left) => other.map((right) => OPERATORS[operator](left, right)));
  demandOfRoll(Math.max(...ends.map(Math.abs)) <= LARGEST_SUM, "could come to too much");
  return [Math.min(...ends), Math.max(...ends)];
}

/** @param {Expression} expression */
function demandExpression(expression) {
  const { terms, compare, target = [] } = expression;
  demandOfRoll(termsOf(expression).length <= LIMITS.terms, "is too long");
  demandOfRoll(compare || !target.length, "has a target, but no comparison");
  for (const sum of compare ? [terms, target] : [terms]) {
    demandOfRoll(foldSum(sum, boundsOf, boundsOfBoth).length === 1, "is no sum");
  }
  demandOfRoll(groupsOf(expression).length, "has no dice");
  demandWithin(diceIn(expression), 1, LIMITS.dice, "The number of dice");
}

/** @param {Expression} expression */
function isRollable(expression) {
  try {
    demandExpression(expression);
    return true;
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}
