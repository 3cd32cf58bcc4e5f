/** What the mouse does: in the grid, and on any button that names a command. */

import { find } from "../dom";
import type { Commands, Parts } from "./commands";
import type { Outbox } from "./outbox";

export function bindPointer({ bench, selection }: Parts, commands: Commands, outbox: Outbox): void {
  const positionOf = (element: HTMLElement): number => Number(element.closest<HTMLElement>(".row")?.dataset.position);

  find("#rows").addEventListener("mousedown", (event) => {
    const clicked = event.target as HTMLElement;
    const position = positionOf(clicked);
    if (event.button || Number.isNaN(position) || clicked.closest(".cm-content")) return;
    if (clicked.closest("button")) return event.preventDefault(); // the caret stays in the field
    const tag = clicked.closest<HTMLElement>(".source .tag")?.dataset.tag;
    if (!tag && clicked.closest(".source, .under")) return; // left for selecting and copying
    event.preventDefault();
    bench.open(position);
    const { view } = bench.field;
    if (tag) bench.field.insert(tag);
    else if (view.hasFocus) view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
  });

  document.addEventListener("click", (event) => {
    const clicked = event.target as HTMLElement;
    const [position, button] = [positionOf(clicked), clicked.closest("button")];
    if (button?.dataset.command) commands[button.dataset.command as keyof Commands](button.value);
    else if (button?.matches(".position")) selection.click(position, event.shiftKey);
    else if (button?.matches(".resolve")) {
      outbox.resolve(position, button.value === "mine");
      bench.open(position);
    } else if (clicked.closest(".source, .under") && getSelection()?.isCollapsed) bench.open(position);
  });
}
