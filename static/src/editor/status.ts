/** The top bar: whether everything is saved, and how much is confirmed. */

import { find, make } from "../dom";
import { counted } from "../lanes";
import type { Outbox } from "./outbox";
import { isDone, type Summary } from "./types";

export function showSaveState(outbox: Outbox, open: (position: number) => void): void {
  const element = find("#save-state");
  const stuck = [...outbox.pending.values()].find((entry) => entry.conflict || entry.refused);
  const [unconfirmed] = outbox.refusals.keys();
  const kept = outbox.durable ? "Your text is kept in this browser." : "Keep this page open.";
  const goTo = (position: number, what: string): Node => {
    const onclick = (event: Event): void => {
      event.preventDefault();
      open(position);
    };
    return make("a", { href: "#", onclick }, `Segment ${position + 1} is ${what}`);
  };
  const troubles = {
    offline: [`Not saved yet: no answer from the server. ${kept}`],
    "no-access": [`Not saved: you no longer have this document. ${kept}`],
    "signed-out": [make("a", { href: "/", target: "_blank" }, "Sign in again"), ` to save. ${kept}`],
  };

  let problem: (Node | string)[] | undefined;
  if (outbox.trouble) problem = troubles[outbox.trouble];
  else if (stuck) problem = [goTo(stuck.position, "not saved")];
  else if (unconfirmed !== undefined) problem = [goTo(unconfirmed, "not confirmed")];

  const state = make("span", {}, ...(problem ?? [outbox.pending.size ? "Saving…" : "Saved"]));
  element.classList.toggle("problem", problem !== undefined);
  if (element.textContent !== state.textContent) element.replaceChildren(state);
}

export function showProgress(summaries: Summary[]): void {
  const all = { segments: 0, words: 0 };
  const done = { ...all };
  summaries.forEach(({ locked, state, words }) => {
    for (const tally of locked ? [] : isDone(state) ? [all, done] : [all]) {
      tally.segments += 1;
      tally.words += words;
    }
  });
  find<HTMLProgressElement>("#progress").value = done.words / (all.words || 1);
  find("#confirmed").textContent = `${counted(done.segments)} of ${counted(all.segments)} confirmed`;
}
