/** The editor's requests. */

import type { Row } from "./types";

export type Trouble = "offline" | "signed-out" | "no-access";
export type Fields = Record<string, unknown>;

export type Reply<T> =
  | ({ kind: "done" } & T)
  | { kind: "conflict"; row: Row; author: string }
  | { kind: "refused"; refusal: string }
  | { kind: Trouble };

const WITH_BODY = { 200: "done", 409: "conflict", 422: "refused" } as const;
// A redirect to the sign-in page has status 0, and a lost CSRF cookie gives 403.
const TROUBLES: Record<number, Trouble> = { 0: "signed-out", 403: "signed-out", 404: "no-access" };
const PATIENCE_MS = 40_000;
const SHORT_BODY = 20_000;

export class Server {
  constructor(private readonly url: string) {}

  async get<T>(path: string): Promise<T | undefined> {
    const reply = await this.fetch<T>(path);
    return reply.kind === "done" ? reply : undefined;
  }

  post<T>(path: string, fields: Fields): Promise<Reply<T>> {
    const body = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, `${value}`]));
    return this.fetch(path, {
      method: "POST",
      headers: { "X-CSRFToken": csrfToken() },
      body,
      keepalive: `${body}`.length < SHORT_BODY, // outlives the page, but only with a small body
    });
  }

  private async fetch<T>(path: string, options: RequestInit = {}): Promise<Reply<T>> {
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const response = await fetch(this.url + path, { ...options, redirect: "manual", signal });
      const kind = WITH_BODY[response.status as keyof typeof WITH_BODY];
      if (kind) return { kind, ...(await response.json()) };
      return { kind: TROUBLES[response.status] ?? "offline" };
    } catch {
      return { kind: "offline" };
    }
  }
}

export function whyNot(reply: Reply<unknown>): string {
  if (reply.kind === "refused") return reply.refusal;
  return `That was not done: ${reply.kind === "offline" ? "no answer from the server" : "sign in again"}.`;
}

/** Read anew each time, because signing in again in another tab replaces it. */
export function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}
