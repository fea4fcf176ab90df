// D7, D8, D12: extended checks, chases and persuasion.

const CHECK_KIND = oneOf("extended", "chase", "persuasion");
/** A check as it stands after the entry `last`. `sums` and `rolls` run parallel to `who`. */
const CHECK = record({
  entry: INTEGER,
  last: INTEGER,
  kind: CHECK_KIND,
  who: listOf(INTEGER),
  target: INTEGER,
  sums: listOf(INTEGER),
  rolls: listOf(INTEGER),
  status: orElse(TEXT, "open", true),
  each: AMOUNT,
  total: AMOUNT,
  "subject?": INTEGER,
  offered: AMOUNT,
});
/** The part of a result that moves a check on from where the entry `prior` left it. */
const IN_CHECK = { "check?": CHECK, "prior?": INTEGER };
/**
 * @typedef {Of<typeof CHECK>} Check
 * @typedef {Fields<typeof IN_CHECK>} InCheck
 */

/** @param {InCheck} result */
const citedBy = ({ check, prior }) => (check && prior ? [check.entry, prior] : []);
/** @param {Check} check */
const isRunning = ({ status }) => status === "open" || status === "waiting";

/** @type {(state: DicePool, seq: number) => Check} */
function runningCheck(state, seq) {
  const check = state.checks.get(seq);
  demand(check, "no-check", `#${seq} is not a check that is still open.`);
  return check;
}

/**
 * A check as it stands, even one that is over.
 * @type {(state: DicePool, seq: number) => Check}
 */
const latestCheck = ({ checks, past }, seq) =>
  checks.get(seq) ?? certain(past.citing(seq).findLast(({ step }) => step.rests)).result.check;

/** @param {Check} check */
function statusOf({ kind, target, sums, rolls, each, total, offered }) {
  if (kind === "chase") {
    const [quarry, ...pursuers] = sums;
    const escaped = new Set(rolls).size === 1 && quarry - Math.max(...pursuers) >= target;
    return escaped ? "escaped" : "open";
  }
  if (kind === "persuasion") {
    if (offered) return "waiting";
    if (sums[0] > target) return "convinced";
    return rolls[0] >= total ? "resisted" : "open";
  }
  if ((total ? sumOf(sums) : Math.max(...sums)) >= target) return "succeeded";
  return (total ? sumOf(rolls) >= total : Math.min(...rolls) >= each) ? "failed" : "open";
}

/**
 * The check after someone gained or lost successes, at the entry `seq`.
 * @param {Check} check
 * @param {number} seq
 * @param {{ who: number, successes: number, rolls?: number, offered?: number }} change
 * @returns {InCheck}
 */
function advanceCheck(check, seq, { who, successes, rolls = 0, offered = 0 }) {
  const after = { ...check, last: seq, sums: [...check.sums], rolls: [...check.rolls], offered };
  after.sums[check.who.indexOf(who)] += successes;
  after.rolls[check.who.indexOf(who)] += rolls;
  return { check: { ...after, status: statusOf(after) }, prior: check.last };
}

/**
 * A persuasion waits only if there are successes to buy down, and points to do it with.
 * @type {(state: DicePool, check: Check, successes: number) => number}
 */
const offerIn = ({ people }, { subject }, successes) =>
  subject !== undefined && certain(people.get(subject)).willpower ? successes : 0;

/** Who may roll next. @param {Check} check */
function toRoll({ kind, who, rolls, each, total }) {
  const most = kind === "chase" ? Math.min(...rolls) + 1 : each || total;
  return who.filter((_, index) => rolls[index] < most);
}

/** @type {(check: Check, character: Character) => void} */
function demandTurn(check, { id, name }) {
  const { who, status } = check;
  demand(who.includes(id), "not-in-check", `${name} rolls in a check of other characters.`);
  const waits = status === "waiting";
  demand(
    !waits,
    "check-waiting",
    "The GM rolls on before the player could buy the last roll down.",
  );
  demand(toRoll(check).includes(id), "no-rolls-left", `${name} has no roll left in this check.`);
}

/** @param {Rules<DicePool>} rules */
function checkSteps(rules) {
  /** @type {{ result: Shape<InCheck> } & Partial<Conduct<DicePool, any, InCheck>>} */
  const checkStep = {
    result: record(IN_CHECK),
    voidable: true,
    evolve: (state, { result }) => state.track(result.check),
    cites: ({ result }) => citedBy(result),
    characters({ result }) {
      const { who, subject } = certain(result.check);
      return subject === undefined ? who : [...who, subject];
    },
    hasOutcome: () => true,
  };

  rules.step("check.started", {
    ...checkStep,
    command: record({
      kind: CHECK_KIND,
      who: listOf(INTEGER),
      target: AMOUNT,
      each: AMOUNT,
      total: AMOUNT,
      "subject?": INTEGER,
      purpose: SOME_TEXT,
    }),
    decide(state, { purpose, ...terms }, { seq }) {
      const { kind, who, each, total, subject } = terms;
      let { target } = terms;
      demandText(purpose);
      const [people, chase] = [who.map((one) => state.character(one)), kind === "chase"];
      const enough = allDiffer(who) && who.length >= (chase ? 2 : 1);
      demand(enough, "bad-check", "The check has too few characters, or one of them twice.");
      const limited = [each, total].filter(Boolean).length === (chase ? 0 : 1);
      demand(limited, "bad-check", "The check does not limit its rolls as its kind must.");
      for (const limit of [each, total]) demandWithin(limit, 0, LIMITS.number, "A limit on rolls");
      if (kind === "persuasion" || subject !== undefined) {
        const sound = kind === "persuasion" && !each && !target;
        const other = subject !== undefined && !who.includes(subject);
        demand(sound && other, "bad-check", "A persuasion is of one character by another.");
        demand(who.length === 1 && people[0].npc, "not-an-npc", "Only an NPC persuades by dice.");
        target = state.person(subject).rating;
      } else {
        demandWithin(target, 1, LIMITS.number, "A target or lead");
      }
      const none = who.map(() => 0);
      return { check: { ...terms, entry: seq, last: seq, target, sums: none, rolls: none } };
    },
  });

  rules.step("check.ended", {
    ...checkStep,
    command: record({ entry: INTEGER }),
    decide(state, { entry }, { seq }) {
      const check = runningCheck(state, entry);
      return { check: { ...check, last: seq, status: "ended", offered: 0 }, prior: check.last };
    },
  });
}
