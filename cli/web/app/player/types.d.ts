// What a game gives the player's page. games/NAME/player.js exports it as `game`.

import type { Child } from "../look/dom.js";
import type { Page } from "./page.js";

/** An entry as the page tells it, from the slice alone. */
export interface Told {
  title: string;
  /** The GM's or player's own words for what it was about. */
  purpose?: string;
  /** When the GM says that it was played, if it was entered afterwards. */
  happened?: string;
  /** `tone` is the outcome whose colour the stamp takes. */
  outcome?: { tone: string; text: string };
  /** Cards or dice, to lie on the felt. */
  scene?: Child;
  /** How it came about, a sentence each. */
  lines?: (string | false | undefined)[];
  /** Whether it lies on the table until the next such entry. */
  staged?: boolean;
  /** It is shown with no number or time, and sorted by its words, which could betray its cause. */
  isNote?: boolean;
  /** It is shown only if her phone has something against it. */
  quiet?: boolean;
  /** What she may still do about it. */
  offer?: Child;
}

/** Something that waits for her. */
export interface Call {
  title: string;
  purpose?: string;
  /** It is drawn only for the call that she is looking at. */
  body(): Child;
}

/** A drawer's content. It is asked for at each redrawing. */
export type View = () => { title: string; body: Child; foot?: Child; key?: string };

export interface Game {
  /** Her holdings and moves. `facing` is the wait that lies open above them. */
  table(page: Page, facing?: SliceWait): { near: Child; far: Child };
  sheet(page: Page): Child;
  /** A wait that is no ask, if the game has any. */
  call?(page: Page, wait: SliceWait): Call;
  /** What the GM asks her to approve, what is at stake in it, and the table's odds. */
  ask(page: Page, wait: SliceWait, stakes?: Partial<Stakes>, odds?: any): Call & { yes: string };
  /** Players draw from one deck at once, so a count that has changed stops no approval. */
  racesForCards?: boolean;
  /** The entry whose wait this command would answer. */
  answers(type: string, command: any): number | undefined;
  tell(page: Page, entry: SliceEntry): Told | undefined;
}
