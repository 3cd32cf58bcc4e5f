/** The one text field, which moves to whichever segment is open. */

import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type KeyBinding,
  keymap,
  WidgetType,
} from "@codemirror/view";
import { chip, firstMissing, TAG } from "./tags";
import type { Language, Row } from "./types";

const notTyped = Annotation.define<boolean>();

class Chip extends WidgetType {
  constructor(
    private readonly tag: string,
    private readonly markup: Record<string, string>,
  ) {
    super();
  }

  override eq(other: Chip): boolean {
    return other.tag === this.tag;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return chip(this.tag, this.markup);
  }
}

/** Each tag is one chip, which the caret steps over and Backspace deletes whole. */
function chips(markup: Record<string, string>): Extension {
  const found = (state: EditorState): DecorationSet =>
    Decoration.set(
      [...state.doc.toString().matchAll(TAG)].map(({ 0: tag, index }) =>
        Decoration.replace({ widget: new Chip(tag, markup) }).range(index, index + tag.length),
      ),
    );
  return [
    EditorView.decorations.compute(["doc"], found),
    EditorView.atomicRanges.of((view) => found(view.state)),
    // A tag copied from another segment would mean nothing here.
    EditorView.clipboardInputFilter.of((text) =>
      text
        .replace(/\r\n?/g, "\n")
        .replace(TAG, (tag, label: string) => (label.replace("/", "") in markup ? tag : "")),
    ),
  ];
}

export class Field {
  readonly view = new EditorView();
  private readonly left = new Map<number, EditorState>();
  private position: number | null = null;

  constructor(
    private readonly language: Language,
    private readonly keys: KeyBinding[],
    private readonly onType: (text: string) => void,
  ) {}

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Move into a segment's cell. Its undo history and caret are as they were left. */
  open(row: Row, text: string, cell: HTMLElement): void {
    if (this.position !== null) this.left.set(this.position, this.view.state);
    const earlier = this.left.get(row.position);
    this.position = row.position;
    this.view.setState(earlier?.doc.toString() === text ? earlier : this.newState(row, text));
    cell.replaceChildren(this.view.dom);
  }

  /** Show text that came from the server. */
  show(text: string): void {
    if (text === this.text || this.view.composing) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: notTyped.of(true) });
  }

  insert(text: string | undefined): boolean {
    if (text && !this.view.state.readOnly) this.view.dispatch(this.view.state.replaceSelection(text));
    return true;
  }

  private replace(insert: string): boolean {
    this.view.dispatch({ selection: { anchor: 0, head: this.view.state.doc.length } });
    return this.insert(insert);
  }

  private newState(row: Row, doc: string): EditorState {
    const nextTag = (): boolean => this.insert(firstMissing(row.source, this.text));
    return EditorState.create({
      doc,
      extensions: [
        keymap.of([
          ...this.keys,
          { key: "Mod-i", run: () => this.replace(row.source) },
          { key: "Mod-,", run: nextTag },
          { key: "F8", run: nextTag },
          ...standardKeymap,
          ...historyKeymap,
        ]),
        history(),
        chips(row.tags),
        EditorState.readOnly.of(row.locked),
        EditorState.lineSeparator.of("\n"), // so that a file's own carriage returns are kept
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          ...this.language,
          spellcheck: "true",
          "aria-label": `Translation of segment ${row.position + 1}`,
        }),
        EditorView.updateListener.of((update) => {
          const typed = !update.transactions.some((each) => each.annotation(notTyped));
          if (update.docChanged && typed) this.onType(this.text);
        }),
      ],
    });
  }
}
