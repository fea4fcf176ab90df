// Rolling an expression: in the open, blind, with real dice, or again.

const EXPRESSION_ROLL = record({
  who: INTEGER,
  expression: EXPRESSION,
  blind: SWITCH,
  "reported?": listOf(INTEGER),
  "opponent?": INTEGER,
  "redo?": INTEGER,
  purpose: SOME_TEXT,
});
/** @typedef {Of<typeof EXPRESSION_ROLL>} ExpressionRoll */

const ROLLED = record({
  dice: sealedOr(listOf(INTEGER)),
  dropped: some(INTEGER),
  "total?": INTEGER,
  "target?": INTEGER,
  "outcome?": TEXT,
});

/** @type {(roll: ExpressionRoll) => Promise<Stakes>} */
async function stakesOfRoll({ expression, blind }) {
  const terms = [await tagged("expression", EXPRESSION(expression, "expression", "bare"))];
  return STAKES({ dice: diceIn(expression), blind, terms }, "stakes", "filled");
}

/** @type {(worked: WorkedRoll) => Of<typeof ROLLED>} */
const resultOfRoll = ({ dice, dropped, total, target, outcome }) =>
  ROLLED({ dice, dropped, total, target, outcome }, "result", "filled");

/** @param {ExpressionRoll} roll */
const rollersOf = ({ who, opponent }) => (opponent === undefined ? [who] : [who, opponent]);

/** @type {(state: Freeform, roll: ExpressionRoll) => void} */
function demandRoll(state, { who, expression, blind, reported, opponent, purpose }) {
  const { name, npc } = state.character(who);
  demandText(purpose);
  demandExpression(expression);
  for (const term of termsOf(expression)) {
    if (typeof term !== "object" || isGroup(term)) continue;
    const given = state.sheets.get(who)?.get(term.name) === term.value;
    demand(given, "sheet-changed", `${name}'s sheet does not give ${term.value} for ${term.name}.`);
  }
  demand(!(blind && reported), "bad-blind", "A blind roll is typed in.");
  if (opponent === undefined) return;
  const message = "A player takes part in a roll that is not an NPC's open roll against them.";
  demand(npc && !state.character(opponent).npc && !blind && !reported, "bad-loan", message);
}

/**
 * Checks a redo, and gives the draw that it keeps, unless its dice are real ones.
 * @type {(roll: ExpressionRoll, seq: number, table: Table) => Draw | undefined}
 */
function drawRedone({ who, blind, reported }, seq, table) {
  const { command: before } = redoneEntry(table.state.past, seq, "dice.rolled");
  const alike = blind === before.blind && !reported === !before.reported;
  demand(alike, "bad-redo", `The redo of #${seq} does not keep its dice.`);
  return table.keepDraw(who, seq);
}

/**
 * @param {Freeform} state
 * @param {ExpressionRoll} roll
 * @param {Table} table
 */
async function decideRoll(state, roll, table) {
  const { who, expression, blind, reported, redo } = roll;
  demandRoll(state, roll);
  const kept = redo === undefined ? undefined : drawRedone(roll, redo, table);
  if (reported) {
    const worked = workRoll(expression, reported);
    demand(worked, "wrong-report", "The dice that were typed in are not those of the roll.");
    table.due.reported = who;
    return resultOfRoll(worked);
  }
  const [stakes, seed] = [await stakesOfRoll(roll), kept && (await seedOf(state.campaign.id, kept))];
  if (blind) {
    const hidden = seed
      ? { seed, value: certain(kept?.blind).value }
      : await table.useBlind(who, stakes, stakes.dice, []);
    return { dice: table.claim({ claim: "blind-roll", ...hidden, expression }, "object", []) };
  }
  const cup = seed ? new Cup(seed) : await table.cup(who, stakes);
  if (seed) Object.assign(certain(table.due.redo), { dice: cup.dice, sides: cup.sides });
  return resultOfRoll(await rollFromCup(expression, cup));
}

/** @param {Rules<Freeform>} rules */
function expressionSteps(rules) {
  rules.step("dice.rolled", {
    command: EXPRESSION_ROLL,
    result: ROLLED,
    voidable: true,
    decide: decideRoll,
    async drawsIfRefused(roll, table, who, stakes) {
      if (!isRollable(roll.expression) || !same(stakes, await stakesOfRoll(roll))) return false;
      if (roll.blind) await table.open((await table.useBlind(who, stakes, stakes.dice, [])).value);
      else await rollFromCup(roll.expression, await table.cup(who, stakes));
      return true;
    },
    askedOf: ({ who, opponent }) => opponent ?? who,
    parties: rollersOf,
    characters: ({ command }) => rollersOf(command),
    cites: ({ command }) => [command.redo],
    actor: (_, { who, reported, opponent, redo }) =>
      reported || opponent !== undefined || redo !== undefined ? undefined : who,
    audience: ({ command }) => (command.blind ? [] : undefined),
    audienceIfAsked: (_, { blind }) => (blind ? [] : undefined),
    hasOutcome: () => true,
  });

  rules.claim(
    "blind-roll",
    { seed: TEXT, value: TEXT, expression: EXPRESSION },
    {
      async judge({ seed, value, expression }, known) {
        const cup = new Cup(await blindSeed(seed, known.value(value)));
        // A proof's claim has not passed the gate.
        if (!isRollable(expression)) throw SENSELESS;
        return (await rollFromCup(expression, cup)).dice;
      },
      lie: "The dice of this blind roll, now revealed, are not the ones its draw gives.",
    },
  );
}
