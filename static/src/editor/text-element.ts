/** <segment-text>, by which the server's templates show a segment's text as the grid does. */

import { type Span, withDifferences, withSpans } from "./rich";
import { TAG } from "./tags";

interface Content {
  text: string;
  before: string | null;
  highlight: string;
}

export class SegmentText extends HTMLElement {
  get content(): Content {
    return JSON.parse(this.dataset.content ?? "");
  }

  connectedCallback(): void {
    const { text, before, highlight } = this.content;
    const nodes = before === null ? withSpans(text, {}, found(text, highlight)) : withDifferences(before, text, {});
    this.replaceChildren(...nodes);
  }
}

function found(text: string, query: string): Span[] {
  if (!query) return [];
  const pattern = new RegExp(query.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&"), "giu");
  const masked = text.replace(TAG, (tag) => "\uFDD0".repeat(tag.length));
  return [...masked.matchAll(pattern)].map(({ 0: words, index }) => ({
    start: index,
    end: index + words.length,
    className: "found",
    title: "",
  }));
}

customElements.define("segment-text", SegmentText);
