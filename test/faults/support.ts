import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { Catalog } from "../../src/catalog/catalog.ts";
import { runPlan } from "../../src/engine/run-plan.ts";
import { COMMAND, folderOf } from "../support.ts";

/** A table in which every yield is `version`, so that a mix of two versions shows in their sum. */
export function runsCsv(version: number, rows = 300) {
  const lines = Array.from(
    { length: rows },
    (_, row) => `run-${row},${["Pt", "Pd", "Ni"][row % 3]},${600 + row},${version}`,
  );
  return `Run,Metal,Temperature,Yield\n${lines.join("\n")}\n`;
}

export async function sumOfYields(catalog: Catalog, table = "runs") {
  return (await runPlan(catalog, { table, tool: "calculate_data", aggregate: "sum", column: "Yield", conditions: [] }))
    .answer;
}

export async function opened<T>(folder: string, work: (catalog: Catalog) => Promise<T> | T) {
  const catalog = await Catalog.open(folder);
  return Promise.resolve(work(catalog)).finally(() => catalog.close());
}

export function copyOf(folder: string) {
  const copy = join(folderOf(), "copy");
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export interface Ended {
  status: number | null;
  signal: string | null;
  stdout: string;
  stderr: string;
}

export function start(program: string, args: string[], env: Record<string, string> = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  const ended = new Promise<Ended>((resolve) =>
    child.on("close", (status, signal) => resolve({ status, signal, ...output })),
  );
  return { child, ended };
}

const SWITCH = new URL("./kill-switch.mjs", import.meta.url).href;

/** Runs the command, which gets SIGKILL at its `step`th change to the disk. With step 0 it only counts them. */
export async function killedAt(step: number, args: string[]) {
  const ended = await start(process.execPath, ["--import", SWITCH, COMMAND, ...args], { KILL_AT_STEP: String(step) })
    .ended;
  return { ...ended, steps: Number(/^steps (\d+)$/m.exec(ended.stderr)?.[1]) };
}
