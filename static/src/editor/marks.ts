/** Word marks: which a person wants, and where they are once the draft has been edited. */

import { differences } from "./differences";
import type { Span } from "./rich";
import type { Mark } from "./types";

// editor/marks.py sends what the most generous of these needs.
const SENSITIVITIES = {
  off: { leastRisk: 1, most: 0 },
  few: { leastRisk: 0.75, most: 2 },
  some: { leastRisk: 0.5, most: 4 },
  many: { leastRisk: 0.35, most: 8 },
};
const STRONG_RISK = 0.75;
// A gap is still there only if what stood before it is: a space, and the end of a word.
const BEFORE_A_GAP = 2;

export type Sensitivity = keyof typeof SENSITIVITIES;

export interface MarkSpan extends Span {
  fix?: { text: string; reason: string };
}

/** The chosen marks whose words are unchanged, at their places in `text`. */
export function markSpans(marks: Mark[], sensitivity: Sensitivity, draft: string, text: string): MarkSpan[] {
  const { leastRisk, most } = SENSITIVITIES[sensitivity];
  const chosen = marks.filter((mark, at) => mark.risk >= leastRisk && (at < most || (most && mark.fix !== null)));
  const spans = new Map<number, MarkSpan>();
  let [from, shift] = [0, 0];
  for (const { before, after } of chosen.length ? differences(draft, text) : []) {
    for (const mark of before === after ? chosen : []) {
      const [start, end] = [mark.start + shift, mark.end + shift];
      const inside = mark.start >= from && mark.end <= from + before.length;
      const gapRemains = {
        "": true,
        before: mark.start - BEFORE_A_GAP >= from || (from === 0 && shift === 0),
        after: text.length - end === draft.length - mark.end,
      }[mark.gap];
      if (!inside || !gapRemains || isApplied(mark.fix, text, start, end)) continue;
      const span = spans.get(start) ?? { start, end, className: "mark", title: "" };
      span.className += mark.gap ? ` gap-${mark.gap}` : mark.risk >= STRONG_RISK ? " strong" : " weak";
      span.title = `${span.title} ${mark.reason}`.trim();
      if (mark.fix !== null) span.fix = { text: mark.fix, reason: mark.reason };
      spans.set(start, span);
    }
    from += before.length;
    shift += after.length - before.length;
  }
  return [...spans.values()].sort((a, b) => a.start - b.start);
}

/** A fix that only adds words leaves the marked ones standing. */
function isApplied(fix: string | null, text: string, start: number, end: number): boolean {
  return fix !== null && fix.length > end - start && (text.startsWith(fix, start) || text.endsWith(fix, end));
}
