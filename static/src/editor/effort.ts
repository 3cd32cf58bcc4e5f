/** Active seconds and keystrokes for each segment. Idle and hidden time is left out. */

// A longer pause counts as this long: some of it was reading and thought.
const LONGEST_PAUSE_MS = 30_000;
const MODIFIERS = new Set(["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock"]);

export interface Spent {
  seconds: number;
  keystrokes: number;
}

export class Effort {
  private readonly spent = new Map<number, Spent>();
  private position: number | null = null;
  private since: number | null = null;

  constructor(field: HTMLElement) {
    const keyPressed = (event: KeyboardEvent): void => {
      const spent = this.tick(true);
      const typed = field.contains(event.target as Node) && !MODIFIERS.has(event.key);
      if (spent && typed) spent.keystrokes += 1;
    };
    // Captured, so that a key counts before the save that it causes.
    window.addEventListener("keydown", keyPressed, { capture: true });
    window.addEventListener("pointerdown", () => this.tick(true));
    window.addEventListener("blur", () => this.tick(false));
    window.addEventListener("focus", () => this.tick(true));
    document.addEventListener("visibilitychange", () => this.tick(!document.hidden));
  }

  moveTo(position: number | null): void {
    this.tick(document.hasFocus());
    this.position = position;
  }

  /** What the open segment has cost since this was last asked. */
  take(): Spent {
    const spent = this.tick(true);
    if (this.position !== null) this.spent.delete(this.position);
    return spent ?? { seconds: 0, keystrokes: 0 };
  }

  private tick(running: boolean): Spent | null {
    const now = performance.now();
    const elapsed = Math.min(now - (this.since ?? now), LONGEST_PAUSE_MS);
    this.since = running ? now : null;
    if (this.position === null) return null;
    const spent = this.spent.get(this.position) ?? { seconds: 0, keystrokes: 0 };
    spent.seconds += elapsed / 1000;
    this.spent.set(this.position, spent);
    return spent;
  }
}
