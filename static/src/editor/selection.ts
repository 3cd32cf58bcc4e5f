/** Choosing several segments, and confirming or locking them together. */

import { find } from "../dom";
import { counted } from "../lanes";
import type { Outcome } from "./outcome";
import type { Segments } from "./segments";
import type { Batch } from "./types";
import type { Workbench } from "./workbench";

export class Selection {
  private readonly bar = find("#selection");
  private anchor: number | null = null;

  constructor(
    private readonly bench: Workbench,
    private readonly segments: Segments,
    private readonly outcome: Outcome,
  ) {}

  get size(): number {
    return this.bench.selected.size;
  }

  /** A click on a segment's number. With Shift, it selects all from the one clicked before. */
  click(position: number, shift: boolean): void {
    const { grid, selected } = this.bench;
    const ends = [grid.indexOf(this.anchor ?? this.bench.position), grid.indexOf(position)];
    if (shift && !ends.includes(-1)) this.add(grid.positions.slice(Math.min(...ends), Math.max(...ends) + 1));
    else this.add(selected.delete(position) ? [] : [position]);
    this.anchor = position;
  }

  /** Move to a neighbour and take it in. Going back lets go of the one that is left. */
  extend(by: number): void {
    const [{ position, selected }, next] = [this.bench, this.bench.neighbour(by)];
    if (position === null) return;
    const back = next !== undefined && selected.has(next) && selected.delete(position);
    this.bench.goTo(next);
    this.add(back ? [] : [position, next ?? position]);
  }

  add(positions: number[]): void {
    for (const position of positions) this.bench.selected.add(position);
    this.bar.hidden = !this.size;
    find("strong", this.bar).textContent = `${counted(this.size)} selected`;
    this.bench.grid.draw();
  }

  clear(): void {
    if (!this.size) return;
    this.bench.selected.clear();
    this.anchor = null;
    this.add([]);
  }

  async confirm(): Promise<void> {
    const reply = await this.ask<Batch & { left: number }>("confirm/", { seen: this.segments.clock });
    if (!reply) return;
    const why = "audits, empty, locked or failing a hard check, or just changed by someone else";
    const left = reply.left ? ` Left out: ${counted(reply.left)} (${why}).` : "";
    this.outcome.say(`Confirmed ${counted(reply.changed, "segment")}.${left}`, reply);
  }

  async lock(locked: boolean): Promise<void> {
    const reply = await this.ask<{ changed: number }>("lock/", { locked });
    if (reply) this.outcome.say(`${locked ? "Locked" : "Unlocked"} ${counted(reply.changed, "segment")}.`);
  }

  private async ask<T>(path: string, fields: object): Promise<T | undefined> {
    const reply = await this.outcome.ask<T>(path, { positions: [...this.bench.selected], ...fields });
    if (reply) this.clear();
    this.bench.open(this.bench.position);
    return reply;
  }
}
