// What a `Slice` takes and gives. No page holds this file.

interface SliceHead {
  size: number;
  root: string;
}

/** An entry as it was signed. */
interface SignedEntry {
  seq: number;
  type: string;
  time: string;
  prev: string;
  sig: string;
  body: any;
}

/** As under "Slices" in docs/table-protocol.md. */
interface SlicePart {
  checkpoint: string;
  path: string[];
  entries: { entry: SignedEntry; path: string[] }[];
}

/** Opens an envelope from the host to this seat. The slice checks what it gives. */
type EnvelopeOpener = (
  envelope: { ref: string; to: string; box: string },
  commitment: string,
) => Promise<Opening | null>;

type SliceLabel = "checked" | "gms-word" | "doubt" | "false";

interface SliceEntry {
  seq: number;
  type: string;
  time: string;
  /** With every default filled in. An entry that cannot be read has an empty command. */
  body: Omit<EntryBody, "command" | "result"> & { command: any; result?: any };
  signed: SignedEntry;
  /** Whether one of her characters takes part. */
  mine: boolean;
  /** Whether her key asked for it. */
  byMe: boolean;
  /** Whether a GM chose or drew for a character while her key held it. */
  byGmInMyName: boolean;
  /** The best that the slice can show. */
  grade: Drawn["grade"] | null;
  /** Of the whole result. It is null unless the entry is a result of hers, in doubt, or false. */
  label: SliceLabel | null;
  /** Of her own dice or cards alone. They may be checked where an opponent's total is not. */
  drawLabel: SliceLabel | null;
  /** A key of `REASONS` in labels.js, or the code of the doubt or problem. */
  why: string;
  /** The same, as a sentence or two for the player. */
  reason: string;
  /** Whether its outcome was fixed before she signed. */
  fixed: boolean;
  voidedBy: number | null;
}

interface SliceFinding {
  entry: number;
  code: string;
  message: string;
}

interface SliceCharacter {
  who: number;
  name: string;
  player: string;
  npc: boolean;
  retired: boolean;
  holder: string;
  keyed: boolean;
}

/** Her live joint lane. Her next link is number `n + 1` of the chain with this `nonce`. */
interface SliceLane {
  id: string;
  n: number;
  nonce: string;
  /** The entry that made it. */
  at: number;
  /** The entry of its last draw, or 0. */
  drawnAt: number;
  /** Her last link, or her chain's tip. */
  theirs: string;
  /** How many blind values are left. */
  blinds: number;
  spent: boolean;
}

/**
 * An `ask` has the `type` and `command` to approve, as they were signed. The other kinds have
 * those of the entry that waits: an `answer` to a challenge or contest, or a persuasion's `offer`.
 */
interface SliceWait {
  entry: number;
  kind: "ask" | "answer" | "offer";
  who: number;
  type: string;
  command: any;
}

/** Another key that held one of her characters. `until` is its dismissal. */
interface EarlierKey {
  key: string;
  fingerprint: string;
  who: number[];
  at: number;
  until: number | null;
}

/** `card` is its number in one pack, if she can open it. */
interface HeldCard {
  ref: string;
  card: number | undefined;
}

interface FalkensteinHoldings {
  /** Every ability, with its suit. */
  suits: Map<string, string>;
  /** The worth of a rank of hers, from 3 to 18. An ability that the sheet lacks is Average, 6. */
  rank(who: number, ability: string): number | undefined;
  /** Those that the sheet lists. */
  ranks(who: number): Map<string, number | undefined>;
  hand(who: number): { dealt: number; cards: HeldCard[]; paper: boolean } | undefined;
  banked(who: number): (HeldCard & { at: number; used: boolean }) | undefined;
  submission(
    who: number,
  ): { at: number; resolved: number; closed?: number; text?: string; use?: string } | undefined;
  /** The id of the deck that her next hand would come from. */
  ownDeck(who: number): string | undefined;
  /** What a card adds to an ability. */
  worth(card: number, ability: string): number;
  /** How many of a list's 20 lines this text takes. */
  lines(text: string): number;
}

/** It is `known` if she has all the entries that led to it. */
interface WillpowerLine {
  entry: number;
  change: number;
  willpower: number;
  rating: number;
  known: boolean;
}

interface DicePoolHoldings {
  traits: Map<string, Trait>;
  sheet(who: number): { dots: Map<string, number>; quirk: string; contacts: Map<string, string> };
  willpower(who: number): { points: number; rating: number };
  /** The known changes of her willpower, earliest first. */
  statement(who: number): WillpowerLine[];
  harm(who: number): { health: number; psyche: number };
  /** `canSpend` is whether a point of willpower may go on it now. */
  latestRoll(who: number): { entry: number; spent: boolean; canSpend: boolean } | undefined;
  /** The running checks in which one of her characters rolls, or is being persuaded. */
  checks: Check[];
  /** The persuasions that wait for her. `offer` is the entry to answer. */
  offers: { who: number; check: number; offer: number; successes: number }[];
  /** The terms that a roll's pool is the sum of. Throws a Fault if the rules refuse them. */
  parts(command: object): { kind: string; dice: number; name?: string; who?: number }[];
}

/** `checker.Slice` is the class, and `checker.Slice.start(first, key, open)` makes one. */
interface SliceReading {
  /**
   * Checks a part, and gives its new entries. `root` and `floor` are those that came with it, and
   * must be stored with it. The part's path is from the present `head`, unless its own head is one
   * of `heads`. Throws a Fault, and then changes nothing: `bad-checkpoint`, `bad-path`,
   * `bad-signature`, `malformed`, `rewound`, or `forked` with a fork file as its `evidence`.
   */
  add(part: SlicePart, root?: string, floor?: number): Promise<SliceEntry[]>;
  readonly key: string;
  readonly campaign: Campaign & { box: string; rules: string };
  /** Of size 0 before the first part. */
  readonly head: SliceHead;
  readonly heads: (SliceHead & { checkpoint: string })[];
  /** She has her whole slice from this entry on. */
  readonly floor: number;
  readonly version: number;
  /** `at` is the entry that opened it. All are 0 or false before the first. */
  readonly session: { number: number; open: boolean; at: number };
  readonly characters: Map<number, SliceCharacter>;
  /** Her key's characters, also after its dismissal. */
  readonly mine: number[];
  readonly dismissed: boolean;
  readonly lane: SliceLane | undefined;
  /** The live table lanes that a word of hers would cut now. `word` is "" if none has. */
  readonly cuttable: { id: string; owner: number; at: number; word: string }[];
  readonly earlierKeys: EarlierKey[];
  /** In ascending order. Labels change in place, and older history replaces the map. */
  readonly entries: Map<number, SliceEntry>;
  readonly problems: SliceFinding[];
  readonly doubts: SliceFinding[];
  readonly waits: SliceWait[];
  /** The game's own holdings, such as `FalkensteinHoldings`, by `campaign.rules`. */
  readonly game: any;
  /** What she can open, checked against its commitment. */
  value(ref: string): unknown;
  /** A playing card's number in one pack. */
  card(ref: string): number | undefined;
  /** Any card of any deck, which `checker.cardName` names. */
  face(ref: string): Face | undefined;
  /**
   * The stakes that a command has by her own reckoning, as they are signed, or undefined if it
   * draws nothing. Throws a Fault if the rules refuse it. She is not sent an NPC's harm, so pass
   * the stakes that the table `offered`: they are given back if harm explains the difference.
   */
  stakesFor(type: string, command: object, offered?: object): Promise<Sparse<Stakes> | undefined>;
  /** Whether an entry of the published log should have been in her slice, and was not. */
  concerns(entry: SignedEntry): boolean;
  /** Proof format 2, for `canonical`. */
  evidence(): object;
}

/** A game's part in checking a slice. Its `slice.js` adds this to `SLICE_GAMES`. */
interface SliceGame<S extends State> {
  /**
   * Fills in, from what the entry says, the holdings that she cannot know, so that the entry can
   * be applied. Gives whether its command can then be decided again.
   */
  fill(state: S, sight: Sight, entry: Entry): boolean;
  /** Told of each entry just after it is applied. */
  applied?(state: S, sight: Sight, entry: Entry): void;
  /** Whether an entry of hers may rest on one that is about others alone. */
  mayLack(entry: Entry): boolean;
  /** The character whose own choice the entry holds, where no player could have requested it. */
  chooser(entry: Entry): number | undefined;
  /** Whether an entry with no draw and no outcome is a result all the same, and gets a label. */
  settles(entry: Entry): boolean;
  /** Why a result that was decided again is still the GM's word, if it is. */
  caveat(reckoning: Reckoning, entry: Entry): Reason | undefined;
  /** What waits for a character, besides asks. */
  waits(state: S): { entry: number; kind: string; who: number }[];
  /** The state and command to work stakes out from. It must not change the state. */
  atStake(state: S, sight: Sight, command: any, offer: Sparse<Stakes>): { state: S; command: any };
  holdings(state: S, reckoning: Reckoning): object;
}

interface GameSums {
  cardValue: typeof cardValue;
  shiftedRank: typeof shiftedRank;
  toRoll: typeof toRoll;
  successesIn: typeof successesIn;
  rollOutcome: typeof rollOutcome;
}
