import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { Catalog } from "../src/catalog/catalog.ts";
import { addPaths } from "../src/ingest/add.ts";

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder holding these files, removed after the test file. Its name is awkward on purpose. */
export function folderOf(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "catatqa tést "));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A new catalog with these files added, such as `{ "metals.csv": "Symbol,Density\nPt,21.45" }`. */
export async function catalogOf(files: Record<string, string | Uint8Array>) {
  const catalog = await Catalog.open(join(folderOf(), "catalog"));
  const { failures } = await addPaths(catalog, [folderOf(files)]);
  if (failures.length > 0) throw new Error(JSON.stringify(failures));
  return catalog;
}

export const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** Runs the built command, with `input` as the whole of its standard input. */
export function catatqa(args: string[], options: { env?: Record<string, string>; cwd?: string; input?: string } = {}) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const settings = { cwd: options.cwd, env: { ...process.env, ...options.env }, maxBuffer: 2 ** 28 };
    execFile(process.execPath, [COMMAND, ...args], settings, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    ).stdin?.end(options.input);
  });
}
