// Entry 0, which names the host and the game.

/** @param {unknown} entry */
function entryBytes(entry) {
  const bytes = utf8(canonical(entry));
  const fits = bytes.length <= LIMITS.entryBytes;
  demand(fits, "too-long", "The entry is larger than the format allows.");
  return bytes;
}

/** @type {(entry: unknown, host: Campaign["host"]) => Promise<void>} */
async function demandSigned(entry, host) {
  const message = "This entry is not what the GM signed. It was changed afterwards, or forged.";
  demand(await signedAs("entry", host, entry), "bad-signature", message);
}

/**
 * Checks entry 0, and gives the campaign that it creates.
 * @param {any} entry
 * @returns {Promise<Campaign>}
 */
async function campaignOf(entry) {
  having({ seq: INTEGER, body: OBJECT })(entry, "entry");
  demand(entry.seq === 0, "wrong-seq", "The first entry, which names the GM, is missing.");
  const host = await signerOf(HASH(entry.body.host, "body.host"));
  await demandSigned(entry, host);
  demand(entry.body.format === 1, "unknown-format", `The log is not in format 1. ${NEWER}`);
  const { type, prev } = ENTRY(entry, "entry");
  const first = type === "campaign.created" && prev === (await new Tree().root());
  demand(first, "malformed", "The first entry creates no campaign.");
  const { host: hostKey, box, title, rules, version, options } = CREATED(entry.body, "body");
  demandBoxKey(box);
  demandName(title);
  const game = findGame(rules, version);
  game.demandOptions(options);
  const id = hex(await leafHash(entryBytes(entry))).slice(0, 32);
  return { id, host, hostKey, title, options, game, version };
}
