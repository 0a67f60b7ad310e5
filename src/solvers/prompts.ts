import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ModelRequest } from "../models/model.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { explainFileError, readText } from "../support/files.ts";
import { listed } from "../support/words.ts";

/** The slots of each prompt, which are all that it can be shown. */
const SLOTS = {
  table: ["question", "tables"],
  columns: ["question", "table", "columns"],
  conditions: ["question", "table", "columns"],
  tool: ["question", "table", "columns", "conditions", "tools"],
  code: ["question", "file", "columns", "conditions"],
  "closed-book": ["question"],
  agent: ["question", "scope", "steps"],
  plan: ["question", "tables", "guide"],
} as const;

export type PromptName = keyof typeof SLOTS;
export type Prompts = Readonly<Record<PromptName, string>>;
export type Slots<Name extends PromptName> = Record<(typeof SLOTS)[Name][number], string>;

const NAMES = Object.keys(SLOTS) as PromptName[];
const BUILT_IN = fileURLToPath(new URL("../../assets/prompts", import.meta.url));
const SLOT = /\{\{\s*(\w+)\s*\}\}/g;

/** The built-in prompts, each replaced by `NAME.txt` where the folder has one. */
export async function loadPrompts(folder?: string): Promise<Prompts> {
  const own = folder === undefined ? [] : await promptFilesIn(folder);
  const load = async (name: PromptName): Promise<[PromptName, string]> => {
    const path = join(folder !== undefined && own.includes(`${name}.txt`) ? folder : BUILT_IN, `${name}.txt`);
    const text = (await readText(path)).replaceAll("\r\n", "\n").trim();
    const slots = [...text.matchAll(SLOT)].map(([, slot = ""]) => slot);
    const allowed: readonly string[] = SLOTS[name];
    const stray = slots.find((slot) => !allowed.includes(slot));
    if (stray === undefined && slots.includes("question")) return [name, text];
    const problem = stray === undefined ? "lacks {{question}}" : `has the unknown slot {{${stray}}}`;
    const known = listed(allowed.map((slot) => `{{${slot}}}`));
    throw new CatatqaError("invalid_input", `${path} ${problem}. This prompt is given ${known}.`);
  };
  return Object.fromEntries(await Promise.all(NAMES.map(load))) as Prompts;
}

async function promptFilesIn(folder: string): Promise<string[]> {
  const known = NAMES.map((name) => `${name}.txt`);
  const all = await readdir(folder).catch((error) => Promise.reject(explainFileError(error, folder)));
  const files = all.filter((name) => name.endsWith(".txt"));
  const stray = files.find((name) => !known.includes(name));
  if (stray !== undefined) throw unknownName("prompt", stray, known);
  if (files.length > 0) return files;
  throw new CatatqaError("invalid_input", `${folder} holds no prompt. Name its files ${listed(known, "or")}.`);
}

/** A prompt as a request. What stands above a line of `---` is the system prompt. Filled text is never read again. */
export function fillPrompt<Name extends PromptName>(prompts: Prompts, name: Name, slots: Slots<Name>): ModelRequest {
  const fill = (text: string): string => text.replace(SLOT, (_, slot: keyof Slots<Name>) => slots[slot]);
  const [first = "", ...rest] = prompts[name].split("\n---\n");
  const content = fill(rest.length > 0 ? rest.join("\n---\n") : first);
  return { ...(rest.length > 0 && { system: fill(first) }), messages: [{ role: "user", content }] };
}
