// Sessions, their table lanes, and the words that cut them.

/** @param {State} state */
const laneOwners = (state) => [NPCS, ...state.playerCharacters().map(({ id }) => id)];

/**
 * The live table lanes of some characters, or all of them, each with its owner.
 * @type {(state: State, who: number[]) => [number, Lane][]}
 */
function lanesOf(state, who) {
  const owners = new Set(who.map((one) => state.laneOwner(state.character(one).id)));
  return [...state.chance.table].filter(([owner]) => !who.length || owners.has(owner));
}

/**
 * Whether a player's cut reaches a lane. It leaves in place a word that still serves another.
 * @type {(own: number[], owner: number, wordAt: number, decksAt: number) => boolean}
 */
const isFreeToCut = (own, owner, wordAt, decksAt) =>
  owner === NPCS || own.includes(owner) || wordAt <= decksAt;

/** @param {Rules<State>} rules */
function sessionSteps(rules) {
  const session = { command: record({}), result: record({ session: INTEGER }) };

  rules.step("session.opened", {
    ...session,
    decide(state, _, table) {
      demand(!state.open, "session-open", "A session is opened while the last is still open.");
      for (const owner of laneOwners(state)) table.commitLane({ owner });
      return { session: state.sessions.length + 1 };
    },
    evolve(state, { seq }) {
      state.sessions.push(seq);
      state.open = true;
      const { table } = state.chance;
      for (const [owner, lane] of table) if (lane.seq < seq) table.delete(owner);
      state.sessionOpened();
    },
  });

  rules.step("session.closed", {
    ...session,
    decide(state) {
      state.demandSession();
      return { session: state.sessions.length };
    },
    evolve(state) {
      state.open = false;
      state.sessionClosed();
    },
  });

  rules.step("lanes.committed", {
    command: record({ owners: some(INTEGER) }),
    decide(state, { owners }, table) {
      const everyone = laneOwners(state);
      const fit = allDiffer(owners) && owners.every((owner) => everyone.includes(owner));
      demand(fit, "unknown-character", "Draws are fixed for someone who cannot have any.");
      for (const owner of owners.length ? owners : everyone) table.commitLane({ owner });
    },
  });

  rules.step("lanes.cut", {
    command: record({ word: TEXT, who: some(INTEGER) }),
    result: record({ lanes: listOf(TEXT) }),
    decide(state, { word, who }, { offered: { request }, forPlayer }) {
      if (!state.sessions.length) state.demandSession();
      const folded = isWord(word, state.version);
      demand(folded, "bad-word", "The word is empty or too long, or is not folded.");
      demand(!state.chance.cuts.has(word), "word-used", `The word “${word}” has been used before.`);
      const decks = [...state.decks.values()].filter(({ owner }) => !owner);
      const decksAt = Math.max(0, ...decks.map(({ seq }) => seq));
      const seat = state.version > 1 && forPlayer && state.seats.get(certain(request).key);
      const lanes = lanesOf(state, who)
        .filter(([of, { cut }]) => !seat || isFreeToCut(seat.characters, of, cut?.seq ?? 0, decksAt))
        .map(([, lane]) => lane);
      demand(
        !request || [...lanes, ...decks].every(({ seq }) => seq < request.head.size),
        "late-commitment",
        "The GM shuffled after the player gave this word, and could have done so to suit it.",
      );
      return { lanes: lanes.map(({ id }) => id) };
    },
    evolve(state, { seq, command: { word }, result }) {
      const reached = new Set(result.lanes);
      const lanes = new Map([...state.chance.table].filter(([, { id }]) => reached.has(id)));
      const npcs = [...state.characters.values()].filter(({ npc }) => npc).map(({ id }) => id);
      const cut = { seq, word, npcs: new Set(npcs), owners: new Set(lanes.keys()) };
      state.chance.cuts.set(word, cut);
      for (const lane of lanes.values()) lane.cut = cut;
    },
    characters: ({ command }) => command.who,
    openToPlayers: (state) => state.version > 1,
    actor(state, { who }) {
      const known = who.every((one) => state.characters.has(one));
      return known && new Set(who.map((one) => state.seatOf(one))).size === 1 ? who[0] : undefined;
    },
  });
}
