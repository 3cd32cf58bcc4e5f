/** The slider: which side of it each segment is on, and which side is listed. */

import { find } from "../dom";
import { counted, type Tally } from "../lanes";
import type { Segments } from "./segments";
import type { Summary } from "./types";

type Side = "all" | "below" | "above";

export class Threshold {
  private readonly form = find<HTMLFormElement>("#threshold");
  private readonly slider = find<HTMLInputElement>("#slider");

  constructor(
    private readonly segments: Segments,
    onChange: (sideChanged: boolean) => void,
  ) {
    this.form.oninput = (event) => onChange(event.target !== this.slider);
    this.form.onsubmit = (event) => event.preventDefault();
  }

  get value(): number {
    return this.slider.valueAsNumber;
  }

  set value(value: number) {
    this.slider.valueAsNumber = value;
  }

  /** Count both sides, and return the positions to list. `keep` is listed whatever its side. */
  apply(keep: number | null): number[] {
    const chosen = new FormData(this.form).get("side") as Side;
    const tally = (): Tally => ({ segments: 0, words: 0 });
    const tallies: Record<Side, Tally> = { all: tally(), below: tally(), above: tally() };
    const positions: number[] = [];
    const slider = this.value;
    this.segments.summaries.forEach((segment: Summary) => {
      // A segment with no score, or a failed check, needs a look: it counts as below.
      const side = this.segments.lane(segment, slider) === "ready" ? "above" : "below";
      for (const total of [tallies.all, tallies[side]]) {
        total.segments += 1;
        total.words += segment.words;
      }
      if (chosen === "all" || chosen === side || segment.position === keep) {
        positions.push(segment.position);
      }
    });
    find("output", this.form).textContent = `${slider}`;
    for (const [side, { segments, words }] of Object.entries(tallies)) {
      const text = `${counted(segments, "segment")}, ${counted(words, "word")}`;
      find(`[value=${side}] ~ span`, this.form).textContent = text;
    }
    return positions;
  }
}
