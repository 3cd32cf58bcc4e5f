/** What the server sends, as editor/services/grid.py makes it. */

import type { Lane, Thresholds } from "../lanes";

export type State = "empty" | "untouched" | "editing" | "confirmed" | "reviewed";

/** Enough of a segment to count and filter it. */
export interface Summary {
  position: number;
  words: number;
  state: State;
  locked: boolean;
  confidence: number | null;
  failedCheck: boolean;
  lane: Lane | "";
}

export interface Row extends Summary {
  source: string;
  target: string;
  tags: Record<string, string>;
  revision: number;
  clock: number;
  waiting: boolean;
  problems: string[];
  estimate: { id: number; hter: number; low: number; high: number } | null;
}

export interface Outline {
  clock: number;
  segments: [number, number, State, boolean, number | null, boolean, Lane | ""][];
  thresholds: Thresholds;
  scoring: boolean;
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
}

export interface Save {
  save_id: string;
  text: string;
  confirm: boolean;
  seconds: number;
  keystrokes: number;
  estimate: number | "";
  lane: Lane | "";
}

export function isDone(state: State): boolean {
  return state === "confirmed" || state === "reviewed";
}
