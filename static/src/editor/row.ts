/** One line of the grid. */

import { make } from "../dom";
import type { Lane } from "../lanes";
import { type MarkSpan, markSpans, type Sensitivity } from "./marks";
import * as notes from "./notes";
import type { Pending } from "./outbox";
import { type Span, withSpans } from "./rich";
import { type Basis, has, isDone, type Opening, type Row, type State } from "./types";
import { cueTimes, inFigures, inWords } from "./wording";

const STATES: Record<State, string> = {
  empty: "",
  untouched: "",
  "auto-approved": "✓",
  editing: "✎",
  confirmed: "✓",
  reviewed: "✓✓",
};
const FLAGS = { returned: "Returned", serious: "Serious error", comments: "Comments" };

export interface Look {
  row: Row;
  /** These three include what has not reached the server yet. */
  text: string;
  state: State;
  basis: Basis;
  lane: Lane | "";
  active: boolean;
  selected: boolean;
  reviewing: boolean;
  sensitivity: Sensitivity;
  conflict: Pending["conflict"];
  refusal: string | undefined;
  /** The refusal leaves text unsaved. */
  stuck: boolean;
}

/** Marks speak of the draft, so they show only while someone is working on it. */
export function marksOf({ row, text, state, basis, sensitivity }: Look): MarkSpan[] {
  const relevant = row.draft && basis === "draft" && !isDone(state) && !row.locked;
  return relevant ? markSpans(row.marks, sensitivity, row.draft ?? "", text) : [];
}

export class RowView {
  readonly element = make("div", { className: "row", role: "listitem" });
  readonly target: HTMLElement;
  private readonly source: HTMLElement;
  private readonly number: HTMLElement;
  private readonly badge = make("span", { className: "badge", role: "img" });
  private readonly state = make("span", { className: "state", role: "img" });
  private readonly flags = make("div", { className: "flags" });
  private readonly under = {
    problems: make("div"),
    hints: make("div"),
    changes: make("div"),
    estimate: make("div"),
    tools: make("div", { className: "tools" }),
  };
  private drawn: Look | undefined;
  private hinted = "[]";

  constructor(
    position: number,
    private readonly languages: Pick<Opening, "source" | "target">,
  ) {
    this.source = make("div", { className: "source", ...languages.source });
    this.target = make("div", { className: "target", ...languages.target });
    const choosing = { className: "position", tabIndex: -1, ariaLabel: `Select segment ${position + 1}` };
    this.number = make("button", choosing, `${position + 1}`);
    const under = make("div", { className: "under" }, ...Object.values(this.under));
    this.element.append(this.number, this.source, this.target, this.badge, this.state, this.flags, under);
    this.element.dataset.position = `${position}`;
  }

  /** Redraw the parts that this look changes. Returns whether the marks may have. */
  draw(look: Look): boolean {
    const [before, { row }, { under }] = [this.drawn, look, this];
    const changed = (...keys: (keyof Look)[]): boolean => keys.some((k) => before?.[k] !== look[k]);
    const differs = (part: (row: Row) => unknown): boolean =>
      !before || (changed("row") && JSON.stringify(part(before.row)) !== JSON.stringify(part(row)));
    const marks = changed("state", "basis", "sensitivity", "active") || differs((r) => [r.marks, r.locked]);
    this.drawn = look;

    if (differs((r) => r.terms)) this.source.replaceChildren(...withSpans(row.source, row.tags, terms(row)));
    // The open segment's cell belongs to the field.
    if (!look.active && (marks || changed("text"))) {
      this.target.replaceChildren(...withSpans(look.text, row.tags, marksOf(look)));
    }
    if (changed("row", "lane", "state", "basis", "active", "selected")) this.drawSigns(look);
    // A button that is replaced loses its focus and a click under way, so each has its own reasons.
    if (changed("active", "conflict", "refusal", "stuck") || differs((r) => r.findings)) {
      under.problems.replaceChildren(...notes.problems(look));
    }
    const hints = look.active ? marksOf(look).filter((mark) => mark.fix) : [];
    const hinted = JSON.stringify(hints.map(({ start, end, fix }) => [look.text.slice(start, end), fix]));
    if (hinted !== this.hinted) under.hints.replaceChildren(...notes.hints(look.text, hints));
    this.hinted = hinted;
    if (changed("active", "reviewing") || differs((r) => [r.locked, has(r, "serious")])) {
      under.tools.replaceChildren(...notes.tools(look));
    }
    if (changed("row", "text", "basis", "active", "reviewing")) {
      under.changes.replaceChildren(...notes.changes(look, this.languages.target));
      under.estimate.replaceChildren(...notes.estimate(look));
    }
    return marks;
  }

  private drawSigns({ row, lane, state, basis, active, selected }: Look): void {
    const unscored = has(row, "audit") ? "Audit" : has(row, "match") ? "Match" : row.waiting ? "…" : "–";
    this.element.classList.toggle("active", active);
    Object.assign(this.element.dataset, { lane, state });
    this.number.ariaPressed = `${selected}`;
    this.badge.textContent = `${row.confidence ?? unscored}`;
    this.badge.title = `${inWords(row)}\n${inFigures(row)}`;
    this.badge.ariaLabel = row.confidence === null ? inWords(row) : `Confidence ${row.confidence}, ${lane}`;
    this.state.textContent = row.locked ? "" : STATES[state];
    this.state.classList.toggle("locked", row.locked);
    this.state.title = this.state.ariaLabel = row.locked ? "locked" : state;
    const flags = Object.entries(FLAGS).flatMap(([flag, name]) => (has(row, flag) ? [name] : []));
    if (basis === "repetition") flags.unshift("Repetition");
    if (state === "auto-approved") flags.unshift("Auto-approved");
    const about = [row.timing && cueTimes(row.timing), row.note].flatMap((text) => (text ? [make("p", { dir: "auto" }, text)] : []));
    this.flags.replaceChildren(...about, ...flags.map((name) => make("span", {}, name)));
  }
}

/** A source term may have several lines in the glossary. They share one span. */
function terms(row: Row): Span[] {
  return [...Map.groupBy(row.terms, (term) => term.start)].map(([start, lines]) => ({
    start,
    end: lines[0]?.end ?? start,
    className: "term",
    title: lines.map(({ target, forbidden }) => `${forbidden ? "Never" : "Use"} “${target}”.`).join(" "),
  }));
}
