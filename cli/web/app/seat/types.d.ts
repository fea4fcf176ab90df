// What a page gets from `enter` in enter.js. Use them as `import("../seat/types.js").Seat`.

export type Role = "player" | "gm";

/** `halted`: the table showed two histories or a rewound one, so nothing more is signed. */
export type Status = "current" | "connecting" | "offline" | "dismissed" | "halted";

/** What the player tapped. It is plain data, so that it survives a reload. */
export interface Expected {
  type: string;
  /** As it would stand in the log, with `{"$sealed": value}` for each sealed value. */
  command: Record<string, any>;
  asked?: number;
  /** Those shown, from `stakesShown` of consent.js. A move that draws must have them. */
  stakes?: Partial<Stakes> | null;
}

export interface Intent {
  /** A class of `ledger.moves` by name, and its fields. */
  move: string;
  args: Record<string, any>;
  /** What to call it while it waits, such as "Roll Perception". */
  label: string;
  /** A player's seat signs nothing else. A GM's gives none, and signs the prepared steps. */
  expect?: Expected;
}

/** See "Moves" in docs/table-protocol.md. */
export interface PreparedStep {
  type: string;
  command: Record<string, any>;
  openings?: Opening[];
  asked?: number;
  absent?: boolean;
  stakes?: Partial<Stakes>;
  deck?: { name: string; left: number; taken_by_others: number };
  odds?: any;
}

export interface Preview {
  steps: PreparedStep[];
  warnings: string[];
  /** With a turn at the shared decks: the time by which to sign, on this device's clock. */
  signBy?: number;
}

/** `entries` are the numbers of those that answer the move. With `waiting` there are none yet. */
export interface Outcome {
  waiting: boolean;
  entries: number[];
  warnings: string[];
}

/** A move that is stored, and has no answer yet. Only one that is not signed can be cancelled. */
export interface Waiting {
  id: string;
  label: string;
  signed: boolean;
  /** What the table said when it failed at this move. */
  excuse?: string;
  expect?: Expected;
}

export interface Banner {
  id: string;
  /** An alarm is something false or missing, a doubt is lawful but could steer, a notice is news. */
  kind: "alarm" | "doubt" | "notice";
  code: string;
  entry?: number;
  text: string;
  advice: string;
  /** Whether to offer `saveEvidence(banner.id)` beside it. */
  evidence?: boolean;
}

/** It fires `change` whenever any of its fields, or the slice, may have changed. */
export interface Seat extends EventTarget {
  readonly role: Role;
  readonly name: string;
  readonly publicKey: string;
  readonly fingerprint: string;
  readonly slice: SliceReading;
  /** The table's telling of each entry. It is not signed. */
  readonly sentences: Map<number, string>;
  readonly discreet: boolean;
  /** The size up to which the log is published. */
  readonly published: number;
  /** The size up to which this page has held the published log against its slice. */
  readonly checked: number;
  /** Where the page came from, and whether that is the table itself. `text` says so to a player. */
  readonly servedBy: { origin: string; table: boolean; text: string };
  readonly status: Status;
  /** When the table last answered, by this device's clock, in milliseconds. */
  readonly heardAt: number | undefined;
  readonly outbox: Waiting[];
  /** Resolves when it has sent what it can, and done what needs no tap. */
  readonly idle: Promise<void>;
  readonly banners: Banner[];
  /** What was done without a tap, oldest first. */
  readonly unasked: { entry: number; text: string }[];
  /** Whether `older` has more to fetch. */
  readonly hasOlder: boolean;

  /**
   * Any route, logged in. Like `preview` and `play`, it throws a `TableError` of table.js, whose
   * `message` is fit to show. Its `code` is `offline` if the table did not answer within `seconds`.
   */
  call(
    route: string,
    body?: object,
    options?: { seconds?: number; signal?: AbortSignal },
  ): Promise<any>;
  preview(move: string, args: Record<string, any>): Promise<Preview>;
  /**
   * The same intent is made once while it waits, however often it is tapped. A refusal that the
   * table logged is thrown too, with its `entry`.
   */
  play(intent: Intent): Promise<Outcome>;
  cancel(id: string): Promise<void>;
  dismiss(id: string): Promise<void>;
  older(): Promise<void>;
  /** Hand either to `download` of files.js. */
  saveSeat(): Promise<File>;
  /** Her slice as a proof, or for a banner about a fork, the two signed histories. */
  saveEvidence(banner?: string): Promise<File>;
}
