/** Inline tags, stored as editor/formats/tags.py describes, and shown as chips. */

import { make } from "../dom";

export const TAG = /\uFDD0(\/\d+|\d+\/?)\uFDD1/g;

export function chip(tag: string, markup: Record<string, string>): HTMLElement {
  const label = tag.slice(1, -1);
  const title = markup[label.replace("/", "")] ?? "";
  const element = make("span", { className: "tag", title }, label);
  element.dataset.tag = tag;
  return element;
}

export function withChips(text: string, markup: Record<string, string>): (Node | string)[] {
  const parts: (Node | string)[] = [];
  let end = 0;
  for (const found of text.matchAll(TAG)) {
    parts.push(text.slice(end, found.index), chip(found[0], markup));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)];
}

export function firstMissing(source: string, target: string): string | undefined {
  return source.match(TAG)?.find((tag) => !target.includes(tag));
}
