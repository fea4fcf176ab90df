// Judging what the host says about secrets, as under "Claims" in docs/format.md.

/** Thrown at a secret that nobody has opened. */
const HIDDEN = new Error("hidden");
/** Thrown at an opened secret that the game cannot have, such as a rank of 7. */
const SENSELESS = new Error("senseless");

/**
 * What `look` gives, or undefined if it meets a hidden secret.
 * @template T
 * @param {() => T} look
 */
function unlessHidden(look) {
  try {
    return look();
  } catch (error) {
    if (error === HIDDEN) return undefined;
    throw error;
  }
}

/** @type {(secrets: Secrets) => Known} */
const knownFrom = (secrets) => ({
  value(ref) {
    if (!secrets.opened.has(ref)) throw HIDDEN;
    return secrets.opened.get(ref);
  },
  card(ref) {
    const card = secrets.cardIn(ref, this.value(ref));
    if (card === undefined) throw SENSELESS;
    return card;
  },
  salt(ref) {
    this.value(ref);
    return certain(secrets.salts.get(ref));
  },
});

/** @type {(value: unknown, known: Known) => unknown} */
const unsealed = (value, known) => (isSealed(value) ? known.value(value.sealed) : value);

/**
 * @param {ClaimRule<any>} rule
 * @param {Claim} claim
 * @param {Known} known
 * @returns {Promise<"proven" | "sealed" | "false">}
 */
async function standingOf(rule, claim, known) {
  const { says = null } = claim;
  try {
    if ("holds" in rule) {
      return (await rule.holds(claim, unsealed(says, known), known)) ? "proven" : "false";
    }
    const said = unlessHidden(() => unsealed(says, known));
    if (said !== undefined && rule.couldSay?.(claim, said, known) === false) return "false";
    const truth = await rule.judge(claim, known);
    if (said === undefined) return "sealed";
    return same(said, truth) ? "proven" : "false";
  } catch (error) {
    if (error === HIDDEN) return "sealed";
    if (error === SENSELESS) return "false";
    throw error;
  }
}

/** The claims of a log or proof. They are judged at its end, when the most is known. */
class Claims {
  /** @type {{ seq: number, claim: Claim, rule: ClaimRule<any>, seen: number }[]} */
  made = [];

  /**
   * `seen` is the size of the log at which a player signed for the entry, if one did.
   * @type {(seq: number, claims: Claim[], game: Game, seen?: number) => void}
   */
  add(seq, claims, game, seen = 0) {
    for (const claim of claims) {
      this.made.push({ seq, claim, rule: certain(game.claims.get(claim.claim)), seen });
    }
  }

  /**
   * How many have each standing, the entries with a sealed one, and a fault for the false ones.
   * `fixed` are the entries whose outcome was fixed before their player signed.
   * @param {Secrets} secrets
   */
  async judge(secrets) {
    const counts = { proven: 0, sealed: 0, false: 0 };
    const [known, sealed, faults] = [knownFrom(secrets), new Set(), new Map()];
    const fixed = [];
    for (const { seq, claim, rule, seen } of this.made) {
      const standing = await standingOf(rule, claim, known);
      counts[standing]++;
      if (standing === "sealed") sealed.add(seq);
      const fixedAt = standing === "proven" ? rule.fixedAt?.(claim, known) : undefined;
      if (fixedAt !== undefined && fixedAt < seen) fixed.push(seq);
      if (standing === "false") {
        faults.set(`${seq} ${claim.claim}`, new Fault("false-claim", rule.lie, seq));
      }
    }
    return { counts, sealed: [...sealed], fixed, faults: [...faults.values()] };
  }
}
