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
