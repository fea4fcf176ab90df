// What an entry looks like in every game. A shape is a function that throws unless its value fits.
// It reads a value in one of three ways:
//   "signed"  defaults must be left out, and come back filled in;
//   "filled"  defaults may be spelled out, and come back filled in;
//   "bare"    defaults may be spelled out, and come back left out.

const NEWER = "It may need a newer verifier.";

/** @type {<T>(fits: (value: any) => boolean) => Shape<T>} */
const shape = (fits) => (value, where) => {
  if (fits(value)) return value;
  throw new Fault("malformed", `“${where}” is not what the format expects there.`);
};

/** @type {Shape<unknown>} */
const ANY = shape(() => true);
/** @type {Shape<any>} */
const NOTHING = shape(() => false);
/** @type {Shape<string>} */
const TEXT = shape((value) => typeof value === "string");
/** @type {Shape<boolean>} */
const FLAG = shape((value) => typeof value === "boolean");
/** @type {Shape<number>} */
const INTEGER = shape(Number.isInteger);
/** @type {Shape<Record<string, any>>} */
const OBJECT = shape(isObject);
/** @type {Shape<any[]>} */
const LIST = shape(Array.isArray);

/** @param {unknown} value */
const isHash = (value) =>
  typeof value === "string" && /^[A-Za-z0-9+/]{42}[AEIMQUYcgkosw048]=$/.test(value);
/** @type {Shape<string>} */
const HASH = shape(isHash);

/** @type {<const T extends string>(...words: T[]) => Shape<T>} */
const oneOf = (...words) => shape((value) => words.includes(value));

/** @type {<T>(item: Shape<T>) => Shape<T[]>} */
const listOf = (item) => (value, where, reading) =>
  LIST(value, where).map((one) => item(one, where, reading));

/** @type {<T extends Shape<any>[]>(...items: T) => Shape<{ [I in keyof T]: Of<T[I]> }>} */
const tuple =
  (...items) =>
  (value, where, reading) => {
    if (LIST(value, where).length !== items.length) NOTHING(value, where);
    return /** @type {any} */ (items.map((item, i) => item(value[i], where, reading)));
  };

/** @type {<T>(fits: Shape<T>, otherwise: NoInfer<T>, eitherWay?: boolean) => Shape<T>} */
const orElse = (fits, otherwise, eitherWay = false) =>
  Object.assign(fits.bind(null), { otherwise, eitherWay });

/**
 * An object with just these fields. One that is named with a ? may be absent.
 * @template {Record<string, Shape<any>>} F
 * @param {F} fields
 * @returns {Shape<Fields<F>>}
 */
function record(fields) {
  const described = Object.entries(fields).map(([key, fits]) => {
    return { name: key.replace("?", ""), optional: key.endsWith("?"), fits };
  });
  const names = new Set(described.map(({ name }) => name));
  return (value, where, reading = "signed") => {
    const unknown = Object.keys(OBJECT(value, where)).find((name) => !names.has(name));
    if (unknown !== undefined) {
      throw new Fault("unknown-field", `“${where}.${unknown}” is not a known field. ${NEWER}`);
    }
    /** @type {any} */
    const read = {};
    for (const { name, optional, fits } of described) {
      const [held, defaulted] = [value[name], "otherwise" in fits];
      const isDefault = optional
        ? held === null
        : defaulted && !fits.eitherWay && held !== null && same(held, fits.otherwise);
      if (held !== undefined && !isDefault) {
        read[name] = fits(held, `${where}.${name}`, reading);
      } else if (held !== undefined && reading === "signed") {
        throw new Fault("not-canonical", `“${where}.${name}” is a default, and must be left out.`);
      } else if (!optional && !defaulted) {
        throw new Fault("malformed", `“${where}.${name}” is missing.`);
      } else if (defaulted && reading !== "bare" && fits.otherwise !== undefined) {
        read[name] = fits.otherwise;
      }
    }
    return read;
  };
}

/**
 * An object with at least these fields.
 * @type {(fields: Record<string, Shape<any>>) => Shape<any>}
 */
const having = (fields) => (value, where) => {
  for (const [name, fits] of Object.entries(fields)) {
    fits(OBJECT(value, where)[name], `${where}.${name}`);
  }
  return value;
};

// Fields that are left out when they are empty.
/** @type {<T>(item: Shape<T>) => Shape<T[]>} */
const some = (item) => orElse(listOf(item), []);
const SOME_TEXT = orElse(TEXT, "");
const AMOUNT = orElse(INTEGER, 0);
const SWITCH = orElse(FLAG, false);
/**
 * A number from 1 that a later version added to a command. It is 0 when it is left out.
 * @type {(most?: number) => Shape<number>}
 */
function addedNumber(most = Infinity) {
  /** @type {Shape<number>} */
  const fits = shape((value) => Number.isInteger(value) && value >= 1 && value <= most);
  return orElse(fits, 0, true);
}

const SEALED = record({ sealed: TEXT });
/** One that a later version added to a command. Unlike an optional field, it cannot be null. */
const ADDED_SEAL = orElse(/** @type {Shape<Sealed | undefined>} */ (SEALED), undefined, true);
/** @type {(value: unknown) => value is Sealed} */
const isSealed = (value) => isObject(value);
/** @type {<T>(plain: Shape<T>) => Shape<T | Sealed>} */
const sealedOr = (plain) => (value, where, reading) =>
  (isSealed(value) ? SEALED : plain)(value, where, reading);

const DAY_OR_TIME =
  /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(T([01]\d|2[0-3]):[0-5]\d:([0-5]\d|60)Z)?$/;

/** @type {Shape<string>} */
const TIME = (value, where) => {
  const utc = DAY_OR_TIME.test(TEXT(value, where)) && value.endsWith("Z");
  demand(utc, "bad-time", "The entry's time is not a time in UTC.");
  return value;
};

/** @type {Shape<string>} When something was played on paper. It is "" when it is left out. */
const MOMENT = orElse(
  shape((value) => typeof value === "string" && DAY_OR_TIME.test(value)),
  "",
  true,
);

/** @type {Shape<string>} */
const BYTES = (value, where) => {
  if (TEXT(value, where).length % 4 || /[^A-Za-z0-9+/=]/.test(value)) NOTHING(value, where);
  demand(isBase64(value), "not-canonical", `“${where}” is not in its one allowed spelling.`);
  return value;
};

/** What a claim says. */
const SAID = sealedOr((value, where) =>
  (Array.isArray(value) ? listOf(INTEGER) : value === null ? NOTHING : ANY)(value, where),
);

/**
 * A claim of one kind, with these fields.
 * @type {(name: string, fields: Record<string, Shape<any>>) => Shape<Claim>}
 */
function wholeClaim(name, fields) {
  const fits = record({ ...fields, "claim?": oneOf(name), "says?": SAID });
  return (value, where, reading) => {
    if (value?.claim === null) NOTHING(value, where);
    const claim = fits(value, where, reading);
    demand(claim.claim, "not-canonical", `“${where}” does not say which claim it is.`);
    return { ...claim, claim: name };
  };
}

const ENVELOPES = some(record({ ref: TEXT, to: TEXT, box: BYTES }));
const OPENINGS = listOf(record({ ref: TEXT, salt: HASH, value: ANY }));
const STAKES = record({
  dice: AMOUNT,
  blind: SWITCH,
  deck: SOME_TEXT,
  cards: AMOUNT,
  terms: some(TEXT),
});

const REQUEST = record({
  campaign: TEXT,
  key: TEXT,
  counter: INTEGER,
  type: TEXT,
  command: OBJECT,
  sig: SOME_TEXT,
  head: record({ size: INTEGER, root: TEXT }),
  "draw?": record({ lane: TEXT, n: INTEGER, link: TEXT, stakes: STAKES }),
  "asked?": INTEGER,
  absent: SWITCH,
  envelopes: ENVELOPES,
});

const LANE = record({
  lane: TEXT,
  tip: TEXT,
  nonce: TEXT,
  blinds: SOME_TEXT,
  "owner?": INTEGER,
  seat: SOME_TEXT,
  theirs: SOME_TEXT,
});

/** @type {Shape<Face>} */
const FACE = shape((value) => typeof value === "string" || Number.isInteger(value));

const DECK = record({
  deck: TEXT,
  name: TEXT,
  packs: INTEGER,
  jokers: INTEGER,
  nonce: HASH,
  by_slot: listOf(TEXT),
  by_card: listOf(TEXT),
  cards: some(FACE),
});

const DRAW = record({
  lane: TEXT,
  n: INTEGER,
  link: HASH,
  contribution: TEXT,
  who: INTEGER,
  "dice?": listOf(INTEGER),
  "deck?": TEXT,
  "slots?": listOf(INTEGER),
  "blind?": record({ count: INTEGER, value: HASH, rest: HASH }),
  sides: some(INTEGER),
});

const REDO = record({
  entry: INTEGER,
  who: INTEGER,
  "dice?": listOf(INTEGER),
  sides: some(INTEGER),
});

/**
 * The body of any entry but the first.
 * @param {Step} step
 * @param {Shape<Claim>} claim
 */
const bodyShape = ({ command, result }, claim) =>
  record({
    command,
    "result?": result,
    lanes: some(LANE),
    "deck?": DECK,
    "draw?": DRAW,
    "redo?": REDO,
    "reported?": INTEGER,
    shares: some(record({ ref: TEXT, kind: TEXT, to: some(INTEGER) })),
    envelopes: ENVELOPES,
    openings: orElse(OPENINGS, []),
    claims: some(claim),
    "request?": REQUEST,
    "asked?": INTEGER,
    once: orElse(HASH, ""),
    names: some(tuple(INTEGER, TEXT)),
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
