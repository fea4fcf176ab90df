// D10 to D13: spending and regaining willpower.

const SLEEP_HOURS = 6;
const STRONG_VIRTUE = 3;

/** @type {(state: DicePool, who: number, points: number) => { willpower: number, change: number }} */
function payWillpower(state, who, points) {
  const [{ willpower }, { name }] = [state.person(who), state.character(who)];
  demand(points <= willpower, "no-willpower", `${name} spends more willpower than they have.`);
  return { willpower: willpower - points, change: -points };
}

/** @type {typeof payWillpower} */
function gainWillpower(state, who, points) {
  const { willpower, rating } = state.person(who);
  const change = Math.min(points, rating - willpower);
  return { willpower: willpower + change, change };
}

/** @type {(state: DicePool, successes: number) => boolean} */
const addsToRoll = ({ options }, successes) => !successes || options.willpower === "adds";

/**
 * Under version 1, a blind roll of no dice passes for an open one.
 * @type {(state: DicePool, rolled: Entry) => boolean}
 */
const isOpenRoll = ({ version }, { command, result }) =>
  result.successes !== undefined && (!hidesDice(command) || version === 1);

/**
 * D11: what a point does to the check of its roll.
 * @type {(state: DicePool, rolled: Entry, seq: number) => InCheck}
 */
function checkAfterSpend(state, { seq: roll, command, result }, seq) {
  if (!result.check) return {};
  const check = latestCheck(state, result.check.entry);
  // If a later entry ended the check, the point counts for the roll alone.
  if (!isRunning(check) && check.last !== roll) return { check, prior: check.last };
  const offered = offerIn(state, check, check.offered + 1);
  return advanceCheck(check, seq, { who: command.who, successes: 1, offered });
}

/** @param {Rules<DicePool>} rules */
function willpowerSteps(rules) {
  const result = record({
    ...IN_CHECK,
    willpower: INTEGER,
    change: INTEGER,
    "successes?": INTEGER,
    "outcome?": TEXT,
  });
  /** @typedef {Entry<{ who: number }, Of<typeof result>>} Change */
  const change = {
    result,
    voidable: true,
    /** @type {(state: DicePool, entry: Change) => void} */
    evolve(state, { command, result: { willpower, check } }) {
      state.person(command.who).willpower = willpower;
      state.track(check);
    },
    cites: (/** @type {Change} */ entry) => citedBy(entry.result),
    characters: (/** @type {Pick<Change, "command">} */ entry) => [entry.command.who],
  };

  rules.step("willpower.spent", {
    ...change,
    command: record({ who: INTEGER, roll: INTEGER }),
    decide(state, { who, roll }, { seq }) {
      const [paid, person] = [payWillpower(state, who, 1), state.person(who)];
      demand(person.latest === roll, "no-roll", `#${roll} is not this character's latest roll.`);
      demand(!person.spent, "already-spent", `A second point of willpower goes on #${roll}.`);
      const rolled = state.past.entries[roll];
      const { successes } = rolled.result;
      demand(isOpenRoll(state, rolled), "bad-blind", "Willpower goes on a blind roll.");
      const helps = addsToRoll(state, successes);
      demand(helps, "had-success", `#${roll} had a success, so a point of willpower adds nothing.`);
      const counts = { successes: successes + 1, outcome: rollOutcome(successes + 1) };
      return { ...paid, ...counts, ...checkAfterSpend(state, rolled, seq) };
    },
    evolve(state, entry) {
      change.evolve(state, entry);
      state.person(entry.command.who).spent = true;
    },
    cites: (entry) => [entry.command.roll, ...change.cites(entry)],
    actor: (_, { who }) => who,
    hasOutcome: () => true,
  });

  rules.step("willpower.resisted", {
    ...change,
    command: record({ who: INTEGER, check: INTEGER, offer: INTEGER, points: INTEGER }),
    decide(state, { who, check: started, offer, points }, { seq }) {
      const check = state.checks.get(started);
      state.known(who);
      const waits = check && check.subject === who && check.offered;
      demand(waits, "not-waiting", "No persuasion waits for this character.");
      demand(check.last === offer, "stakes-changed", "The points go on another roll than waits.");
      demandWithin(points, 0, check.offered, "The points");
      const bought = advanceCheck(check, seq, { who: check.who[0], successes: -points });
      return { ...payWillpower(state, who, points), ...bought };
    },
    actor: (_, { who }) => who,
  });

  rules.step("willpower.slept", {
    ...change,
    command: record({ who: INTEGER, hours: INTEGER }),
    decide(state, { who, hours }) {
      demandWithin(hours, 0, 24, "A night's hours");
      return gainWillpower(state, who, hours >= SLEEP_HOURS ? 1 : 0);
    },
  });

  rules.step("willpower.indulged", {
    ...change,
    command: record({ who: INTEGER, virtue: TEXT, points: orElse(INTEGER, 1), purpose: SOME_TEXT }),
    since: ({ purpose }) => (purpose ? 2 : 1),
    decide(state, { who, virtue, points, purpose }) {
      const strong = state.virtue(who, virtue) >= STRONG_VIRTUE;
      demand(strong, "weak-virtue", `${virtue} is rated too low to restore willpower.`);
      demandWithin(points, 1, LIMITS.number, "The points");
      demandText(purpose);
      return gainWillpower(state, who, points);
    },
  });
}
