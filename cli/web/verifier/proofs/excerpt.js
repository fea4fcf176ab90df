// A proof's entries as a log with gaps, and what every game makes of them.

/** The entry of the deck that a card's ref names. Undefined for any other ref. */
function deckEntryOf(/** @type {string} */ ref) {
  const place = /^[a-z]+-(0|[1-9]\d{0,14}):(?:0|[1-9]\d{0,5})$/.exec(ref);
  return place ? Number(place[1]) : undefined;
}
const isInDeck = (/** @type {string} */ ref) => deckEntryOf(ref) !== undefined;

/** @type {(value: unknown) => string[]} */
function stringsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** The secrets that a proof may open on the strength of this entry. */
const namedBy = (/** @type {Included} */ { shares, claims }) =>
  new Set([...shares.map(({ ref }) => ref), ...stringsIn(claims).filter((s) => !isInDeck(s))]);

/**
 * A value, for people.
 * @type {(value: unknown) => string}
 */
function inWords(value) {
  if (Array.isArray(value)) return value.map(inWords).join(" ");
  if (typeof value === "string") {
    // eslint-disable-next-line no-control-regex -- Each of these ends a line.
    const lines = value.split(/\r\n|[\n\v\f\r\x1c-\x1e\x85\u2028\u2029]/);
    if (!lines.at(-1)) lines.pop();
    return `“${lines.join(" / ")}”`;
  }
  if (!value || typeof value !== "object") return String(value);
  return Object.entries(value)
    .filter(([, part]) => part !== "")
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([name, part]) => `${name} ${inWords(part)}`)
    .join(", ");
}

const quoted = (/** @type {unknown} */ purpose) => (purpose ? `, ${inWords(purpose)}` : "");

class Excerpt {
  /** @type {Included[]} */
  all = [];
  /** @type {Map<number, Included>} */
  entries = new Map();
  /** @type {Map<number, { seq: number, name: string }[]>} By character. */
  names = new Map();
  /** @type {Set<string>} The keys that the entries show to be players'. */
  players = new Set();

  /**
   * @param {Campaign} campaign
   * @param {Head[]} heads
   * @param {boolean} isSlice A phone's, which may lack what its older entries rest on.
   */
  constructor(campaign, heads, isSlice) {
    this.isSlice = isSlice;
    this.campaign = campaign;
    this.heads = heads;
    this.secrets = new Secrets(campaign);
    this.known = knownFrom(this.secrets);
  }

  /** @param {Included} entry */
  add(entry) {
    const { seq, type, command, deck, request } = entry;
    this.all.push(entry);
    this.entries.set(seq, entry);
    if (deck && deckEntryOf(`${deck.deck}:0`) === seq) this.secrets.addDeck(seq, deck);
    let { names } = entry;
    if (type === "character.added") names = [[seq, command.name]];
    if (type === "character.changed" && "name" in command) names = [[command.who, command.name]];
    for (const [who, spelled] of names) {
      const name = spelled.split(SPACE).filter(Boolean).join(" ");
      this.names.set(who, [...(this.names.get(who) ?? []), { seq, name }]);
    }
    // Only a player's request has a link.
    const plays = request?.draw || (type === "seat.taken" && command.role === "player");
    if (request && plays && request.key !== this.campaign.hostKey) this.players.add(request.key);
  }

  /**
   * What a character was called at an entry, as far as these entries tell.
   * @type {(who: number, at: number) => string}
   */
  name(who, at) {
    const names = this.names.get(who) ?? [{ seq: 0, name: `the character added at #${who}` }];
    return (names.findLast(({ seq }) => seq <= at) ?? names[0]).name;
  }

  /** Whether any entry that a claim rests on is here. */
  grounds(/** @type {Claim} */ { entry = 0 }) {
    return this.entries.has(Number(entry));
  }

  /** @param {number} size */
  rootAt(size) {
    return this.heads.find((head) => head.size === size)?.root;
  }

  /**
   * The size at which a player signed for an entry, or 0 unless that head is of this very log.
   * @param {Included} entry
   */
  signedAt({ request, claims }) {
    if (!claims.every((claim) => this.grounds(claim))) return 0;
    const dated = request && this.players.has(request.key) && this.rootAt(request.head.size);
    return dated ? request.head.size : 0;
  }
}

/** @type {Proving} What holds in a game that says nothing else. */
const PLAIN_PROVING = {
  agrees: () => true,
  caption({ seq, type, command }, excerpt) {
    if (type === "entry.voided") return `voids #${command.entry}`;
    if (type === "ruling.given") return `is the GM's ruling on #${command.entry}`;
    if (type === "note.sent") return `is the GM's note to ${excerpt.name(command.who, seq)}`;
    if (type === "request.refused") return "is the GM's refusal of a request";
    if (type !== "character.changed" || !("name" in command)) return undefined;
    return `renames ${excerpt.name(command.who, seq - 1)} to ${inWords(command.name)}`;
  },
  proven: ({ claim }, said, { seq }) =>
    `the claim of #${seq} is proven (${claim}: ${inWords(said)})`,
  nameSecret({ type, command }, ref) {
    if (type === "ruling.given" && command.text.sealed === ref) return { what: "GM's ruling" };
    if (type === "note.sent" && command.text.sealed === ref)
      return { what: "note", who: command.who };
    if (type === "entry.voided" && command.reason.sealed === ref) return { what: "GM's reason" };
    return undefined;
  },
  spell: (_, value) => inWords(value),
  fromHand: () => [],
};
