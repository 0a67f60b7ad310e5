import { fork } from "node:child_process";
import { CatatqaError } from "../support/errors.ts";
import { PAPER_LIMITS, pastPaperLimit, unreadablePaper } from "./limits.ts";
import type { PagePicture, Paper, PaperOptions } from "./paper.ts";

const PROCESS = new URL("../../dist/papers/paper-process.js", import.meta.url);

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
  const child = fork(PROCESS, {
    execArgv: [],
    signal,
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  let page: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  const subject = (): string => (page ? `Page ${page}` : "The file");
  const remedy = (): string => (page ? "Leave it out with --pages" : "See whether it is damaged");
  return new Promise((resolve, reject) => {
    timer = setTimeout(
      () => reject(pastPaperLimit(`${subject()} took`, seconds, "seconds to read", remedy())),
      1000 * seconds,
    );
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
  }).finally(() => {
    clearTimeout(timer);
    child.kill("SIGKILL");
  });
}
