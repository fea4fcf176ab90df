// What a void gives back in Falkenstein.

/**
 * If a voided entry is a player's list of actions, the one that it replaced counts again.
 * @type {(submissions: Map<string, Submission>, seq: number) => void}
 */
function withdrawList(submissions, seq) {
  for (const [player, list] of submissions) {
    list.replaced = list.replaced.filter(({ at }) => at !== seq);
    if (list.at !== seq) continue;
    const before = list.replaced.pop();
    if (before) Object.assign(list, before, { resolved: 0 });
    else submissions.delete(player);
  }
}

/** @param {Rules<Falkenstein>} rules */
function cardVoidStep(rules) {
  const fields = {
    "who?": INTEGER,
    cards: some(TEXT),
    "reopens?": INTEGER,
    "unresolves?": INTEGER,
    banked_again: SWITCH,
  };
  voidStep(rules, fields, {
    // A random event waits for its ruling only until the next night opens.
    lapsed: ({ version, hadEvent }, { seq, type, command }) =>
      version > 1 && type === "event.drawn" && hadEvent.get(command.who) !== seq,
    // A push waits again without its follow-up, or without the one ruling that dropped it.
    reopened({ version, past }, voided) {
      if (version < 2) return undefined;
      const ruled = ruledOnlyBy(past, voided);
      return ruled?.result?.outcome === "push" ? ruled.seq : voided.command.follows;
    },
    decide(state, voided) {
      const { seq, type, command, result } = voided;
      const { who } = command;
      if (type === "hand.reported") demandUntouched(state.handOf(who), seq);
      if (type === "action.resolved") {
        const banked = state.banked.get(state.known(who).holder);
        const again = result.sides[0].cards.includes(banked?.card);
        return { who, unresolves: command.submission, banked_again: again };
      }
      if (ON_A_LIST.includes(type)) return { who, unresolves: command.submission };
      const spent = type === "card.banked" ? [bankedIn(command)] : playedIn(voided)?.cards;
      const reopens = type === "challenge.answered" ? command.entry : undefined;
      if (!spent && reopens === undefined) return {};
      // Cards come back only to the hand that they left, and so only while that night is open.
      const hand = state.handOf(who);
      return { who, reopens, cards: hand && hand.dealt < seq ? spent : [] };
    },
    evolve(state, { seq }, { who, cards, reopens, unresolves, banked_again: again }) {
      state.waiting.delete(seq);
      for (const [one, at] of state.hadEvent) if (at === seq) state.hadEvent.delete(one);
      for (const [player, { at }] of state.banked) if (at === seq) state.banked.delete(player);
      for (const [player, { dealt }] of state.hands) if (dealt === seq) state.hands.delete(player);
      withdrawList(state.submissions, seq);
      if (who === undefined) return;
      state.returnToHand(who, cards);
      if (reopens !== undefined) state.waiting.set(reopens, who);
      if (again) certain(state.banked.get(state.known(who).holder)).used = false;
      for (const list of state.submissions.values()) {
        if (list.at === unresolves) list.resolved--;
        if (list.closed === seq) list.closed = undefined;
      }
    },
  });
}
