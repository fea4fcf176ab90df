// What every game keeps track of, as of the entries that have passed.

/** The entries so far, and how they refer to each other. */
class Past {
  /** @type {Entry[]} */
  entries = [
    {
      seq: 0,
      type: "campaign.created",
      step: { ...PLAIN_STEP, command: ANY, result: NOTHING },
      command: {},
      result: undefined,
    },
  ];
  /** @type {string[]} The log's root at each size. */
  roots = [];
  /** @type {Set<number>} */
  voided = new Set();
  /** @type {Map<number, Entry[]>} */
  citations = new Map();

  /** @type {(entry: Entry, asked: number | undefined) => void} */
  add(entry, asked) {
    this.entries.push(entry);
    for (const cited of new Set([...entry.step.cites(entry), asked])) {
      if (cited === undefined) continue;
      if (!this.citations.has(cited)) this.citations.set(cited, []);
      this.about(cited).push(entry);
    }
  }

  /** @param {number} seq */
  earlier(seq) {
    const entry = this.entries[seq];
    demand(entry, "unknown-entry", `The entry names #${seq}, which does not come before it.`);
    return entry;
  }

  /** @param {number} seq */
  standing(seq) {
    demand(!this.voided.has(seq), "voided", `The entry rests on #${seq}, which was voided.`);
    return this.earlier(seq);
  }

  /** The entries that cite this one. */
  about(/** @type {number} */ seq) {
    return this.citations.get(seq) ?? [];
  }

  /** Those of them that were not voided. */
  citing(/** @type {number} */ seq) {
    return this.about(seq).filter((entry) => !this.voided.has(entry.seq));
  }
}

class State {
  /** Whether each lane commits to values for blind rolls. */
  blindRolls = false;
  past = new Past();
  claims = new Claims();
  /** @type {Map<number, Character>} */
  characters = new Map();
  /** @type {number[]} The entries that opened one. */
  sessions = [];
  open = false;
  /** @type {Map<string, Deck>} The live ones, by name. */
  decks = new Map();
  /** @type {Map<string, { role: string, name: string, characters: number[] }>} By key. */
  seats = new Map();
  /** @type {Set<string>} Each request's key and counter. */
  answered = new Set();
  /** @type {Map<number, { who: number, step: Step, command: unknown }>} Draws that wait. */
  asks = new Map();

  /** @param {Campaign} campaign */
  constructor(campaign) {
    this.campaign = campaign;
    this.game = campaign.game;
    this.options = campaign.options;
    this.secrets = new Secrets(campaign);
    this.chance = new Chance();
    this.seats.set(campaign.hostKey, { role: "host", name: "the host", characters: [] });
  }

  /** A game's own part of opening a session. */
  sessionOpened() {}

  /** A game's own part of closing one. */
  sessionClosed() {}

  demandSession() {
    demand(this.open, "no-session", "The entry needs an open session, and there is none.");
  }

  /** A character, retired or not. */
  known(/** @type {number} */ who) {
    const character = this.characters.get(who);
    demand(character, "unknown-character", "The entry names a character that was never added.");
    return character;
  }

  /** A character who is in play. */
  character(/** @type {number} */ who) {
    const character = this.known(who);
    demand(!character.retired, "retired", `${character.name} has retired, and takes no part.`);
    return character;
  }

  playerCharacters() {
    return [...this.characters.values()].filter(({ npc, retired }) => !npc && !retired);
  }

  /** @param {number} who */
  laneOwner(who) {
    return this.known(who).npc ? NPCS : who;
  }

  /** @param {number} who */
  seatOf(who) {
    return [...this.seats.values()].find(({ characters }) => characters.includes(who));
  }
}

/**
 * What the rules have already shown to be there.
 * @template T
 * @param {T | undefined} value
 */
function certain(value) {
  if (value === undefined) throw new Error("the verifier has lost track of the game");
  return value;
}
