import { type ChildProcess, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { z } from "zod";
import { CatatqaError } from "../support/errors.ts";
import { type Launch, SCRATCH_BYTES } from "./launch.ts";

export interface Job {
  code: string;
  importPaths: string[];
  seconds: number;
  memoryBytes: number;
}

export type CodeOutcome =
  /** A DataFrame comes as a list of row objects, a Series or array as a list, and NaN as null. */
  { status: "ok"; value: unknown } | { status: "error" | "timeout" | "memory" | "output_limit"; error: string };

/** `output` is the start of what the code printed. */
export type CodeResult = CodeOutcome & { output: string; milliseconds: number };

const READY = "ready\n";
const START_SECONDS = 120;
const MOST_PRINTED_BYTES = 2 ** 20;
const MOST_ANSWER_BYTES = 8 * 2 ** 20;
const KEPT_OUTPUT_CHARACTERS = 4000;

const outcomeSchema = z.union([
  z.object({ status: z.literal("ok"), value: z.unknown() }),
  z.object({ status: z.enum(["error", "memory"]), error: z.string().max(2000) }),
]);

/** Runs one job to its end. It rejects where Python never became ready, which is not the code's fault. */
export function supervise(launch: Launch, job: Job, signal?: AbortSignal): Promise<CodeResult> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    // Its own process group, so that Ctrl-C is not mistaken for a crash of the code.
    const child = spawn(launch.command, launch.args, {
      env: launch.env,
      cwd: launch.cwd,
      detached: process.platform !== "win32",
      stdio: launch.filter ? ["pipe", "pipe", "pipe", "pipe"] : "pipe",
    });
    let [answer, output, printedBytes] = ["", "", 0];
    let startedAt: number | undefined;
    let breach: CodeOutcome | undefined;
    const end = (): void => {
      killGroup(child);
      for (const stream of child.stdio) stream?.destroy();
    };
    const stop = (status: "timeout" | "output_limit", error: string): void => {
      breach ??= { status, error };
      end();
    };
    let timer = setTimeout(end, START_SECONDS * 1000);
    signal?.addEventListener("abort", end);

    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      answer += text;
      if (startedAt === undefined && answer.startsWith(READY)) {
        startedAt = performance.now();
        clearTimeout(timer);
        timer = setTimeout(() => stop("timeout", `The code ran for over ${job.seconds} s.`), job.seconds * 1000);
      }
      if (answer.length > MOST_ANSWER_BYTES) stop("output_limit", "The answer is over 8 MB.");
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(0, KEPT_OUTPUT_CHARACTERS);
      printedBytes += Buffer.byteLength(text);
      if (printedBytes > MOST_PRINTED_BYTES) stop("output_limit", "The code printed over 1 MB.");
    });
    // A child that ends early closes these pipes, and `close` reports that.
    child.stdin?.on("error", () => {}).end(JSON.stringify({ ...job, fileBytes: SCRATCH_BYTES }));
    (child.stdio[3] as Writable | undefined)?.on("error", () => {}).end(launch.filter);

    child.on("error", (error) => {
      output ||= error.message;
    });
    child.on("close", (status, killedBy) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      if (signal?.aborted) return reject(signal.reason);
      const ending = killedBy ?? `status ${status}`;
      if (startedAt === undefined) {
        return reject(
          new CatatqaError("sandbox", `Python did not start: ${output.trim().split("\n").at(-1) || ending}`),
        );
      }
      const outcome = breach ?? outcomeIn(answer.slice(READY.length), ending);
      resolve({ ...outcome, output, milliseconds: Math.round(performance.now() - startedAt) });
    });
  });
}

function outcomeIn(text: string, ending: string): CodeOutcome {
  try {
    return outcomeSchema.parse(JSON.parse(text));
  } catch {
    return { status: "error", error: `Python ended without an answer (${ending}).` };
  }
}

function killGroup(child: ChildProcess): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
  } catch {
    child.kill("SIGKILL");
  }
}
