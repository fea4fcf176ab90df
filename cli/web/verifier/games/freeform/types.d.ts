// Freeform's rolls, and what a phone holds in it. No page holds this file.

type Comparison = "<" | "<=" | "=" | ">=" | ">";
type DiceTest = [Comparison, number];

interface DiceGroup {
  term: "dice";
  count: number;
  sides: number;
  fudge?: boolean;
  reroll?: DiceTest;
  explode?: boolean;
  keep?: ["kh" | "kl" | "dh" | "dl", number];
  successes?: DiceTest;
}

type Operator = "+" | "-" | "*" | "/" | "neg";
type NamedNumber = { term: "name"; name: string; value: number };
type Operand = number | NamedNumber | DiceGroup;
type Term = Operand | Operator;

/** `terms` and `target` are sums in postfix order. */
interface Expression {
  terms: Term[];
  compare?: Comparison;
  target?: Term[];
}

/** A die that is not `kept` does not count: it was `rerolled`, or else dropped. */
interface WorkedDie {
  face: number;
  rerolled: boolean;
  exploded: boolean;
  kept: boolean;
}

interface WorkedGroup {
  group: DiceGroup;
  dice: WorkedDie[];
  value: number;
}

/** A roll's result, with its groups from left to right. */
interface WorkedRoll {
  groups: WorkedGroup[];
  dice: number[];
  dropped: number[];
  total: number;
  target?: number;
  outcome?: "success" | "failure";
}

/** `since` is the entry that last set it. */
interface NamedPool {
  value: number;
  since: number;
  min: number;
  max?: number;
}

interface FreeformHoldings {
  /** Whether she was sent the hand and pools that this character had before her key took it. */
  knows(who: number): boolean;
  /** Anyone's numbers, and the texts of saved rolls. */
  sheet(who: number): Map<string, number | string>;
  /** Of a character of hers. `since` is the entry that brought the card. */
  hand(who: number): { ref: string; since: number; face: Face | undefined }[];
  pools(who: number): Map<string, NamedPool>;
  /** The changes that she was sent, earliest first. A void may leave no `pool`. */
  statement(who: number, name: string): { entry: number; change: number; pool?: NamedPool }[];
  /** At a discreet table she is not sent others' draws, so fewer cards may be `left`. */
  decks: { name: string; id: string; faces: Face[]; left: number }[];
}

interface GameSums {
  passes: typeof passes;
  workRoll: typeof workRoll;
}
