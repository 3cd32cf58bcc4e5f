/** The manager's histogram of confidence, with the two-handle slider that colours it. */

import { find, make } from "../dom";
import { counted, type Lane, laneOf, type Tally, type Thresholds } from "../lanes";

const BIN = 2;
const BINS = 100 / BIN;
const LANES: Lane[] = ["retranslate", "edit", "ready"];

interface Count extends Tally {
  confidence: number;
  failedCheck: boolean;
}

export function showLanes(form: HTMLFormElement): void {
  const edit = find<HTMLInputElement>("[name=edit_from]", form);
  const ready = find<HTMLInputElement>("[name=ready_from]", form);

  const draw = (): void => {
    const at = { editFrom: edit.valueAsNumber, readyFrom: ready.valueAsNumber };
    const counts = readCounts(form);
    form.style.setProperty("--edit-from", `${at.editFrom}%`);
    form.style.setProperty("--ready-from", `${at.readyFrom}%`);
    // Where the handles meet, the one with room to move lies on top.
    edit.style.zIndex = at.editFrom > 50 ? "1" : "";
    find(".histogram", form).replaceChildren(...bars(counts, at));
    fillTable(form, counts, at);
  };
  edit.oninput = () => {
    ready.valueAsNumber = Math.max(ready.valueAsNumber, edit.valueAsNumber);
    draw();
  };
  ready.oninput = () => {
    edit.valueAsNumber = Math.min(ready.valueAsNumber, edit.valueAsNumber);
    draw();
  };
  document.addEventListener("htmx:afterSettle", draw);
  draw();
}

function readCounts(form: HTMLElement): Count[] {
  return [...form.querySelectorAll("data")].map(({ dataset, value }) => ({
    confidence: Number(dataset.confidence),
    segments: Number(dataset.segments),
    words: Number(dataset.words),
    failedCheck: value === "failed",
  }));
}

function sum(counts: Count[], of: keyof Tally): number {
  return counts.reduce((total, count) => total + count[of], 0);
}

function inLane(counts: Count[], lane: Lane, at: Thresholds): Count[] {
  return counts.filter((count) => laneOf(count.confidence, count.failedCheck, at) === lane);
}

function bars(counts: Count[], at: Thresholds): HTMLElement[] {
  const bins = Array.from({ length: BINS }, (_, bin) =>
    counts.filter((count) => Math.min(Math.floor(count.confidence / BIN), BINS - 1) === bin),
  );
  const tallest = Math.max(...bins.map((bin) => sum(bin, "segments")));
  return bins.map((bin, number) => {
    const title = `From ${number * BIN}: ${counted(sum(bin, "segments"), "segment")}`;
    const bar = make("div", { title });
    for (const lane of LANES) {
      const segments = sum(inLane(bin, lane, at), "segments");
      if (!segments) continue;
      const part = bar.appendChild(make("i"));
      part.dataset.lane = lane;
      part.style.height = `${(100 * segments) / tallest}%`;
    }
    return bar;
  });
}

function fillTable(form: HTMLElement, counts: Count[], at: Thresholds): void {
  const ranges: Record<Lane, string> = {
    ready: `${at.readyFrom} and above`,
    edit: at.editFrom < at.readyFrom ? `${at.editFrom} to ${at.readyFrom - 1}` : "–",
    retranslate: `below ${at.editFrom}`,
  };
  for (const lane of LANES) {
    const own = inLane(counts, lane, at);
    const share = Math.round((100 * sum(own, "words")) / (sum(counts, "words") || 1));
    const texts = [ranges[lane], counted(sum(own, "segments")), counted(sum(own, "words")), `${share}%`];
    form.querySelectorAll(`tr[data-lane=${lane}] td`).forEach((cell, column) => {
      cell.textContent = texts[column] ?? "";
    });
  }
  const held = counts.filter((count) => count.failedCheck && count.confidence >= at.readyFrom);
  find("#held-back", form).textContent = held.length
    ? `A failed check keeps ${counted(sum(held, "segments"), "segment")} out of the ready lane.`
    : "";
}
