import { fork } from "node:child_process";
import { CatatqaError } from "../support/errors.ts";
import type { JobOutcome, Jobs } from "./jobs.ts";

const MOST_AT_ONCE = 4;
const PROCESS = new URL("../../dist/server/job-process.js", import.meta.url);
const running = new Set<Promise<unknown>>();

/** Runs a job in another process, which the signal ends, so that the server stays free to answer. */
export async function runJob<Name extends keyof Jobs>(
  signal: AbortSignal,
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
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
    for (const event of ["error", "exit"]) child.on(event, () => resolve({ code: "internal", message }));
    child.once("message", resolve);
    child.send({ name, args });
  }).finally(() => running.delete(ended));
  running.add(ended);
  const outcome = await ended;
  child.kill();
  signal.throwIfAborted();
  if ("code" in outcome) throw new CatatqaError(outcome.code, outcome.message);
  return outcome.result as Awaited<ReturnType<Jobs[Name]>>;
}
