/** Node has four threads for all slow calls, files included, so one is always left free. */
const THREADS = 3;

interface Job {
  /** Stops the job, to be started again later. Absent where it cannot be. */
  stop?: () => void;
  start: () => void;
  /** The time of its attempts that were stopped. */
  spentMs: number;
  startedAt: number;
  isStopping: boolean;
}

/** Oldest first. */
const running: Job[] = [];
/** Those that have had the least time first. */
const waiting: Job[] = [];
let graceMs = 2000;
let timer: NodeJS.Timeout | undefined;

/** Makes slow queries give way sooner, where people wait for short ones. It costs some repeated work under load. */
export function favourShortQueries(): void {
  graceMs = 200;
}

/**
 * Runs a call that holds one of Node's threads. While all are taken, the newest call is stopped once it has had far
 * more time than one that waits, and goes again later. So older ones always finish, and a short one never waits long.
 * `work` must end soon after its signal fires. Where `mayRepeat` is false, only the caller's own signal does.
 */
export async function onThread<T>(
  work: (signal: AbortSignal) => Promise<T>,
  { signal, mayRepeat }: { signal?: AbortSignal; mayRepeat: boolean },
): Promise<T> {
  for (let spentMs = 0; ; ) {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const stop = (): void => attempt.abort();
    const job: Job = { stop: mayRepeat ? stop : undefined, start: () => {}, spentMs, startedAt: 0, isStopping: false };
    signal?.addEventListener("abort", stop);
    try {
      await turnOf(job, attempt.signal);
      attempt.signal.throwIfAborted();
      return await work(attempt.signal);
    } catch (error) {
      if (!job.isStopping) throw error;
      spentMs += performance.now() - job.startedAt;
    } finally {
      signal?.removeEventListener("abort", stop);
      for (const list of [running, waiting]) if (list.includes(job)) list.splice(list.indexOf(job), 1);
      schedule();
    }
  }
}

function turnOf(job: Job, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    job.start = resolve;
    signal.addEventListener("abort", () => resolve());
    waiting.splice(waiting.findLastIndex(({ spentMs }) => spentMs <= job.spentMs) + 1, 0, job);
    schedule();
  });
}

function schedule(): void {
  clearTimeout(timer);
  for (const job of waiting.splice(0, THREADS - running.length)) {
    job.startedAt = performance.now();
    running.push(job);
    job.start();
  }
  const [next] = waiting;
  const newest = running.slice(1).findLast(({ stop }) => stop);
  if (!next || !newest || running.some(({ isStopping }) => isStopping)) return;
  const left = graceMs + 2 * next.spentMs - newest.spentMs - (performance.now() - newest.startedAt);
  if (left > 0) timer = setTimeout(schedule, left);
  else {
    newest.isStopping = true;
    newest.stop?.();
  }
}
