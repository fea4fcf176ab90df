// Seats: the keys that may send requests, and the draws that a GM asks of them.

const CHAIN = record({ tip: TEXT, nonce: TEXT });

/** @param {Table} table */
function requestOf({ offered: { request } }) {
  demand(request, "request-needed", "The entry answers a player's request, but holds none.");
  return request;
}

/** @type {(state: State, chain: Of<typeof CHAIN>, table: Table) => void} */
function openJointLane(state, { tip, nonce }, table) {
  listOf(HASH)([tip, nonce], "chain");
  const fresh = !state.chance.tips.has(tip);
  demand(fresh, "tip-used", "The player's part of these draws was used before.");
  table.commitLane({ seat: requestOf(table).key, theirs: tip });
}

/** @param {Rules<State>} rules */
function seatSteps(rules) {
  const seated = record({ key: TEXT });

  rules.step("seat.taken", {
    command: record({
      role: oneOf("player", "gm"),
      name: TEXT,
      box: TEXT,
      who: some(INTEGER),
      "chain?": CHAIN,
    }),
    result: seated,
    decide(state, { role, name, box, who, chain }, table) {
      const { key } = requestOf(table);
      demandName(name);
      demandBoxKey(HASH(box, "box"));
      // A player may ask again, to add a character.
      const [held, plays] = [state.seats.get(key), role === "player"];
      const free = !held || (plays && held.role === role);
      demand(free, "seat-taken", "A key that has a seat is given another.");
      const whole = plays === who.length > 0 && plays === Boolean(chain);
      demand(whole, "bad-seat", "A player's seat has characters and draws, and a GM's has none.");
      who.forEach((one, index) => {
        const character = index ? state.known(one) : state.character(one);
        demand(!character.npc, "not-a-player", `${character.name} is an NPC, and has no seat.`);
        const other = state.seatOf(one);
        demand(!other || other === held, "seat-taken", `${character.name} already has a key.`);
      });
      if (chain) openJointLane(state, chain, table);
      return { key };
    },
    evolve(state, { command: { role, name, who }, result: { key } }) {
      const called = who.length ? state.known(who[0]).name : name;
      const seat = state.seats.get(key) ?? { role, name: called, characters: [] };
      seat.characters = [...new Set([...seat.characters, ...who])].sort((a, b) => a - b);
      state.seats.set(key, seat);
    },
    characters: ({ command }) => command.who,
  });

  rules.step("lane.renewed", {
    command: record({ chain: CHAIN }),
    result: seated,
    decide(state, { chain }, table) {
      const { key } = requestOf(table);
      const plays = state.seats.get(key)?.role === "player";
      demand(plays, "not-a-player", "Only a player can take part in a draw.");
      openJointLane(state, chain, table);
      return { key };
    },
  });

  rules.step("seat.dismissed", {
    command: seated,
    result: record({ name: TEXT, who: some(INTEGER) }),
    decide(state, { key }) {
      const seat = state.seats.get(key);
      demand(seat && seat.role !== "host", "no-seat", "That key has no seat to be dismissed from.");
      return { name: seat.name, who: seat.characters };
    },
    evolve(state, { command: { key } }) {
      state.seats.delete(key);
      state.chance.joint.delete(key);
    },
    characters: ({ result }) => result.who,
  });

  rules.step("draw.asked", {
    command: record({ who: INTEGER, type: TEXT, command: OBJECT }),
    result: record({ readers: listOf(INTEGER) }),
    voidable: true,
    async decide(state, ask, table) {
      const { id, name } = state.character(ask.who);
      demand(state.seatOf(id), "no-seat", `${name} has no key, and so nobody to ask.`);
      const { step, command } = state.wanted(ask);
      const own = step.askedOf(command) === id;
      demand(own, "bad-command", "A player is asked for something other than their own draw.");
      demandText(command.purpose ?? "");
      for (const [value, kind] of step.secretsIfAsked(command)) {
        if (value) table.hide(value, kind, kind === "terms" ? [id] : []);
      }
      if (state.version > 1) {
        const stakes = await stakesIfApproved(state, step, command);
        demand(stakes, "not-chance", "A player is asked to sign for something that is no draw.");
        for (const claim of step.claimsIfAsked(state, command)) table.claim(claim, "string");
      }
      const readers = step.audienceIfAsked(state, command);
      return /** @type {any} */ (readers && { readers });
    },
    evolve(state, { seq, command }) {
      state.asks.set(seq, { who: command.who, ...state.wanted(command) });
    },
    characters: ({ command }) => [command.who],
    audience: ({ result }) => result?.readers,
  });
}
