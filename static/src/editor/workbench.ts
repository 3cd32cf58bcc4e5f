/** The open segment: moving to one, typing in it, confirming it. */

import { find } from "../dom";
import { Effort } from "./effort";
import { Field } from "./field";
import type { Filters } from "./filters";
import { Grid } from "./grid";
import type { Sensitivity } from "./marks";
import { newId, type Outbox } from "./outbox";
import { type Look, marksOf, RowView } from "./row";
import type { Segments } from "./segments";
import { withOwnTags } from "./tags";
import { type Action, type Basis, isDone, type Opening, type Row, type State, type Summary } from "./types";

const LEADS_TO: Record<Action, State> = {
  edit: "editing",
  confirm: "confirmed",
  approve: "reviewed",
  return: "editing",
};

export class Workbench {
  readonly grid: Grid;
  readonly field: Field;
  /** The segments chosen for confirming or locking together. */
  readonly selected = new Set<number>();
  /** The row whose text is in the field. A save starts from its revision. */
  row: Row | null = null;
  onRow = (_: Row | null): void => {};

  private readonly effort: Effort;
  private readonly mode = find<HTMLSelectElement>("#mode");
  private readonly marks = find<HTMLSelectElement>("#marks");
  /** What the text that is being put into the field comes from. */
  private taking: Basis | null = null;
  private takingDraft: number | null = null;
  /** The draft of each text on either side of a switch, so that undo and redo switch too. */
  private readonly switches = new Map<string, number>();
  /** What was typed into the open segment before its text arrived. */
  private typedAhead = "";

  constructor(
    private readonly opening: Opening,
    private readonly segments: Segments,
    private readonly outbox: Outbox,
    private readonly filters: Filters,
  ) {
    this.field = new Field(opening.target, opening.archived, {
      typed: () => this.save("edit"),
      marks: (position, text) => {
        const row = segments.row(position);
        return row ? marksOf({ ...this.look(row), text }) : [];
      },
    });
    document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey }) => {
      const early = this.position !== null && !this.row && target === document.body;
      if (early && [...key].length === 1 && !ctrlKey && !metaKey) this.typedAhead += key;
    });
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

  get reviewing(): boolean {
    return this.mode.value === "review";
  }

  get readOnly(): boolean {
    return this.opening.archived;
  }

  /** Open a segment, or none. If its text has not arrived, the field follows when it does. */
  open(position: number | null): void {
    if (position !== null) this.filters.kept.add(position);
    if (position !== this.position) {
      this.grid.pinned = position;
      this.segments.hold(position);
      this.row = null;
      this.typedAhead = "";
      this.effort.moveTo(position);
      this.grid.draw();
      if (!this.row) this.onRow(null);
      if (!this.row && position !== null) (document.activeElement as HTMLElement | null)?.blur();
    }
    if (this.row) this.field.view.focus();
  }

  goTo(position: number | null | undefined): void {
    if (position === undefined || position === null) return;
    if (this.grid.indexOf(position) < 0) {
      this.filters.kept.add(position);
      this.grid.show(this.filters.apply());
    }
    this.open(position);
    this.grid.reveal(position);
  }

  neighbour(by: number): number | undefined {
    return this.grid.positions[this.grid.indexOf(this.position) + by];
  }

  /** The next listed segment that still needs this person and passes a test, wrapping round. */
  nextToDo(test = (_: Summary): boolean => true): number | undefined {
    const { positions } = this.grid;
    const start = this.grid.indexOf(this.position) + 1;
    for (let step = 0; step < positions.length; step++) {
      const segment = this.segments.summaries[positions[(start + step) % positions.length] ?? -1];
      if (!segment || segment.locked) continue;
      const state = this.stateOf(segment.position);
      if ((this.reviewing ? state === "confirmed" : !isDone(state)) && test(segment)) return segment.position;
    }
    return undefined;
  }

  stateOf(position: number): State {
    const unsent = this.outbox.latest(position);
    return unsent ? LEADS_TO[unsent.action] : (this.segments.summaries[position]?.state ?? "empty");
  }

  /** Confirm or approve, and move on. Returns false if nothing listed is left to do. */
  confirm(): boolean {
    if (!this.row) return true;
    const state = this.stateOf(this.row.position);
    if (!this.row.locked) {
      if (state !== "reviewed" && (this.reviewing || state !== "confirmed")) this.save(this.reviewing ? "approve" : "confirm");
      if (!this.field.text.trim()) return true; // it stays open to show why it was refused
    }
    const next = this.nextToDo();
    this.goTo(next);
    return next !== undefined;
  }

  /** Put other text in place of the target: the draft, a match, or an earlier revision. */
  take(text: string | null | undefined, basis: Basis | null): void {
    if (!this.row || typeof text !== "string") return;
    const own = withOwnTags(text, this.row.tags);
    if (own === this.field.text) return this.field.view.focus();
    this.taking = basis;
    this.field.replace(own);
    this.taking = null;
  }

  /** The number of the draft that the open segment's text grew from. */
  get draftNumber(): number | undefined {
    return this.row ? (this.outbox.latest(this.row.position)?.draft ?? this.row.chosen) : undefined;
  }

  /** The same, unless the text is a match or was written from nothing. */
  get draftInUse(): number | undefined {
    return this.row && this.look(this.row).basis === "draft" ? this.draftNumber : undefined;
  }

  /** Start again from another of the segment's drafts. */
  takeDraft(text: string | undefined, number: number): void {
    if (!this.row || this.row.locked) return;
    this.switches.set(this.switchKey, this.draftNumber ?? this.row.chosen);
    this.takingDraft = number;
    if (text === this.field.text) this.save("edit");
    this.take(text, "draft");
    this.switches.set(this.switchKey, number);
    this.takingDraft = null;
    void this.outbox.flush(); // its marks and its estimate come with the answer
  }

  /** Make one of the open segment's hinted corrections. Returns false if there is none. */
  applyHint(number: number): boolean {
    const { text } = this.field;
    const hint = this.row && marksOf({ ...this.look(this.row), text }).filter((mark) => mark.fix)[number];
    if (!hint?.fix) return false;
    let { start, end } = hint;
    // A deleted word takes one of its spaces with it.
    if (!hint.fix.text && text[start - 1] === " " && !/[\p{L}\p{N}]/u.test(text[end] ?? "")) start -= 1;
    else if (!hint.fix.text && start === 0 && text[end] === " ") end += 1;
    this.field.replace(hint.fix.text, start, end);
    return true;
  }

  save(action: Action): void {
    const { row, field } = this;
    if (!row || this.readOnly) return;
    const look = this.look(row);
    const matchUndone = action === "edit" && look.basis === "memory" && field.text === row.draft;
    this.outbox.add(row, {
      save_id: newId(),
      text: field.text,
      action,
      basis: this.taking ?? (matchUndone ? "draft" : look.basis),
      draft: this.takingDraft ?? this.switches.get(this.switchKey) ?? this.draftNumber ?? row.chosen,
      estimate: row.estimate?.id ?? "",
      lane: look.lane,
      ...this.effort.take(),
    });
  }

  private get switchKey(): string {
    return `${this.position}:${this.field.text}`;
  }

  private look(row: Row): Look {
    const { position } = row;
    const [unsent, pending] = [this.outbox.latest(position), this.outbox.pending.get(position)];
    return {
      row,
      text: unsent?.text ?? row.target,
      basis: unsent?.basis ?? (row.hidden ? "scratch" : row.basis),
      state: this.stateOf(position),
      lane: this.segments.lane(row, this.filters.threshold),
      active: position === this.position,
      selected: this.selected.has(position),
      reviewing: this.reviewing,
      sensitivity: this.marks.value as Sensitivity,
      conflict: pending?.conflict,
      refusal: this.outbox.refusals.get(position),
      stuck: pending?.refused ?? false,
    };
  }

  private draw(view: RowView, position: number): void {
    const row = this.segments.row(position);
    if (!row) return;
    const look = this.look(row);
    const marksChanged = view.draw(look);
    if (!look.active) return;
    if (this.row && view.target.contains(this.field.view.dom)) this.field.show(row, look.text);
    else {
      this.field.open(row, look.text, view.target);
      this.field.view.focus();
    }
    if (marksChanged) this.field.redrawMarks();
    if (this.field.text === look.text && this.row !== row) this.onRow((this.row = row));
    const early = this.typedAhead;
    this.typedAhead = "";
    if (early) queueMicrotask(() => this.field.insert(early));
  }
}
