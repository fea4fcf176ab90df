// Types for `tsc --checkJs`. No page holds this file.

/** How a shape reads a value: see shapes.js. */
type Reading = "signed" | "filled" | "bare";

type Shape<T> = ((value: any, where: string, reading?: Reading) => T) & {
  /** What a record's field holds when it is left out. */
  otherwise?: T;
  /** Whether that value may also be spelled out. */
  eitherWay?: boolean;
};

type Of<S> = S extends Shape<infer T> ? T : never;
type Fields<F> = { [K in keyof F as K extends `${string}?` ? never : K]: Of<F[K]> } & {
  [K in keyof F as K extends `${infer Name}?` ? Name : never]?: Of<F[K]>;
};
/** A value that may leave out its defaults. */
type Sparse<T> = T extends object ? { [K in keyof T]?: Sparse<T[K]> } : T;

type Sealed = { sealed: string };
/** A playing card's number in one pack, or any other card's name. */
type Face = number | string;
type EntryBody = Of<ReturnType<typeof bodyShape>>;
type SignedRequest = Of<typeof REQUEST>;
type Stakes = Of<typeof STAKES>;
type Draw = Of<typeof DRAW>;
type Opening = Of<typeof OPENINGS>[number];
type Claim = { claim: string; says?: unknown; [field: string]: unknown };
/** A blind draw's seed, and the ref of the sealed value that hides its result. */
type Blinded = { seed: string; value: string };
type Options = Record<string, number | string>;

interface Campaign {
  id: string;
  host: { fingerprint: string };
  hostKey: string;
  title: string;
  options: Options;
  game: Game;
  /** Of the rules, before any upgrade. */
  version: number;
}

/** An entry that has passed, with the rule for its type. */
interface Entry<C = any, R = any> {
  seq: number;
  type: string;
  step: Step;
  command: C;
  result: R;
  draw?: Draw;
  redo?: EntryBody["redo"];
  reported?: number;
  request?: SignedRequest;
  shares: EntryBody["shares"];
  claims: Claim[];
  /** The deck that it shuffled. */
  deck?: Deck;
  madeTableLane?: boolean;
}

/** All that the rules say about one type of entry, besides its shapes. */
interface Conduct<S, C, R> {
  /** Throws if the command is refused. Gives the result, and tells the table what else is due. */
  decide(state: S, command: C, table: Table): Sparse<R> | Promise<Sparse<R>>;
  /** Applies an entry that has passed. */
  evolve(state: S, entry: Entry<C, R>): void;
  voidable: boolean;
  /** While the entry stands, those that it cites cannot be voided. */
  rests: boolean;
  /** The first version that has all the fields of this command. */
  since(command: C): number;
  /** The character whose keyed player a GM can ask for this draw. */
  askedOf(command: C): number | undefined;
  /** Whether any player may request it, whomever it is about. */
  openToPlayers(state: S): boolean;
  cites(entry: Entry<C, R>): (number | undefined)[];
  characters(entry: Pick<Entry<C, R>, "command" | "result">): number[];
  /** The characters that its chance is for or against, as known before it has a result. */
  parties(command: C, charactersOf: (seq: number) => number[]): number[];
  /** Whether what it draws serves all the characters of one player. */
  perPlayer: boolean;
  /** Who may read a ruling or reason about it. Undefined means everyone. */
  audience(entry: Entry<C, R>): number[] | undefined;
  hasOutcome(entry: Entry<C, R>): boolean;
  awaitsRuling(entry: Entry<C, R>): boolean;
  /** The character whose player may request this unasked. */
  actor(state: S, command: C): number | undefined;
  /** The kind of deck and the number of cards that it draws. */
  cardsAtStake(state: S, command: C): [string, number] | undefined;
  /** For a step that made a deck anew: its cards that were drawn before, and stay out. */
  keptOut(entry: Entry<C, R>): string[];
  /** Draws for a refusal, if only this command can say what its stakes would have given. */
  drawsIfRefused(command: C, table: Table, who: number, stakes: Stakes): Promise<boolean>;
  audienceIfAsked(state: S, command: C): number[] | undefined;
  /** The sealed values that an ask for it hides, each with its kind. */
  secretsIfAsked(command: C): [Sealed | undefined, string][];
  /** What an ask for it fixes before its player draws. */
  claimsIfAsked(state: S, command: C): Claim[];
  /** Whether an ask for it still waits. */
  stillDue(state: S, command: C): boolean;
}

interface Step extends Conduct<any, any, any> {
  command: Shape<any>;
  result: Shape<any>;
}

/** What a claim may look at. Each throws if the secret is still hidden. */
interface Known {
  value(ref: string): unknown;
  /** A card's number in one pack. */
  card(ref: string): number;
  salt(ref: string): string;
}

type ClaimRule<F> = {
  /** What is wrong if it is false, for a player. */
  lie: string;
  /** For a proven claim, the earlier entry that it shows to have fixed the outcome. */
  fixedAt?(claim: F & Claim, known: Known): number | undefined;
} & (
  | {
      /** What the claim must say. */
      judge(claim: F, known: Known): unknown | Promise<unknown>;
      /** Whether any values of its hidden secrets would make it say this. */
      couldSay?(claim: F, said: unknown, known: Known): boolean;
    }
  | {
      /** For a claim that can be checked by one who could not have made it. */
      holds(claim: F, said: unknown, known: Known): boolean | Promise<boolean>;
    }
);

/** What a game defines. */
interface Rules<S> {
  step<C, R = void>(
    type: string,
    step: { command: Shape<C>; result?: Shape<R> } & Partial<Conduct<S, NoInfer<C>, NoInfer<R>>>,
  ): void;
  claim<F extends Record<string, Shape<any>>>(
    name: string,
    fields: F,
    rule: ClaimRule<Fields<F>>,
  ): void;
  /** A house rule. Without `needed`, a campaign may leave it out. */
  option(name: string, values: (number | string)[], needed?: boolean): void;
  inProofs(proving: Partial<Proving>): void;
}

/** An entry of a proof. It has not passed the gate, so it may be senseless. */
type Included = Omit<Entry, "deck"> & Omit<EntryBody, "command" | "result">;
type SecretName = { what: string; who?: number };

/** A game's part in proofs. */
interface Proving {
  /** Whether command, result and claims are about the same cards, dice and numbers. */
  agrees(entry: Included, excerpt: Excerpt): boolean | Promise<boolean>;
  /** What the entry says happened, to follow its number. */
  caption(entry: Included, excerpt: Excerpt): string | undefined;
  /** What a claim comes to, once its secrets have borne out what it said. */
  proven(claim: Claim, said: unknown, entry: Included, excerpt: Excerpt): string;
  /** What a secret of this entry is and whose, where that says more than its kind. */
  nameSecret(entry: Included, ref: string): SecretName | undefined;
  spell(kind: string, value: unknown): string;
  /** The cards that this very entry takes from a hand. */
  fromHand(entry: Included): string[];
}

/** How a game's sheets are checked and kept. */
interface Sheets<S, T> {
  shape: Shape<T>;
  decide(state: S, sheet: T, who: number, table: Table): void;
  evolve(state: S, sheet: T, who: number): void;
  /** Checks a character who comes back from retirement with the sheet that it had. */
  returns?(state: S, who: number): void;
}

interface Character {
  id: number;
  name: string;
  /** The folded names that the character has had, the present one last. */
  names: string[];
  player: string;
  npc: boolean;
  retired: boolean;
  /** The same for all the characters of one player. */
  holder: string;
}

interface Cut {
  seq: number;
  word: string;
  npcs: Set<number>;
  owners: Set<number>;
}

/** A lane in play. `link`, `theirs` and `blinds` are the latest of each chain. */
interface Lane {
  id: string;
  seq: number;
  n: number;
  link: string;
  theirs: string;
  blinds: string;
  blindsUsed: number;
  drawnAt: number;
  cut?: Cut;
}

interface Deck extends Of<typeof DECK> {
  seq: number;
  size: number;
  /** The entry that drew each slot. */
  taken: Map<number, number>;
  replacedAt?: number;
  /** The character whose player's own deck it is. A shared deck has none. */
  owner?: number;
}

/** What a draw rests on. `passedOver` is the latest entry whose slot it had to pass over. */
interface Source {
  lane: Lane;
  seed: string;
  deck?: Deck;
  passedOver: number;
}

declare var Fairdeal: { verify: typeof verify; mount: typeof mount };
