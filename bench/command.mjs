import { spawnSync } from "node:child_process";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "..");
export const COMMAND = join(ROOT, "dist/cli/main.js");
/** It lies beside the checkout, where it is at hand. */
export const CORPUS = join(ROOT, "../shared/corpus");

/** For `--import`: makes a process end its standard error with what `peakMegabytes` reads. */
export const REPORT_MEMORY = new URL("report-memory.mjs", import.meta.url).href;

export const peakMegabytes = (stderr) => Number(stderr.trim().split("\n").at(-1));

/** Runs Node in a process of its own, and gives its time, peak memory and output. */
function timeNode(...args) {
  const start = performance.now();
  const settings = { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], settings);
  if (status !== 0) throw new Error(stderr.slice(-500));
  const seconds = (performance.now() - start) / 1000;
  return { seconds, megabytes: peakMegabytes(stderr), stdout };
}

export const timeCommand = (...args) => timeNode(COMMAND, ...args);

export const timeBareDuckDb = () =>
  timeNode(
    "--input-type=module",
    "-e",
    `import { DuckDBInstance } from "@duckdb/node-api";
    await (await (await DuckDBInstance.create()).connect()).run("SELECT 1");`,
  );
