// The parts of the picture that projections/console.py draws, and what a game adds to the console.

import type { Child } from "../look/dom.js";

export interface TableNow {
  title: string;
  rules: string;
  session: number;
  open: boolean;
  cut: boolean;
  /** What to know before closing the night. */
  loose_ends: string[];
  size: number;
  receipt: string;
  decks: Record<string, number>;
  sealed_results: number;
  older_results: number | null;
}

export interface Room {
  /** The fingerprints of the keys whose pages are connected. */
  connected: string[];
  gms: { name: string; key: string; fingerprint: string }[];
  discreet: boolean;
  published: number;
  /** Whether this is the host's own browser. */
  hosts: boolean;
}

export interface Character {
  id: number;
  name: string;
  player: string;
  npc: boolean;
  retired: boolean;
  /** The fingerprint of its player's key. */
  key: string | null;
  hand: (string | null)[] | null;
  /** Whether it holds printed cards, of which `hand` has only the number. */
  paper: boolean;
  gauges: { text: string; full: number; most: number; tags: { text: string; harm: boolean }[] }[];
  game: any;
}

export interface Scene {
  spots: { things: any[]; title?: string; caption?: string }[];
  between?: string;
}

export interface Entry {
  entry: number;
  text: string;
  hidden: boolean;
  time?: string;
  outcome?: string | null;
  grade?: string | null;
  voided?: number | null;
  /** The ask that it carries out. */
  asked?: number | null;
  routine?: boolean;
  scene?: Scene | null;
  /** A ruling on it, or the reason for its void, is sealed. */
  private?: boolean;
  can_rule?: boolean;
  can_void?: boolean;
  can_open?: boolean;
  again?: Record<string, any> | null;
}

export interface Waiting {
  entry: number;
  kind: string;
  who: string;
  text: string;
  characters: number[];
  about?: Entry;
  game?: any;
}

export type Values = Record<string, any>;

/** What a form's button does: a move of `ledger.moves`, or else `run`. */
export interface Action {
  /** It is also the move's name in the outbox, and so holds no secret. */
  label: string;
  move?: string;
  args?: Values;
  /** It may give a form to show next. */
  run?: () => Promise<Form | void>;
  danger?: boolean;
  /** What the GM has yet to fill in. */
  missing?: string | false;
  /** What to say if the move turns out to have nothing to do. */
  idle?: string;
  /** Its warnings must be read first, so it does not wait in the outbox. */
  online?: boolean;
  /** Warnings that the form shows already, which therefore do not hold it back. */
  shown?: string[];
}

/** It keeps what is typed in plain values, and is drawn again from those at any time. */
export interface Form {
  title: string;
  body(): Child;
  action?(): Action | undefined;
  /** In place of an action, for a form that stays open and sends its own moves. */
  foot?(): Child;
  /** The entry that it is about, which the picture then keeps. */
  entry?: number;
}

/** A button that opens a form. */
export interface Offer {
  label: string;
  form(): Form;
  primary?: boolean;
}

export type Offers = (Offer | false | null | undefined)[];

/** The default export of games/NAME/console.js. */
export interface GameConsole {
  /** What the night calls for now, besides opening and closing it. */
  night(): Offers;
  /** What to keep in mind now, though no entry waits for it. */
  reminder?(): Child;
  /** Whether its moves are on offer before the first night. */
  needsNoNight?: boolean;
  /** The moves of every few minutes. */
  quick(): Offers;
  character(character: Character): Offers;
  /** For the game's own kinds of waiting. */
  settle(waiting: Waiting): Offers;
  /** For a result that waits for the GM, if there are better ways to settle it. */
  insteadOfRuling?(waiting: Waiting): Offers | undefined;
  /** Redos and follow-ups. */
  entry(entry: Entry): Offers;
  campaign(): Offers;
  sheet(character: Character): Child;
  /** Controls that put each trait that is changed into `traits`, by its label. */
  traits(traits: Values, id?: number): () => Child;
  /** What closing the night does. */
  closing: string;
  /** By an error's code, what to do about it here. */
  advice: Record<string, string>;
}
