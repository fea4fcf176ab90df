// What is live in a dice-pool campaign.

/** D1, D14. */
const FIRST_TRAITS = {
  attribute:
    "Appearance Charisma Dexterity Intelligence Manipulation Perception Stamina Strength Wits",
  skill:
    "Athletics Brawl Crafts Drive Empathy Etiquette Firearms Languages Law Medicine Occult " +
    "Persuasion Research Ride Stealth Survival",
  background: "Allies Contacts Library Resources Status",
  virtue: "Devotion Bravery Curiosity Conviction Greed Nobleness",
  dynamic: "Willpower Health Psyche",
};

/** D1: from version 2 on, these can be rolled before any sheet has declared them. */
const SPARE_TRAITS = new Map([
  ["Intimidation", "skill"],
  ["Fame", "background"],
  ["Money", "background"],
  ["Servants", "background"],
]);

/** @typedef {{ name: string, kind: string, training: boolean, requires: string[] }} Trait */

/** A character's sheet and condition. */
class Person {
  /** @type {Map<string, number>} */
  dots = new Map();
  /** @type {Set<string>} */
  contacts = new Set();
  willpower = 0;
  /** @type {Penalties} `prior` is here the entry that set them. */
  harm = { health: 0, psyche: 0 };
  /** @type {number | undefined} The latest roll. */
  latest;
  /** Whether willpower went on that roll. */
  spent = false;

  get rating() {
    return this.dots.get("Willpower") ?? 0;
  }
}

class DicePool extends State {
  /** @override */
  blindRolls = true;
  /** @type {Map<string, Trait>} */
  traits = new Map(
    Object.entries(FIRST_TRAITS).flatMap(([kind, names]) =>
      names
        .split(" ")
        .map((name) => [name, { name, kind, training: name === "Research", requires: [] }]),
    ),
  );
  /** @type {Map<number, Person>} */
  people = new Map();
  /** @type {Map<number, Check>} Those that are running, by their first entry. */
  checks = new Map();

  /** @param {number} who */
  person(who) {
    return certain(this.people.get(this.character(who).id));
  }

  /** @type {(name: string, traits?: Map<string, Trait>) => Trait} */
  trait(name, traits = this.traits) {
    const trait = traits.get(name);
    demand(trait, "unknown-trait", `The campaign has no trait called “${name}”.`);
    return trait;
  }

  /** @type {(name: string) => Trait} */
  rolledTrait(name) {
    const kind = this.version > 1 && SPARE_TRAITS.get(name);
    if (!kind || [...this.traits.keys()].map(traitKey).includes(traitKey(name))) {
      return this.trait(name);
    }
    return { name, kind, training: false, requires: [] };
  }

  /** @type {(who: number, virtue: string) => number} */
  virtue(who, virtue) {
    demand(this.traits.get(virtue)?.kind === "virtue", "not-a-virtue", `“${virtue}” is no virtue.`);
    return this.person(who).dots.get(virtue) ?? 0;
  }

  /** @param {Check} [check] */
  track(check) {
    if (check && isRunning(check)) this.checks.set(check.entry, check);
    else if (check) this.checks.delete(check.entry);
  }
}
