// The games that this verifier knows. Each is a file or a folder in games/, and adds itself.

/** @type {Map<string, () => Game>} By name. */
const GAMES = new Map();

/** @type {Conduct<State, any, any>} What holds for a step that says nothing else. */
const PLAIN_STEP = {
  decide() {},
  evolve() {},
  voidable: false,
  rests: true,
  since: () => 1,
  askedOf: () => undefined,
  openToPlayers: () => false,
  cites: () => [],
  characters: () => [],
  parties: () => [],
  perPlayer: false,
  audience: () => undefined,
  hasOutcome: () => false,
  awaitsRuling: () => false,
  actor: () => undefined,
  cardsAtStake: () => undefined,
  keptOut: () => [],
  drawsIfRefused: async () => false,
  audienceIfAsked: () => undefined,
  secretsIfAsked: () => [],
  claimsIfAsked: () => [],
  stillDue: () => true,
};

/**
 * A game's rules, in every version. A rule that differs asks `state.version`.
 * @implements {Rules<any>}
 */
class Game {
  /** @type {Map<string, Step & { body: Shape<EntryBody> }>} */
  steps = new Map();
  /** @type {Map<string, ClaimRule<any> & { shape: Shape<any> }>} */
  claims = new Map();
  /** @type {Map<string, { values: unknown[], needed: boolean }>} */
  options = new Map();
  proving = PLAIN_PROVING;

  /**
   * @param {typeof State} state What the game keeps track of.
   * @param {number} version The latest.
   */
  constructor(state, version) {
    this.version = version;
    this.State = state;
  }

  /** @type {Rules<any>["step"]} */
  step(type, described) {
    /** @type {Step} */
    const step = { ...PLAIN_STEP, result: NOTHING, ...described };
    this.steps.set(type, { ...step, body: bodyShape(step, this.readClaim) });
  }

  /** @type {Rules<any>["claim"]} */
  claim(name, fields, rule) {
    this.claims.set(name, { ...rule, shape: wholeClaim(name, fields) });
  }

  /** @type {Rules<any>["option"]} */
  option(name, values, needed = true) {
    this.options.set(name, { values, needed });
  }

  /** @type {Rules<any>["inProofs"]} */
  inProofs(proving) {
    this.proving = { ...PLAIN_PROVING, ...proving };
  }

  /** @type {Shape<Claim>} */
  readClaim = (value, where, reading) => {
    const { claim } = OBJECT(value, where);
    const implied = claim === undefined && this.claims.size === 1;
    demand(!implied, "not-canonical", `“${where}” does not say that it is the game's one claim.`);
    return (this.claims.get(claim)?.shape ?? NOTHING)(value, where, reading);
  };

  /**
   * An entry's rule, and its body with every default filled in.
   * @param {{ type: string, body: unknown }} entry
   */
  read({ type, body }) {
    const step = this.steps.get(type);
    demand(step, "unknown-type", `“${type}” is not a known kind of entry. ${NEWER}`);
    return { step, body: step.body(body, "body") };
  }

  /**
   * The command inside a request or an ask.
   * @param {{ type: string, command: unknown }} holder
   */
  wanted({ type, command }) {
    const step = this.steps.get(type);
    try {
      if (step) return { step, command: step.command(command, "command", "filled") };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
    throw new Fault("bad-command", "The entry asks for something that this game does not have.");
  }

  /** @param {Options} chosen */
  demandOptions(chosen) {
    const known = Object.keys(chosen).every((name) => this.options.has(name));
    demand(known, "unknown-option", "The campaign has a house rule that its game does not.");
    for (const [name, { values, needed }] of this.options) {
      const fits = name in chosen ? values.includes(chosen[name]) : !needed;
      demand(fits, "bad-option", `The house rule “${name}” has no value that the game allows.`);
    }
  }
}

/**
 * Adds a game, with every version up to this one. `define` runs only once a log names the game,
 * so a game's files may load in any order.
 * @template {State} S
 * @param {string} name
 * @param {number} version
 * @param {() => new (campaign: Campaign) => S} state
 * @param {(rules: Rules<S>) => void} define
 */
function addGame(name, version, state, define) {
  GAMES.set(name, () => {
    const game = new Game(/** @type {any} */ (state()), version);
    const common = [sessionSteps, rulingSteps, disclosureSteps, seatSteps, refusalSteps];
    for (const steps of [...common, noteSteps, upgradeSteps, define]) steps(game);
    return game;
  });
}

/** @type {(name: string, version: number) => Game} */
function findGame(name, version) {
  const game = GAMES.get(name)?.();
  if (game && version >= 1 && version <= game.version) return game;
  throw new Unchecked(
    "unknown-rules",
    `The log plays “${name}”, version ${version}. That says nothing for or against it. ` +
      "Try a newer verifier page, or “fairdeal verify”.",
  );
}
