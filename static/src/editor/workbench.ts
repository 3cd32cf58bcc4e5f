/** The open segment: moving to one, typing in it, confirming it. */

import { Effort } from "./effort";
import { Field } from "./field";
import { Grid } from "./grid";
import { newId, type Outbox } from "./outbox";
import { RowView } from "./row";
import type { Segments } from "./segments";
import type { Threshold } from "./threshold";
import { isDone, type Opening, type Row, type State } from "./types";

export class Workbench {
  readonly grid: Grid;
  readonly field: Field;
  private readonly effort: Effort;
  /** The row whose text is in the field. A save starts from its revision. */
  private inField: Row | null = null;

  constructor(
    opening: Opening,
    private readonly segments: Segments,
    private readonly outbox: Outbox,
    private readonly threshold: Threshold,
  ) {
    const keys = [
      { key: "Mod-Enter", run: () => this.confirm() },
      { key: "Mod-ArrowDown", run: () => this.step(1) },
      { key: "Mod-ArrowUp", run: () => this.step(-1) },
    ];
    this.field = new Field(opening.target, keys, (text) => this.save(text, false));
    this.effort = new Effort(this.field.view.dom);
    this.grid = new Grid({
      create: (position) => new RowView(position, opening),
      draw: (view, position) => this.draw(view, position),
      want: (positions) => segments.want(positions),
    });
  }

  get position(): number | null {
    return this.grid.pinned;
  }

  /** Open a segment, or none. If its text has not arrived, the field follows when it does. */
  open(position: number | null): void {
    if (position !== this.position) {
      this.grid.pinned = position;
      this.inField = null;
      this.effort.moveTo(position);
      this.grid.draw();
    }
    if (this.inField) this.field.view.focus();
  }

  goTo(position: number | undefined): void {
    if (position === undefined) return;
    this.open(position);
    this.grid.reveal(position);
  }

  /** The first listed segment after the open one that still needs confirming. */
  nextToDo(): number | undefined {
    const { positions } = this.grid;
    const start = this.grid.indexOf(this.position) + 1;
    const toDo = (position: number): boolean =>
      !this.segments.summaries[position]?.locked && !isDone(this.stateOf(position));
    return positions.find((position, index) => index >= start && toDo(position)) ?? positions.find(toDo);
  }

  private stateOf(position: number): State {
    const unsent = this.outbox.latest(position);
    if (unsent) return unsent.confirm ? "confirmed" : "editing";
    return this.segments.summaries[position]?.state ?? "empty";
  }

  private step(by: number): boolean {
    this.goTo(this.grid.positions[this.grid.indexOf(this.position) + by]);
    return true;
  }

  private confirm(): boolean {
    if (!this.inField) return true;
    const { locked, position } = this.inField;
    if (!locked && !isDone(this.stateOf(position))) this.save(this.field.text, true);
    if (locked || this.field.text.trim()) this.goTo(this.nextToDo());
    return true;
  }

  private save(text: string, confirm: boolean): void {
    const row = this.inField;
    if (!row) return;
    const lane = this.segments.lane(row, this.threshold.value);
    const estimate = row.estimate?.id ?? "";
    this.outbox.add(row, { save_id: newId(), text, confirm, estimate, lane, ...this.effort.take() });
  }

  private draw(view: RowView, position: number): void {
    const row = this.segments.row(position);
    if (!row) return;
    const text = this.outbox.latest(position)?.text ?? row.target;
    const active = position === this.position;
    view.draw({
      row,
      text,
      active,
      state: this.stateOf(position),
      lane: this.segments.lane(row, this.threshold.value),
      conflict: this.outbox.pending.get(position)?.conflict,
      refusal: this.outbox.refusals.get(position),
    });
    if (!active) return;
    if (this.inField && view.target.contains(this.field.view.dom)) this.field.show(text);
    else {
      this.field.open(row, text, view.target);
      this.field.view.focus();
    }
    if (this.field.text === text) this.inField = row;
  }
}
