// What an entry looks like. A shape is a function that throws unless its value fits.
// Of `command` and `result`, only what chance rests on is described: the rest is the games'.

const MAX_ENTRY_BYTES = 4 * 2 ** 20;
const NEWER = "It may need a newer verifier.";

const shape = (fits) => (value, where) =>
  demand(fits(value), "malformed", `“${where}” is not what the format expects there.`);
const ANY = () => {};
const TEXT = shape((value) => typeof value === "string");
const FLAG = shape((value) => typeof value === "boolean");
const INTEGER = shape(Number.isInteger);
const OBJECT = shape(isObject);

function HASH(value, where) {
  shape(() => typeof value === "string" && unbase64(value)?.length === 32)(value, where);
  demand(isBase64(value), "not-canonical", `“${where}” is not in its one allowed spelling.`);
}

const listOf = (item) => (value, where) => {
  shape(Array.isArray)(value, where);
  for (const one of value) item(one, where);
};

/** An object with at least these fields. A name that ends in ? is optional. */
function having(fields) {
  const described = Object.entries(fields).map(([name, fits]) => [...name.split("?"), fits]);
  return (value, where) => {
    OBJECT(value, where);
    for (const field of described) {
      const [name, fits, optional] = [field[0], field.at(-1), field.length > 2];
      if (Object.hasOwn(value, name)) fits(value[name], `${where}.${name}`);
      else demand(optional, "malformed", `“${where}.${name}” is missing.`);
    }
  };
}

/** An object with just these fields, of which the optional ones are left out when empty. */
function record(fields) {
  const fits = having(fields);
  return (value, where) => {
    OBJECT(value, where);
    for (const [name, held] of Object.entries(value)) {
      if (name.endsWith("?") || !Object.hasOwn(fields, name)) {
        const known = Object.hasOwn(fields, `${name}?`);
        demand(known, "unknown-field", `“${where}.${name}” is not a known field. ${NEWER}`);
        const empty =
          held === null ||
          held === false ||
          (held.length === 0 && fields[`${name}?`] !== REDONE_DICE);
        demand(!empty, "not-canonical", `“${where}.${name}” is empty, so it must be left out.`);
      }
    }
    fits(value, where);
  };
}

function TIME(value, where) {
  TEXT(value, where);
  const real =
    /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)Z$/.test(
      value,
    );
  demand(real, "bad-time", "The entry's time is not a time in UTC.");
}

const INTEGERS = listOf(INTEGER);
const REDONE_DICE = listOf(INTEGER); // The one optional list that is spelled out when empty.
const ENVELOPES = listOf(record({ ref: TEXT, to: TEXT, box: TEXT }));
const OPENINGS = listOf(record({ ref: TEXT, salt: HASH, value: ANY }));

const REQUEST = record({
  campaign: TEXT,
  key: HASH,
  counter: INTEGER,
  type: TEXT,
  command: OBJECT,
  sig: TEXT,
  head: record({ size: INTEGER, root: HASH }),
  "draw?": record({
    lane: TEXT,
    n: INTEGER,
    link: HASH,
    stakes: record({
      "dice?": INTEGER,
      "blind?": FLAG,
      "deck?": TEXT,
      "cards?": INTEGER,
      "terms?": ANY,
    }),
  }),
  "asked?": INTEGER,
  "absent?": FLAG,
  "envelopes?": ENVELOPES,
});

const STEP = record({
  command: OBJECT,
  "result?": OBJECT,
  "lanes?": listOf(
    record({
      lane: TEXT,
      tip: HASH,
      nonce: HASH,
      "blinds?": HASH,
      "owner?": INTEGER,
      "seat?": HASH,
      "theirs?": HASH,
    }),
  ),
  "deck?": record({
    deck: TEXT,
    name: TEXT,
    packs: INTEGER,
    jokers: INTEGER,
    nonce: HASH,
    by_slot: listOf(HASH),
    by_card: listOf(HASH),
  }),
  "draw?": record({
    lane: TEXT,
    n: INTEGER,
    link: HASH,
    contribution: TEXT,
    who: INTEGER,
    "dice?": INTEGERS,
    "deck?": TEXT,
    "slots?": INTEGERS,
    "blind?": record({ count: INTEGER, value: HASH, rest: HASH }),
  }),
  "redo?": record({ entry: INTEGER, who: INTEGER, "dice?": REDONE_DICE }),
  "reported?": INTEGER,
  "shares?": listOf(record({ ref: TEXT, kind: TEXT, "to?": INTEGERS })),
  "envelopes?": ENVELOPES,
  "openings?": OPENINGS,
  "claims?": listOf(having({ claim: TEXT, says: ANY })),
  "request?": REQUEST,
  "asked?": INTEGER,
  "once?": HASH,
});

const CREATED = record({
  format: INTEGER,
  host: HASH,
  box: HASH,
  nonce: HASH,
  title: TEXT,
  rules: TEXT,
  version: INTEGER,
  options: OBJECT,
});

const ENTRY = record({
  body: OBJECT,
  prev: HASH,
  seq: INTEGER,
  sig: TEXT,
  time: TIME,
  type: TEXT,
});

const CHAIN = record({ tip: HASH, nonce: HASH });
const unread = (types) => types.split(" ").map((type) => [type, OBJECT]);

/** Each type of entry, with the shape of its command. */
const COMMON_TYPES = [
  ["character.added", having({ name: TEXT, "npc?": FLAG })],
  ["character.changed", having({ who: INTEGER, "name?": TEXT, "npc?": FLAG, "retired?": FLAG })],
  ["lanes.committed", record({ "owners?": INTEGERS })],
  ["lanes.cut", record({ word: TEXT, "who?": INTEGERS })],
  ["entry.voided", having({ entry: INTEGER })],
  ["seat.taken", having({ role: TEXT, name: TEXT, box: HASH, "chain?": CHAIN })],
  ["lane.renewed", record({ chain: CHAIN })],
  ["seat.dismissed", record({ key: HASH })],
  ["draw.asked", having({ who: INTEGER, type: TEXT, command: OBJECT })],
  ...unread("session.opened session.closed ruling.given request.refused"),
  ...unread("secrets.revealed secrets.told secrets.delivered"),
];
const GAME_TYPES = new Map([
  [
    "falkenstein 1",
    new Map([
      ...COMMON_TYPES,
      ["deck.shuffled", having({ name: TEXT })],
      ...unread("hand.dealt card.drawn event.drawn card.banked actions.submitted action.resolved"),
      ...unread("challenge.made contest.opened challenge.answered"),
    ]),
  ],
  [
    "dicepool 1",
    new Map([
      ...COMMON_TYPES,
      ...unread("trait.defined dice.rolled harm.set check.started check.ended"),
      ...unread("willpower.spent willpower.resisted willpower.slept willpower.indulged"),
    ]),
  ],
]);

function entryBytes(entry) {
  const bytes = utf8(canonical(entry));
  demand(
    bytes.length <= MAX_ENTRY_BYTES,
    "too-long",
    "The entry is larger than the format allows.",
  );
  return bytes;
}

async function demandSigned(entry, host) {
  const message = "This entry is not what the GM signed. It was changed afterwards, or forged.";
  demand(await signedAs("entry", host, entry), "bad-signature", message);
}

/** Checks entry 0, and gives the campaign that it creates. */
async function campaignOf(entry) {
  having({ seq: INTEGER, body: OBJECT })(entry, "entry");
  demand(entry.seq === 0, "wrong-seq", "The first entry, which names the GM, is missing.");
  const { body } = entry;
  having({ host: HASH })(body, "body");
  const host = await signerOf(body.host);
  await demandSigned(entry, host);
  demand(body.format === 1, "unknown-format", `The log is not in format 1. ${NEWER}`);
  ENTRY(entry, "entry");
  demand(entry.type === "campaign.created", "malformed", "The first entry creates no campaign.");
  CREATED(body, "body");
  const types = GAME_TYPES.get(`${body.rules} ${body.version}`);
  demand(types, "unknown-rules", `The campaign plays a game that is not known here. ${NEWER}`);
  const id = hex(await leafHash(entryBytes(entry))).slice(0, 32);
  return { id, host, hostKey: body.host, title: body.title, types };
}

/** Checks the body of any entry but the first. */
function checkStepShape({ type, body }, { types }) {
  demand(types.has(type), "unknown-type", `“${type}” is not a known kind of entry. ${NEWER}`);
  STEP(body, "body");
  types.get(type)(body.command, "body.command");
}
