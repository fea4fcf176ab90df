// Falkenstein in a proof: what a trial's parts must agree on, and how they are told.

const RANK_NAMES = ["Poor", "Average", "Good", "Great", "Exceptional", "Extraordinary"];
const CHOICES_TOLD = {
  stand: "stands",
  play: "plays from the hand",
  draw: "draws a card",
  reported: "has a card typed in from the table",
  paper: "plays from a paper hand, by the GM's word",
  slip: "has a total typed in from a slip, which is the GM's word",
};
const DRAWS_TOLD = new Map([
  ["hand.dealt", "deals a hand to"],
  ["card.drawn", "draws a card for"],
  ["event.drawn", "draws an event for"],
  ["card.banked", "banks a card for"],
]);

const isTrial = (/** @type {Included} */ { step }) => step.result === TRIAL;
const isAnswer = (/** @type {Included} */ { type }) => type === "challenge.answered";
/** @type {(entry: Included, kind: string) => any[]} */
const claimsOf = ({ claims }, kind) => claims.filter(({ claim }) => claim === kind);
/** @type {(entry: Included) => Trial["sides"]} */
const sidesOf = ({ result }) => result.sides;
/** The place of the side that chooses in this very entry. */
const chooserIn = (/** @type {Included} */ entry) =>
  isAnswer(entry) ? sidesOf(entry).length - 1 : 0;

/** @type {(entry: Included, question: Included | undefined) => boolean} */
function sidesAgree(entry, question) {
  const [{ who, against }, sides, whose] = [entry.command, sidesOf(entry), partiesOf(entry.result)];
  if (!isAnswer(entry)) return same(whose, against === undefined ? [who] : [who, against]);
  if (sides.length > 2 || whose.at(-1) !== who) return false;
  if (!question) return true;
  if (!isTrial(question) || question.result.outcome !== undefined) return false;
  const asked = sidesOf(question);
  const [set, used] = [asked, claimsOf(entry, "total")].map((all) => all.map(({ basis }) => basis));
  return (
    same(partiesOf(question.result), whose) &&
    same(set, used) &&
    asked.slice(0, -1).every(({ cards }, i) => same(cards, sides[i].cards))
  );
}

/** The side that chose here has just the cards that its choice brought. */
function choiceAgrees(/** @type {Included} */ entry) {
  const { type, command, result, draw, redo, shares } = entry;
  /** @type {Choice | undefined} */
  const choice = command.choice;
  if (isSlip(entry)) return same(sidesOf(entry), writtenOn(command).map(asSide));
  if (!choice) return type === "action.resolved" || result.outcome === undefined;
  const typed = (choice.card ? [choice.card] : choice.named).map(({ sealed }) => sealed);
  let cards = typed.length ? typed : choice.cards;
  if (choice.kind === "draw" && draw) {
    cards = (draw.slots ?? []).map((slot) => `${draw.deck}:${slot}`);
    cards.push(...claimsOf(entry, "blind-card").flatMap(({ says }) => says?.sealed ?? []));
  } else if (choice.kind === "draw") {
    cards = shares.filter(({ kind }) => redo && kind === "card").map(({ ref }) => ref);
  }
  const count = { stand: 0, play: cards.length, paper: cards.length, draw: 1, reported: 1 }[choice.kind];
  const side = sidesOf(entry)[chooserIn(entry)];
  return side.kind === choice.kind && same(side.cards, cards) && cards.length === count;
}

/** @type {(entry: Included, question: Included | undefined, tie: unknown) => boolean} */
function claimsAgree(entry, question, tie) {
  const [sides, { outcome: says }] = [sidesOf(entry), entry.result];
  const totals = claimsOf(entry, "total").map((claim) => [claim.cards, claim.says]);
  const outcomes = claimsOf(entry, "outcome");
  if (says === undefined) return !totals.length && !outcomes.length;
  const [total, last] = [sides[0].total, sides[sides.length - 1].total];
  const logged = (isSlip(entry) ? [] : sides).map((side) => [side.cards, side.total]);
  if (!same(totals, logged) || total === undefined || last === undefined) return false;
  const due = { claim: "outcome", total, says };
  if (sides.length === 1) {
    const difficulty = (question ? question.command : outcomes[0])?.difficulty;
    return difficulty !== undefined && same(outcomes, [{ ...due, difficulty, tie }]);
  }
  if (typeof total === "number" && typeof last === "number") {
    return !outcomes.length && says === trialOutcome(total, last, "push");
  }
  return same(outcomes, [{ ...due, difficulty: last, tie: "push" }]);
}

/**
 * The row is of this result, in the table of the entry that this one answers.
 * @type {(row: any, entry: Included, excerpt: Excerpt) => boolean}
 */
function rowAgrees(row, entry, { entries, isSlice }) {
  const answers = isAnswer(entry) ? entry.command.entry : entry.asked;
  if (isSlice && !entries.has(row.entry)) return row.entry === answers;
  const answered = entries.get(answers);
  const sealed = claimsOf(entry, "outcome").map(({ difficulty }) => difficulty);
  return (
    answered !== undefined &&
    answered.seq === row.entry &&
    row.entry < entry.seq &&
    same(claimsOf(answered, "outcome-table"), [row.table]) &&
    same(sealed, [{ sealed: row.table.difficulty }]) &&
    same([row.total, row.outcome], [sidesOf(entry)[0].total, entry.result.outcome])
  );
}

/** @type {(entry: Included, excerpt: Excerpt) => string} */
function trialTold(entry, excerpt) {
  const [{ seq, type, command, result }, sides] = [entry, sidesOf(entry)];
  // Sealed terms are left out, unless the proof opens them.
  const sealed = command.private ?? command.terms;
  const terms = sealed ? (excerpt.secrets.opened.get(sealed.sealed) ?? {}) : command;
  const [one, other] = sides.map(({ who }) => excerpt.name(who, seq));
  const [ability, resist] = [terms.ability, terms.resist].map((it) => it || "a sealed ability");
  let what = `is a challenge for ${one} in ${ability}`;
  if (type === "action.resolved") what = `is an out-of-game action for ${one} in ${ability}`;
  if (sides.length > 1) {
    what = `is a contest of ${one} in ${ability} against ${other} in ${resist}`;
  }
  const told = [(isAnswer(entry) ? `answers #${command.entry}` : what) + quoted(terms.purpose)];
  const { who, kind } = sides[chooserIn(entry)];
  if (kind) told.push(`${excerpt.name(who, seq)} ${CHOICES_TOLD[kind]}`);
  if (TRIAL_OUTCOMES.includes(result.outcome)) {
    const totals = sides.flatMap(({ total }) => (typeof total === "number" ? total : []));
    const whose = sides.length > 1 ? ` for ${one}` : "";
    told.push(
      `The GM logs ${totals.join(" against ") || "a sealed total"}: ${result.outcome}${whose}`,
    );
  }
  return told.join(". ");
}

/** @type {(entry: Included, ref: string) => SecretName | undefined} */
function nameInTrial(entry, ref) {
  const [{ ability = "", resist = "" }, totals] = [entry.command, claimsOf(entry, "total")];
  for (const [i, { who, basis, kind, cards, total }] of sidesOf(entry).entries()) {
    if (same(total, { sealed: ref })) return { what: "total", who };
    if (cards.includes(ref) && kind !== "play") return { what: "card", who };
    for (const used of [basis, totals[i]?.basis].filter(Boolean)) {
      const rows = [...used.sheet, [i ? resist : ability, used.suit, used.rank]];
      const row = rows.find(([, , rank]) => rank === ref);
      if (row) return { what: `${row[0]} rank`.trim(), who };
    }
  }
  return same(entry.result.outcome, { sealed: ref }) ? { what: "outcome" } : undefined;
}

/** @type {Proving} */
const CARD_PROVING = {
  agrees(entry, excerpt) {
    if (!isTrial(entry)) {
      return ["total", "outcome", "outcome-row"].every((kind) => !claimsOf(entry, kind).length);
    }
    const question = isAnswer(entry) ? excerpt.entries.get(entry.command.entry) : entry;
    return (
      sidesAgree(entry, question) &&
      choiceAgrees(entry) &&
      claimsAgree(entry, question, excerpt.campaign.options["unopposed-tie"]) &&
      claimsOf(entry, "outcome-row").every((row) => rowAgrees(row, entry, excerpt))
    );
  },

  caption(entry, excerpt) {
    if (isTrial(entry)) return trialTold(entry, excerpt);
    const [what, { who, purpose }] = [DRAWS_TOLD.get(entry.type), entry.command];
    if (entry.type === "hand.reported") {
      const name = excerpt.name(who, entry.seq);
      return `says that ${name} was dealt a hand on paper, which is the GM's word`;
    }
    if (!what) return PLAIN_PROVING.caption(entry, excerpt);
    return `${what} ${excerpt.name(who, entry.seq)}${quoted(purpose)}`;
  },

  proven(claim, said, entry, excerpt) {
    const at = `#${entry.seq}`;
    switch (claim.claim) {
      case "total": {
        const { who, cards } = sidesOf(entry)[claimsOf(entry, "total").indexOf(claim)];
        const { suit } = abilityOf(/** @type {Basis} */ (claim.basis), excerpt.known);
        const suited = cards.length ? `, with ${suit} as the suit` : "";
        return `${excerpt.name(who, entry.seq)}'s total of ${said} at ${at} adds up${suited}`;
      }
      case "outcome":
        return `the outcome of ${at}, ${said}, follows from those numbers`;
      case "blind-card":
        return `the card of ${at} is the one that its draw gives, off a whole pack`;
      case "outcome-table":
        return `the table of outcomes in ${at} is the one for that difficulty`;
      case "outcome-row":
        return said
          ? `the outcome of ${at} is the one that #${claim.entry} lists for that total`
          : `the total of ${at} is beyond those that #${claim.entry} lists an outcome for`;
      case "counts":
        return `the card of ${at} is no 7 or 8, and so counts`;
      case "unrepeated":
        return `up to ${at}, no card was named too often for that paper hand`;
      case "fits":
        return `the list of actions in ${at} keeps to its lines`;
      default:
        return `the outcome that ${at} follows up was a push`;
    }
  },

  nameSecret(entry, ref) {
    if (isTrial(entry)) return nameInTrial(entry, ref);
    const { type, command, result, shares } = entry;
    const { who } = command;
    if (type === "hand.dealt" && result.cards.includes(ref)) return { what: "Fortune card", who };
    if (type === "actions.submitted") {
      if (command.text.sealed === ref) return { what: "list of actions", who };
      if (command.card_use?.sealed === ref) return { what: "use of the banked card", who };
    }
    /** @type {[string, Sealed][]} */
    const ranks = command.sheet?.ranks ?? [];
    const [row, owner] = [ranks.find(([, rank]) => rank.sealed === ref), shares[0]?.to[0]];
    if (row && owner !== undefined) return { what: `${row[0]} rank`, who: owner };
    return PLAIN_PROVING.nameSecret(entry, ref);
  },

  spell(kind, value) {
    const name = kind === "rank" && RANK_NAMES[RANK_WORTHS.findIndex((worth) => worth === value)];
    return name ? `${name} (${value})` : inWords(value);
  },

  fromHand(entry) {
    if (entry.type === "card.banked") return isSealed(entry.command.card) ? [] : [entry.command.card];
    return entry.command.choice?.kind === "play" ? sidesOf(entry)[chooserIn(entry)].cards : [];
  },
};
