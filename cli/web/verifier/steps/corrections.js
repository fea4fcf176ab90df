// Rulings, voids and redos. Each game says what its voids give back.

/** Who took part in the entry that a ruling or void is about, and who may read the text. */
const ABOUT = record({ who: some(INTEGER), "readers?": listOf(INTEGER) });

/** @type {(entry: Entry, text: string | Sealed, table: Table) => Of<typeof ABOUT>} */
function remarkOn(entry, text, table) {
  const readers = entry.step.audience(entry);
  const asSecret = isSealed(text) === Boolean(readers);
  demand(asSecret, "wrong-secrecy", "A ruling or reason is not as secret as its entry.");
  if (isSealed(text)) {
    table.hide(text, "text", readers);
  } else {
    demand(text.split(SPACE).some(Boolean), "empty-text", "A ruling or reason is empty.");
    demandText(text);
  }
  return { who: entry.step.characters(entry), readers };
}

/** @param {Rules<State>} rules */
function rulingSteps(rules) {
  rules.step("ruling.given", {
    command: record({ entry: INTEGER, text: sealedOr(TEXT) }),
    result: ABOUT,
    rests: false,
    voidable: true,
    decide(state, { entry: seq, text }, table) {
      const entry = state.past.standing(seq);
      demand(entry.step.hasOutcome(entry), "no-outcome", `#${seq} has no outcome to rule on.`);
      return remarkOn(entry, text, table);
    },
    cites: ({ command }) => [command.entry],
    characters: ({ result }) => result.who,
    audience: ({ result }) => result.readers,
  });
}

/**
 * The entry that has no ruling left once this one is voided.
 * @type {(past: Past, voided: Entry) => Entry | undefined}
 */
function ruledOnlyBy(past, { type, command }) {
  if (type !== "ruling.given" || past.voided.has(command.entry)) return undefined;
  const ruled = past.entries[command.entry];
  const rulings = past.citing(ruled.seq).filter((later) => later.type === type);
  return rulings.length === 1 ? ruled : undefined;
}

/**
 * @template {State} S
 * @template {Record<string, Shape<any>>} F
 * @param {Rules<S>} rules
 * @param {F} fields What a void gives back in this game.
 * @param {object} refunds
 * @param {(state: S, voided: Entry, table: Table) => Sparse<Fields<F>> | Promise<Sparse<Fields<F>>>} refunds.decide
 * @param {(state: S, voided: Entry, refunds: Fields<F>) => void} refunds.evolve
 * @param {(state: S, unruled: Entry) => boolean} [refunds.lapsed] Whether it is past a ruling.
 * @param {(state: S, voided: Entry) => number | undefined} [refunds.reopened] What else may wait again.
 */
function voidStep(rules, fields, refunds) {
  rules.step("entry.voided", {
    command: record({ entry: INTEGER, reason: sealedOr(TEXT) }),
    result: /** @type {Shape<any>} */ (record({ about: ABOUT, "awaits?": INTEGER, ...fields })),
    rests: false,
    async decide(state, { entry: seq, reason }, table) {
      const { past } = state;
      const entry = past.standing(seq);
      demand(entry.step.voidable, "not-voidable", `#${seq} is of a kind that cannot be voided.`);
      const free = !past.citing(seq).some(({ step }) => step.rests);
      demand(free, "entry-in-use", `#${seq} is voided while later entries rest on it.`);
      const about = remarkOn(entry, reason, table);
      const unruled = ruledOnlyBy(past, entry);
      const waits = unruled?.step.awaitsRuling(unruled) && !refunds.lapsed?.(state, unruled);
      const awaits = waits ? unruled?.seq : refunds.reopened?.(state, entry);
      return { about, awaits, ...(await refunds.decide(state, entry, table)) };
    },
    evolve(state, { command: { entry: seq }, result }) {
      state.past.voided.add(seq);
      state.asks.delete(seq);
      refunds.evolve(state, state.past.entries[seq], result);
    },
    cites: ({ command }) => [command.entry],
    characters: ({ result }) => result.about.who,
  });
}

/**
 * The voided entry that a redo corrects. Each is corrected once.
 * @type {(past: Past, seq: number, ...types: string[]) => Entry}
 */
function redoneEntry(past, seq, ...types) {
  const entry = past.earlier(seq);
  demand(types.includes(entry.type), "bad-redo", `#${seq} is not of the kind that this redoes.`);
  demand(past.voided.has(seq), "bad-redo", `#${seq} is redone, although it was never voided.`);
  const first = !past.about(seq).some(({ command }) => command.redo === seq);
  demand(first, "bad-redo", `#${seq} is redone for a second time.`);
  return entry;
}
