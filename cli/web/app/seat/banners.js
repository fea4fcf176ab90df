// What a seat must be told, in plain words, and what to do about it.

/** @typedef {import("./types.js").Banner} Banner */
/** @typedef {import("./journal.js").Journal} Journal */
/** @typedef {{id?: string | number, entry?: number, what?: string, detail?: string}} Particulars */

const SHOW = "Save your evidence, and show it to the GM and the other players.";
const ASK = "Ask the GM why.";

/**
 * Those that the seat raises itself.
 * @satisfies {Record<string, (given: Particulars) => [Banner["kind"], string, string]>}
 */
const RAISED = {
  "request-unanswered": ({ what }) => [
    "alarm",
    `The table had your move “${what}”, and did not answer it.`,
    "It is sent again until it is answered. The GM may already know how it comes out, so do not " +
      "agree to “just try again”.",
  ],
  "request-lost": ({ what }) => [
    "alarm",
    `Your move “${what}” was never answered, and now cannot be.`,
    "Ask the GM why, who may have seen how it came out. “Save my seat” keeps the move.",
  ],
  "not-what-you-tapped": ({ what }) => [
    "alarm",
    `For “${what}”, the table offered a different move, or other dice or cards.`,
    "Nothing was signed. If it happens again, tell the GM and the other players.",
  ],
  "not-logged": ({ what, detail }) => [
    "doubt",
    `The table had your move “${what}”, and would not write it down. It says: ${detail}`,
    "It still could, so look at your history before you make the move again.",
  ],
  "not-made": ({ what, detail }) => ["notice", `Your move “${what}” was not made.`, `${detail}`],
  rewound: () => [
    "alarm",
    "The table has gone back in time: things that it showed you are missing from its record.",
    "Play stops here until they are back. If the GM restored a backup, ask for a new invitation. " +
      "Save your evidence first.",
  ],
  forked: () => [
    "alarm",
    "The table has signed two different records of this game.",
    "Save your evidence and pass it on: anyone can check it. If you all agree to play on, ask for " +
      "a new invitation.",
  ],
  unsound: ({ detail }) => [
    "alarm",
    `The table sent something that fails its check. ${detail}`,
    "None of it was believed, and play stops until the table sends a sound record. Tell the GM.",
  ],
  gap: ({ entry }) => [
    "alarm",
    `Everyone sees everything at this table, but you were not sent #${entry}.`,
    "Ask the GM to publish the record, and to say what it was.",
  ],
  withheld: ({ detail }) => [
    "alarm",
    `The published record has things about you that you were never shown: ${detail}.`,
    "Ask the GM what they are, and read them in the published record.",
  ],
  unpublished: ({ detail }) => [
    "alarm",
    `The table says that its record is published, but it could not be checked. ${detail}`,
    "Ask the GM for the record as a file. “fairdeal verify” checks it against your saved seat.",
  ],
  "now-discreet": () => [
    "notice",
    "This table used to show you everything, and now shows you only what concerns you.",
    "If that was not agreed, ask the GM.",
  ],
  "wrong-clock": () => [
    "notice",
    "This device and the GM's laptop disagree about the date.",
    "Put right whichever is wrong. The page then connects by itself.",
  ],
  "turned-away": ({ detail }) => [
    "alarm",
    `The table no longer knows you. It says: ${detail}`,
    "It may be running another game, or an old backup of this one. Ask the GM.",
  ],
};

/** For the slice's doubts and problems, by code. */
const ADVICE = new Map(
  Object.entries({
    "bad-envelope": "Ask the GM to tell it to you again.",
    voided: "If you did not agree to this, ask the GM why.",
    redone: "If you did not agree to this, ask the GM why.",
    "outside-key": "If you were at your phone, ask the GM to let you draw for yourself.",
    "seat-changed": "Unless you asked for a new invitation, object now, where others can hear.",
    "seat-not-yours": "Unless that is your new phone, object now, where others can hear.",
    "character-changed": "If you did not agree to this, ask the GM why.",
  }),
);

const WITH_EVIDENCE = ["rewound", "forked", "withheld", "gap"];

/**
 * Adds a banner, unless it was raised before. Gives its id.
 * @type {(journal: Journal, code: keyof RAISED, given?: Particulars) => string}
 */
export function raise(journal, code, given = {}) {
  const [kind, text, advice] = RAISED[code](given);
  const id = `${code} ${given.id ?? given.entry ?? ""}`;
  if (journal.raised.some((banner) => banner.id === id)) return id;
  const evidence = WITH_EVIDENCE.includes(code);
  journal.raised.push({ id, kind, code, entry: given.entry, text, advice, evidence });
  return id;
}

/**
 * For data of the table's that failed its check. It is told once for each `size` of her log.
 * @type {(journal: Journal, fault: Fault & {evidence?: object}, size: number) => void}
 */
export function raiseFault(journal, { code, message, evidence }, size) {
  const known = code === "rewound" || code === "forked";
  const id = raise(journal, known ? code : "unsound", { id: size, detail: message });
  if (evidence) journal.evidence[id] ??= evidence;
}

/** @type {(kind: Banner["kind"], advice: string) => (found: SliceFinding) => Banner} */
const finding =
  (kind, advice) =>
  ({ entry, code, message }) => ({
    id: `${code} ${entry}`,
    kind,
    code,
    entry,
    text: message,
    advice: ADVICE.get(code) ?? advice,
    evidence: true,
  });

/**
 * Gives a new key's journal what the old key has yet to tell her. Otherwise a GM could bury a
 * rewind, or a draw that he holds, under a new invitation.
 * @type {(journal: Journal, old: import("./vault.js").Vault) => void}
 */
export function inherit(journal, { slice, journal: old }) {
  const left = structuredClone(old);
  for (const { end, requests: [request] = [], label } of old.moves) {
    if (!end && request?.draw) raise(left, "request-lost", { id: request.counter, what: label });
  }
  for (const alarm of alarmsOf(slice, left).filter(({ id }) => !old.dismissed.includes(id))) {
    const id = `earlier ${alarm.id}`;
    journal.raised.push({
      ...alarm,
      id,
      advice: `This is from before your new invitation. ${ASK}`,
    });
    if (alarm.evidence) journal.evidence[id] = old.evidence[alarm.id] ?? slice.evidence();
  }
}

/**
 * Every alarm, dismissed or not.
 * @type {(slice: SliceReading, journal: Journal) => Banner[]}
 */
export const alarmsOf = (slice, journal) => [
  ...journal.raised.filter(({ kind }) => kind === "alarm"),
  ...slice.problems.map(finding("alarm", SHOW)),
];

/** @type {(slice: SliceReading, sentences: Map<number, string>, told: Banner[]) => Banner[]} */
function inHerName(slice, sentences, told) {
  const deeds = [...slice.entries.values()].filter(({ byGmInMyName }) => byGmInMyName);
  return deeds
    .filter(({ seq }) => !told.some(({ entry }) => entry === seq))
    .map(({ seq }) => ({
      id: `in-your-name ${seq}`,
      kind: "doubt",
      code: "in-your-name",
      entry: seq,
      text: `A GM acted in your name at #${seq}. ${sentences.get(seq) ?? ""}`.trim(),
      advice: "If you did not ask for that, say so now.",
    }));
}

/** @type {(slice: SliceReading) => Banner[]} */
function earlierKeys(slice) {
  const hers = [...slice.entries.values()].find(({ byMe }) => byMe)?.seq ?? 0;
  const keys = slice.earlierKeys.filter(({ at }) => at < hers);
  if (!keys.length) return [];
  const day = (/** @type {number} */ seq) =>
    new Date(slice.entries.get(seq)?.time ?? "").toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
  const listed = keys.map(({ at, fingerprint }) => `from ${day(at)} (key ${fingerprint})`);
  const devices = keys.length > 1 ? `${keys.length} other devices` : "another device";
  return [
    {
      id: "earlier-keys",
      kind: "notice",
      code: "earlier-keys",
      text: `Before this one, ${devices} played as you: ${listed.join(", and ")}.`,
      advice: "If that was you, all is well. If not, someone else could read and act as you.",
    },
  ];
}

/** @type {Banner} */
const NO_STORAGE = {
  id: "no-storage",
  kind: "alarm",
  code: "no-storage",
  text: "This browser has cleared your place in the game, or has no room to keep it.",
  advice: "Use “Save my seat” now, then reload this page and open that file.",
};

/**
 * Those that are not dismissed, the gravest first.
 * @type {(vault: import("./vault.js").Vault) => Banner[]}
 */
export function bannersOf({ slice, journal, sentences, broken }) {
  const grave = [...alarmsOf(slice, journal), ...slice.doubts.map(finding("doubt", ASK))];
  const all = [
    ...(broken ? [NO_STORAGE] : []),
    ...grave,
    ...inHerName(slice, sentences, grave),
    ...journal.raised.filter(({ kind }) => kind !== "alarm"),
    ...earlierKeys(slice),
  ];
  return all.filter(({ id }) => !journal.dismissed.includes(id));
}
