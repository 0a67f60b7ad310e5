import { fork } from "node:child_process";
import { CatatqaError } from "../support/errors.ts";
import type { JobOutcome, JobProgress, Jobs } from "./jobs.ts";
import type { Watch } from "./tasks.ts";

const MOST_AT_ONCE = 4;
const PROCESS = new URL("../../dist/server/job-process.js", import.meta.url);
const running = new Set<Promise<unknown>>();

/** Runs a job in another process, which the signal ends, so that the server stays free to answer. */
export async function runJob<Name extends keyof Jobs>(
  watch: AbortSignal | Watch,
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const { signal, onProgress }: Watch = watch instanceof AbortSignal ? { signal: watch } : watch;
  while (running.size >= MOST_AT_ONCE) await Promise.race(running);
  signal.throwIfAborted();
  const child = fork(PROCESS, {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
    signal,
  });
  const ended = new Promise<JobOutcome>((resolve) => {
    const message = "The work ended early, perhaps for lack of memory. Try it on the command line.";
    const fail = (): void => resolve({ code: "internal", message });
    // A cancelled job is waited for, so that the locks that it held are free afterwards.
    child.on("exit", fail).on("error", () => signal.aborted || fail());
    child.on("message", (told: JobOutcome | JobProgress) =>
      "done" in told ? onProgress?.(told.done, told.total) : resolve(told),
    );
    child.send({ name, args });
  }).finally(() => running.delete(ended));
  running.add(ended);
  const outcome = await ended;
  child.kill();
  signal.throwIfAborted();
  if ("code" in outcome) throw new CatatqaError(outcome.code, outcome.message, { problems: outcome.problems });
  return outcome.result as Awaited<ReturnType<Jobs[Name]>>;
}
