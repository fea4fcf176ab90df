// What a proof shows, in the sentences of `fairdeal verify`: entries, secrets, what they bear out.

const SECRET_KINDS = new Map([
  ["card", "card"],
  ["event", "event card"],
  ["rank", "rank"],
  ["difficulty", "difficulty"],
  ["item", "listed action"],
  ["opponent", "opponent, if any"],
  ["terms", "private terms"],
  ["result", "sealed result"],
  ["text", "text"],
]);
/** Random bytes, which tell a person nothing. */
const UNREADABLE = ["blind", "row"];

/** @type {(excerpt: Excerpt, draws: Map<number, string>) => Promise<string[]>} */
async function shownBy(excerpt, draws) {
  const { proving } = excerpt.campaign.game;
  const told = excerpt.all.flatMap((entry) => {
    const drawn = draws.get(entry.seq);
    const caption = proving.caption(entry, excerpt) ?? (drawn && "has a draw");
    return caption ? `#${entry.seq} ${caption}. ${drawn ?? ""}`.trim() : [];
  });
  for (const { ref, kind, what, holders } of secretsIn(excerpt)) {
    if (UNREADABLE.includes(kind)) continue;
    told.push(`The ${what} is ${spellSecret(excerpt, ref, kind, holders)}.`);
  }
  for (const entry of excerpt.all) told.push(...(await borneOut(excerpt, entry)));
  return told;
}

/** The same secrets as data, each with the entry that hid it. */
function openedIn(/** @type {Excerpt} */ excerpt) {
  const { secrets } = excerpt;
  const opened = secretsIn(excerpt).map(({ entry, ref, kind, to }) => {
    const value = (kind === "card" && secrets.card(ref)) || secrets.opened.get(ref);
    return { entry, ref, kind: kind || "value", to, value };
  });
  return opened.sort((one, other) => one.entry - other.entry);
}

/** Each opened secret: its kind, and what it is, whose and where from. */
function secretsIn(/** @type {Excerpt} */ excerpt) {
  const { all, secrets, campaign } = excerpt;
  const [{ proving }, naming] = [campaign.game, all.map(namedBy)];
  return [...secrets.opened.keys()].map((ref) => {
    const isIt = (/** @type {{ ref: string }} */ one) => one.ref === ref;
    const holders = all.filter(({ openings }, i) => naming[i].has(ref) || openings.some(isIt));
    const entry = holders.find(({ shares }) => shares.some(isIt)) ?? holders[0];
    const share = entry.shares.find(isIt);
    let [kind, where] = ["", ` that #${entry.seq} rests on`];
    if (share) {
      const uses = all.flatMap((user) =>
        proving.fromHand(user).flatMap((card) => (card === ref ? ` and used at #${user.seq}` : [])),
      );
      [kind, where] = [share.kind, `, sealed at #${entry.seq}${uses.join("")},`];
    } else if (entry.openings.some(isIt)) {
      if (entry.draw?.blind) kind = "blind";
      if (isInDeck(ref)) kind = "card";
      where = ` opened at #${entry.seq}`;
    }
    const unnamed = { what: SECRET_KINDS.get(kind) ?? "value", who: share?.to[0] };
    const { what, who } = bestName(excerpt, entry, ref) ?? unnamed;
    const whose = who === undefined ? "" : ` of ${excerpt.name(who, entry.seq)}`;
    kind ||= what.endsWith("rank") ? "rank" : "";
    return {
      ref,
      kind,
      what: what + whose + where,
      holders,
      entry: entry.seq,
      to: share?.to ?? [],
    };
  });
}

/**
 * The fullest name that an entry or those that it cites have for a secret. An answer leaves it to
 * its question to name the ability.
 * @type {(excerpt: Excerpt, entry: Included, ref: string) => SecretName | undefined}
 */
function bestName({ entries, campaign }, entry, ref) {
  const cited = [...entry.step.cites({ ...entry, deck: undefined }), entry.asked].flatMap(
    (at) => entries.get(at ?? -1) ?? [],
  );
  const names = [entry, ...cited].flatMap(
    (one) => campaign.game.proving.nameSecret(one, ref) ?? [],
  );
  return names.sort((one, other) => other.what.length - one.what.length)[0];
}

/** @type {(excerpt: Excerpt, ref: string, kind: string, holders: Included[]) => string} */
function spellSecret({ secrets, campaign }, ref, kind, holders) {
  const value = secrets.opened.get(ref);
  const card = ["card", "event"].includes(kind) ? secrets.face(ref, value) : undefined;
  if (card === undefined) return campaign.game.proving.spell(kind, value);
  if (typeof card === "string") return inWords(card);
  const claims = holders.flatMap((entry) => entry.claims);
  const drawn = isInDeck(ref) || claims.some(({ says }) => same(says, { sealed: ref }));
  const face = RANKS[card % 13].replace(/^([a-z]).*/, (_, initial) => initial.toUpperCase());
  const symbol = card < PACK ? face + "♣♦♥♠"[Math.floor(card / 13)] : `the ${cardName(card)}`;
  return drawn ? symbol : `${symbol}, by the GM's word: it is from no deck in the log`;
}

/** @type {(excerpt: Excerpt, entry: Included) => Promise<string[]>} */
async function borneOut(excerpt, entry) {
  const [{ known, campaign }, told] = [excerpt, /** @type {string[]} */ ([])];
  for (const claim of entry.claims) {
    const rule = certain(campaign.game.claims.get(claim.claim));
    if ((await standingOf(rule, claim, known)) !== "proven" || !excerpt.grounds(claim)) continue;
    told.push(
      `So ${campaign.game.proving.proven(claim, unsealed(claim.says, known), entry, excerpt)}.`,
    );
    if ((rule.fixedAt?.(claim, known) ?? Infinity) < excerpt.signedAt(entry)) {
      const { fingerprint } = await signerOf(certain(entry.request).key);
      told.push(`That was fixed before the key ${fingerprint} signed for #${entry.seq}.`);
    }
  }
  return told;
}
