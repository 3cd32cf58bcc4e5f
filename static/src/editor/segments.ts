/** The document as this page knows it: a summary of every segment, and the text of those in view. */

import { type Lane, laneOf, type Thresholds } from "../lanes";
import type { Server } from "./server";
import type { Opening, Outline, Row, Summary } from "./types";

const POLL_MS = { scoring: 500, idle: 3000 };
const MOST_AT_ONCE = 200;

export class Segments {
  readonly summaries: Summary[] = [];
  /** How rescored segments stood before, which is how they stay listed until the person asks. */
  readonly earlier = new Map<number, Pick<Summary, "confidence" | "lane">>();
  thresholds: Thresholds;
  /** The document's clock when this page last heard from it. */
  clock = -1;
  onRows = (): void => {};
  onOutline = (_: Outline): void => {};

  private readonly rows = new Map<number, Row>();
  private readonly stale = new Set<number>();
  private wanted: number[] = [];
  private held: number | null = null;
  private heldBack = false;
  private hints: number | undefined;
  private fetching = false;
  private asking = Promise.resolve<Outline | undefined>(undefined);

  constructor(
    private readonly server: Server,
    opening: Opening,
  ) {
    this.thresholds = opening.thresholds;
    for (const row of opening.rows) this.put(row);
  }

  row(position: number): Row | undefined {
    return this.rows.get(position);
  }

  /** Keep a row, unless a later answer has overtaken it. */
  put(row: Row): void {
    const known = this.rows.get(row.position);
    if (row.clock < (known?.clock ?? 0)) return;
    const rescored = known?.estimate && known.revision === row.revision && known.estimate.id !== row.estimate?.id;
    if (rescored && row.estimate && row.position === this.held) this.heldBack = true;
    else this.rows.set(row.position, row);
    this.summarise(row);
  }

  /** The open segment keeps the estimate that it was opened with. */
  hold(position: number | null): void {
    if (this.heldBack && this.held !== null) this.stale.add(this.held);
    this.heldBack = false;
    this.held = position;
  }

  /** The manager's lanes while the slider stands at theirs; otherwise the slider decides. */
  lane(segment: Summary, slider: number): Lane | "" {
    if (segment.confidence === null || slider === this.thresholds.readyFrom) return segment.lane;
    const { editFrom } = this.thresholds;
    return laneOf(segment.confidence, segment.failedCheck, { editFrom, readyFrom: slider });
  }

  /** Name the rows that should be at hand. Those that are not are fetched. */
  want(positions: number[]): void {
    this.wanted = positions;
    void this.fetchWanted();
  }

  /** Keep asking what has changed: new estimates, other people's edits, the manager's lanes. */
  async follow(): Promise<void> {
    const outline = document.hidden && this.clock >= 0 ? undefined : await this.refresh();
    setTimeout(() => void this.follow(), outline?.scoring ? POLL_MS.scoring : POLL_MS.idle);
  }

  /** Ask now, but after any question that is under way. */
  refresh(): Promise<Outline | undefined> {
    this.asking = this.asking.then(() => this.ask());
    return this.asking;
  }

  private async ask(): Promise<Outline | undefined> {
    const outline = await this.server.get<Outline>(`outline/?since=${this.clock}`);
    if (!outline) return undefined;
    for (const fields of outline.segments) {
      const [position, words, state, locked, confidence, failedCheck, lane, flags] = fields;
      const row = this.rows.get(position);
      if (row && row.clock >= outline.clock) continue;
      this.summarise({ position, words, state, locked, confidence, failedCheck, lane, flags });
      if (row) this.stale.add(position);
    }
    if (outline.hints !== (this.hints ?? outline.hints)) for (const position of this.rows.keys()) this.stale.add(position);
    this.hints = outline.hints;
    this.clock = outline.clock;
    this.onOutline(outline);
    void this.fetchWanted();
    return outline;
  }

  private summarise(summary: Summary): void {
    const { confidence = null, lane = "" } = this.summaries[summary.position] ?? {};
    const moved = confidence !== null && summary.confidence !== null && confidence !== summary.confidence;
    if (moved && !this.earlier.has(summary.position)) this.earlier.set(summary.position, { confidence, lane });
    this.summaries[summary.position] = summary;
  }

  private async fetchWanted(): Promise<void> {
    const missing = this.wanted
      .filter((position) => !this.rows.has(position) || this.stale.has(position))
      .slice(0, MOST_AT_ONCE);
    if (this.fetching || !missing.length) return;
    this.fetching = true;
    const refreshed = missing.filter((position) => this.stale.delete(position));
    const query = missing.map((position) => `at=${position}`).join("&");
    const rows = (await this.server.get<{ rows: Row[] }>(`segments/?${query}`))?.rows;
    this.fetching = false;
    if (!rows?.length) {
      for (const position of refreshed) this.stale.add(position);
      return; // the next poll tries again
    }
    for (const row of rows) this.put(row);
    this.onRows();
    void this.fetchWanted();
  }
}
