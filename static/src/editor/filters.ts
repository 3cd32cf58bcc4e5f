/** The threshold slider and the filters: which segments are listed, and in what order. */

import { find } from "../dom";
import { counted, type Tally } from "../lanes";
import type { Segments } from "./segments";
import { type Server, whyNot } from "./server";
import { has, isDone, type Opening, type Summary } from "./types";

type Side = "all" | "below" | "above";
type Test = (segment: Summary) => boolean;

const TYPING_PAUSE_MS = 200;

export class Filters {
  readonly form = find<HTMLFormElement>("#filters");
  readonly query = find<HTMLInputElement>("[name=query]", this.form);
  /** Segments that stay listed whatever becomes of them, so that no row vanishes after an edit. */
  readonly kept = new Set<number>();
  onChange = (_sliding: boolean): void => {};
  onTrouble = (_: string): void => {};

  private readonly slider = find<HTMLInputElement>("#slider");
  private found: Set<number> | null = null;
  private searching = Promise.resolve();
  private timer = 0;
  private readonly states: Record<string, Test> = {
    "to-do": (segment) => !segment.locked && !isDone(segment.state),
    locked: (segment) => segment.locked,
    assigned: ({ position }) => this.assigned.some(([first, last]) => first <= position && position <= last),
  };

  constructor(
    private readonly segments: Segments,
    private readonly server: Server,
    private readonly assigned: Opening["assigned"],
  ) {
    this.form.oninput = ({ target }) => {
      if (target === this.query) this.searchSoon();
      else if ((target as HTMLInputElement).form === this.form) this.changed(target === this.slider);
    };
    this.form.onreset = (event) => {
      event.preventDefault();
      this.clear();
    };
  }

  get threshold(): number {
    return this.slider.valueAsNumber;
  }

  set threshold(value: number) {
    this.slider.valueAsNumber = value;
  }

  /** List everything again. The threshold and the order are no filters, and stay. */
  clear(): void {
    for (const name of ["query", "lane", "state", "check"]) {
      find<HTMLInputElement>(`[name=${name}]`, this.form).value = "";
    }
    find<HTMLInputElement>("[value=all]", this.form).checked = true;
    this.found = null;
    this.changed(false);
  }

  /** List the segments by the scores that they have now. */
  listAgain(): void {
    this.changed(false);
  }

  /** Run the search that is waiting for a pause in the typing, if there is one. */
  settled(): Promise<void> {
    if (this.timer) this.searching = this.search();
    return this.searching;
  }

  /** Count both sides of the threshold, and return the positions to list. */
  apply(): number[] {
    const chosen = Object.fromEntries(new FormData(this.form)) as Record<string, string>;
    const [tests, threshold] = [this.tests(chosen), this.threshold];
    const [below, above]: [Tally, Tally] = [{ segments: 0, words: 0 }, { segments: 0, words: 0 }];
    const unwanted = { below: above, above: below }[chosen.side ?? ""];
    // By confidence if the worst come first. Those with none lead, unless they are matches.
    const ranks = Array.from({ length: 103 }, (): number[] => []);
    const worstFirst = chosen.order === "worst";
    const { earlier } = this.segments;
    find("#rescored").hidden = !(earlier.size && (worstFirst || unwanted || chosen.lane));
    for (const segment of this.segments.summaries) {
      if (!segment) continue;
      // A segment with no score, or a failed check, needs a look: it counts as below.
      const side = this.segments.lane(segment, threshold) === "ready" ? above : below;
      side.segments += 1;
      side.words += segment.words;
      const listed = earlier.has(segment.position) ? { ...segment, ...earlier.get(segment.position) } : segment;
      const lane = this.segments.lane(listed, threshold);
      const fits = (lane === "ready" ? above : below) !== unwanted && (!chosen.lane || chosen.lane === lane);
      if ((fits && tests.every((test) => test(segment))) || this.kept.has(segment.position)) {
        ranks[worstFirst ? (listed.confidence ?? (lane ? 101 : -1)) + 1 : 0]?.push(segment.position);
      }
    }
    const positions = ([] as number[]).concat(...ranks);
    const all = { segments: below.segments + above.segments, words: below.words + above.words };
    this.showCounts({ all, below, above }, tests.length || chosen.lane ? positions.length : null);
    return positions;
  }

  private tests({ state, check }: Record<string, string>): Test[] {
    const { found } = this;
    const checks = check?.split(" ") ?? [];
    const tests: (Test | null | "" | undefined)[] = [
      found && ((segment) => found.has(segment.position)),
      state && (this.states[state] ?? ((segment) => segment.state === state || (state !== "empty" && has(segment, state)))),
      check && ((segment) => segment.flags !== "" && checks.some((name) => has(segment, name))),
    ];
    return tests.filter((test) => typeof test === "function");
  }

  private showCounts(tallies: Record<Side, Tally>, listed: number | null): void {
    find("output", this.form).textContent = `${this.threshold}`;
    for (const [side, { segments, words }] of Object.entries(tallies)) {
      const text = `${counted(segments, "segment")}, ${counted(words, "word")}`;
      find(`[value=${side}] ~ span`, this.form).textContent = text;
    }
    find("#listed").hidden = listed === null;
    find("#listed span").textContent = `${counted(listed ?? 0)} listed`;
  }

  private changed(sliding: boolean): void {
    this.kept.clear();
    this.segments.earlier.clear();
    this.onChange(sliding);
  }

  private searchSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.settled(), TYPING_PAUSE_MS);
  }

  private async search(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = 0;
    const query = this.query.value;
    const reply = query ? await this.server.post<{ positions: number[] }>("find/", { query }) : null;
    if (query !== this.query.value) return;
    if (reply && reply.kind !== "done") return this.onTrouble(whyNot(reply));
    this.found = reply && new Set(reply.positions);
    this.changed(false);
  }
}
