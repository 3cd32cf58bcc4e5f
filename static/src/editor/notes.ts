/** What stands under a segment's target: problems, the changes so far, and the open one's tools. */

import { make } from "../dom";
import type { MarkSpan } from "./marks";
import type { Pending } from "./outbox";
import { withDifferences } from "./rich";
import type { Look } from "./row";
import { TAG, withChips } from "./tags";
import { has, type Language } from "./types";
import { inFigures, inWords } from "./wording";

export function problems({ row, active, conflict, refusal, stuck }: Look): HTMLElement[] {
  if (conflict) return [conflictNote(conflict)];
  if (refusal) {
    const choices = stuck ? [choice("mine", "Try again"), choice("theirs", "Discard my text")] : [];
    return [make("p", { className: "problem", role: "alert" }, refusal, ...choices)];
  }
  return row.findings.map(({ check, message, hard }) => {
    const note = make("p", { className: hard ? "problem" : "problem soft" }, message);
    if (active && check !== "empty") note.append(tool("dismiss", "Dismiss", message));
    return note;
  });
}

/** The corrections that this client's translators keep making, each a key or a click away. */
export function hints(text: string, marks: MarkSpan[]): HTMLElement[] {
  return marks.map(({ start, end, fix }, number) =>
    make(
      "p",
      { className: "hint" },
      make("bdi", {}, text.slice(start, end)),
      make("span", {}, fix?.reason ?? ""),
      tool("applyHint", "Apply", `${number}`),
    ),
  );
}

/** The changes from the draft: of the open segment, and for a reviewer of every one. */
export function changes({ row, text, basis, active, reviewing }: Look, language: Language): HTMLElement[] {
  if (!(active || reviewing) || !row.draft || basis === "scratch" || text === row.draft) return [];
  const marked = withDifferences(row.draft, text, row.tags);
  return [make("p", { className: "changes", title: "Changes from the draft", ...language }, ...marked)];
}

export function estimate({ row, text, basis, active }: Look): HTMLElement[] {
  if (!active) return [];
  const length = row.maxLength ? ` ${[...text.replace(TAG, "")].length} of ${row.maxLength} characters.` : "";
  const hidden = row.draft && basis === "scratch" ? " The draft is hidden." : "";
  return [make("p", { title: inFigures(row) }, inWords(row) + hidden + length)];
}

export function tools({ row, active, reviewing }: Look): HTMLElement[] {
  if (!active || row.locked) return [];
  const serious = tool("serious", "Serious error");
  serious.ariaPressed = `${has(row, "serious")}`;
  return [
    tool("confirm", reviewing ? "Approve" : "Confirm"),
    ...(reviewing ? [tool("sendBack", "Return")] : []),
    tool("copySource", "Copy source"),
    ...(row.draft ? [tool("restoreDraft", "Restore draft"), serious] : []),
  ];
}

function tool(command: string, label: string, value = ""): HTMLElement {
  const button = make("button", { className: "plain", value }, label);
  button.dataset.command = command;
  return button;
}

function choice(value: string, label: string): HTMLElement {
  return make("button", { className: "resolve", value }, label);
}

function conflictNote({ row, author }: NonNullable<Pending["conflict"]>): HTMLElement {
  return make(
    "div",
    { className: "conflict", role: "alert" },
    make("p", { className: "problem" }, `Your text is not saved: ${author} saved this meanwhile.`),
    make("blockquote", { dir: "auto" }, ...withChips(row.target, row.tags)),
    make("div", { className: "inline" }, choice("mine", "Keep mine"), choice("theirs", "Use theirs")),
  );
}
