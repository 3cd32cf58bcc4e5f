/** The top bar: whether everything is saved, how much is done, and the time left. */

import { find, make } from "../dom";
import { counted } from "../lanes";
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
  summaries.forEach(({ locked, state, words }) => {
    const finished = Number(!locked && (reviewing ? state === "reviewed" : isDone(state)));
    all.segments += Number(!locked);
    all.words += locked ? 0 : words;
    done.segments += finished;
    done.words += finished * words;
  });
  const counts = `${counted(done.segments)} of ${counted(all.segments)}`;
  find<HTMLProgressElement>("#progress").value = done.words / (all.words || 1);
  find("#confirmed").textContent = `${counts} ${reviewing ? "reviewed" : "confirmed"}`;
  showTimeLeft(reviewing ? 0 : all.words - done.words, pace);
}

function showTimeLeft(words: number, pace: Pace | undefined): void {
  const element = find("#time-left");
  element.hidden = !words || !pace;
  if (!pace) return;
  const minutes = Math.ceil((words * pace.secondsAWord) / 60);
  const time = minutes < 90 ? `${minutes} min` : `${counted(Math.round(minutes / 30) / 2)} h`;
  const rate = `${counted(Math.round(3600 / pace.secondsAWord))} words an hour`;
  element.textContent = `${pace.measured ? "about" : "perhaps"} ${time} left`;
  element.title = pace.measured ? `At this client's recent ${rate}` : `At an assumed ${rate}, until enough is confirmed`;
}
