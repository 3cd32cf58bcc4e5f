/** The document as this page knows it: a summary of every segment, and the text of those in view. */

import { type Lane, laneOf, type Thresholds } from "../lanes";
import type { Server } from "./server";
import type { Opening, Outline, Row, Summary } from "./types";

const POLL_MS = { scoring: 500, idle: 3000 };
const MOST_AT_ONCE = 200;

export class Segments {
  readonly summaries: Summary[] = [];
  thresholds: Thresholds;
  onRows = (): void => {};
  onOutline = (_: Outline): void => {};

  private readonly rows = new Map<number, Row>();
  private readonly stale = new Set<number>();
  private wanted: number[] = [];
  private fetching = false;
  private clock = -1;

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
    if (row.clock < (this.rows.get(row.position)?.clock ?? 0)) return;
    this.rows.set(row.position, row);
    this.summaries[row.position] = row;
  }

  /** The manager's lanes while the slider stands at theirs; otherwise the slider decides. */
  lane(segment: Summary, slider: number): Lane | "" {
    if (segment.confidence === null || slider === this.thresholds.readyFrom) return segment.lane;
    const at = { editFrom: this.thresholds.editFrom, readyFrom: slider };
    return laneOf(segment.confidence, segment.failedCheck, at);
  }

  /** Name the rows that should be at hand. Those that are not are fetched. */
  want(positions: number[]): void {
    this.wanted = positions;
    void this.fetchWanted();
  }

  /** Keep asking what has changed: new estimates, other people's edits, the manager's lanes. */
  async follow(): Promise<void> {
    const outline = document.hidden && this.clock >= 0 ? null : await this.server.outline(this.clock);
    if (outline) {
      for (const fields of outline.segments) {
        const [position, words, state, locked, confidence, failedCheck, lane] = fields;
        const row = this.rows.get(position);
        if (row && row.clock >= outline.clock) continue;
        this.summaries[position] = { position, words, state, locked, confidence, failedCheck, lane };
        if (row) this.stale.add(position);
      }
      this.clock = outline.clock;
      this.onOutline(outline);
      void this.fetchWanted();
    }
    setTimeout(() => void this.follow(), outline?.scoring ? POLL_MS.scoring : POLL_MS.idle);
  }

  private async fetchWanted(): Promise<void> {
    const missing = this.wanted
      .filter((position) => !this.rows.has(position) || this.stale.has(position))
      .slice(0, MOST_AT_ONCE);
    if (this.fetching || !missing.length) return;
    this.fetching = true;
    const refreshed = missing.filter((position) => this.stale.delete(position));
    const rows = await this.server.rows(missing);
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
