/** Find and replace. Nothing changes but what the preview showed. */

import { find } from "../dom";
import { counted } from "../lanes";
import type { Outbox } from "./outbox";
import type { Outcome } from "./outcome";
import { type Server, whyNot } from "./server";
import type { Batch } from "./types";

const TYPING_PAUSE_MS = 200;

export class Replace {
  private readonly dialog = find<HTMLDialogElement>("#replace");
  private readonly form = find<HTMLFormElement>("form", this.dialog);
  private readonly wanted = find<HTMLInputElement>("[name=find]", this.form);
  private readonly button = find<HTMLButtonElement>(".primary", this.form);
  private fingerprint = "";
  private request = 0;

  constructor(
    private readonly server: Server,
    private readonly outbox: Outbox,
    private readonly outcome: Outcome,
  ) {
    this.form.oninput = () => void this.preview();
    this.form.addEventListener("submit", ({ submitter }) => submitter === this.button && void this.apply());
  }

  open(selected: string): void {
    this.wanted.value = selected || this.wanted.value;
    this.dialog.showModal();
    this.wanted.select();
    void this.preview();
  }

  private get fields(): Record<string, unknown> {
    return Object.fromEntries(new FormData(this.form));
  }

  private async preview(): Promise<void> {
    const [request, shown] = [++this.request, find("#preview")];
    this.button.disabled = true;
    await Promise.all([this.outbox.flush(), new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS))]);
    if (request !== this.request) return;
    if (!this.wanted.value) return shown.replaceChildren();
    const reply = await this.server.post<{ html: string; fingerprint: string }>("replace/preview/", this.fields);
    if (request !== this.request) return;
    if (reply.kind !== "done") return shown.replaceChildren(whyNot(reply));
    shown.innerHTML = reply.html;
    this.fingerprint = reply.fingerprint;
    this.button.disabled = !reply.fingerprint;
  }

  private async apply(): Promise<void> {
    this.dialog.close();
    const batch = await this.outcome.ask<Batch>("replace/", { ...this.fields, fingerprint: this.fingerprint });
    if (batch) this.outcome.say(`Replaced in ${counted(batch.changed, "segment")}.`, batch);
  }
}
