import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { Catalog } from "../catalog/catalog.ts";
import { digestOf } from "../output/ledger.ts";
import { readText } from "../support/files.ts";
import type { Solver } from "./solver.ts";

const IMPORTED = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g;
/** Text in quotes, or several in a list, as `join` takes them. Every quote may open one, so an apostrophe hides nothing. */
const QUOTED = /(?=["'`]([^"'`\n]{1,500}(?:["'`]\s*,\s*["'`][^"'`\n]{1,500}){0,8})["'`])/g;
const WRITTEN = /\b(?:writeFile|appendFile|createWriteStream)(?:Sync)?\(\s*((?:\([^()]*\)|[^(),])+)/g;

/** What makes a solver module what it is: its text, its imports, its packages and the other files that these name. */
export async function moduleContent(path: string): Promise<Record<string, string>> {
  const entry = resolve(path);
  const texts = new Map([[entry, await readText(path)]]);
  const [named, written] = [new Set<string>(), new Set<string>()];
  // The loop also visits the files that it adds.
  for (const [file, text] of texts) {
    if (file !== entry && !/\.[cm]?[jt]s$/.test(file)) continue;
    for (const [, name = ""] of text.matchAll(IMPORTED)) {
      const other = importedFile(name, file);
      if (other && !texts.has(other) && isFile(other)) texts.set(other, readFileSync(other, "latin1"));
    }
    for (const other of filesNamedIn(text, file)) named.add(other);
    for (const other of filesNamedIn(writtenPlaces(text), file)) written.add(other);
  }
  const nameOf = (file: string): string => relative(dirname(entry), file).replaceAll(sep, "/");
  const content = [...texts].map(([file, text]) => [file === entry ? "module" : `module ${nameOf(file)}`, text]);
  for (const file of named) {
    if (!texts.has(file) && !written.has(file)) content.push([`file ${nameOf(file)}`, await digestOf(file)]);
  }
  return Object.fromEntries(content);
}

/** The files that some code names, beside its module or in the working folder. Hidden ones hold keys, which may change. */
function filesNamedIn(code: string, module: string): string[] {
  const names = [...code.matchAll(QUOTED)].flatMap(([, list = ""]) =>
    list
      .replace(/^\$\{.*\}/, "")
      .split(/["'`]\s*,\s*["'`]/)
      .map((_, at, parts) => join(...parts.slice(0, at + 1))),
  );
  const paths = new Set(names.flatMap((name) => [join(dirname(module), name), resolve(name)]));
  return [...paths].filter((path) => !basename(path).startsWith(".") && isFile(path));
}

/** The code that says where a module writes. Its log or cache changes while its behaviour does not. */
function writtenPlaces(code: string): string {
  const definitionOf = (name: string): string => new RegExp(`\\b${name}\\s*=[^;\\n]*`).exec(code)?.[0] ?? "";
  return [...code.matchAll(WRITTEN)]
    .map(([, place = ""]) => (/^\w+$/.test(place) ? definitionOf(place) : place))
    .join("\n");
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

/** The source of a solver's functions and its values at any depth, with those that it inherits. */
export function objectContent(solver: Solver): Record<string, string> {
  return { object: JSON.stringify(contentOf(solver, new Set())) };
}

function contentOf(value: unknown, seen: Set<unknown>): unknown {
  if (typeof value !== "object" || value === null) return `${typeof value} ${String(value)}`;
  if (seen.has(value)) return null;
  seen.add(value);
  // These have state that changes while the solver's behaviour does not.
  if (seen.size > 1 && (value instanceof Catalog || value instanceof EventEmitter)) return value.constructor.name;
  if (value instanceof RegExp || value instanceof URL) return String(value);
  if (value instanceof Date) return value.getTime();
  if (value instanceof Map || value instanceof Set) return contentOf([...value], seen);
  if (ArrayBuffer.isView(value)) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return createHash("sha256").update(bytes).digest("hex");
  }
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
