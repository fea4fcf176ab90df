// F13 to F15: out-of-game actions, and the Fortune card banked for them.

/** @type {(state: Falkenstein, who: number) => string} */
function playerOf(state, who) {
  const { name, npc, holder } = state.character(who);
  demand(!npc, "not-a-player", `${name} is an NPC, and only players have actions.`);
  return holder;
}

/** The GM's steps on a list of actions. */
const ON_A_LIST = ["action.resolved", "action.answered", "actions.closed"];

/** @type {(state: Falkenstein, command: { who: number, submission: number }) => Submission} */
function openList(state, { who, submission }) {
  const list = state.submissions.get(playerOf(state, who));
  const message = `#${submission} is not this player's list of actions.`;
  demand(list?.at === submission, "no-actions", message);
  demand(!list.closed, "actions-closed", `The list of #${submission} has been closed.`);
  return list;
}

/** @type {(state: Falkenstein, who: number) => Submission} */
const listOfPlayer = (state, who) => certain(state.submissions.get(playerOf(state, who)));

/** The ref of a banked card. One from a paper hand is sealed in the entry itself. */
const bankedIn = (/** @type {{ card: string | Sealed }} */ { card }) =>
  isSealed(card) ? card.sealed : card;

/** @param {Rules<Falkenstein>} rules */
function actionSteps(rules) {
  rules.step("card.banked", {
    command: record({ who: INTEGER, card: sealedOr(TEXT) }),
    since: ({ card }) => (isSealed(card) ? 2 : 1),
    voidable: true,
    decide(state, { who, card }, table) {
      state.demandSession();
      const first = !state.banked.has(playerOf(state, who));
      demand(first, "already-banked", "A player banks a second card.");
      if (isSealed(card)) layDown(state, table, who, [card]);
      else state.demandHeld(who, [card]);
    },
    evolve(state, { seq, command }) {
      const [{ who }, card] = [command, bankedIn(command)];
      state.takeFromHand(who, [card]);
      state.banked.set(playerOf(state, who), { who, at: seq, card, used: false });
    },
    characters: ({ command }) => [command.who],
    actor: (_, { who, card }) => (isSealed(card) ? undefined : who),
  });

  rules.step("actions.submitted", {
    command: record({ who: INTEGER, text: SEALED, "card_use?": SEALED }),
    result: record({ "banked?": INTEGER, "replaces?": INTEGER }),
    voidable: true,
    decide(state, { who, text, card_use: use }, table) {
      state.demandInterval();
      const player = playerOf(state, who);
      const [last, banked] = [state.submissions.get(player), state.banked.get(player)];
      const replaceable = !last?.resolved;
      demand(
        replaceable,
        "actions-resolved",
        "A list is replaced after the GM began to resolve it.",
      );
      demand(
        use || !banked,
        "card-use-needed",
        "The list does not say how its banked card is used.",
      );
      demand(banked || !use, "no-banked-card", "The list uses a card, but none was banked.");
      for (const value of use ? [text, use] : [text]) table.hide(value, "text", [who]);
      const fits = table.claim({ claim: "fits", text: text.sealed }, "boolean");
      demand(fits, "too-many-lines", "The list of actions does not keep to its lines.");
      return { banked: banked?.at, replaces: last?.at };
    },
    evolve(state, { seq, command: { who } }) {
      const player = playerOf(state, who);
      const last = state.submissions.get(player);
      const replaced = last ? [...last.replaced, { who: last.who, at: last.at }] : [];
      state.submissions.set(player, { who, at: seq, resolved: 0, replaced });
    },
    cites: ({ result }) => [result.banked],
    characters: ({ command }) => [command.who],
    audience: ({ command }) => [command.who],
    actor: (_, { who }) => who,
  });

  rules.step("action.resolved", {
    ...TRIAL_STEP,
    command: record({
      who: INTEGER,
      submission: INTEGER,
      terms: SEALED,
      difficulty: SEALED,
      use_card: SWITCH,
      item: ADDED_SEAL,
      opponent: ADDED_SEAL,
    }),
    since: ({ item, opponent }) => (item || opponent ? 2 : 1),
    decide(state, command, table) {
      const { who, submission, terms, difficulty, use_card: uses, item, opponent } = command;
      openList(state, command);
      const basis = { ...basisOf(state, who, "", terms), shifted: true };
      /** @type {Side} */
      const side = { who, basis, kind: "stand" };
      if (uses) {
        const banked = state.banked.get(playerOf(state, who));
        const left = banked && !banked.used && banked.at < submission;
        demand(left, "no-banked-card", "The action uses a banked card, but none is left.");
        Object.assign(side, { kind: isCard(banked.card) ? "play" : "paper", cards: [banked.card] });
        if (side.kind === "paper") table.due.reported = who;
      }
      table.hide(terms, "terms", [who]);
      table.hide(difficulty, "difficulty");
      if (item) table.hide(item, "item", [who]);
      if (opponent) table.hide(opponent, "opponent");
      return settle(state, table, [side], difficulty, true);
    },
    evolve(state, { command: { who, use_card: uses } }) {
      listOfPlayer(state, who).resolved++;
      if (uses) certain(state.banked.get(playerOf(state, who))).used = true;
    },
    cites: ({ command }) => [command.submission],
  });

  /** @type {Partial<Conduct<Falkenstein, any, any>>} */
  const withoutCheck = {
    since: () => 2,
    voidable: true,
    cites: ({ command }) => [command.submission],
    characters: ({ command }) => [command.who],
    audience: ({ command }) => [command.who],
  };

  rules.step("action.answered", {
    ...withoutCheck,
    command: record({ who: INTEGER, submission: INTEGER, item: SEALED, text: SEALED }),
    decide(state, command, table) {
      openList(state, command);
      table.hide(command.item, "item", [command.who]);
      table.hide(command.text, "text", [command.who]);
    },
    evolve: (state, { command }) => void listOfPlayer(state, command.who).resolved++,
  });

  rules.step("actions.closed", {
    ...withoutCheck,
    command: record({ who: INTEGER, submission: INTEGER }),
    decide: (state, command) => void openList(state, command),
    evolve(state, { seq, command }) {
      const list = listOfPlayer(state, command.who);
      list.resolved++;
      list.closed = seq;
    },
  });
}
