// Her answer in words, for someone who knows nothing of hashes.

/** @param {number} n */
const number = (n) => n.toLocaleString("en");
/** @type {(n: number, one: string, many?: string) => string} */
const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;
/** @param {string[]} items */
const allOf = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {number[]} entries */
function entryList(entries) {
  const more = entries.length > 12 ? ` and ${number(entries.length - 12)} more` : "";
  const first = entries.slice(0, 12).map((entry) => `#${entry}`);
  return first.join(", ") + more;
}

/** @param {Findings} found */
const isAnyChecked = ({ checked, confirmed, fixed }) =>
  checked.length + confirmed.length + fixed.length > 0;

/**
 * What was checked for one character and what was not, to follow “For NAME, ”.
 * @param {Findings} found
 */
function answerFor({ checked, confirmed, fixed, in_doubt, gms_word, unproven }) {
  /** @type {(said: string, draws: number[], outcomes?: number[]) => string[]} */
  function are(said, draws, outcomes = []) {
    const sizes = Object.entries({ draw: draws.length, outcome: outcomes.length });
    const things = sizes.flatMap(([what, n]) => (n ? [count(n, what)] : []));
    const verb = draws.length + outcomes.length === 1 ? "is" : "are";
    return things.length ? [`${allOf(things)} ${verb} ${said}`] : [];
  }
  const good = allOf([
    ...are("checked by your key", checked),
    ...are("confirmed by your word", confirmed),
    ...are("as fixed beforehand", [], fixed),
  ]);
  const bad = [...are("in doubt", in_doubt), ...are("only the GM's word", gms_word, unproven)];
  return `${[good || "no draw could be checked", ...bad].join("; ")}.`;
}
