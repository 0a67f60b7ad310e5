interface Waiter {
  admit(): void;
  refuse(reason: unknown): void;
}

/** A long-lived process, such as the workbench, may try a stopped model again after this. */
const STOP_MILLISECONDS = 30_000;

/** Admits one model's requests. The limit halves under pressure and grows back; a pause or a stop holds for all. */
export class Gate {
  private active = 0;
  private readonly waiting = new Set<Waiter>();
  private pausedUntil = 0;
  private timer: NodeJS.Timeout | undefined;
  private slowedAt = Number.NEGATIVE_INFINITY;
  private stopped: { reason: unknown; until: number } | undefined;
  private readonly sleepers = new Set<(reason: unknown) => void>();

  constructor(
    private readonly most: number,
    private limit: number = most,
  ) {}

  /** Runs the work when there is room for it. */
  async run<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    await this.enter(signal);
    try {
      return await work();
    } finally {
      this.active--;
      this.admit();
    }
  }

  /** Raises the limit after a success: quickly at first, and by one a round once the endpoint has pushed back. */
  speedUp(): void {
    this.limit = Math.min(this.most, this.limit + (Number.isFinite(this.slowedAt) ? 1 / this.limit : 1));
  }

  /** Halves the limit, once for all the requests that were in flight together. */
  slowDown(startedAt: number): void {
    if (startedAt < this.slowedAt) return;
    this.slowedAt = performance.now();
    this.limit = Math.max(1, this.limit / 2);
  }

  pause(milliseconds: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, performance.now() + milliseconds);
  }

  /** Fails every request that is waiting or still to come. Those in flight are paid for, so they may finish. */
  stop(reason: unknown): void {
    this.stopped = { reason, until: performance.now() + STOP_MILLISECONDS };
    for (const waiter of this.waiting) waiter.refuse(reason);
    for (const wake of this.sleepers) wake(reason);
  }

  /** Waits, unless the gate is stopped or the signal aborts first. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void> {
    this.throwIfStopped(signal);
    return new Promise((resolve, reject) => {
      const end = (reason?: unknown): void => {
        clearTimeout(timer);
        this.sleepers.delete(end);
        signal?.removeEventListener("abort", onAbort);
        if (reason === undefined) resolve();
        else reject(reason);
      };
      const onAbort = (): void => end(signal?.reason);
      const timer = setTimeout(end, milliseconds);
      this.sleepers.add(end);
      signal?.addEventListener("abort", onAbort);
    });
  }

  private throwIfStopped(signal?: AbortSignal): void {
    signal?.throwIfAborted();
    if (this.stopped && performance.now() < this.stopped.until) throw this.stopped.reason;
  }

  private enter(signal?: AbortSignal): Promise<void> {
    this.throwIfStopped(signal);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(waiter);
        if (this.waiting.size === 0) clearTimeout(this.timer);
        signal?.removeEventListener("abort", onAbort);
      };
      const waiter: Waiter = {
        admit() {
          leave();
          resolve();
        },
        refuse(reason) {
          leave();
          reject(reason);
        },
      };
      const onAbort = (): void => waiter.refuse(signal?.reason);
      this.waiting.add(waiter);
      this.admit();
      if (this.waiting.has(waiter)) signal?.addEventListener("abort", onAbort);
    });
  }

  private admit(): void {
    const pause = this.pausedUntil - performance.now();
    if (pause > 0 && this.waiting.size > 0) {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.admit(), Math.ceil(pause));
      return;
    }
    for (const waiter of this.waiting) {
      if (this.active >= Math.floor(this.limit)) return;
      this.active++;
      waiter.admit();
    }
  }
}
