/** What the server sends, as editor/services/grid.py makes it. */

import type { Lane, Thresholds } from "../lanes";

export type State = "empty" | "untouched" | "auto-approved" | "editing" | "confirmed" | "reviewed";
export type Action = "edit" | "confirm" | "approve" | "return";
/** What a target grew from. */
export type Basis = "draft" | "memory" | "repetition" | "scratch";

/** Enough of a segment to count and filter it. */
export interface Summary {
  position: number;
  words: number;
  state: State;
  locked: boolean;
  confidence: number | null;
  failedCheck: boolean;
  lane: Lane | "";
  /** The checks that it fails, then any of audit, match, returned, serious and comments. */
  flags: string;
}

/** A stretch of a text, in UTF-16 units. */
export interface Range {
  start: number;
  end: number;
}

export interface Mark extends Range {
  risk: number;
  reason: string;
  gap: "" | "before" | "after";
  /** What this client's translators put there. */
  fix: string | null;
}

export interface Finding {
  check: string;
  message: string;
  hard: boolean;
}

export interface Row extends Summary {
  source: string;
  target: string;
  draft: string | null;
  /** The number of that draft, among the segment's several. */
  chosen: number;
  hidden: boolean;
  note: string;
  /** A subtitle's start and end, in seconds. */
  timing: [number, number] | null;
  basis: Basis;
  tags: Record<string, string>;
  maxLength: number | null;
  revision: number;
  clock: number;
  waiting: boolean;
  /** Why it cannot be scored, if it cannot. */
  setAside: string;
  findings: Finding[];
  terms: (Range & { target: string; forbidden: boolean })[];
  marks: Mark[];
  estimate: { id: number; hter: number; low: number; high: number } | null;
}

/** Seconds, as scoring/pace.py adds them up. */
export interface Pace {
  a_segment: number;
  a_word: number;
  a_changed_word: number;
  usual_hter: number;
  measured: boolean;
}

export interface Outline {
  clock: number;
  segments: [number, number, State, boolean, number | null, boolean, Lane | "", string][];
  thresholds: Thresholds;
  scoring: boolean;
  /** Changes whenever the client's hints do. */
  hints: number;
  pace: Pace;
  notice: string;
}

export interface Language {
  lang: string;
  dir: string;
}

export interface Opening {
  url: string;
  storageKey: string;
  thresholds: Thresholds;
  source: Language;
  target: Language;
  rows: Row[];
  /** The first and last position of each of this person's assignments. */
  assigned: [number, number][];
  archived: boolean;
}

export interface Save {
  save_id: string;
  text: string;
  action: Action;
  basis: Basis;
  draft: number;
  seconds: number;
  keystrokes: number;
  estimate: number | "";
  lane: Lane | "";
}

/** Changes that can be undone together. */
export interface Batch {
  id: string;
  changed: number;
}

export function isDone(state: State): boolean {
  return state === "confirmed" || state === "reviewed" || state === "auto-approved";
}

export function has({ flags }: Summary, flag: string): boolean {
  return flags !== "" && flags.split(" ").includes(flag);
}
