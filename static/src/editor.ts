/** The editor's page: its parts, and how they hear from each other. */

import { find } from "./dom";
import { Outbox } from "./editor/outbox";
import { Segments } from "./editor/segments";
import { csrfToken, Server } from "./editor/server";
import { showProgress, showSaveState } from "./editor/status";
import { Threshold } from "./editor/threshold";
import type { Opening } from "./editor/types";
import { Workbench } from "./editor/workbench";

const opening: Opening = JSON.parse(find("#opening").textContent);
const server = new Server(opening.url);
const segments = new Segments(server, opening);
const outbox = new Outbox(server, opening.storageKey);
const threshold = new Threshold(segments, (sideChanged) => {
  const positions = threshold.apply(null);
  if (!positions.includes(bench.position ?? -1)) bench.open(null);
  grid.show(positions);
  if (sideChanged) grid.toTop();
});
const bench = new Workbench(opening, segments, outbox, threshold);
const { grid } = bench;

/** List the segments again. The open one stays, so that nothing vanishes under the caret. */
function relist(keep = bench.position): void {
  grid.show(threshold.apply(keep));
}

function showOutbox(): void {
  showSaveState(outbox, (position) => {
    relist(position);
    bench.goTo(position);
  });
  grid.draw();
}

let notice: string | undefined;
segments.onRows = () => grid.draw();
segments.onOutline = (outline) => {
  const first = notice === undefined;
  if (threshold.value === segments.thresholds.readyFrom) threshold.value = outline.thresholds.readyFrom;
  segments.thresholds = outline.thresholds;
  // The server rendered this from a template, which escaped it.
  if (outline.notice !== notice) find("#notice").innerHTML = notice = outline.notice;
  if (!outline.segments.length) return;
  relist();
  showProgress(segments.summaries);
  if (first && bench.position === null) bench.goTo(bench.nextToDo());
};
outbox.onChange = showOutbox;
outbox.onRow = (row) => {
  segments.put(row);
  showProgress(segments.summaries);
};

find("#rows").addEventListener("mousedown", (event) => {
  const clicked = event.target as HTMLElement;
  const position = Number(clicked.closest<HTMLElement>(".row")?.dataset.position);
  if (event.button || Number.isNaN(position) || clicked.closest(".cm-content, .conflict")) return;
  const tag = clicked.closest<HTMLElement>(".source .tag")?.dataset.tag;
  if (!tag && clicked.closest(".source")) return; // left for selecting and copying
  event.preventDefault();
  bench.open(position);
  const { view } = bench.field;
  if (tag) bench.field.insert(tag);
  else if (view.hasFocus) view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
});

find("#rows").addEventListener("click", (event) => {
  const clicked = event.target as HTMLElement;
  const position = Number(clicked.closest<HTMLElement>(".row")?.dataset.position);
  if (clicked instanceof HTMLButtonElement) outbox.resolve(position, clicked.value === "mine");
  else if (!clicked.closest(".source") || !getSelection()?.isCollapsed) return;
  bench.open(position);
});

find<HTMLFormElement>("#export").addEventListener("submit", async function (event) {
  event.preventDefault();
  await outbox.flush();
  if (outbox.pending.size && !confirm("Some text is not saved yet. Export without it?")) return;
  find<HTMLInputElement>("input", this).value = csrfToken();
  this.submit();
});

document.addEventListener("visibilitychange", () => void outbox.flush());
window.addEventListener("beforeunload", (event) => {
  // Text that is stored here is not lost, but nobody else has it until this page is opened again.
  void outbox.flush();
  if (outbox.pending.size && (outbox.trouble || !outbox.durable)) event.preventDefault();
});

outbox.recover();
relist();
showOutbox();
bench.goTo(bench.nextToDo());
void segments.follow();
