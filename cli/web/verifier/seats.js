// Players' keys and their signed requests, as under "Requests" in docs/format.md.
// What a seat may ask for, and whether a refusal had grounds, are matters of the games' rules.

const MAX_DICE = 1000;
const OTHER_STAKES = "The draw is not of the dice or cards that the player asked for.";
const stakesOf = ({ dice = [], blind, deck = "", slots = [] }) => [
  blind?.count ?? dice.length,
  Boolean(blind),
  deck,
  slots.length,
];

class Seats {
  roles = new Map(); // By key.
  counters = new Set();

  constructor(campaign, roots, chance) {
    Object.assign(this, { campaign, roots, chance });
  }

  /** Whether the request may stand in the log, and the entry answers it. */
  async admit({ type, body }) {
    const { request } = body;
    if (!request) {
      const needed = ["seat.taken", "lane.renewed", "request.refused"].includes(type);
      demand(!needed, "request-needed", "The entry answers a player's request, but holds none.");
      return;
    }
    const { key, counter, head } = request;
    const signed = await signedAs("request", await signerOf(key), request);
    demand(signed, "bad-request", "The request in this entry is not what the player signed.");
    const ours = request.campaign === this.campaign.id;
    demand(ours, "wrong-campaign", "The request in this entry was made for another campaign.");
    const seated = this.roles.has(key) || request.type === "seat.taken";
    demand(seated && key !== this.campaign.hostKey, "no-seat", "The request's signer has no seat.");
    const use = `${key} ${counter}`;
    demand(!this.counters.has(use), "request-used", "The request has been answered before.");
    this.counters.add(use);
    const seen = this.roots[head.size] === head.root;
    demand(seen, "unknown-head", "The player made this request on another version of the log.");
    if (request.draw) await this.demandTurn(request);
    demand(answers(type, body), "wrong-request", "The entry is not what the player asked for.");
    const unlinked = body.draw && !request.draw && this.roles.get(key) === "player";
    demand(!unlinked, "stakes-changed", "The entry draws for a player who gave no part in it.");
  }

  async demandTurn({ key, draw }) {
    const lane = this.chance.joint.get(key);
    const next = lane?.id === draw.lane && draw.n === lane.n + 1;
    const linked = next && (await tagged("link", draw.link)) === lane.theirs;
    demand(linked, "out-of-turn", "The request is not for the player's next draw.");
  }

  /** The draw must be the one that the player signed for. */
  demandStakes({ type, body }) {
    const { request, draw } = body;
    if (!request?.draw) return;
    demand(draw, "wrong-draw", "The player gave their part of a draw, but the entry has none.");
    if (type === "request.refused") return this.demandShown(body);
    const { dice = 0, blind = false, deck = "", cards = 0 } = request.draw.stakes;
    demand(same(stakesOf(draw), [dice, blind, deck, cards]), "stakes-changed", OTHER_STAKES);
  }

  /** A refusal shows what would have come. Whether it may show cards is for the rules to say. */
  demandShown({ request, draw, openings = [] }) {
    const { dice = 0, blind = false, deck = "", cards = 0 } = request.draw.stakes;
    const hasBlinds = this.chance.joint.get(request.key).blindsLeft > 0;
    const rolls = dice > 0 && dice <= MAX_DICE && !deck && !cards && (!blind || hasBlinds);
    const due = draw.slots ? [0, false, deck, cards] : [rolls ? dice : 0, rolls && blind, "", 0];
    demand(same(stakesOf(draw), due), draw.slots ? "wrong-slots" : "wrong-dice", OTHER_STAKES);
    const refs = draw.blind
      ? [draw.blind.value]
      : (draw.slots ?? []).map((slot) => `${deck}:${slot}`);
    const shown = refs.every((ref) => openings.some((opening) => opening.ref === ref));
    demand(shown, "missing-opening", "The GM refused a draw without showing what would have come.");
  }

  follow({ type, body }) {
    if (type === "seat.taken") this.roles.set(body.request.key, body.command.role);
    if (type === "seat.dismissed") this.roles.delete(body.command.key);
  }
}

function answers(type, { command, asked, request }) {
  if (type === "request.refused") return true;
  const passedOn = type === "draw.asked" && request.type !== type;
  const done = passedOn ? command : { type, command };
  return (
    done.type === request.type && same(done.command, request.command) && asked === request.asked
  );
}
