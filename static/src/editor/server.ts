/** The editor's requests. */

import type { Outline, Row, Save } from "./types";

export type Trouble = "offline" | "signed-out" | "no-access";

export type Reply =
  | { kind: "saved"; row: Row; revision: number }
  | { kind: "conflict"; row: Row; author: string }
  | { kind: "refused"; refusal: string }
  | { kind: Trouble };

const WITH_BODY = { 200: "saved", 409: "conflict", 422: "refused" } as const;
// A redirect to the sign-in page has status 0, and a lost CSRF cookie gives 403.
const TROUBLES: Record<number, Trouble> = { 0: "signed-out", 403: "signed-out", 404: "no-access" };
const PATIENCE_MS = 40_000;
const SHORT_TEXT = 4000;

export class Server {
  constructor(private readonly url: string) {}

  outline(since: number): Promise<Outline | undefined> {
    return this.get(`outline/?since=${since}`);
  }

  async rows(positions: number[]): Promise<Row[] | undefined> {
    const query = positions.map((position) => `at=${position}`).join("&");
    return (await this.get<{ rows: Row[] }>(`segments/?${query}`))?.rows;
  }

  async save(position: number, revision: number, save: Save): Promise<Reply> {
    const fields = Object.entries({ ...save, revision }).map(([name, value]) => [name, `${value}`]);
    try {
      const response = await this.fetch(`segments/${position}/`, {
        method: "POST",
        headers: { "X-CSRFToken": csrfToken() },
        body: new URLSearchParams(fields),
        keepalive: save.text.length < SHORT_TEXT, // outlives the page, but only with a small body
      });
      const kind = WITH_BODY[response.status as keyof typeof WITH_BODY];
      if (kind) return { kind, ...(await response.json()) };
      return { kind: TROUBLES[response.status] ?? "offline" };
    } catch {
      return { kind: "offline" };
    }
  }

  private async get<T>(path: string): Promise<T | undefined> {
    try {
      const response = await this.fetch(path);
      return response.ok ? await response.json() : undefined;
    } catch {
      return undefined;
    }
  }

  private fetch(path: string, options: RequestInit = {}): Promise<Response> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return fetch(this.url + path, { ...options, redirect: "manual", signal });
  }
}

/** Read anew each time, because signing in again in another tab replaces it. */
export function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}
