// D2 to D6, D9, D13, D15: building a pool and rolling it.

/** A virtue that bears on a roll, with its rating in dice unless `dice` says otherwise. */
const LEANING = record({ virtue: TEXT, "dice?": INTEGER });
const ROLL = record({
  who: INTEGER,
  traits: some(TEXT),
  dice: AMOUNT,
  modifier: AMOUNT,
  "virtue?": LEANING,
  "against?": LEANING,
  helpers: some(tuple(INTEGER, TEXT)),
  fear: SWITCH,
  untrained: SWITCH,
  blind: SWITCH,
  "reported?": listOf(INTEGER),
  "check?": INTEGER,
  "redo?": INTEGER,
  purpose: SOME_TEXT,
  opponent: addedNumber(),
  private: ADDED_SEAL,
});
/** @typedef {Of<typeof ROLL>} Roll */

const hidesDice = (/** @type {Roll} */ roll) => roll.blind || Boolean(roll.private);
/** Who may know what a roll seals, besides the GMs. @param {Roll} roll */
const readersOf = ({ blind, who, helpers }) =>
  blind ? [] : [who, ...helpers.map(([helper]) => helper)];
/** An ask shows its player the terms, and a blind roll's purpose is not for her. */
const purposeKind = (/** @type {Roll} */ { blind }) => (blind ? "text" : "terms");

/** D3. */
const successesIn = (/** @type {number[]} */ dice) => dice.filter((die) => die >= 5).length;
const rollOutcome = (/** @type {number} */ successes) =>
  ["failure", "barely", "done", "well", "great"][successes] ?? "stunning";

/** @type {(state: DicePool, who: number, name: string, untrained: boolean) => number} */
function dotsRolled(state, who, name, untrained) {
  const { kind, training } = state.rolledTrait(name);
  const dots = state.person(who).dots.get(name) ?? 0;
  demand(kind !== "dynamic" || name === "Willpower", "bad-pool", `${name} cannot be rolled.`);
  demand(dots || !training || untrained, "untrained", `${name} is rolled without training.`);
  return dots;
}

/**
 * The terms that a pool is the sum of.
 * @param {DicePool} state
 * @param {Roll} roll
 */
function partsOf(state, { who, traits, dice, modifier, virtue, against, helpers, untrained }) {
  const { health, psyche } = state.person(who).harm;
  demandWithin(dice, 0, LIMITS.dice, "The number of dice");
  demandWithin(modifier, -LIMITS.dice, LIMITS.dice, "A modifier");
  const paired = allDiffer(traits) && traits.length <= 2;
  demand(paired, "bad-pool", "A roll takes one trait, or two different ones.");
  /** @type {{ kind: string, dice: number, name?: string, who?: number }[]} */
  const parts = traits.map((name) => {
    return { kind: "trait", dice: dotsRolled(state, who, name, untrained), name };
  });
  for (const [kind, leaning] of Object.entries({ virtue, against })) {
    if (!leaning) continue;
    const rating = state.virtue(who, leaning.virtue);
    const added = leaning.dice ?? rating;
    demandWithin(added, 0, LIMITS.dice, "A virtue's dice");
    parts.push({ kind, dice: kind === "virtue" ? added : -added, name: leaning.virtue });
  }
  const once = allDiffer([who, ...helpers.map(([helper]) => helper)]);
  demand(once, "bad-helper", "A character counts twice in one pool.");
  for (const [helper, name] of helpers) {
    const { kind } = state.rolledTrait(name);
    demand(kind === "skill", "bad-helper", `A helper adds ${name}, not a skill.`);
    const added = dotsRolled(state, helper, name, untrained);
    parts.push({ kind: "helper", dice: added, name, who: helper });
  }
  const others = Object.entries({ dice, modifier, health: -health, psyche: -psyche });
  return [...parts, ...others.filter(([, n]) => n).map(([kind, n]) => ({ kind, dice: n }))];
}

/** @type {(table: Table, roll: Roll, hidden: Blinded, count: number) => Sealed} */
const sealDice = (table, roll, hidden, count) =>
  table.claim({ claim: "blind-dice", ...hidden, count }, "object", readersOf(roll));

/**
 * Checks the redo of a roll, and gives its dice if it keeps a draw.
 * @param {number} seq
 * @param {Roll} roll
 * @param {number} pool
 * @param {Table} table
 */
async function redoneDice(seq, roll, pool, table) {
  const { who, blind, reported, check } = roll;
  const { past, campaign } = table.state;
  const { command: before } = redoneEntry(past, seq, "dice.rolled");
  const inCheck = check !== undefined || before.check === undefined;
  demand(inCheck, "bad-redo", `The redo of #${seq} is taken out of its check.`);
  const asSecret = !before.private || (roll.private && blind === before.blind);
  demand(asSecret, "bad-redo", `The redo of #${seq} is not as private or as blind as it was.`);
  const kept = table.keepDraw(who, seq);
  const alike = kept
    ? !reported && hidesDice(roll) === Boolean(kept.blind)
    : reported || !pool || !before.reported?.length;
  demand(alike, "bad-redo", `The redo of #${seq} does not keep its dice.`);
  if (!kept) return undefined;
  const seed = await seedOf(campaign.id, kept);
  if (kept.blind) return sealDice(table, roll, { seed, value: kept.blind.value }, pool);
  const dice = await rollDice(seed, pool);
  certain(table.due.redo).dice = dice;
  return dice;
}

/** @type {(roll: Roll, pool: number, table: Table) => Promise<number[] | Sealed>} */
async function diceFor(roll, pool, table) {
  const { who, reported, redo } = roll;
  const again = redo !== undefined && (await redoneDice(redo, roll, pool, table));
  if (again) return again;
  if (reported) {
    const real = reported.length === pool && reported.every((die) => die >= 1 && die <= 6);
    demand(real, "wrong-report", `The dice that were typed in are not the pool's ${pool}.`);
    table.due.reported = who;
    return reported;
  }
  if (!pool) return [];
  if (!hidesDice(roll)) return table.roll(who, pool);
  return sealDice(table, roll, await table.rollBlind(who, pool, readersOf(roll)), pool);
}

/**
 * A player lends a link only to an NPC's open dice, since only those can be checked.
 * @type {(state: DicePool, roll: Roll) => void}
 */
function demandLendable(state, roll) {
  const { who, opponent, reported } = roll;
  const opposed = state.character(who).npc && !state.character(opponent).npc;
  const message = "A player takes part in a roll that is not an NPC's open roll against them.";
  demand(opposed && !hidesDice(roll) && !reported, "bad-loan", message);
}

/** @param {Rules<DicePool>} rules */
function rollSteps(rules) {
  rules.step("dice.rolled", {
    command: ROLL,
    result: record({
      ...IN_CHECK,
      parts: listOf(record({ kind: TEXT, dice: INTEGER, name: SOME_TEXT, "who?": INTEGER })),
      pool: INTEGER,
      dice: sealedOr(listOf(INTEGER)),
      "successes?": INTEGER,
      "outcome?": TEXT,
      frightened: SWITCH,
    }),
    since: (roll) => (roll.opponent || roll.private ? 2 : 1),
    askedOf: ({ who, opponent }) => opponent || who,
    parties: ({ who, opponent, check }, charactersOf) => [
      ...(opponent ? [who, opponent] : [who]),
      ...(check === undefined ? [] : charactersOf(check)),
    ],
    voidable: true,
    async decide(state, roll, table) {
      const { who } = roll;
      demandText(roll.purpose);
      const parts = partsOf(state, roll);
      const frightened = roll.fear && !state.person(who).willpower;
      const pool = frightened ? 0 : Math.max(sumOf(parts.map((part) => part.dice)), 0);
      demandWithin(pool, 0, LIMITS.dice, "A pool");
      const givenAway = hidesDice(roll) && (roll.check !== undefined || roll.reported);
      demand(!givenAway, "bad-blind", "A sealed roll is typed in, or is part of a check.");
      if (roll.private) {
        demand(!roll.purpose, "wrong-secrecy", "A private roll has its purpose in the open.");
        table.hide(roll.private, purposeKind(roll), readersOf(roll));
      }
      if (roll.opponent) demandLendable(state, roll);
      const check = roll.check === undefined ? undefined : runningCheck(state, roll.check);
      if (check) demandTurn(check, state.character(who));

      const dice = await diceFor(roll, pool, table);
      if (isSealed(dice)) return { parts, pool, dice };
      const successes = successesIn(dice);
      const rolled = { parts, pool, dice, successes, outcome: rollOutcome(successes), frightened };
      if (!check) return rolled;
      const change = { who, successes, rolls: 1, offered: offerIn(state, check, successes) };
      return { ...rolled, ...advanceCheck(check, table.seq, change) };
    },
    evolve(state, { seq, command, result }) {
      if (!hidesDice(command) || state.version === 1) {
        Object.assign(state.person(command.who), { latest: seq, spent: false });
      }
      state.track(result.check);
    },
    cites: ({ command, result }) => [...citedBy(result), command.redo],
    characters: ({ command: { who, helpers, opponent } }) => [
      who,
      ...helpers.map(([helper]) => helper),
      ...(opponent ? [opponent] : []),
    ],
    actor: (_, { who, untrained, reported, redo, opponent }) =>
      untrained || reported || opponent || redo !== undefined ? undefined : who,
    audience: ({ command }) => (hidesDice(command) ? readersOf(command) : undefined),
    audienceIfAsked: (_, roll) => (hidesDice(roll) ? readersOf(roll) : undefined),
    secretsIfAsked: (roll) => [[roll.private, purposeKind(roll)]],
    hasOutcome: () => true,
    stillDue: (state, { check }) => check === undefined || state.checks.has(check),
  });

  rules.claim(
    "blind-dice",
    { seed: TEXT, value: TEXT, count: INTEGER },
    {
      judge: async ({ seed, value, count }, known) =>
        rollDice(await blindSeed(seed, known.value(value)), count),
      lie: "The dice of this blind roll, now revealed, are not the ones its draw gives.",
    },
  );
}
