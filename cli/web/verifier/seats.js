// Players' keys and their signed requests, as under "Requests" in docs/format.md.
// What a seat may ask for, and whether a refusal had grounds, are matters of the games' rules.

class Seats {
  seated = new Set();
  counters = new Set();

  constructor(campaign, roots, chance) {
    Object.assign(this, { campaign, roots, chance });
  }

  /** Whether the request may stand in the log, and the entry answers it. */
  async admit({ type, body }) {
    const { request } = body;
    if (!request) {
      const needed = ["seat.taken", "lane.renewed", "request.refused"].includes(type);
      demand(!needed, "no-request", "The entry answers a player's request, but holds none.");
      return;
    }
    const { key, counter, head } = request;
    const signed = await signedAs("request", await signerOf(key), request);
    demand(signed, "bad-request", "The request in this entry is not what the player signed.");
    const ours = request.campaign === this.campaign.id;
    demand(ours, "wrong-campaign", "The request in this entry was made for another campaign.");
    const seated = this.seated.has(key) || request.type === "seat.taken";
    demand(seated && key !== this.campaign.hostKey, "no-seat", "The request's signer has no seat.");
    const use = `${key} ${counter}`;
    demand(!this.counters.has(use), "request-used", "The request has been answered before.");
    this.counters.add(use);
    const seen = this.roots[head.size] === head.root;
    demand(seen, "unknown-head", "The player made this request on another version of the log.");
    if (request.draw) await this.demandTurn(request);
    demand(answers(type, body), "wrong-request", "The entry is not what the player asked for.");
  }

  async demandTurn({ key, draw }) {
    const lane = this.chance.joint.get(key);
    const next = lane?.id === draw.lane && draw.n === lane.n + 1;
    const linked = next && (await tagged("link", draw.link)) === lane.theirs;
    demand(linked, "out-of-turn", "The request is not for the player's next draw.");
  }

  follow({ type, body }) {
    if (type === "seat.taken") this.seated.add(body.request.key);
    if (type === "seat.dismissed") this.seated.delete(body.command.key);
  }
}

function answers(type, { command, asked, request }) {
  if (type === "request.refused") return true;
  const passedOn = type === "draw.asked" && request.type !== type;
  const done = passedOn ? command : { type, command };
  return done.type === request.type && same(done.command, request.command) && asked === request.asked;
}

/** The draw must be the one that the player signed for. A refusal must show what it would give. */
function demandStakes({ type, body: { request, draw, openings = [] } }) {
  if (!request?.draw) return;
  const refused = type === "request.refused";
  const message = "The draw is not of the dice or cards that the player asked for.";
  demand(draw, refused ? "wrong-draw" : "stakes-changed", message);
  if (refused && !draw.dice && !draw.blind && !draw.slots) return;
  const { dice = 0, blind = false, deck = "", cards = 0 } = request.draw.stakes;
  const count = draw.blind?.count ?? draw.dice?.length ?? 0;
  const drawn = [count, Boolean(draw.blind), draw.deck ?? "", draw.slots?.length ?? 0];
  demand(same(drawn, [dice, blind, deck, cards]), "stakes-changed", message);
  if (!refused) return;
  const due = draw.blind ? [draw.blind.value] : (draw.slots ?? []).map((slot) => `${deck}:${slot}`);
  const shown = due.every((ref) => openings.some((opening) => opening.ref === ref));
  demand(shown, "missing-opening", "The GM refused a draw without showing what would have come.");
}
