/** The side panel: matches, terms, concordance, comments and history. The server renders them. */

import { find } from "../dom";
import type { Outbox } from "./outbox";
import type { Outcome } from "./outcome";
import { type Server, whyNot } from "./server";
import type { SegmentText } from "./text-element";
import "./text-element";
import type { Basis, Row } from "./types";
import type { Workbench } from "./workbench";

// Holding a key down passes many segments, and only the last one's panel is wanted.
const SETTLE_MS = 40;

type Part = "matches" | "details";

const draftButtons = (): HTMLElement[] => [...find("#matches").querySelectorAll<HTMLElement>("[data-draft]")];

const textBeside = (button: Element | null | undefined): string | undefined =>
  button?.closest("article")?.querySelector<SegmentText>(":scope > segment-text")?.content.text;

export class Panel {
  readonly comment = find<HTMLTextAreaElement>("#comment-text");
  private readonly query = find<HTMLInputElement>("#concordance input");
  private readonly requests = { matches: 0, details: 0 };
  private matchesShown = Promise.resolve();
  private position: number | null = null;
  private wasWaiting = false;

  constructor(
    private readonly server: Server,
    private readonly outbox: Outbox,
    private readonly bench: Workbench,
    private readonly outcome: Outcome,
    private readonly storageKey: string,
  ) {
    find("#panel").onclick = ({ target }) => this.press((target as HTMLElement).closest("button"));
    this.comment.oninput = () => this.keepComment(this.position, this.comment.value);
    this.query.oninput = () => this.query.value || find("#found").replaceChildren();
    find("#concordance").addEventListener("submit", () => void this.search());
    find("#comment").addEventListener("submit", () => void this.addComment());
  }

  /** Follow the open row: to another segment, or through a change to this one. */
  show(row: Row | null): void {
    const position = row?.position ?? null;
    if (position !== this.position) {
      this.position = position;
      this.comment.value = localStorage.getItem(this.commentKey(position)) ?? "";
      for (const part of ["matches", "details"]) find(`#${part}`).inert = true;
      this.matchesShown = this.load("matches");
    } else if (this.wasWaiting && !row?.waiting) this.matchesShown = this.load("matches"); // its drafts have scores now
    this.wasWaiting = row?.waiting ?? false;
    this.markDraftInUse();
    find("#comment").hidden = position === null;
    void this.load("details");
  }

  async takeMatch(number: number): Promise<void> {
    const { position } = this;
    await this.matchesShown;
    if (position === this.position) this.press(find("#matches").querySelectorAll("[data-take]")[number - 1]);
  }

  /** Go round the drafts, from the best to the worst. */
  async nextDraft(): Promise<void> {
    const { position } = this;
    await this.matchesShown;
    if (position !== this.position) return;
    const buttons = draftButtons();
    const now = buttons.findIndex((button) => Number(button.dataset.draft) === this.bench.draftInUse);
    if (!buttons.length) this.outcome.say("This segment has no other draft.");
    this.press(buttons[(now + 1) % buttons.length]);
  }

  /** Search the memory for the selected words, or else ask for some. */
  concordance(selected: string): void {
    if (selected.trim()) {
      this.query.value = selected.trim();
      void this.search();
    } else this.query.select();
  }

  async addComment(): Promise<void> {
    const { position } = this;
    const text = this.comment.value;
    if (!text.trim() || this.comment.readOnly) return;
    this.comment.readOnly = true;
    const added = await this.outcome.ask(`segments/${position}/comment/`, { text });
    this.comment.readOnly = false;
    if (!added) return;
    this.keepComment(position, "");
    if (position === this.position) this.comment.value = "";
    this.bench.open(this.bench.position);
  }

  private press(button: Element | null | undefined): void {
    const { take, grewFrom, draft, insert, reinstate } = (button as HTMLElement | null)?.dataset ?? {};
    const text = textBeside(button);
    // A restored revision goes back to the draft that it grew from.
    const own = (each: HTMLElement): boolean => (grewFrom ? each.dataset.id === grewFrom : textBeside(each) === text);
    const number = take === "draft" ? draftButtons().find(own)?.dataset.draft : draft;
    if (number) this.bench.takeDraft(text, Number(number));
    else if (take) this.bench.take(text, take as Basis);
    if (insert) this.bench.field.insert(insert);
    if (reinstate) void this.outcome.ask(`segments/${this.position}/dismiss/`, { message: reinstate });
  }

  private markDraftInUse(): void {
    for (const button of draftButtons()) {
      const inUse = Number(button.dataset.draft) === this.bench.draftInUse;
      button.textContent = inUse ? "Start again" : "Start from it";
      button.closest("article")?.querySelector(".in-use")?.toggleAttribute("hidden", !inUse);
    }
  }

  private async load(part: Part): Promise<void> {
    const request = ++this.requests[part];
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    if (part === "matches") await this.outbox.flush(); // the segment just confirmed may be one
    const wanted = (): boolean => request === this.requests[part];
    if (!wanted()) return;
    const path = `segments/${this.position}/${part}/`;
    const reply = this.position === null ? undefined : await this.server.get<{ html: string }>(path);
    if (wanted()) Object.assign(find(`#${part}`), { innerHTML: reply?.html ?? "", inert: false });
    this.markDraftInUse();
  }

  private async search(): Promise<void> {
    const query = this.query.value;
    const reply = await this.server.post<{ html: string }>("concordance/", { query });
    if (reply.kind !== "done") this.outcome.say(whyNot(reply));
    else if (query === this.query.value) find("#found").innerHTML = reply.html;
  }

  /** A comment that is half written waits in the browser's storage. */
  private keepComment(position: number | null, text: string): void {
    if (text) localStorage.setItem(this.commentKey(position), text);
    else localStorage.removeItem(this.commentKey(position));
  }

  private commentKey(position: number | null): string {
    return `comment:${this.storageKey}:${position}`;
  }
}
