/** Requests that act at once, the line that says what came of them, and undoing a batch. */

import { find, make } from "../dom";
import { counted } from "../lanes";
import type { Outbox } from "./outbox";
import type { Segments } from "./segments";
import { type Fields, type Server, whyNot } from "./server";
import type { Batch, Row } from "./types";

const SHOWN_MS = 12_000;

export class Outcome {
  private readonly element = find("#outcome");
  private lastBatch: string | undefined;
  private timer = 0;

  constructor(
    private readonly server: Server,
    private readonly outbox: Outbox,
    private readonly segments: Segments,
  ) {}

  say(text: string, batch?: Batch): void {
    this.element.replaceChildren(text);
    if (batch?.changed) {
      this.lastBatch = batch.id;
      this.element.append(make("button", { onclick: () => void this.undo() }, "Undo"));
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.element.replaceChildren(), SHOWN_MS);
  }

  /** Post after all typing has been sent. If the server will not do it, say why. */
  async ask<T>(path: string, fields: Fields): Promise<T | undefined> {
    await this.outbox.flush();
    const reply = await this.server.post<T & { row?: Row }>(path, fields);
    if (reply.kind !== "done") return void this.say(whyNot(reply));
    if (reply.row) this.segments.put(reply.row);
    await this.segments.refresh();
    return reply;
  }

  async undo(): Promise<void> {
    await this.outbox.flush(); // a confirmation on its way may be about to make a batch
    if (!this.lastBatch) return this.say("There is no change to many segments to undo.");
    const reply = await this.ask<{ changed: number; left: number }>("undo/", { batch: this.lastBatch });
    if (!reply) return;
    this.lastBatch = undefined;
    const left = reply.left ? ` Left as they are, having changed since: ${counted(reply.left)}.` : "";
    this.say(`Undone in ${counted(reply.changed, "segment")}.${left}`);
  }
}
