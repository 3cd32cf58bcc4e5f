/** Text on its way to the server. It stays in the browser's storage until the server has it. */

import type { Server, Trouble } from "./server";
import type { Batch, Row, Save } from "./types";

const TYPING_PAUSE_MS = 600;
const LONGEST_WAIT_MS = 5000;
const RETRY_MS = 2000;

/** One segment's unsent saves, in order. */
export interface Pending {
  position: number;
  /** The revision that the first save started from. */
  revision: number;
  saves: Save[];
  /** The first save may have reached the server, so it must be sent again unchanged. */
  sent: boolean;
  conflict?: { row: Row; author: string };
  refused?: boolean;
}

interface Saved {
  row: Row;
  revision: number;
  copies: Batch | null;
}

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
}

export class Outbox {
  readonly pending = new Map<number, Pending>();
  readonly refusals = new Map<number, string>();
  trouble: Trouble | null = null;
  /** False if the browser's storage is full or turned off. */
  durable = true;
  onChange = (): void => {};
  onRow = (_: Row): void => {};
  onCopies = (_: Batch): void => {};

  private readonly tab = newId();
  private sending: Promise<void> | null = null;
  private timer = 0;
  private waitingSince = 0;

  constructor(
    private readonly server: Server,
    private readonly storageKey: string,
  ) {}

  /** Take over what an earlier page left unsent. */
  recover(): void {
    for (const key of Object.keys(localStorage)) {
      if (!key.startsWith(`${this.storageKey}:`)) continue;
      const left: Pending = JSON.parse(localStorage.getItem(key) ?? "");
      // A second tab's text for the same segment stays in storage until the next visit.
      if (this.pending.has(left.position)) continue;
      const { position, revision, saves } = left;
      this.store({ position, revision, saves, sent: true });
      if (this.durable) localStorage.removeItem(key);
    }
    void this.flush();
  }

  latest(position: number): Save | undefined {
    return this.pending.get(position)?.saves.at(-1);
  }

  add(row: Row, save: Save): void {
    const { position, revision } = row;
    const entry = this.pending.get(position) ?? { position, revision, saves: [], sent: false };
    const last = entry.saves.at(-1);
    if (last?.action === "edit" && !(entry.sent && entry.saves.length === 1)) {
      entry.saves.pop();
      save.seconds += last.seconds;
      save.keystrokes += last.keystrokes;
    }
    entry.saves.push(save);
    entry.refused = false;
    this.refusals.delete(position);
    this.store(entry);
    this.waitingSince ||= Date.now();
    const overdue = Date.now() - this.waitingSince > LONGEST_WAIT_MS;
    this.flushIn(save.action !== "edit" || overdue ? 0 : TYPING_PAUSE_MS);
    this.onChange();
  }

  /** End a conflict or a refusal by sending this page's text again, or by dropping it. */
  resolve(position: number, keepMine: boolean): void {
    const entry = this.pending.get(position);
    if (!entry?.conflict && !entry?.refused) return;
    const revision = entry.conflict?.row.revision ?? entry.revision;
    this.refusals.delete(position);
    this.store({ position, revision, saves: keepMine ? entry.saves : [], sent: false });
    this.onChange();
    void this.flush();
  }

  /** Send all that can be sent now. */
  flush(): Promise<void> {
    this.waitingSince = 0;
    this.sending ??= this.sendAll().finally(() => {
      this.sending = null;
      if (this.trouble) this.flushIn(RETRY_MS);
    });
    return this.sending;
  }

  private flushIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.flush(), delay);
  }

  private async sendAll(): Promise<void> {
    for (;;) {
      const entry = [...this.pending.values()].find((each) => !each.conflict && !each.refused);
      if (!entry?.saves[0]) return;
      await this.send(entry, entry.saves[0]);
      this.onChange();
      if (this.trouble) return;
    }
  }

  private async send(entry: Pending, save: Save): Promise<void> {
    entry.sent = true;
    const reply = await this.server.post<Saved>(`segments/${entry.position}/`, {
      ...save,
      revision: entry.revision,
    });
    this.trouble = null;
    switch (reply.kind) {
      case "done":
        entry.saves.shift();
        entry.revision = reply.revision;
        this.onRow(reply.row);
        if (reply.copies) this.onCopies(reply.copies);
        break;
      case "conflict":
        entry.conflict = reply;
        this.onRow(reply.row);
        break;
      case "refused":
        if (entry.saves.length > 1) entry.saves.shift();
        else {
          this.refusals.set(entry.position, reply.refusal);
          // Text that cannot be confirmed can still be kept.
          entry.refused = save.action === "edit";
          save.action = "edit";
        }
        break;
      default:
        this.trouble = reply.kind;
        return;
    }
    entry.sent = false;
    this.store(entry);
  }

  private store(entry: Pending): void {
    const key = `${this.storageKey}:${entry.position}:${this.tab}`;
    if (entry.saves.length) this.pending.set(entry.position, entry);
    else this.pending.delete(entry.position);
    try {
      if (entry.saves.length) localStorage.setItem(key, JSON.stringify(entry));
      else localStorage.removeItem(key);
      this.durable = true;
    } catch {
      this.durable = false;
    }
  }
}
