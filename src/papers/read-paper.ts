import { type ChildProcess, fork } from "node:child_process";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { PAPER_LIMITS, pastPaperLimit, unreadablePaper } from "./limits.ts";
import type { PagePicture, Paper, PaperOptions } from "./paper.ts";

const PROCESS = new URL("../../dist/papers/paper-process.js", import.meta.url);
const IDLE_MS = 5000;

export type PaperRequest =
  | { task: "PDF"; path: string; options: PaperOptions }
  | { task: "JATS" | "Word" | "HTML"; text: string }
  | { task: "LaTeX"; text: string; path: string; encoding: string }
  | { task: "picture"; path: string; page: number };

export type PaperMessage = { page: number; of: number } | { result: unknown } | { code: string; message: string };

export interface Watch {
  onPage?: (page: number, of: number) => void;
  signal?: AbortSignal;
  seconds?: number;
}

/** Parses in another process, which is ended when one step takes too long. The PDF library is loaded only there. */
export function readPaper(request: PaperRequest & { task: "picture" }, watch?: Watch): Promise<PagePicture>;
export function readPaper(request: PaperRequest, watch?: Watch): Promise<Paper>;
export function readPaper(
  request: PaperRequest,
  { onPage, signal, seconds = PAPER_LIMITS.seconds }: Watch = {},
): Promise<unknown> {
  const child = takeProcess();
  const ended = new AbortController();
  let page: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  const subject = (): string => (page ? `Page ${page}` : "The file");
  const remedy = (): string => (page ? `Choose the other pages ${hint("--pages")}` : "See whether it is damaged");
  return new Promise((resolve, reject) => {
    timer = setTimeout(
      () => reject(pastPaperLimit(`${subject()} took`, seconds, "seconds to read", remedy())),
      1000 * seconds,
    );
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { signal: ended.signal });
    child.on("error", reject);
    child.on("disconnect", () =>
      reject(unreadablePaper(`${subject()} could not be read, perhaps for lack of memory. ${remedy()}.`)),
    );
    child.on("message", (message: PaperMessage) => {
      if ("result" in message) resolve(message.result);
      else if ("code" in message) reject(new CatatqaError(message.code, message.message));
      else {
        page = message.page;
        timer?.refresh();
        onPage?.(message.page, message.of);
      }
    });
    child.send(request);
  })
    .finally(() => {
      clearTimeout(timer);
      ended.abort();
      child.removeAllListeners("message").removeAllListeners("disconnect");
    })
    .then(
      (result) => {
        keepIdle(child);
        return result;
      },
      (error) => {
        child.kill("SIGKILL");
        throw error;
      },
    );
}

/** Starting a process and warming it up take as long as a short article, so one that did well waits for the next. */
let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

function takeProcess(): ChildProcess {
  const waiting = idle?.child;
  clearTimeout(idle?.timer);
  idle = undefined;
  if (!waiting?.connected)
    return fork(PROCESS, { execArgv: [], serialization: "advanced", stdio: ["ignore", "ignore", "ignore", "ipc"] });
  waiting.removeAllListeners("error").channel?.ref();
  return waiting;
}

/** It does not keep this process alive, and ends with it. */
function keepIdle(child: ChildProcess): void {
  const end = (): void => void child.kill("SIGKILL");
  if (idle) {
    end();
    return;
  }
  child.unref();
  child.channel?.unref();
  const expire = (): void => {
    idle = undefined;
    end();
  };
  idle = { child, timer: setTimeout(expire, IDLE_MS).unref() };
}
