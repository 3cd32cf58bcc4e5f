/** The top bar: whether everything is saved, how much is done, and the time left. */

import { find, make } from "../dom";
import { counted, duration } from "../lanes";
import type { Outbox } from "./outbox";
import { isDone, type Pace, type Summary } from "./types";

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

export function showProgress(summaries: Summary[], reviewing: boolean, pace: Pace | undefined): void {
  const all = { segments: 0, words: 0 };
  const done = { ...all };
  let [seconds, approved] = [0, false];
  summaries.forEach(({ locked, state, words, confidence, lane }) => {
    if (locked) return;
    approved ||= state === "auto-approved";
    all.segments += 1;
    all.words += words;
    if (isDone(state) && !(reviewing && state === "confirmed")) {
      done.segments += 1;
      done.words += words;
    } else if (pace) {
      // With no confidence, a segment has a lane only if it is a match from the memory.
      const unscored = state === "empty" ? 1 : lane ? 0 : pace.usual_hter;
      const hter = confidence === null ? unscored : 1 - confidence / 100;
      seconds += pace.a_segment + words * (pace.a_word + hter * pace.a_changed_word);
    }
  });
  const counts = `${counted(done.segments)} of ${counted(all.segments)}`;
  find<HTMLProgressElement>("#progress").value = done.words / (all.words || 1);
  find("#confirmed").textContent = `${counts} ${approved ? "done" : reviewing ? "reviewed" : "confirmed"}`;
  Object.assign(find("#time-left"), {
    hidden: reviewing || !seconds,
    textContent: `${pace?.measured ? "about" : "perhaps"} ${duration(seconds)} left`,
    title: pace?.measured ? "At this client's recorded pace" : "At an assumed pace, until 30 segments are timed",
  });
}
