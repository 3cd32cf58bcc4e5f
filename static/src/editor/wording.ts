/** An estimate in plain words. */

import { has, type Row } from "./types";

const FRACTIONS: [number, string][] = [
  [0.02, "Probably nothing will change"],
  [0.365, ""],
  [0.45, "About 2 words in 5 will change"],
  [0.55, "About half of the words will change"],
  [0.63, "About 3 words in 5 will change"],
  [0.71, "About 2 words in 3 will change"],
  [0.85, "About 3 words in 4 will change"],
];

export function inWords(row: Row): string {
  if (has(row, "audit")) return "Drawn at random to be edited with no estimate, which keeps the figures honest.";
  if (has(row, "match")) return "An exact match from the memory.";
  if (!row.estimate) return row.waiting ? "Waiting for a score." : row.setAside || "No machine translation to score.";
  const { hter, low, high } = row.estimate;
  const phrase = FRACTIONS.find(([upTo]) => hter < upTo)?.[1] ?? "Nearly every word will change";
  const range = `${Math.round(100 * (1 - high))} to ${Math.round(100 * (1 - low))}`;
  return `${phrase || `About 1 word in ${Math.round(1 / hter)} will change`}. Confidence is likely ${range}.`;
}

export function inFigures({ estimate }: Row): string {
  if (!estimate) return "";
  const [hter, low, high] = [estimate.hter, estimate.low, estimate.high].map((n) => n.toFixed(2));
  return `Predicted HTER ${hter}, 80% interval ${low} to ${high}.`;
}

export function cueTimes([start, end]: [number, number]): string {
  const clock = (seconds: number): string => new Date(1000 * seconds).toISOString().slice(seconds < 3600 ? 14 : 11, 21);
  return `${clock(start)} to ${clock(end)}, ${(end - start).toFixed(1)} s`;
}
