// F19: a hand of printed cards, which the log learns only as they are played.

/**
 * Takes the GM's word for cards from a paper hand, if a hand could have held them. Gives their refs.
 * @type {(state: Falkenstein, table: Table, who: number, cards: Sealed[]) => string[]}
 */
function layDown(state, table, who, cards) {
  const [{ name }, hand] = [state.character(who), state.handOf(who)];
  const { packs = 0, named: before = [], cards: left = [] } = hand ?? {};
  const held = packs && cards.length && cards.length <= left.length;
  demand(held, "not-in-hand", `${name} uses more cards than a paper hand of theirs has left.`);
  table.due.reported = who;
  for (const card of cards) table.hide(card, "card", [who]);
  const refs = cards.map(({ sealed }) => sealed);
  const named = [...before, ...refs];
  const fresh =
    named.length <= packs || table.claim({ claim: "unrepeated", named, packs }, "boolean");
  demand(fresh, "card-repeated", `${name} uses a card more often than the packs hold it.`);
  return refs;
}

/**
 * A deal on paper can be voided only so long as that refills no hand.
 * @type {(hand: Hand | undefined, dealt: number) => void}
 */
function demandUntouched(hand, dealt) {
  demand(hand?.dealt === dealt, "not-voidable", `#${dealt} is voided after its night.`);
  demand(!hand.named?.length, "entry-in-use", `#${dealt} is voided after cards were taken from it.`);
}

/** @param {Rules<Falkenstein>} rules */
function paperSteps(rules) {
  rules.step("hand.reported", {
    command: record({ who: INTEGER, packs: INTEGER, purpose: SOME_TEXT }),
    since: () => 2,
    voidable: true,
    perPlayer: true,
    decide(state, { who, packs, purpose }, table) {
      state.demandUndealt(who);
      demandText(purpose);
      demandWithin(packs, 1, LIMITS.packs, "The number of packs");
      table.due.reported = who;
    },
    evolve(state, { seq, command: { who, packs } }) {
      const cards = Array(state.handSize).fill(ON_PAPER);
      state.hands.set(state.known(who).holder, { dealt: seq, cards, packs, named: [] });
    },
    characters: ({ command }) => [command.who],
    parties: ({ who }) => [who],
  });
}
