/** The one text field, which moves to whichever segment is open. */

import { history, historyKeymap, isolateHistory, standardKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { chips, marksChanged, wordMarks } from "./decorations";
import type { Span } from "./rich";
import type { Language, Row } from "./types";

export interface Owner {
  typed(text: string): void;
  marks(position: number, text: string): Span[];
}

export class Field {
  readonly view = new EditorView();
  private readonly left = new Map<number, EditorState>();
  private position: number | null = null;

  constructor(
    private readonly language: Language,
    private readonly frozen: boolean,
    private readonly owner: Owner,
  ) {
    this.view.dom.addEventListener("compositionend", () => setTimeout(() => this.redrawMarks()));
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get selected(): string {
    const { from, to } = this.view.state.selection.main;
    return this.view.state.sliceDoc(from, to);
  }

  /** Move into a segment's cell. Its undo history and caret are as they were left. */
  open(row: Row, text: string, cell: HTMLElement): void {
    if (this.position !== null) this.left.set(this.position, this.view.state);
    const earlier = this.left.get(row.position);
    this.position = row.position;
    this.view.setState(earlier && this.holds(earlier, row, text) ? earlier : this.newState(row, text));
    cell.replaceChildren(this.view.dom);
  }

  /** Show text from the server. It starts a new history, so that undo cannot overwrite it. */
  show(row: Row, text: string): void {
    if (this.holds(this.view.state, row, text) || this.view.composing) return;
    this.view.setState(this.newState(row, text));
  }

  redrawMarks(): void {
    if (!this.view.composing) this.view.dispatch({ effects: marksChanged.of(null) });
  }

  insert(text: string | undefined): void {
    if (text && !this.view.state.readOnly) this.view.dispatch(this.view.state.replaceSelection(text));
    this.view.focus();
  }

  /** Replace a stretch, or all the text, as one step that can be undone. */
  replace(insert: string, from = 0, to = this.view.state.doc.length): void {
    const changes = { from, to, insert };
    const selection = { anchor: from + insert.length };
    if (!this.view.state.readOnly) {
      this.view.dispatch({ changes, selection, annotations: isolateHistory.of("full") });
    }
    this.view.focus();
  }

  private newState(row: Row, doc: string): EditorState {
    return EditorState.create({
      doc,
      extensions: [
        keymap.of([...standardKeymap, ...historyKeymap]),
        history(),
        chips(row.tags),
        wordMarks((text) => this.owner.marks(row.position, text)),
        EditorState.readOnly.of(row.locked || this.frozen),
        EditorState.lineSeparator.of("\n"), // so that a file's own carriage returns are kept
        EditorView.lineWrapping,
        EditorView.perLineTextDirection.of(true), // the direction is set on the content alone
        EditorView.contentAttributes.of({
          ...this.language,
          spellcheck: "true",
          "aria-label": `Translation of segment ${row.position + 1}`,
        }),
        EditorView.updateListener.of((update) => update.docChanged && this.owner.typed(this.text)),
      ],
    });
  }

  private holds(state: EditorState, row: Row, text: string): boolean {
    return state.readOnly === (row.locked || this.frozen) && state.doc.toString() === text;
  }
}
