// A parsed roll in notation again, and its working, as `fairdeal verify` writes them.

/** @type {Record<string, number>} How tightly each operator binds. */
const BINDING = { "+": 1, "-": 1, "*": 2, "/": 2, neg: 3 };
const TIGHTEST = 4;

/** @type {(terms: Term[], write: (term: Operand) => string) => string} */
function writtenSum(terms, write) {
  /** @type {(part: { text: string, binding: number }, least: number) => string} */
  const within = ({ text, binding }, least) => (binding < least ? `(${text})` : text);
  return foldSum(
    terms,
    (term) => ({ text: write(term), binding: TIGHTEST }),
    (operator, one, other) => {
      const binding = BINDING[operator];
      if (operator === "neg") return { text: `-${within(other, TIGHTEST)}`, binding };
      return { text: `${within(one, binding)} ${operator} ${within(other, binding + 1)}`, binding };
    },
  )[0].text;
}

/** @param {Operand} term */
function writtenOperand(term) {
  if (typeof term === "number") return String(term);
  if (!isGroup(term)) return `${term.name} (${term.value})`;
  const { count, sides, fudge, reroll, explode, keep = [], successes } = term;
  /** @type {(word: string, test?: DiceTest) => string} */
  const tested = (word, test) => (test ? word + test.join("").replace(/^=/, "") : "");
  const ways = tested("ro", reroll) + (explode ? "!" : "") + keep.join("") + tested("cs", successes);
  return `${count}d${fudge ? "F" : sides}${ways}`;
}

/** As in “1d20 + Dex (3) >= 15”. @param {Expression} expression */
function writtenRoll({ terms, compare, target = [] }) {
  const [text, last] = [writtenSum(terms, writtenOperand), terms[terms.length - 1]];
  if (!compare) return text;
  // Other tools would take a comparison straight after such dice for one of each die.
  const summed = isGroup(last) && !last.successes && !last.fudge;
  const unclear = summed && (last.explode || keptOf(last, last.count) > 2);
  return `${unclear ? `(${text})` : text} ${compare} ${writtenSum(target, writtenOperand)}`;
}

/** @param {WorkedDie} die */
function writtenDie({ face, exploded, kept }) {
  const text = `${face}${exploded ? "!" : ""}`;
  return kept ? text : `(${text})`;
}

/**
 * As in “[6 5 4 (1)] + 3 = 18 against 15, success”.
 * @type {(expression: Expression, dice: number[]) => string}
 */
function writtenWorking(expression, dice) {
  const { groups, total, target, outcome } = certain(workRoll(expression, dice));
  /** @param {Operand} term */
  const write = (term) =>
    isGroup(term)
      ? `[${certain(groups.shift()).dice.map(writtenDie).join(" ")}]`
      : String(numberOf(term));
  /** @type {(terms: Term[], value?: number) => string} */
  const side = (terms, value) => {
    const text = writtenSum(terms, write);
    return text === String(value) ? text : `${text} = ${value}`;
  };
  const worked = side(expression.terms, total);
  if (!outcome) return worked;
  return `${worked} against ${side(certain(expression.target), target)}, ${outcome}`;
}
