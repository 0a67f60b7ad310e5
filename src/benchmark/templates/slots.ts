import type { OrderOperator } from "../../plan/plan.ts";

/** A place for a value, written `{column op}` or `{column op in unit}`. */
export interface Slot {
  column: string;
  op: OrderOperator;
  /** The unit that the value is given in, where that is not the column's. */
  unit?: string;
}

/** A template's text: one more piece of wording than there are slots. */
export interface ParsedText {
  words: string[];
  slots: Slot[];
  /** Braces that are no slot, as written. */
  malformed: string[];
}

const TOKEN = /\\([\\{}])|\{((?:\\.|[^\\{}])*)\}|[{}]/gs;
const SLOT = /^(.+) (!=|>=|<=|=|>|<)(?: in (.+))?$/s;

export function parseText(text: string): ParsedText {
  const parsed: ParsedText = { words: [], slots: [], malformed: [] };
  let [words, end] = ["", 0];
  for (const { 0: whole, 1: escaped, 2: inside, index } of text.matchAll(TOKEN)) {
    words += text.slice(end, index) + (escaped ?? "");
    end = index + whole.length;
    if (escaped) continue;
    const [, column, op, unit] = SLOT.exec(inside?.replace(/\\([\\{}])/g, "$1") ?? "") ?? [];
    if (column === undefined) {
      parsed.malformed.push(whole);
      continue;
    }
    parsed.words.push(words);
    parsed.slots.push({ column, op: op as OrderOperator, ...(unit ? { unit } : {}) });
    words = "";
  }
  parsed.words.push(words + text.slice(end));
  return parsed;
}

export function slotsOf(text: string): Slot[] {
  return parseText(text).slots;
}

/** Text that stays as it is in a template. */
export function escaped(text: string): string {
  return text.replace(/[\\{}]/g, "\\$&");
}

export function slotText({ column, op, unit }: Slot): string {
  return `{${escaped(column)} ${op}${unit ? ` in ${escaped(unit)}` : ""}}`;
}

/** The wording with a value in each slot. */
export function filled(words: readonly string[], values: readonly (string | number)[]): string {
  return words.map((piece, at) => piece + (at < words.length - 1 ? values[at] : "")).join("");
}

export function isOrder({ op }: Slot): boolean {
  return op !== "=" && op !== "!=";
}
