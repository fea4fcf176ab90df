// D1, D6, D10, D16, D17: sheets, which are public.

const MOST_DOTS = 5;

/**
 * The campaign's traits, once these are declared.
 * @type {(state: DicePool, declared: Trait[]) => Map<string, Trait>}
 */
function withTraits(state, declared) {
  if (!declared.length) return state.traits;
  const traits = new Map(state.traits);
  for (const trait of declared) traits.set(trait.name, trait);
  demandTraitNames([...traits.keys()]);
  for (const { name, kind, training, requires } of declared) {
    demandName(name);
    const kinds = [kind, state.traits.get(name)?.kind];
    const fixed = kinds.includes("virtue") || kinds.includes("dynamic");
    demand(!fixed, "bad-trait", "The entry changes a virtue or game dynamic, which are fixed.");
    demand(!training || kind === "skill", "bad-trait", "Only a skill can need training.");
    const backgrounds = [name, ...requires].every((one) => traits.get(one)?.kind === "background");
    const sound = !requires.length || (backgrounds && !requires.includes(name));
    demand(sound, "bad-trait", "Only a background can require others, all of them backgrounds.");
  }
  return traits;
}

/** @type {(traits: Map<string, Trait>, dots: Map<string, number>) => void} */
function demandBackgrounds(traits, dots) {
  for (const [name, rating] of dots) {
    const met = !rating || certain(traits.get(name)).requires.every((one) => dots.get(one));
    demand(met, "background-needed", `A sheet has ${name} without a background that it needs.`);
  }
}

/** @param {Rules<DicePool>} rules */
function traitSteps(rules) {
  const trait = record({
    name: TEXT,
    kind: oneOf("attribute", "skill", "background", "gift", "disadvantage", "virtue", "dynamic"),
    training: SWITCH,
    requires: some(TEXT),
  });
  /** @type {Shape<string | null>} A contact without a note is lost. */
  const note = (value, where) => (value === null ? null : TEXT(value, where));

  characterSteps(rules, {
    shape: record({
      declares: some(trait),
      dots: some(tuple(TEXT, INTEGER)),
      "quirk?": TEXT,
      contacts: some(tuple(TEXT, note)),
    }),
    decide(state, { declares, dots, quirk = "", contacts }, who) {
      const [traits, person] = [withTraits(state, declares), state.people.get(who) ?? new Person()];
      for (const [name, rating] of dots) {
        demandWithin(rating, 0, MOST_DOTS, state.trait(name, traits).name);
      }
      demandBackgrounds(traits, new Map([...person.dots, ...dots]));
      demandText(quirk);
      const room = person.contacts.size + contacts.length <= LIMITS.traits;
      demand(room, "too-many", "A character has too many contacts.");
      for (const [name, text] of contacts) {
        demandName(name);
        demandText(text ?? "");
      }
    },
    returns(state, who) {
      if (state.version > 1) demandBackgrounds(state.traits, certain(state.people.get(who)).dots);
    },
    evolve(state, { declares, dots, contacts }, who) {
      for (const one of declares) state.traits.set(one.name, one);
      const person = state.people.get(who) ?? new Person();
      state.people.set(who, person);
      const before = person.rating;
      person.dots = new Map([...person.dots, ...dots]);
      const gained = Math.max(person.rating - before, 0);
      person.willpower = Math.min(person.willpower + gained, person.rating);
      for (const [name, text] of contacts) {
        if (text === null) person.contacts.delete(name);
        else person.contacts.add(name);
      }
    },
  });

  rules.step("trait.defined", {
    command: record({ trait }),
    decide(state, command) {
      const traits = withTraits(state, [command.trait]);
      for (const [who, { dots }] of state.people) {
        if (!state.known(who).retired) demandBackgrounds(traits, dots);
      }
    },
    evolve(state, { command }) {
      state.traits.set(command.trait.name, command.trait);
    },
  });
}
