import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { readText } from "../support/files.ts";
import type { Solver } from "./solver.ts";

const IMPORTED = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g;
const READ_BESIDE = /\breadFile(?:Sync)?\(\s*new URL\(\s*["'`]([^"'`\n]+)["'`]\s*,\s*import\.meta\.url/g;

/** The texts that make a solver module what it is: its own, those of the files that it loads, and its packages'. */
export async function moduleContent(path: string): Promise<Record<string, string>> {
  const entry = resolve(path);
  const texts = new Map([[entry, await readText(path)]]);
  // The loop also visits the files that it adds.
  for (const [file, text] of texts) {
    if (file !== entry && !/\.[cm]?[jt]s$/.test(file)) continue;
    const loaded = [
      ...[...text.matchAll(IMPORTED)].map(([, name = ""]) => importedFile(name, file)),
      ...[...text.matchAll(READ_BESIDE)].map(([, name = ""]) => resolve(dirname(file), name)),
    ];
    for (const other of loaded) {
      if (other && !texts.has(other) && isFile(other)) texts.set(other, readFileSync(other, "latin1"));
    }
  }
  const nameOf = (file: string): string => `module ${relative(dirname(entry), file).replaceAll(sep, "/")}`;
  return Object.fromEntries([...texts].map(([file, text]) => [file === entry ? "module" : nameOf(file), text]));
}

/** The file that an import names. A package stands for itself by its `package.json`, which holds its version. */
function importedFile(name: string, importer: string): string | undefined {
  if (isBuiltin(name)) return undefined;
  if (name.startsWith("file:///")) return fileURLToPath(name);
  if (/^[./]/.test(name)) {
    const path = resolve(dirname(importer), name);
    return ["", ".js", ".json", "/index.js"].map((ending) => path + ending).find(isFile);
  }
  const [packageName = ""] = /^(@[^/]+\/)?[^/]+/.exec(name) ?? [];
  const folders = createRequire(importer).resolve.paths(name) ?? [];
  return folders.map((folder) => join(folder, packageName, "package.json")).find(isFile);
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The source of a solver's functions and its plain values, with those that it inherits. */
export function objectContent(solver: Solver): Record<string, string> {
  return { object: JSON.stringify(contentOf(solver, new Set())) };
}

function contentOf(value: unknown, seen: Set<unknown>): unknown {
  if (typeof value !== "object" || value === null) return `${typeof value} ${String(value)}`;
  if (seen.has(value)) return null;
  seen.add(value);
  const parent = Object.getPrototypeOf(value);
  const isPlain = parent === null || parent === Object.prototype || Array.isArray(value);
  // A client or a catalog that the solver holds has state that changes while its behaviour does not.
  if (!isPlain && seen.size > 1) return value instanceof RegExp ? String(value) : parent.constructor?.name;
  const parts: unknown[] = [];
  for (
    let owner = value;
    owner && ![Object.prototype, Array.prototype].includes(owner);
    owner = Object.getPrototypeOf(owner)
  ) {
    for (const [key, part] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      parts.push([key, contentOf(part.get ?? part.value, seen)]);
    }
  }
  return parts;
}
