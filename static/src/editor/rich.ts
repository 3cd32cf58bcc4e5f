/** A segment's text as nodes: with chips, marked stretches, or its differences from another. */

import { make } from "../dom";
import { differences } from "./differences";
import { type Markup, withChips } from "./tags";
import type { Range } from "./types";

export interface Span extends Range {
  className: string;
  title: string;
}

type Nodes = (Node | string)[];

/** `spans` are in order. One that overlaps the span before it is left out. */
export function withSpans(text: string, markup: Markup, spans: Span[]): Nodes {
  const nodes: Nodes = [];
  let done = 0;
  for (const { start, end, className, title } of spans) {
    if (start < done) continue;
    const marked = make("span", { className, title }, ...withChips(text.slice(start, end), markup));
    nodes.push(...withChips(text.slice(done, start), markup), marked);
    done = end;
  }
  return [...nodes, ...withChips(text.slice(done), markup)];
}

export function withDifferences(earlier: string, text: string, markup: Markup): Nodes {
  return differences(earlier, text).flatMap(({ before, after }) => {
    if (before === after) return withChips(after, markup);
    const marked = (tag: "del" | "ins", part: string): Nodes =>
      part ? [make(tag, {}, ...withChips(part, markup))] : [];
    return [...marked("del", before), ...marked("ins", after)];
  });
}
