// What a parsed roll comes to, die by die. The table's screens use this too.

/** @type {Record<Comparison, (one: number, other: number) => boolean>} */
const COMPARISONS = {
  "<": (one, other) => one < other,
  "<=": (one, other) => one <= other,
  "=": (one, other) => one === other,
  ">=": (one, other) => one >= other,
  ">": (one, other) => one > other,
};

/** @type {Record<string, (one: number, other: number) => number>} Adding 0 turns -0 into 0. */
const OPERATORS = {
  "+": (one, other) => one + other,
  "-": (one, other) => one - other,
  "*": (one, other) => one * other + 0,
  "/": (one, other) => Math.floor(one / other) + 0,
  neg: (_, other) => 0 - other,
};

/** @type {(term: Term) => term is DiceGroup} */
const isGroup = (term) => typeof term === "object" && term.term === "dice";
/** @param {number | NamedNumber} term */
const numberOf = (term) => (typeof term === "number" ? term : term.value);
/** @type {(expression: Expression) => Term[]} */
const termsOf = ({ terms, target = [] }) => [...terms, ...target];
/** @param {Expression} expression */
const groupsOf = (expression) => termsOf(expression).filter(isGroup);
/** The dice that a roll starts with. @param {Expression} expression */
const diceIn = (expression) => sumOf(groupsOf(expression).map(({ count }) => count));

/** @type {(face: number, test: DiceTest) => boolean} */
const passes = (face, [compare, number]) => COMPARISONS[compare](face, number);
/** @type {(group: DiceGroup, rolled: number) => number} */
const faceShown = ({ fudge }, rolled) => (fudge ? rolled - 2 : rolled);
/** @type {(group: DiceGroup, face: number) => boolean} */
const canShow = (group, face) => face >= faceShown(group, 1) && face <= faceShown(group, group.sides);
/** @type {(group: DiceGroup, face: number) => number} */
const faceWorth = ({ successes }, face) => (successes ? Number(passes(face, successes)) : face);

/** How many of so many dice a group keeps. @type {(group: DiceGroup, dice: number) => number} */
function keptOf({ keep }, dice) {
  if (!keep) return dice;
  return keep[0].startsWith("k") ? Math.min(keep[1], dice) : dice - keep[1];
}

/**
 * Works through a sum in postfix order, and gives the values that it leaves. An operator with one
 * value gets it twice.
 * @template T
 * @param {Term[]} terms
 * @param {(term: Operand) => T} valueOf
 * @param {(operator: string, one: T, other: T) => T} operate
 */
function foldSum(terms, valueOf, operate) {
  /** @type {T[]} */
  const values = [];
  for (const term of terms) {
    if (typeof term !== "string") {
      values.push(valueOf(term));
      continue;
    }
    const other = values.pop();
    const one = term === "neg" ? other : values.pop();
    demand(one !== undefined && other !== undefined, "bad-dice", "A roll's sum lacks a value.");
    values.push(operate(term, one, other));
  }
  return values;
}

/**
 * Yields the group for each die that it needs, and is given the face that this die shows.
 * @param {DiceGroup} group
 * @returns {Generator<DiceGroup, WorkedGroup, number>}
 */
function* rollingGroup(group) {
  const { count, sides, reroll, explode, keep } = group;
  /** @type {WorkedDie[]} */
  const dice = [];
  /** @param {number} face */
  const add = (face) => dice.push({ face, rerolled: false, exploded: false, kept: true });
  while (dice.length < count) add(yield group);
  for (const die of dice.filter(({ face }) => reroll && passes(face, reroll))) {
    Object.assign(die, { rerolled: true, kept: false });
    add(yield group);
  }
  for (let round = 0, from = 0; explode && round < LIMITS.explosions; round++) {
    const highest = dice.slice(from).filter(({ face, kept }) => kept && face === sides);
    from = dice.length;
    for (const die of highest) {
      die.exploded = true;
      add(yield group);
    }
  }
  // Sorting is stable, so the earlier of equal dice is kept.
  const sign = keep && ["kh", "dl"].includes(keep[0]) ? -1 : 1;
  const best = dice.filter(({ kept }) => kept).sort((one, other) => sign * (one.face - other.face));
  for (const die of best.splice(keptOf(group, best.length))) die.kept = false;
  return { group, dice, value: sumOf(best.map(({ face }) => faceWorth(group, face))) };
}

/**
 * The same for a whole roll, whose expression has passed its check.
 * @param {Expression} expression
 * @returns {Generator<DiceGroup, WorkedRoll, number>}
 */
function* rolling(expression) {
  /** @type {WorkedGroup[]} */
  const groups = [];
  for (const group of groupsOf(expression)) groups.push(yield* rollingGroup(group));
  const values = groups.map(({ value }) => value);
  /** @param {Term[]} terms */
  const sum = (terms) =>
    foldSum(
      terms,
      (term) => (isGroup(term) ? certain(values.shift()) : numberOf(term)),
      (operator, one, other) => OPERATORS[operator](one, other),
    )[0];
  const all = groups.flatMap(({ dice }) => dice);
  const [dice, dropped] = [all.map(({ face }) => face), all.flatMap((d, i) => (d.kept ? [] : i))];
  const worked = { groups, dice, dropped, total: sum(expression.terms) };
  if (!expression.compare) return worked;
  const target = sum(certain(expression.target));
  const outcome = passes(worked.total, [expression.compare, target]) ? "success" : "failure";
  return { ...worked, target, outcome };
}

/** @type {(expression: Expression, cup: Cup) => Promise<WorkedRoll>} */
async function rollFromCup(expression, cup) {
  const roll = rolling(expression);
  let step = roll.next();
  while (!step.done) step = roll.next(faceShown(step.value, await cup.roll(step.value.sides)));
  return step.value;
}

/**
 * What a roll comes to if its dice show these faces, in the order of a result's `dice`. Undefined
 * unless they are just the faces that it takes.
 * @type {(expression: Expression, faces: number[]) => WorkedRoll | undefined}
 */
function workRoll(expression, faces) {
  const roll = rolling(expression);
  let step = roll.next();
  for (const face of faces) {
    if (step.done || !canShow(step.value, face)) return undefined;
    step = roll.next(face);
  }
  return step.done ? step.value : undefined;
}
