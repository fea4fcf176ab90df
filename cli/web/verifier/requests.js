// Players' signed requests, as under "Requests" in docs/format.md.

/**
 * @param {Campaign} campaign
 * @param {SignedRequest} request
 * @param {object} spelled The request as it was signed.
 */
async function demandSignedRequest(campaign, request, spelled) {
  const { key, draw } = request;
  const unsigned = Object.entries(spelled).filter(([name]) => name !== "sig");
  const small = utf8(canonical(Object.fromEntries(unsigned))).length <= LIMITS.requestBytes;
  demand(small, "too-long", "The request in this entry is larger than the format allows.");
  const sound = isHash(key) && isStrongKey(key) && (!draw || isHash(draw.link));
  const signed = sound && (await signedAs("request", await signerOf(key), spelled));
  demand(signed, "bad-request", "The request in this entry is not what the player signed.");
  const ours = request.campaign === campaign.id;
  demand(ours, "wrong-campaign", "The request in this entry was made for another campaign.");
}

/**
 * What a request must be to stand in the log at all, even as a refusal.
 * @type {(state: State, request: SignedRequest, spelled: object) => Promise<void>}
 */
async function admitRequest(state, request, spelled) {
  const { key, counter, head, draw } = request;
  await demandSignedRequest(state.campaign, request, spelled);
  const seat = state.seats.get(key);
  const seated = seat ? seat.role !== "host" : request.type === "seat.taken";
  demand(seated, "no-seat", "The request's signer has no seat.");
  const fresh = !state.answered.has(`${key} ${counter}`);
  demand(fresh, "request-used", "The request has been answered before.");
  const seen = head.size > 0 && state.past.roots[head.size] === head.root;
  demand(seen, "unknown-head", "The player made this request on another version of the log.");
  if (!draw) return;
  const lane = state.chance.joint.get(key);
  const next = lane?.id === draw.lane && !isSpent(lane) && draw.n === lane.n + 1;
  const linked = next && (await tagged("link", draw.link)) === lane.theirs;
  demand(linked, "out-of-turn", "The request is not for the player's next draw.");
}

/**
 * Checks that the signer's role allows a request. Gives the character that a player's acts for.
 * @type {(state: State, request: SignedRequest) => number | undefined}
 */
function permitRequest(state, request) {
  const { step, command } = state.wanted(request);
  if (["seat.taken", "lane.renewed"].includes(request.type)) return undefined;
  const seat = certain(state.seats.get(request.key));
  if (seat.role === "gm") {
    const hosts = ["seat.dismissed", "draw.asked", "rules.upgraded"].includes(request.type);
    demand(!hosts, "not-allowed", "A further GM asks for what only the host may do.");
    return undefined;
  }
  if (request.asked === undefined && step.openToPlayers(state)) return undefined;
  const who =
    request.asked === undefined
      ? step.actor(state, command)
      : askedOf(state, request, request.asked, step);
  demand(who !== undefined, "not-allowed", "A player asks for what only a GM may do.");
  const own = seat.characters.includes(who);
  demand(own, "not-your-character", "A player acts for somebody else's character.");
  return who;
}

/**
 * Whom an ask was for, if this request approves just what it asked.
 * @type {(state: State, request: SignedRequest, asked: number, step: Step) => number | undefined}
 */
function askedOf({ past }, { key, head, type, command }, asked, step) {
  const ask = asked < head.size ? past.entries[asked] : undefined;
  const approved = { type, command: step.command(command, "command", "bare") };
  if (ask?.type !== "draw.asked" || !isSameCommand(ask.command, approved)) return undefined;
  const again = past
    .about(asked)
    .some(({ request }) => request?.key === key && request.asked === asked);
  demand(!again, "not-asked", `The player has already answered #${asked}.`);
  return ask.command.who;
}

/** @typedef {{ type: string, command: any }} Typed */
/** @type {(one: Typed, other: Typed) => boolean} */
const isSameCommand = (one, other) => one.type === other.type && same(one.command, other.command);

/** @type {(request: SignedRequest, asked: number | undefined, done: Typed) => void} */
function demandAnswerTo(request, asked, done) {
  const passedOn = done.type === "draw.asked" && request.type !== done.type;
  const right = isSameCommand(passedOn ? done.command : done, request) && asked === request.asked;
  demand(right, "wrong-request", "The entry is not what the player asked for.");
}

/**
 * An entry does just what any request, and any ask that it carries out, said.
 * @param {State} state
 * @param {Pick<EntryBody, "request" | "asked">} body
 * @param {Typed} done The entry's command as it was signed.
 */
function demandAnswers(state, { request, asked }, done) {
  const { type } = done;
  if (request && type !== "request.refused") {
    demandAnswerTo(request, asked, done);
    const mayAsk = type !== "draw.asked" || state.seats.get(request.key)?.role === "gm";
    demand(mayAsk, "not-allowed", "Only a GM can ask a player for a draw.");
    permitRequest(state, request);
  }
  if (asked === undefined) return;
  const waits = state.asks.has(asked) && isSameCommand(state.past.entries[asked].command, done);
  demand(
    waits,
    "not-asked",
    `The entry claims to carry out #${asked}, which does not wait for it.`,
  );
}
