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
      shares: [],
      claims: [],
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
  /** Whether joint lanes do, from version 2 on, for cards off a whole pack. */
  blindCards = false;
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
  /** @type {number[]} The entries that each put the next version in force. */
  upgrades = [];
  /** @type {number[]} The refusals that no rule called for. */
  vetoes = [];

  /** @param {Campaign} campaign */
  constructor(campaign) {
    this.campaign = campaign;
    this.game = campaign.game;
    this.options = campaign.options;
    this.secrets = new Secrets(campaign);
    this.chance = new Chance();
    this.seats.set(campaign.hostKey, { role: "host", name: "the host", characters: [] });
  }

  /** The version of the rules that is in force. */
  get version() {
    return this.campaign.version + this.upgrades.length;
  }

  /** The version under which an entry was made. */
  versionAt(/** @type {number} */ seq) {
    return this.campaign.version + this.upgrades.filter((at) => at < seq).length;
  }

  /** @type {(step: Step, command: unknown) => void} */
  demandVersion(step, command) {
    const message = "The entry uses rules that the campaign has not been upgraded to.";
    demand(step.since(command) <= this.version, "upgrade-needed", message);
  }

  /** The command inside a request or an ask. */
  wanted(/** @type {Typed} */ holder) {
    const wanted = this.game.wanted(holder);
    this.demandVersion(wanted.step, wanted.command);
    return wanted;
  }

  /** Whether any entry waits for a player's draw or choice. */
  awaitsAnswer() {
    return this.asks.size > 0;
  }

  /**
   * Whether a character's player could draw from a deck under a request.
   * @type {(deck: Deck, who: number) => boolean}
   */
  dealsTo() {
    return true;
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
