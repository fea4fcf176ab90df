// Falkenstein on a phone: what she cannot know of others' hands, and what she holds herself.

/** In place of the entry that dealt, banked or submitted something unseen. */
const UNSEEN_AT = -1;

/**
 * Another's paper hand, as far as the entry that takes so many cards from it tells.
 * @type {(entry: Entry, count: number) => Hand}
 */
function paperHandBefore({ claims }, count) {
  /** @type {any} */
  const { named = [], packs = Infinity } = claims.find(({ claim }) => claim === "unrepeated") ?? {};
  const cards = Array(count).fill(ON_PAPER);
  return { dealt: UNSEEN_AT, cards, packs, named: named.slice(0, -count) };
}

/**
 * Gives a player whom she does not follow whatever the entry uses.
 * @type {(state: Falkenstein, sight: Sight, entry: Entry, who: number) => void}
 */
function fillHoldings({ hands, banked, characters }, sight, entry, who) {
  const [{ type, command, result }, { holder }] = [entry, certain(characters.get(who))];
  const laid = isSealed(command.card) ? { named: [command.card] } : { cards: [command.card] };
  const { cards, named } = type === "card.banked" ? laid : (command.choice ?? {});
  const seen = (hands.get(holder)?.dealt ?? UNSEEN_AT) >= Math.max(sight.floor, sight.sessionAt);
  if (cards?.length && !seen) hands.set(holder, { dealt: UNSEEN_AT, cards });
  if (named?.length && !seen) hands.set(holder, paperHandBefore(entry, named.length));
  if ((command.use_card || result?.banked_again) && !banked.has(holder)) {
    banked.set(holder, { who, at: UNSEEN_AT, card: "", used: false });
  }
}

/** @type {SliceGame<Falkenstein>["fill"]} */
function fillCards(state, sight, entry) {
  const { seq, type, command, result, claims } = entry;
  if (type === "character.changed") {
    // A character may change hands once these are gone, and their end may not have been sent.
    for (const kept of [state.hands, state.banked, state.submissions]) {
      for (const [holder, one] of kept) {
        if (("dealt" in one ? one.dealt : one.at) < sight.floor) kept.delete(holder);
      }
    }
  }
  const { follows } = command;
  if (follows > 0 && follows < seq && !state.past.entries[follows]) {
    // Her rank must be checked, even where the push that this follows was another's.
    const sealed = claims.find(({ claim }) => claim === "was-push")?.outcome;
    const trial = { sides: [], outcome: sealed ? { sealed } : "push", private: false };
    state.past.entries[follows] = standIn(follows, "", {}, trial);
  }
  const answers = type === "draw.asked" ? command.command.entry : undefined;
  if (answers < sight.floor && !state.past.entries[answers]) return false;
  const voided = type === "entry.voided" ? state.past.entries[command.entry] : undefined;
  const who = type === "entry.voided" ? (result.who ?? voided?.command.who) : command.who;
  if (!state.characters.has(who) || ALWAYS_DECIDED.test(type)) return true;
  const { holder } = state.known(who);
  if (ON_A_LIST.includes(type) && state.submissions.get(holder)?.at !== command.submission) {
    // A list stands through the next night, and so may be older than all that she has.
    const at = sight.isMine(who) ? command.submission : UNSEEN_AT;
    state.submissions.set(holder, { who, at, resolved: 0, replaced: [] });
  }
  if (sight.followsPlayer(who)) return true;
  fillHoldings(state, sight, entry, who);
  if (sight.sessionAt < sight.floor) return false;
  if (type === "draw.asked") return command.type !== "hand.dealt";
  return /^(challenge|contest|hand|deck|card)\./.test(type);
}

/** @type {(state: Falkenstein, reckoning: Reckoning) => FalkensteinHoldings} */
function cardHoldings(state, { entries }) {
  const { secrets } = state;
  /** @param {string} ref */
  const held = (ref) => ({ ref, card: secrets.cardIn(ref, secrets.opened.get(ref)) });
  /** @type {(value?: Sealed) => any} */
  const opened = (value) => value && secrets.opened.get(value.sealed);
  /** @param {number} who */
  const holderOfOne = (who) => state.known(who).holder;
  /** @param {number} who */
  const ranks = (who) =>
    new Map([...(state.ranks.get(who) ?? [])].map(([name, sealed]) => [name, opened({ sealed })]));
  return {
    suits: state.suits,
    ranks,
    rank: (who, ability) => (ranks(who).has(ability) ? ranks(who).get(ability) : AVERAGE),
    hand(who) {
      const hand = state.handOf(who);
      if (!hand || hand.dealt === UNSEEN_AT) return undefined;
      return { dealt: hand.dealt, cards: hand.cards.map(held), paper: Boolean(hand.packs) };
    },
    banked(who) {
      const banked = state.banked.get(holderOfOne(who));
      return banked?.card ? { ...held(banked.card), at: banked.at, used: banked.used } : undefined;
    },
    submission(who) {
      const list = state.submissions.get(holderOfOne(who));
      const command = entries.get(list?.at ?? UNSEEN_AT)?.body.command;
      if (!list || !command) return undefined;
      const { at, resolved, closed } = list;
      return { at, resolved, closed, text: opened(command.text), use: opened(command.card_use) };
    },
    ownDeck: (who) => ownDeck(state, who)?.deck,
    worth: (card, ability) => cardValue(card, suitOf(state.suits, ability)),
    lines: actionLines,
  };
}

/** @type {SliceGame<Falkenstein>} */
const CARD_SLICE = {
  fill: fillCards,
  // A redo may be of another's draw, a follow-up of another's push, and a list another character's.
  mayLack: ({ type, command }) =>
    type === "draw.asked" || ON_A_LIST.includes(type) || Boolean(command.redo),
  chooser: ({ command }) => (command.choice ? command.who : undefined),
  settles: () => false,
  caveat({ decided, sight }, { type, command, result }) {
    /** @type {Side[]} */
    const hers = result.sides?.filter((/** @type {Side} */ { who }) => sight.isMine(who)) ?? [];
    if (hers.some((side) => isReal(side) || side.kind === "slip")) return "reported";
    if (type === "challenge.answered" && !decided.has(command.entry)) return "unseen";
    return result.sides?.length > 1 && result.outcome !== undefined ? "their-side" : undefined;
  },
  waits: ({ waiting }) => [...waiting].map(([entry, who]) => ({ entry, who, kind: "answer" })),
  atStake: (state, _, command) => ({ state, command: { ...command, follows: undefined } }),
  holdings: cardHoldings,
};

SLICE_GAMES.set("falkenstein", CARD_SLICE);
Object.assign(GAME_SUMS, { cardValue, shiftedRank });
