import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../diagnostics";

export class Cancelled extends UserError {
  constructor() {
    super("Cancelled.");
  }
}

export interface Reporter {
  /** A line that the next one overwrites. */
  status(text: string): void;
  note(text: string): void;
  warn(text: string): void;
}

const LONGEST_PAUSE_MS = 15_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The pause after the given attempt, from a quarter of a second up. Jitter keeps many resources from asking in step. */
export const backoff = (attempt: number): number =>
  Math.min(125 * 2 ** attempt, LONGEST_PAUSE_MS) * (0.75 + Math.random() / 4);

/** One piece of work, which a deadline or a cancellation cuts short. */
export class Task {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;

  constructor(readonly report: Reporter) {}

  /** Sets the deadline. `advice` says how to get more time. */
  limit(seconds: number, advice = ""): this {
    const expire = (): void => this.controller.abort(new UserError(`Timed out after ${seconds} s. ${advice}`.trim()));
    setTimeout(expire, Math.min(seconds * 1000, LONGEST_TIMER_MS)).unref();
    return this;
  }

  cancel(): void {
    this.controller.abort(new Cancelled());
  }

  /** A task for the tidying up that must happen even when this one was cut short. */
  afterwards(seconds: number): Task {
    return new Task(this.report).limit(seconds);
  }

  async pause(milliseconds: number): Promise<void> {
    await sleep(milliseconds, undefined, { signal: this.signal }).catch(() => this.signal.throwIfAborted());
  }

  /** The outcome of `work`, unless the task is cut short first. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(this.signal.reason);
      if (this.signal.aborted) giveUp();
      this.signal.addEventListener("abort", giveUp);
      work.then(resolve, reject).finally(() => this.signal.removeEventListener("abort", giveUp));
    });
  }
}
