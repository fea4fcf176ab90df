// Sheets of named numbers and saved rolls, which are public.

/** @type {(value: number, what: string) => void} */
const demandNumber = (value, what) => demandWithin(value, -LIMITS.number, LIMITS.number, what);

/** Or one deck, pool or number could pass for another. @param {string[]} names */
function demandDistinct(names) {
  const distinct = new Set(names.map(foldName)).size === names.length;
  demand(distinct, "name-taken", "Two names differ only in case, accents or spaces, if at all.");
}

/**
 * A sheet with these values set, and without the names whose value is null.
 * @param {Map<string, number | string> | undefined} before
 * @param {[string, number | string | null][]} values
 */
function sheetWith(before, values) {
  const sheet = new Map(before);
  for (const [name, value] of values) {
    if (value === null) sheet.delete(name);
    else sheet.set(name, value);
  }
  return sheet;
}

/** @param {Rules<Freeform>} rules */
function valueSteps(rules) {
  /** @type {Shape<number | string | null>} */
  const value = shape((one) => one === null || typeof one === "string" || Number.isInteger(one));

  characterSteps(rules, {
    shape: record({ values: some(tuple(TEXT, value)) }),
    decide(state, { values }, who) {
      for (const [name, one] of values) {
        demandName(name);
        if (typeof one === "number") demandNumber(one, name);
        if (typeof one === "string") {
          demandWithin(lengthOf(one), 1, LIMITS.rollText, "A saved roll's length");
        }
      }
      const names = [...sheetWith(state.sheets.get(who), values).keys()];
      demand(names.length <= LIMITS.traits, "too-many", "A sheet has too many numbers and rolls.");
      demandDistinct(names);
    },
    evolve(state, { values }, who) {
      state.sheets.set(who, sheetWith(state.sheets.get(who), values));
    },
  });
}
