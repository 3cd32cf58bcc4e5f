/** One line of the grid. */

import { make } from "../dom";
import type { Lane } from "../lanes";
import type { Pending } from "./outbox";
import { withChips } from "./tags";
import type { Opening, Row, State } from "./types";
import { inFigures, inWords } from "./wording";

const SIGNS: Record<State, string> = {
  empty: "",
  untouched: "",
  editing: "✎",
  confirmed: "✓",
  reviewed: "✓✓",
};

export interface Look {
  row: Row;
  /** The text and state, with what has not reached the server yet. */
  text: string;
  state: State;
  lane: Lane | "";
  active: boolean;
  conflict: Pending["conflict"];
  refusal: string | undefined;
}

export class RowView {
  readonly element = make("div", { className: "row", role: "listitem" });
  readonly target: HTMLElement;
  private readonly source: HTMLElement;
  private readonly badge = make("span", { className: "badge", role: "img" });
  private readonly state = make("span", { className: "state", role: "img" });
  private readonly under = make("div", { className: "under" });
  private drawn: Look | undefined;

  constructor(position: number, languages: Pick<Opening, "source" | "target">) {
    this.source = make("div", { className: "source", ...languages.source });
    this.target = make("div", { className: "target", ...languages.target });
    const number = make("span", { className: "position" }, `${position + 1}`);
    this.element.append(number, this.source, this.target, this.badge, this.state, this.under);
    this.element.dataset.position = `${position}`;
  }

  draw(look: Look): void {
    const before = this.drawn;
    const changed = (...keys: (keyof Look)[]): boolean => keys.some((k) => before?.[k] !== look[k]);
    const { row } = look;
    this.drawn = look;

    if (!before) this.source.replaceChildren(...withChips(row.source, row.tags));
    // The open segment's cell belongs to the field.
    if (!look.active && changed("text", "active")) {
      this.target.replaceChildren(...withChips(look.text, row.tags));
    }
    if (changed("row", "lane", "state", "active")) {
      this.element.classList.toggle("active", look.active);
      Object.assign(this.element.dataset, { lane: look.lane, state: look.state });
      this.badge.textContent = `${row.confidence ?? (row.waiting ? "…" : "–")}`;
      this.badge.title = `${inWords(row)}\n${inFigures(row)}`;
      this.badge.ariaLabel = look.lane ? `Confidence ${row.confidence}, ${look.lane}` : inWords(row);
      this.state.textContent = row.locked ? "🔒︎" : SIGNS[look.state];
      this.state.title = this.state.ariaLabel = row.locked ? "locked" : look.state;
    }
    if (changed("row", "active", "conflict", "refusal")) this.under.replaceChildren(...notes(look));
  }
}

function notes({ row, active, conflict, refusal }: Look): HTMLElement[] {
  if (conflict) return [conflictNote(conflict)];
  const problems = refusal ? [refusal] : row.problems;
  return [
    ...problems.map((problem) => make("p", { className: "problem" }, problem)),
    ...(active ? [make("p", { title: inFigures(row) }, inWords(row))] : []),
  ];
}

function conflictNote({ row, author }: NonNullable<Pending["conflict"]>): HTMLElement {
  const choice = (value: string, label: string): HTMLElement => make("button", { value }, label);
  return make(
    "div",
    { className: "conflict", role: "alert" },
    make("p", { className: "problem" }, `Your text is not saved: ${author} saved this meanwhile.`),
    make("blockquote", { dir: "auto" }, ...withChips(row.target, row.tags)),
    make("div", { className: "inline" }, choice("mine", "Keep mine"), choice("theirs", "Use theirs")),
  );
}
