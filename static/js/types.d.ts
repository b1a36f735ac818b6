// The shapes that the server and the scripts share. A draft and an entry are kept on the phone,
// so those that an earlier release left there have no `basis`.

/** Cards, a total, or "-" for someone who sits out. */
export type Hand = string[] | number | "-";

export interface Deal {
  serial: number;
  after: number;
  lineup: string[];
  rules: Record<string, unknown>;
}

/** Cambio's entry, as the server writes it. */
export interface Hands {
  hands: Record<string, string | number>;
  points: Record<string, number>;
  caller: string | null;
}

export interface Basis {
  of?: string;
  deal: Deal;
  was: Hands | null;
  knows_successor?: boolean;
}

export interface Book {
  values: Record<string, number>;
  deck: Record<string, number>;
  lowest: number;
  asksCaller: boolean;
}

export interface Board {
  version: number;
  mark: string;
  over: boolean;
  successor: string | null;
  followsAtOnce: boolean;
  mayBeMistake: boolean;
  hasOtherTables: boolean;
  round: number;
  word: string;
  seats: string[];
  inPlay: Basis;
  later: Basis;
  saved: Record<string, Basis>;
  people: Record<string, [name: string, colour: string, letters: string]>;
  gone: Board["people"];
  books: Book[];
  bookOf: Record<string, number>;
  moves: number[][];
}

export interface Preview {
  message?: string;
  lines?: Record<string, string>;
}

export interface RulesSummary {
  summary?: string;
  pointless?: string[];
}

export interface PictureSection {
  heading: string;
  rows: [rank: string, name: string, figure: string, remark: string, colour: string][];
}

export interface Picture {
  title: string;
  subtitle: string;
  sections: PictureSection[];
}

/** Anything that is meant for one round. */
export interface Placed {
  round: number;
  basis?: Basis;
  seen?: number | null;
  version?: number;
  /** Who each id was, when a draft last saw the board. */
  names?: Record<string, string>;
}

export interface Draft extends Placed {
  kind: "round" | "hand" | "correct";
  book: Book;
  seats: string[];
  hands: Record<string, Hand | null>;
  caller?: string | null;
  at?: string;
  given?: boolean;
  replaces?: string;
  unasked?: boolean;
  reseated?: boolean;
  moved?: boolean;
  /** Someone is joining from this pad. */
  awaitsSeats?: boolean;
}

export interface Choice {
  label: string;
  intent: string | null;
  address: string;
  base: string;
  reference: string;
}

/** What the server says of the match when it refuses an entry. */
export interface Now {
  theirs: string | null;
  version: number;
  rivals?: string;
  delay?: string | null;
  choices?: Choice[];
  intent?: object | null;
  compare?: string | null;
}

export interface Refusal {
  code: string;
  message: string;
  field?: string;
  status?: number;
  /** The scoreboard of the match that the entry's own has become part of. */
  now_at?: string;
}

export interface NewEntry extends Placed {
  kind: "round" | "hand" | "correct" | "delete" | "button";
  path: string;
  fields: (string | number)[][];
  label: string;
  text: string;
  data?: Partial<Draft> & { order?: string[] };
  /** For a correction, the round's entry once it has gone in. */
  leaves?: Basis["was"];
}

export interface Entry extends NewEntry {
  key: string;
  base: string;
  reference: string;
  refusal?: Refusal | null;
  delay?: string | null;
  /** When it was entered. */
  at?: number;
  now?: Now;
  sent?: { version: number; at: number; told?: string };
}

/** How the service worker stands. */
export interface Status {
  state:
    | "unknown"
    | "off"
    | "idle"
    | "downloading"
    | "paused"
    | "starting"
    | "ready"
    | "missing"
    | "failed";
  progress: number;
  why: string;
  hasServer: boolean;
  isInReach: boolean;
  /** The last answer from the server could not be stored. */
  isFull: boolean;
  waiting: number;
  needsChoice: boolean;
  /** Older matches are still to come from the server. */
  isFetching: boolean;
  /** When a sync last brought anything that the pages did not show already. */
  newsAt: number;
}
