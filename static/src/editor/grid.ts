/** The scrolling list. Only the rows in view, and the open one, are in the page. */

import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
} from "@tanstack/virtual-core";
import { find } from "../dom";
import type { RowView } from "./row";

const USUAL_HEIGHT = 78;
// Browsers clip an element taller than about 17 million pixels.
const TALLEST = 15_000_000;
const FETCH_AHEAD = 40;

export interface Source {
  create(position: number): RowView;
  draw(view: RowView, position: number): void;
  want(positions: number[]): void;
}

export class Grid {
  /** The segments listed, in order. */
  positions: number[] = [];
  /** A segment that stays in the page when it is scrolled away. */
  pinned: number | null = null;

  private readonly scroller = find("#grid");
  private readonly list = find("#rows");
  private readonly views = new Map<number, RowView>();
  private readonly virtual: Virtualizer<HTMLElement, HTMLElement>;
  private drawing = false;

  constructor(private readonly source: Source) {
    this.virtual = new Virtualizer({
      count: 0,
      overscan: 6,
      paddingEnd: 120,
      scrollPaddingStart: USUAL_HEIGHT,
      scrollPaddingEnd: 2 * USUAL_HEIGHT,
      getScrollElement: () => this.scroller,
      estimateSize: () => Math.min(USUAL_HEIGHT, TALLEST / this.positions.length),
      observeElementRect,
      observeElementOffset,
      scrollToFn: elementScroll,
      onChange: () => this.draw(),
    });
    this.virtual._didMount();
    this.virtual._willUpdate();
  }

  show(positions: number[]): void {
    const listed = this.positions;
    if (positions.length === listed.length && positions.every((each, at) => each === listed[at])) {
      return this.draw();
    }
    this.positions = positions;
    const getItemKey = (index: number): number => positions[index] ?? -1;
    this.virtual.setOptions({ ...this.virtual.options, count: positions.length, getItemKey });
    find("#no-rows").hidden = positions.length > 0;
    this.draw();
  }

  reveal(position: number): void {
    const index = this.indexOf(position);
    if (index >= 0) this.virtual.scrollToIndex(index);
  }

  /** Start from the top, with rows made anew so that they stand in the page in their new order. */
  toTop(): void {
    this.drop((position) => position !== this.pinned);
    this.draw();
    this.virtual.scrollToOffset(0);
  }

  /** Where a segment stands in the list, or -1. */
  indexOf(position: number | null): number {
    return position === null ? -1 : this.positions.indexOf(position);
  }

  draw(): void {
    if (this.drawing) return;
    this.drawing = true;
    const inView = this.virtual.getVirtualIndexes();
    const pinned = this.indexOf(this.pinned);
    const indexes = [...new Set(pinned < 0 ? inView : [...inView, pinned])].sort((a, b) => a - b);
    const shown = new Map(indexes.map((index) => [this.positions[index] ?? -1, index]));
    this.drop((position) => !shown.has(position));
    let previous: HTMLElement | undefined;
    for (const [position, index] of shown) previous = this.place(position, index, previous);
    this.virtual.measureElement(null); // forgets the rows that were removed
    for (const view of this.views.values()) this.virtual.measureElement(view.element);
    this.list.style.height = `${this.virtual.getTotalSize()}px`;
    for (const [position, index] of shown) {
      const top = this.virtual.measurementsCache[index]?.start ?? 0;
      this.views.get(position)?.element.style.setProperty("transform", `translateY(${top}px)`);
    }
    this.drawing = false;

    const [first = 0, last = 0] = [inView[0], inView.at(-1)];
    const near = this.positions.slice(Math.max(0, first - FETCH_AHEAD), last + FETCH_AHEAD);
    this.source.want([...new Set([...shown.keys(), ...near])]);
  }

  private drop(unwanted: (position: number) => boolean): void {
    for (const [position, view] of this.views) {
      if (!unwanted(position)) continue;
      view.element.remove();
      this.views.delete(position);
    }
  }

  /** Rows are inserted in reading order and never moved, since moving one would take its focus. */
  private place(position: number, index: number, previous: HTMLElement | undefined): HTMLElement {
    let view = this.views.get(position);
    if (!view) {
      view = this.source.create(position);
      this.views.set(position, view);
      if (previous) previous.after(view.element);
      else this.list.prepend(view.element);
    }
    view.element.dataset.index = `${index}`;
    this.source.draw(view, position);
    return view.element;
  }
}
