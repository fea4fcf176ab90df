// The host's answer of no. It shows what would have come, so that a veto cannot hide.

/**
 * What a request wants, if that is a command. If its signer may make it, also whom it was for and
 * the cards that it would draw.
 * @param {State} state
 * @param {SignedRequest} request
 * @returns {{ wanted?: ReturnType<State["wanted"]>, who?: number, cards?: [string, number] }}
 */
function permitted(state, request) {
  let wanted;
  try {
    const { step, command } = (wanted = state.wanted(request));
    return { wanted, who: permitRequest(state, request), cards: step.cardsAtStake(state, command) };
  } catch (error) {
    if (error instanceof Fault) return { wanted };
    throw error;
  }
}

/**
 * The deck whose cards a refusal shows. Any other would let a player read a deck by being refused.
 * @param {State} state
 * @param {SignedRequest} request
 * @param {Stakes} stakes
 * @param {[string, number]} [due] The kind of deck and number of cards that the command takes.
 */
function deckToShow({ secrets, chance }, { key, head }, stakes, due) {
  const deck = secrets.decks.get(stakes.deck);
  if (!deck || !same(due, [deck.deck.split("-")[0], stakes.cards])) return undefined;
  const seen = Math.max(head.size - 1, certain(chance.joint.get(key)).drawnAt);
  return deck.replacedAt !== undefined && deck.replacedAt <= seen ? undefined : deck;
}

/** @type {(table: Table, who: number, stakes: Stakes, deck?: Deck) => Promise<void>} */
async function showRefused(table, who, stakes, deck) {
  const [{ state }, { dice, blind, cards, terms }] = [table, stakes];
  const rolls = dice > 0 && dice <= LIMITS.dice && !stakes.deck && !cards && !terms.length;
  const offAPack = blind && cards === 1 && !dice && !stakes.deck;
  if (rolls && !blind) {
    await table.roll(who, dice);
  } else if (rolls && state.blindRolls) {
    await table.open((await table.rollBlind(who, dice)).value);
  } else if (offAPack && state.blindCards && state.chance.joint.get(requestOf(table).key)?.blinds) {
    await table.open((await table.drawBlind(who, terms)).value);
  } else if (deck && state.dealsTo(deck, who)) {
    const next = await table.drawFrom(who, deck, stakes);
    for (let n = Math.min(cards, cardsLeft(deck)); n > 0; n--) await table.open(await next());
  } else {
    await table.useLink(who, stakes);
  }
}

/** @param {Rules<State>} rules */
function refusalSteps(rules) {
  rules.step("request.refused", {
    command: record({ code: TEXT, reason: TEXT }),
    result: record({ who: some(INTEGER), "closes?": INTEGER }),
    rests: false,
    async decide(state, { code, reason }, table) {
      const request = requestOf(table);
      const seat = state.seats.get(request.key);
      demand(seat, "request-needed", "Only a seat's request can be refused in the log.");
      demandName(code);
      demandText(reason);
      const { wanted, who, cards } = permitted(state, request);
      const characters = who === undefined ? seat.characters : [who];
      if (request.draw) {
        const [[first], { stakes }] = [characters, request.draw];
        if (!(await wanted?.step.drawsIfRefused(wanted.command, table, first, stakes))) {
          await showRefused(table, first, stakes, deckToShow(state, request, stakes, cards));
        }
      }
      return { who: characters, closes: who === undefined ? undefined : request.asked };
    },
    evolve(state, { result: { closes } }) {
      if (closes !== undefined) state.asks.delete(closes);
    },
    cites: ({ result }) => [result.closes],
    characters: ({ result }) => result.who,
  });
}
