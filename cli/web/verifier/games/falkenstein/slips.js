// F20: a challenge or contest that was settled on paper, and is entered by its totals.

/** @typedef {{ who: number, ability: string, total: number | Sealed }} Written */

/** @param {{ type: string }} entry */
const isSlip = ({ type }) => type === "challenge.reported" || type === "contest.reported";

/** @type {(slip: any) => Written[]} */
const writtenOn = ({ who, ability, total, against, resist, their_total: theirs }) => [
  { who, ability, total },
  ...(against === undefined ? [] : [{ who: against, ability: resist, total: theirs }]),
];

/** @type {(written: Written) => Side} */
const asSide = ({ who, total }) => ({ who, kind: "slip", cards: [], total });

/** @type {(state: Falkenstein, type: string, slip: Attempt & { redo: number }, table: Table) => Side[]} */
function slipSides(state, type, slip, table) {
  const written = writtenOn(slip);
  const parties = written.map(({ who }) => state.character(who).id);
  beginAttempt(slip, parties, table);
  for (const { ability, total } of written) {
    const alike = isSealed(total) === Boolean(slip.private);
    demand(alike, "wrong-secrecy", "A slip's totals are not as secret as its terms.");
    if (isSealed(total)) {
      table.hide(total, "result", parties);
    } else {
      suitOf(state.suits, ability);
      demandWithin(total, -LIMITS.number, LIMITS.number, "A total");
    }
  }
  if (slip.redo) demandAlike(slip.redo, slip, redoneEntry(state.past, slip.redo, type).command);
  table.due.reported = slip.who;
  return written.map(asSide);
}

/** @param {Rules<Falkenstein>} rules */
function slipSteps(rules) {
  const total = sealedOr(INTEGER);
  const fields = { ...attemptFields(), "choice?": NOTHING, total, when: MOMENT, redo: addedNumber() };
  /** @type {typeof TRIAL_STEP} */
  const slip = {
    ...TRIAL_STEP,
    since: () => 2,
    parties: ({ who, against = who }) => [who, against],
    cites: ({ command }) => [command.follows, command.redo || undefined],
  };

  rules.step("challenge.reported", {
    ...slip,
    command: record({ ...fields, difficulty: SEALED }),
    decide(state, command, table) {
      const sides = slipSides(state, "challenge.reported", command, table);
      table.hide(command.difficulty, "difficulty");
      return settle(state, table, sides, command.difficulty, Boolean(command.private));
    },
  });

  rules.step("contest.reported", {
    ...slip,
    command: record({ ...fields, against: INTEGER, resist: SOME_TEXT, their_total: total }),
    decide(state, command, table) {
      demand(command.who !== command.against, "bad-contest", "A contest needs two characters.");
      const sides = slipSides(state, "contest.reported", command, table);
      return settle(state, table, sides, undefined, Boolean(command.private));
    },
  });
}
