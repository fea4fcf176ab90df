// Deciding a command as far as that goes without the host: up to its draw, or to a secret.

/** The rest needs the host. `stakes` are there if that is for a draw. */
class Stop extends Error {
  /** @param {Stakes} [stakes] */
  constructor(stakes) {
    super("stop");
    this.stakes = stakes;
  }
}

/** A table with no chance in it, and no secrets. */
class Probe extends Table {
  /**
   * @param {State} state
   * @param {Pick<EntryBody, "command" | "request" | "asked">} wanted
   */
  constructor(state, wanted) {
    const nothing = { lanes: [], shares: [], envelopes: [], openings: [], claims: [], names: [] };
    super(state, { ...nothing, once: "", ...wanted });
  }

  /** @override */
  commitLane() {
    throw new Stop();
  }

  /** @override */
  shuffle() {
    throw new Stop();
  }

  /**
   * @override
   * @type {Table["laneFor"]}
   */
  laneFor(_, stakes) {
    throw new Stop(STAKES(stakes, "", "filled"));
  }

  /**
   * @override
   * @type {Table["openIf"]}
   */
  openIf() {
    throw new Stop();
  }

  /**
   * A claim of yes or no is one without which the step is refused, so it is taken as yes.
   * @override
   * @type {Table["claim"]}
   */
  claim(_, type) {
    if (type === "boolean") return true;
    throw new Stop();
  }

  /**
   * What the command would draw, if anything. Throws what the rules would.
   * @param {Step} step
   */
  async stakes(step) {
    try {
      await step.decide(this.state, this.offered.command, this);
      return undefined;
    } catch (error) {
      if (error instanceof Stop) return error.stakes;
      throw error;
    }
  }
}

/**
 * What a keyed player would sign for, in approving a command now.
 * @type {(state: State, step: Step, command: unknown) => Promise<Stakes | undefined>}
 */
function stakesIfApproved(state, step, command) {
  const probe = new Probe(state, { command });
  probe.forPlayer = true;
  return probe.stakes(step);
}

/**
 * Whether a refused request broke no rule that the log can show, whatever reason the host gave.
 * @param {State} state As it was just before the refusal.
 * @param {SignedRequest} request
 */
async function isVeto(state, request) {
  const { type, key, draw, asked } = request;
  if (type === "request.refused") return false;
  try {
    const { step, command } = state.wanted(request);
    const done = { type, command: step.command(request.command, "command", "bare") };
    demandAnswers(state, { request, asked }, done);
    const probe = new Probe(state, { command, request, asked });
    const stakes = await probe.stakes(step);
    if (!stakes || !probe.forPlayer) return !draw;
    const canDraw = !stakes.blind || Boolean(state.chance.joint.get(key)?.blinds);
    return same(draw?.stakes, stakes) && canDraw;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // The host sees to a missing deck, but a new one changes the stakes of a draw.
    return error.code === "deck-needed" && !draw;
  }
}
