/** The three ways to set the lanes. Each ends in the two handles, which all the pictures follow. */

import { find } from "../dom";
import { duration, percent } from "../lanes";
import { type Consequences, sum } from "./consequences";
import { drawCurves } from "./curves";
import { drawHistogram, fillTable, saySaving } from "./histogram";

/** A threshold, or none if this way finds none, and what to tell the manager. */
type Verdict = [threshold: number | null, text: string];

export function showLanes(form: HTMLFormElement): void {
  const edit = find<HTMLInputElement>("[name=edit_from]", form);
  const ready = find<HTMLInputElement>("[name=ready_from]", form);
  const chosen = (name: string): string => `${new FormData(form).get(name)}`;
  let known = read();
  let wantedEditFrom = edit.valueAsNumber;

  const ways: Record<string, () => Verdict | undefined> = {
    budget: () => withinBudget(known),
    promise: () => known.promises[`${chosen("light_edit")} ${chosen("one_in")}`],
  };

  const update = (): void => {
    const way = chosen("way");
    for (const part of form.querySelectorAll<HTMLElement>(".way")) part.hidden = part.dataset.way !== way;
    const [threshold, text] = ways[way]?.() ?? [ready.valueAsNumber, ""];
    if (text) Object.assign(find(`#${way}-verdict`), { textContent: text, className: threshold === null ? "problem" : "" });
    find<HTMLButtonElement>("#save").disabled = threshold === null;
    find<HTMLInputElement>("#budget").disabled = way !== "budget";
    ready.valueAsNumber = threshold ?? ready.valueAsNumber;
    edit.valueAsNumber = Math.min(wantedEditFrom, ready.valueAsNumber);
    ready.dispatchEvent(new Event("moved"));

    const at = { editFrom: edit.valueAsNumber, readyFrom: ready.valueAsNumber };
    form.style.setProperty("--edit-from", `${at.editFrom}%`);
    form.style.setProperty("--ready-from", `${at.readyFrom}%`);
    // Where the handles meet, the one with room to move lies on top.
    edit.style.zIndex = at.editFrom > 50 ? "1" : "";
    const outcomes = known.outcomes[chosen("light_edit")] ?? [];
    const outcome = outcomes[at.readyFrom];
    drawHistogram(known.piles, at);
    fillTable(known, at);
    if (outcome) saySaving(known, at.readyFrom, outcome);
    drawCurves(known, outcomes, at.readyFrom);
  };

  form.oninput = ({ target }) => {
    if (target === ready) find<HTMLInputElement>("[value=confidence]", form).checked = true;
    if (target === edit) {
      wantedEditFrom = edit.valueAsNumber;
      ready.valueAsNumber = Math.max(ready.valueAsNumber, wantedEditFrom);
    }
    update();
  };
  document.addEventListener("htmx:oobAfterSwap", () => {
    known = read();
    update();
  });
  update();
}

function read(): Consequences {
  return JSON.parse(find("#consequences").dataset.json ?? "");
}

/** The highest threshold that leaves no more work than the budget. */
function withinBudget({ piles, left }: Consequences): Verdict {
  const unit = find<HTMLSelectElement>("#unit").value as "words" | "seconds";
  const [amount, words] = [find<HTMLInputElement>("#budget").valueAsNumber, sum(piles, "words")];
  if (!words) return [null, "There is no work left to share out."];
  if (!(amount >= 0)) return [null, "Type a number that is 0 or more."];
  const budget = unit === "words" ? (amount * words) / 100 : amount * 3600;
  const threshold = left.findLastIndex((work) => work[unit] <= budget);
  const work = left[Math.max(threshold, 0)];
  const figures = `${percent((work?.words ?? 0) / words)} of the words, or ${duration(work?.seconds ?? 0)}`;
  return threshold < 0
    ? [null, `That is too little. Audits, failed checks and other work take ${figures}, wherever the line is.`]
    : [threshold, `Editing everything below ${threshold}, with the audits, takes ${figures}. The ready lane has to be auto-approved.`];
}
