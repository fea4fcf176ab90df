// F7 to F9, F12: challenges, contests, their answers and their follow-ups.

/** What challenges and contests share. `private` seals the abilities and the purpose. */
const attemptFields = () => ({
  who: INTEGER,
  "choice?": CHOICE,
  ability: SOME_TEXT,
  purpose: SOME_TEXT,
  "private?": SEALED,
  "follows?": INTEGER,
});
/** @typedef {Fields<ReturnType<typeof attemptFields>> & { resist?: string }} Attempt */

/** @type {(state: unknown, command: { choice?: Choice }) => [string, number] | undefined} */
const oneCardIfDrawn = (_, { choice }) => (choice?.kind === "draw" ? ["random", 1] : undefined);

/** @type {(attempt: Attempt, parties: number[], table: Table) => void} */
function beginAttempt({ ability, resist, purpose, private: terms, follows }, parties, table) {
  demandText(purpose);
  if (terms) {
    const sealed = !ability && !resist && !purpose;
    demand(sealed, "wrong-secrecy", "A private challenge gives its terms away.");
    table.hide(terms, "terms", parties);
  }
  if (follows !== undefined) followUp(follows, Boolean(terms), parties, table);
}

/** @type {(seq: number, secret: boolean, parties: number[], table: Table) => void} */
function followUp(seq, secret, parties, table) {
  const { past } = table.state;
  /** @type {Trial | undefined} */
  const trial = past.standing(seq).result;
  const noPush = `The entry follows up #${seq}, which was no push.`;
  demand(trial?.sides, "not-a-push", noPush);
  demand(
    secret || !trial.private,
    "wrong-secrecy",
    `#${seq} is private, and its follow-up is not.`,
  );
  const pushed = isSealed(trial.outcome)
    ? table.claim({ claim: "was-push", outcome: trial.outcome.sealed }, "boolean")
    : trial.outcome === "push";
  demand(pushed, "not-a-push", noPush);
  // It may gain an opponent or lose one, but not swap one.
  const before = partiesOf(trial);
  const kept = new Set([...before, ...parties]).size === Math.max(before.length, parties.length);
  demand(kept, "other-sides", `The follow-up is not between the sides of #${seq}.`);
  const first = !past.citing(seq).some(({ command }) => command.follows === seq);
  demand(first, "already-followed", `#${seq} is followed up for a second time.`);
}

/** @type {(seq: number, attempt: Attempt, before: Attempt) => void} */
function demandAlike(seq, { private: terms, follows }, before) {
  const alike = (terms || !before.private) && (follows !== undefined || !before.follows);
  demand(alike, "bad-redo", `The redo of #${seq} is no longer private, or no longer a follow-up.`);
}

/**
 * Checks a redo's choice, and gives the draw that it keeps, if there was one.
 * @type {(chosen: Entry, redo: { who: number, choice?: Choice }, table: Table) => Draw | undefined}
 */
function redoChoice({ seq, command }, { who, choice }, table) {
  const kept = table.keepDraw(who, seq);
  const due = kept ? "draw" : command.choice?.kind === "reported" ? "reported" : choice?.kind;
  demand(choice?.kind === due, "bad-redo", `The redo of #${seq} does not keep its card.`);
  return kept;
}

/** @type {(seq: number, attempt: Attempt, table: Table) => Draw | undefined} */
function redoChallenge(seq, attempt, table) {
  const { past } = table.state;
  const chosen = redoneEntry(past, seq, "challenge.made", "challenge.answered");
  const { command: before } =
    chosen.type === "challenge.made"
      ? chosen
      : redoneEntry(past, chosen.command.entry, "challenge.made");
  demandAlike(seq, attempt, before);
  return redoChoice(chosen, attempt, table);
}

/** @type {typeof redoChallenge} */
function redoContest(seq, attempt, table) {
  const opened = redoneEntry(table.state.past, seq, "contest.opened");
  demandAlike(seq, attempt, opened.command);
  return redoChoice(opened, attempt, table);
}

/** @type {(seq: number, answer: { entry: number, who: number, choice: Choice }, table: Table) => Draw | undefined} */
function redoAnswer(seq, answer, table) {
  const { past } = table.state;
  const before = redoneEntry(past, seq, "challenge.answered");
  const { type, command } = past.entries[answer.entry];
  const paired = type === "contest.opened" && command.redo === before.command.entry;
  demand(paired, "bad-redo", `#${seq} answered no contest that this one redoes.`);
  return redoChoice(before, answer, table);
}

/** @param {Rules<Falkenstein>} rules */
function challengeSteps(rules) {
  /** @type {typeof TRIAL_STEP} */
  const askable = {
    ...TRIAL_STEP,
    since: ({ choice }) => (needsVersion2(choice) ? 2 : 1),
    askedOf: ({ who }) => who,
    parties: ({ who, against = who }) => [who, against],
    cardsAtStake: oneCardIfDrawn,
  };

  rules.step("challenge.made", {
    ...askable,
    command: record({ ...attemptFields(), difficulty: SEALED, "redo?": INTEGER }),
    async decide(state, command, table) {
      const { who, ability, choice, private: terms, difficulty, redo } = command;
      const sides = [{ who, basis: basisOf(state, who, ability, terms) }];
      beginAttempt(command, [who], table);
      table.hide(difficulty, "difficulty");
      const kept = redo === undefined ? undefined : redoChallenge(redo, command, table);
      if (!choice) {
        if (state.version > 1) table.claim(outcomeTable(state, difficulty), "string");
        return { sides, private: Boolean(terms) };
      }
      const side = await choose(state, table, sides[0], choice, { sides, difficulty, kept });
      const trial = settle(state, table, [side], difficulty, Boolean(terms));
      return withRowOpened(table, trial, table.offered.asked);
    },
    claimsIfAsked: (state, { difficulty }) => [outcomeTable(state, difficulty)],
    cites: ({ command }) => [command.follows, command.redo],
    audienceIfAsked: (_, { who, private: terms }) => terms && [who],
    secretsIfAsked: ({ choice, private: terms, difficulty }) =>
      [choice?.card, terms, difficulty].map((value) => [
        value,
        same(value, difficulty) ? "difficulty" : "terms",
      ]),
  });

  /** @type {typeof TRIAL_STEP} */
  const redoable = {
    ...askable,
    since: ({ choice, redo }) => (needsVersion2(choice) || redo ? 2 : 1),
  };

  rules.step("contest.opened", {
    ...redoable,
    command: record({
      ...attemptFields(),
      against: INTEGER,
      resist: SOME_TEXT,
      redo: addedNumber(),
    }),
    async decide(state, command, table) {
      const { who, against, ability, resist, choice, private: terms } = command;
      const message = "A contest needs two characters, and the first one's choice.";
      demand(who !== against && choice, "bad-contest", message);
      const sides = [
        { who, basis: basisOf(state, who, ability, terms) },
        { who: against, basis: basisOf(state, against, resist, terms, "resist") },
      ];
      beginAttempt(command, [who, against], table);
      const kept = command.redo ? redoContest(command.redo, command, table) : undefined;
      const first = await choose(state, table, sides[0], choice, { sides, kept });
      return { sides: [first, sides[1]], private: Boolean(terms) };
    },
    cites: ({ command }) => [command.follows, command.redo || undefined],
    // A follow-up's abilities are the GM's to name, and only a GM vouches for a real card.
    actor: (_, { who, follows, choice, redo }) =>
      follows === undefined && !redo && !isReal(choice) ? who : undefined,
    audienceIfAsked: (_, { who, against, private: terms }) =>
      terms && [...new Set([who, against])].sort((a, b) => a - b),
    secretsIfAsked: ({ choice, private: terms }) => [
      [choice?.card, "terms"],
      [terms, "terms"],
    ],
  });

  rules.step("challenge.answered", {
    ...redoable,
    command: record({
      entry: INTEGER,
      who: INTEGER,
      choice: CHOICE,
      purpose: SOME_TEXT,
      redo: addedNumber(),
    }),
    async decide(state, { entry, who, choice, purpose, redo }, table) {
      const waits = state.waiting.get(entry) === who;
      demand(waits, "not-waiting", `#${entry} is not waiting for this character's answer.`);
      demandText(purpose);
      /** @type {Entry<{ difficulty?: Sealed }, Trial>} */
      const { command, result } = state.past.entries[entry];
      const [{ difficulty }, { sides, private: secret }] = [command, result];
      demand(!secret || !purpose, "wrong-secrecy", "A private challenge gives its purpose away.");
      const kept = redo ? redoAnswer(redo, { entry, who, choice }, table) : undefined;
      const terms = { sides, difficulty, kept };
      const last = await choose(state, table, certain(sides.at(-1)), choice, terms);
      const trial = settle(state, table, [...sides.slice(0, -1), last], difficulty, secret);
      return withRowOpened(table, trial, entry);
    },
    evolve(state, entry) {
      state.waiting.delete(entry.command.entry);
      evolveTrial(state, entry);
    },
    cites: ({ command }) => [command.entry, command.redo || undefined],
    actor: (_, { who, choice, redo }) => (redo || isReal(choice) ? undefined : who),
    audienceIfAsked(state, { entry }) {
      const question = state.past.earlier(entry);
      return question.step.audience(question);
    },
    secretsIfAsked: ({ choice }) => [[choice.card, "text"]],
    parties: ({ entry }, charactersOf) => charactersOf(entry),
    stillDue: (state, { entry }) => state.waiting.has(entry),
  });
}
