/** All that a key or a button can do. */

import { find } from "../dom";
import type { Filters } from "./filters";
import type { Outcome } from "./outcome";
import type { Panel } from "./panel";
import type { Replace } from "./replace";
import type { Segments } from "./segments";
import type { Selection } from "./selection";
import { firstMissing, TAG } from "./tags";
import { has } from "./types";
import type { Workbench } from "./workbench";

export interface Parts {
  bench: Workbench;
  filters: Filters;
  outcome: Outcome;
  panel: Panel;
  replace: Replace;
  segments: Segments;
  selection: Selection;
}

export type Commands = ReturnType<typeof commands>;

export function commands({ bench, filters, outcome, panel, replace, segments, selection }: Parts) {
  const onSegment = (what: string, fields: Record<string, unknown>): unknown =>
    bench.row && outcome.ask(`segments/${bench.row.position}/${what}/`, fields);
  const selectedText = (): string =>
    (bench.field.view.hasFocus ? bench.field.selected : `${getSelection()}`).replace(TAG, "");

  return {
    confirm(): void {
      if (bench.readOnly) outcome.say("This document can only be read and exported.");
      else if (selection.size) void selection.confirm();
      else if (!bench.confirm()) outcome.say(`Nothing listed is left to ${bench.reviewing ? "review" : "confirm"}.`);
    },
    sendBack(): void {
      if (!bench.row || !bench.reviewing) return outcome.say("Only a reviewer, in Review mode, returns segments.");
      if (["empty", "untouched"].includes(bench.stateOf(bench.row.position))) {
        return outcome.say("Nobody has worked on this segment, so it cannot be returned.");
      }
      bench.save("return");
      panel.comment.focus();
    },
    next: () => bench.goTo(bench.neighbour(1)),
    previous: () => bench.goTo(bench.neighbour(-1)),
    nextRisky(): void {
      const risky = bench.nextToDo((segment) => segments.lane(segment, filters.threshold) !== "ready");
      if (risky === undefined) outcome.say("Nothing listed is left below the threshold.");
      bench.goTo(risky);
    },
    listAgain: () => filters.listAgain(),
    goTo: () => find<HTMLInputElement>("#go-to").select(),
    find: () => filters.query.select(),
    escape(): void {
      selection.clear();
      bench.goTo(bench.position ?? bench.grid.positions[0]);
    },

    takeMatch: (number: string) => panel.takeMatch(Number(number)),
    applyHint(number: string): void {
      if (!bench.applyHint(Number(number))) outcome.say("No known correction applies to this segment.");
    },
    copySource: () => bench.take(bench.row?.source, null),
    restoreDraft: () => bench.take(bench.row?.draft, "draft"),
    nextDraft: () => panel.nextDraft(),
    nextTag: () => bench.field.insert(firstMissing(bench.row?.source ?? "", bench.field.text)),
    concordance: () => panel.concordance(selectedText()),
    replace: () => replace.open(selectedText()),
    undoBatch: () => outcome.undo(),

    dismiss(chosen: string): unknown {
      const message = chosen || bench.row?.findings[0]?.message;
      return message && onSegment("dismiss", { message, dismissed: true });
    },
    serious: () => onSegment("serious", { serious: bench.row && !has(bench.row, "serious") }),
    comment: () => panel.comment.focus(),

    selectNext: () => selection.extend(1),
    selectPrevious: () => selection.extend(-1),
    selectAll: () => selection.add(bench.grid.positions),
    lock: () => selection.lock(true),
    unlock: () => selection.lock(false),
    help: () => find<HTMLDialogElement>("#keys").showModal(),
  } satisfies Record<string, (value: string) => unknown>;
}
