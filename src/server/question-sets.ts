import { open, readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { unknownName } from "../support/errors.ts";

export interface QuestionSet {
  name: string;
  path: string;
  madeAt: string;
}

export function questionSetPath(catalog: Catalog, name: string): string {
  return join(catalog.folder, "questions", `${name}.jsonl`);
}

/** The question files in the catalog's `questions` folder, newest first. */
export async function questionSets(catalog: Catalog): Promise<QuestionSet[]> {
  const files = await readdir(join(catalog.folder, "questions")).catch(() => []);
  const sets: QuestionSet[] = [];
  for (const name of files.flatMap((file) => /^([^.].*)\.jsonl$/.exec(file)?.[1] ?? [])) {
    const path = questionSetPath(catalog, name);
    sets.push({ name, path, madeAt: (await stat(path)).mtime.toISOString() });
  }
  return sets.sort((a, b) => b.madeAt.localeCompare(a.madeAt));
}

/** How many questions a set holds: one on each line. */
export async function sizeOf({ path }: QuestionSet): Promise<number> {
  let size = 0;
  for await (const line of (await open(path)).readLines()) if (line.trim() !== "") size++;
  return size;
}

/** A set is named from this list, so no request names a path. */
export async function questionSetNamed(catalog: Catalog, name: string): Promise<QuestionSet> {
  const sets = await questionSets(catalog);
  const found = sets.find((set) => set.name === name);
  if (found) return found;
  const known = sets.map((set) => set.name);
  throw unknownName("set", name, known);
}

/** The first of STEM-1, STEM-2 and so on that is not taken. */
export function nextName(stem: string, taken: readonly string[]): string {
  let number = 1;
  while (taken.includes(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
