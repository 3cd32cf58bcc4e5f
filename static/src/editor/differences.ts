/** How one text differs from another, word by word. */

import { diffArrays } from "diff";

// A tag, a word, spaces, an emoji, or any other character with its combining marks.
const TOKEN =
  /\uFDD0.*?\uFDD1|[[\p{L}\p{N}\p{M}]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]]+|\s+|\p{RGI_Emoji}|.\p{M}*/gsv;
// Past this many edits the texts count as wholly different, which keeps typing quick.
const MOST_EDITS = 300;

/** A stretch of both texts. It is unchanged if the two are equal. */
export interface Stretch {
  before: string;
  after: string;
}

export function differences(before: string, after: string): Stretch[] {
  const tokens = (text: string): string[] => text.match(TOKEN) ?? [];
  if (before === after) return [{ before, after }];
  const parts = diffArrays(tokens(before), tokens(after), { maxEditLength: MOST_EDITS });
  if (!parts) return [{ before, after }];
  const stretches: Stretch[] = [];
  let changed: Stretch | undefined;
  for (const [index, { value, added, removed }] of parts.entries()) {
    const text = value.join("");
    // A lone space between two changes reads better as part of one.
    if (added || removed || (changed && !text.trim() && index < parts.length - 1)) {
      if (!changed) stretches.push((changed = { before: "", after: "" }));
      if (!added) changed.before += text;
      if (!removed) changed.after += text;
    } else {
      stretches.push({ before: text, after: text });
      changed = undefined;
    }
  }
  return stretches;
}
