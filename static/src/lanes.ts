/** Lanes, previewed as a slider moves. The server's rule is in editor/services/lanes.py. */

export type Lane = "ready" | "edit" | "retranslate";

export interface Thresholds {
  editFrom: number;
  readyFrom: number;
}

export interface Tally {
  segments: number;
  words: number;
}

export function laneOf(confidence: number, failedCheck: boolean, at: Thresholds): Lane {
  if (confidence >= at.readyFrom && !failedCheck) return "ready";
  return confidence >= at.editFrom ? "edit" : "retranslate";
}

const numbers = new Intl.NumberFormat("en");

export function counted(count: number, noun = ""): string {
  return numbers.format(count) + (noun && ` ${noun}${count === 1 ? "" : "s"}`);
}

export function percent(share: number | null): string {
  return share === null ? "–" : `${Math.round(100 * share)}%`;
}

export function duration(seconds: number): string {
  const minutes = Math.max(0, Math.ceil(seconds / 60));
  return minutes < 90 ? `${minutes} min` : `${counted(Math.round(minutes / 6) / 10)} h`;
}
