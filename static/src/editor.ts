/** The editor's page: its parts, and how they hear from each other. */

import { find } from "./dom";
import { commands } from "./editor/commands";
import { Filters } from "./editor/filters";
import { bindKeys, composing } from "./editor/keys";
import { Outbox } from "./editor/outbox";
import { Outcome } from "./editor/outcome";
import { Panel } from "./editor/panel";
import { bindPointer } from "./editor/pointer";
import { Replace } from "./editor/replace";
import { Segments } from "./editor/segments";
import { Selection } from "./editor/selection";
import { csrfToken, Server } from "./editor/server";
import { showProgress, showSaveState } from "./editor/status";
import type { Opening, Outline } from "./editor/types";
import { Workbench } from "./editor/workbench";
import { counted } from "./lanes";

const opening: Opening = JSON.parse(find("#opening").textContent);
const server = new Server(opening.url);
const segments = new Segments(server, opening);
const outbox = new Outbox(server, opening.storageKey);
const outcome = new Outcome(server, outbox, segments);
const filters = new Filters(segments, server, opening.assigned);
const bench = new Workbench(opening, segments, outbox, filters);
const selection = new Selection(bench, segments, outcome);
const panel = new Panel(server, outbox, bench, outcome, opening.storageKey);
const replace = new Replace(server, outbox, outcome);
const parts = { bench, filters, outcome, panel, replace, segments, selection };
const run = commands(parts);
const { grid } = bench;
let latest: Omit<Outline, "segments"> | undefined;

function showOutbox(): void {
  showSaveState(outbox, (position) => bench.goTo(position));
  grid.draw();
}

function showCounts(): void {
  grid.show(filters.apply());
  showProgress(segments.summaries, bench.reviewing, latest?.pace);
}

segments.onRows = () => grid.draw();
segments.onOutline = ({ segments: changed, ...outline }) => {
  const before = latest;
  latest = outline;
  if (filters.threshold === segments.thresholds.readyFrom) filters.threshold = outline.thresholds.readyFrom;
  segments.thresholds = outline.thresholds;
  // The server rendered this from a template, which escaped it.
  if (outline.notice !== before?.notice) find("#notice").innerHTML = outline.notice;
  if (changed.length) showCounts();
  if (!before && bench.position === null) bench.goTo(bench.nextToDo() ?? grid.positions[0]);
};
outbox.onChange = showOutbox;
outbox.onRow = (row) => {
  segments.put(row);
  showProgress(segments.summaries, bench.reviewing, latest?.pace);
};
outbox.onCopies = (batch) => {
  outcome.say(`Copied to ${counted(batch.changed, "repetition")}.`, batch);
  void segments.refresh();
};
filters.onTrouble = (why) => outcome.say(why);
filters.onChange = (sliding) => {
  const positions = filters.apply();
  if (positions.includes(bench.position ?? -1)) filters.kept.add(bench.position ?? -1);
  else bench.open(null);
  selection.clear();
  grid.show(positions);
  if (!sliding) grid.toTop();
};
bench.onRow = (row) => panel.show(row);
bindKeys(run);
bindPointer(parts, run, outbox);

find("#mode").onchange = showCounts;
find<HTMLSelectElement>("#marks").addEventListener("change", function () {
  grid.draw();
  void outcome.ask("marks/", { marks: this.value });
});
find("#elsewhere").onsubmit = () => {
  const box = find<HTMLInputElement>("#go-to");
  if (box.value) bench.goTo(Math.min(box.valueAsNumber, segments.summaries.length) - 1);
  box.value = "";
};
filters.query.onkeydown = async (event) => {
  if (event.key !== "Enter" || composing(event)) return;
  await filters.settled();
  bench.goTo(grid.positions[0]);
};
panel.comment.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !composing(event)) void panel.addComment();
};
// The script handles every form, but for closing a dialog.
document.addEventListener("submit", (event) => {
  const { submitter, target } = event;
  const closes = (target as HTMLFormElement).method === "dialog" || submitter?.hasAttribute("formmethod");
  if (!closes) event.preventDefault();
});

find<HTMLFormElement>("#export").addEventListener("submit", async function () {
  await outbox.flush();
  if (outbox.pending.size && !confirm("Some text is not saved yet. Export without it?")) return;
  const reply = await server.get<{ warning: string }>("export/warning/");
  if (!reply) return outcome.say("The export failed: no answer from the server, or you are signed out.");
  if (reply.warning && !confirm(reply.warning)) return;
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
grid.show(filters.apply());
showOutbox();
bench.goTo(bench.nextToDo());
void segments.follow();
