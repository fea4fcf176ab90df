// The dice pool on a phone: what she cannot know of others' condition, and what she holds herself.

/** @type {(check: Check) => number[]} */
const membersOf = ({ who, subject }) => (subject === undefined ? who : [...who, subject]);

/**
 * Takes a character's harm and willpower from a roll, unless she knows them.
 * @type {(state: DicePool, sight: Sight, entry: Entry) => void}
 */
function fillRoller(state, sight, { command, result }) {
  /** @type {(who: number, has: boolean) => void} */
  const fillWillpower = (who, has) => {
    const person = state.person(who);
    if (!sight.knows(who) && Boolean(person.willpower) !== has) person.willpower = Number(has);
  };
  if (!sight.knows(command.who)) {
    /** @type {{ kind: string, dice: number }[]} */
    const parts = result.parts;
    const [health, psyche] = ["health", "psyche"].map((harm) =>
      Math.abs(parts.find(({ kind }) => kind === harm)?.dice ?? 0),
    );
    const person = state.person(command.who);
    person.harm = { ...person.harm, health, psyche };
    if (command.fear) fillWillpower(command.who, !result.frightened);
  }
  const { subject, offered } = result.check ?? {};
  if (subject !== undefined && result.successes) fillWillpower(subject, offered > 0);
}

/** @type {SliceGame<DicePool>["fill"]} */
function fillDice(state, sight, entry) {
  const { type, command } = entry;
  if (type === "dice.rolled") fillRoller(state, sight, entry);
  if (type === "draw.asked") {
    const { who, check } = command.command;
    // An ask waits while its check runs, and she is not sent a check in which she only lends.
    if (check !== undefined && !state.checks.has(check) && !sight.knows(who)) {
      const none = { who: [], sums: [], rolls: [], target: 0, each: 0, total: 0, offered: 0 };
      state.checks.set(check, { ...none, entry: check, last: 0, kind: "extended", status: "open" });
    }
    return sight.knows(who) && (check === undefined || Boolean(state.past.entries[check]));
  }
  const about = type === "entry.voided" ? state.past.entries[command.entry] : entry;
  if (!about) return true;
  const started = checkBehind(state, about);
  /** @type {Check | undefined} */
  const check = state.past.entries[started ?? -1]?.result?.check;
  /** @param {number} who */
  const whole = (who) => sight.fromFirst.has(who) || sight.follows(who, started);
  if (started !== undefined && !(check && membersOf(check).some(whole))) return false;
  if (!/^(willpower|harm)\./.test(about.type)) return true;
  // A point on a persuader's roll waits for the subject, if the subject has any to spend.
  return [about.command.who, check?.subject ?? about.command.who].every((who) => sight.knows(who));
}

/**
 * The entry that started the check which a command moves on. Only its members are sent all of it.
 * @type {(state: DicePool, entry: Entry) => number | undefined}
 */
function checkBehind({ past }, { type, command }) {
  if (type === "willpower.spent") return past.entries[command.roll]?.command.check;
  return type === "check.ended" ? command.entry : command.check;
}

/** @type {SliceGame<DicePool>["atStake"]} */
function diceAtStake(state, sight, command, offered) {
  if (!command.traits || sight.knows(command.who)) return { state, command };
  const { dots } = state.person(command.who);
  const person = Object.assign(new Person(), { dots, willpower: 1 });
  const people = new Map([...state.people, [command.who, person]]);
  const view = Object.assign(Object.create(state), { people });
  const pool = sumOf(partsOf(view, command).map(({ dice }) => dice));
  if (offered.dice) person.harm.health = Math.max(pool - offered.dice, 0);
  return { state: view, command: { ...command, check: undefined } };
}

/** @type {WeakMap<Person, WillpowerLine[]>} */
const STATEMENTS = new WeakMap();

/**
 * Notes each change of her willpower, and each step that might have been one.
 * @type {NonNullable<SliceGame<DicePool>["applied"]>}
 */
function noteWillpower(state, sight, { seq, type, command }) {
  for (const who of sight.fromFirst) {
    const person = state.people.get(who);
    if (!person) continue;
    const [{ willpower, rating }, lines] = [person, STATEMENTS.get(person) ?? []];
    const last = lines.at(-1);
    const hers = type.startsWith("willpower.") && command.who === who;
    const undone = type === "entry.voided" && lines.some(({ entry }) => entry === command.entry);
    if (hers || undone || last?.willpower !== willpower || last.rating !== rating) {
      const change = willpower - (last?.willpower ?? 0);
      lines.push({ entry: seq, change, willpower, rating, known: sight.knows(who) });
      STATEMENTS.set(person, lines);
    }
  }
}

/** @type {(state: DicePool, reckoning: Reckoning) => DicePoolHoldings} */
function diceHoldings(state, { entries, sight }) {
  /** @param {number} who */
  const personOf = (who) => certain(state.people.get(who));
  const checks = [...state.checks.values()].filter(
    (check) => entries.has(check.entry) && membersOf(check).some((who) => sight.isMine(who)),
  );
  return {
    traits: state.traits,
    sheet(who) {
      const sheet = { dots: personOf(who).dots, quirk: "", contacts: new Map() };
      for (const { seq, type, body, label } of entries.values()) {
        const whose = type === "character.added" ? seq : body.command.who;
        if (whose !== who || !body.command.sheet || label === "false") continue;
        sheet.quirk = body.command.sheet.quirk ?? sheet.quirk;
        for (const [name, note] of body.command.sheet.contacts) {
          if (note === null) sheet.contacts.delete(name);
          else sheet.contacts.set(name, note);
        }
      }
      return sheet;
    },
    willpower: (who) => ({ points: personOf(who).willpower, rating: personOf(who).rating }),
    statement: (who) => (STATEMENTS.get(personOf(who)) ?? []).filter(({ known }) => known),
    harm: (who) => ({ health: personOf(who).harm.health, psyche: personOf(who).harm.psyche }),
    latestRoll(who) {
      const { latest: entry, spent, willpower } = personOf(who);
      if (entry === undefined) return undefined;
      const rolled = state.past.entries[entry];
      const helps = isOpenRoll(state, rolled) && addsToRoll(state, rolled.result.successes);
      return { entry, spent, canSpend: helps && !spent && willpower > 0 };
    },
    checks,
    offers: checks.flatMap(({ subject: who, entry: check, last: offer, offered: successes }) =>
      who !== undefined && successes && sight.holds(who) ? [{ who, check, offer, successes }] : [],
    ),
    parts: (command) => partsOf(state, ROLL(command, "command", "filled")),
  };
}

/**
 * A point of willpower rests on its roll, and a buy-down on every step of its persuasion.
 * @type {(entries: Reckoning["entries"], entry: Entry) => boolean}
 */
function restsOnChecked(entries, { seq, type, command }) {
  if (type === "willpower.spent") return entries.get(command.roll)?.label === "checked";
  if (type !== "willpower.resisted") return true;
  for (let at = seq; ; ) {
    const { prior } = certain(entries.get(at)).body.result;
    if (prior === command.check) return true;
    if (!(prior < at) || entries.get(prior)?.label !== "checked") return false;
    at = prior;
  }
}

/** @type {SliceGame<DicePool>} */
const DICE_SLICE = {
  fill: fillDice,
  applied: noteWillpower,
  // A redo may be of another's roll.
  mayLack: ({ type, command }) => type === "draw.asked" || command.redo !== undefined,
  chooser: () => undefined,
  settles: ({ type }) => type === "willpower.resisted",
  caveat: ({ entries }, entry) => (restsOnChecked(entries, entry) ? undefined : "on-gms-word"),
  waits: ({ checks, past }) =>
    [...checks.values()].flatMap(({ entry, subject: who, offered, last }) =>
      who && offered && past.entries[entry] ? [{ entry: last, kind: "offer", who }] : [],
    ),
  atStake: diceAtStake,
  holdings: diceHoldings,
};

SLICE_GAMES.set("dicepool", DICE_SLICE);
Object.assign(GAME_SUMS, { toRoll, successesIn, rollOutcome });
