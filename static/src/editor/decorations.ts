/** What the field draws over its text: chips for tags, and word marks. */

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, Direction, EditorView, WidgetType } from "@codemirror/view";
import type { Span } from "./rich";
import { chip, type Markup, TAG, withOwnTags } from "./tags";

export const marksChanged = StateEffect.define();

class Chip extends WidgetType {
  constructor(
    private readonly tag: string,
    private readonly markup: Markup,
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
export function chips(markup: Markup): Extension {
  const over = (state: EditorState, decoration: (tag: string) => Decoration): DecorationSet =>
    Decoration.set(
      [...state.doc.toString().matchAll(TAG)].map(({ 0: tag, index }) =>
        decoration(tag).range(index, index + tag.length),
      ),
    );
  const widget = (tag: string): Decoration => Decoration.replace({ widget: new Chip(tag, markup) });
  // The browser takes a chip for neutral; unless told so, CodeMirror would read its label as text.
  const isolate = Decoration.mark({ bidiIsolate: Direction.LTR });
  return [
    EditorView.decorations.compute(["doc"], (state) => over(state, widget)),
    EditorView.bidiIsolatedRanges.compute(["doc"], (state) => over(state, () => isolate)),
    EditorView.atomicRanges.of((view) => over(view.state, widget)),
    EditorView.clipboardInputFilter.of((text) => withOwnTags(text.replace(/\r\n?/g, "\n"), markup)),
  ];
}

/** While an input method composes, marks only shift: redrawing them would end the composition. */
export function wordMarks(spansOf: (text: string) => Span[]): Extension {
  const draw = (state: EditorState): DecorationSet =>
    Decoration.set(
      spansOf(state.doc.toString()).map(({ start, end, className, title }) =>
        Decoration.mark({ class: className, attributes: { title } }).range(start, end),
      ),
    );
  return StateField.define<DecorationSet>({
    create: draw,
    update(marks, change) {
      if (change.isUserEvent("input.type.compose")) return marks.map(change.changes);
      const stale = change.docChanged || change.effects.some((effect) => effect.is(marksChanged));
      return stale ? draw(change.state) : marks;
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}
