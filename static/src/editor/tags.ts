/** Inline tags, stored as editor/formats/tags.py describes, and shown as chips. */

import { make } from "../dom";

/** Each tag's own markup in the file, by its number. */
export type Markup = Record<string, string>;

export const TAG = /\uFDD0(\/\d+|\d+\/?)\uFDD1/g;

export function chip(tag: string, markup: Markup): HTMLElement {
  const label = tag.slice(1, -1);
  const title = markup[label.replace("/", "")] ?? "";
  const element = make("span", { className: "tag", title }, label);
  element.dataset.tag = tag;
  return element;
}

export function withChips(text: string, markup: Markup): (Node | string)[] {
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

/** A tag from another segment would mean nothing in this one. */
export function withOwnTags(text: string, markup: Markup): string {
  return text.replace(TAG, (tag, label: string) => (label.replace("/", "") in markup ? tag : ""));
}
