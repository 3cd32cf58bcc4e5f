/** What each threshold leads to, as editor/services/consequences.py makes it. */

import { type Lane, laneOf, type Thresholds } from "../lanes";

export interface Pile {
  /** Null for work that the thresholds do not move. */
  confidence: number | null;
  failedCheck: boolean;
  segments: number;
  words: number;
  seconds: number;
  cost: Record<Lane, number>;
}

export interface Outcome {
  labels: number;
  misses: number;
  expected: [likeliest: number, low: number, high: number] | null;
  recall: number | null;
  falsePositives: number | null;
  errors: number | null;
}

/** Arrays have an item for each threshold, unless they say otherwise. */
export interface Consequences {
  piles: Pile[];
  currency: string;
  left: { approved: number; words: number; seconds: number }[];
  labels: number;
  /** Each order has its TER and its BLEU, at even steps of the share post-edited. */
  curves: { lines: Record<string, [number[], number[]]>; shares: number[] } | null;
  /** By the percent of words that a light edit changes. */
  outcomes: Record<string, Outcome[]>;
  promises: Record<string, [threshold: number | null, verdict: string]>;
}

export function inLane(piles: Pile[], lane: Lane | "", at: Thresholds): Pile[] {
  return piles.filter(({ confidence, failedCheck }) => (confidence === null ? "" : laneOf(confidence, failedCheck, at)) === lane);
}

export function sum(piles: Pile[], of: "segments" | "words" | "seconds"): number {
  return piles.reduce((total, pile) => total + pile[of], 0);
}
