import { copyFile, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { LOCK_WAIT_MS } from "../catalog/catalog.ts";
import { leftoversIn, MANIFEST, MANIFEST_COPY, needsManifest } from "../catalog/layout.ts";
import { parseManifest } from "../catalog/manifest.ts";
import type { Table } from "../catalog/table.ts";
import { codeOf } from "../support/errors.ts";
import { explainFileError, makeFolder, moveFile, writeAtomically } from "../support/files.ts";
import { lockFolder } from "../support/lock.ts";
import { counted } from "../support/words.ts";
import { type Problem, RUN_DOCTOR } from "./problem.ts";

const KEPT_DAMAGED = "catalog.damaged.json";
const KEPT_UNLISTED = "unlisted";

type Stored = { state: "missing" | "damaged" } | { state: "intact"; text: string };

async function read(path: string): Promise<Stored> {
  try {
    const text = await readFile(path, "utf8");
    parseManifest(text, path);
    return { state: "intact", text };
  } catch (error) {
    if (codeOf(error) === "ENOENT") return { state: "missing" };
    if (codeOf(error) === "damaged" || codeOf(error) === "invalid_input") return { state: "damaged" };
    throw explainFileError(error, path);
  }
}

/** Checks the manifest and its copy, and restores either from the other. */
export async function checkManifest(folder: string, repair: boolean): Promise<Problem | undefined> {
  const found = await examine(folder, false);
  if (!found || !repair) return found;
  const release = await lockFolder(folder, LOCK_WAIT_MS).catch((error) =>
    Promise.reject(explainFileError(error, folder)),
  );
  return examine(folder, true).finally(release);
}

async function examine(folder: string, repair: boolean): Promise<Problem | undefined> {
  const [path, copyPath] = [join(folder, MANIFEST), join(folder, MANIFEST_COPY)];
  const copy = await read(copyPath);
  const manifest = await read(path);
  if (manifest.state === "intact") {
    if (copy.state === "intact" && copy.text === manifest.text) return undefined;
    if (repair) await writeAtomically(copyPath, manifest.text, 0o600);
    const problem = copy.state === "intact" ? "out of date" : copy.state;
    return { file: MANIFEST_COPY, problem, repaired: repair, remedy: repair ? "Written again." : RUN_DOCTOR };
  }
  if (manifest.state === "missing" && !needsManifest(folder)) return undefined;
  const found = { file: MANIFEST, problem: manifest.state };
  if (copy.state !== "intact") {
    const remedy = `Its copy is ${copy.state} too. Restore the folder from a backup, or add the files to a new catalog.`;
    return { ...found, repaired: false, remedy };
  }
  if (!repair) return { ...found, repaired: false, remedy: RUN_DOCTOR };
  if (manifest.state === "damaged") await copyFile(path, join(folder, KEPT_DAMAGED));
  const unlisted = await keepUnlistedData(folder, parseManifest(copy.text, copyPath).tables);
  await writeAtomically(path, copy.text, 0o600);
  const kept = manifest.state === "damaged" ? ` The damaged one is kept as ${KEPT_DAMAGED}.` : "";
  return { ...found, repaired: true, remedy: `Restored from its copy.${kept}${unlisted}` };
}

/** The copy is older where its last write failed, so data that it does not list may be a table and no leftover. */
async function keepUnlistedData(folder: string, tables: readonly Table[]): Promise<string> {
  const names = (await leftoversIn(folder, tables)).filter((name) => name.startsWith("data/"));
  if (names.length === 0) return "";
  await makeFolder(join(folder, KEPT_UNLISTED));
  for (const name of names) await moveFile(join(folder, name), join(folder, KEPT_UNLISTED, basename(name)));
  const moved = `${counted(names.length, "data file")} that it does not list went to ${KEPT_UNLISTED}/`;
  return ` The copy may lack the last change: ${moved}. Add your latest files again.`;
}
