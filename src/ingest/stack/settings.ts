// The lines above a header, as the names and values that an instrument or a person wrote there.
import { looksLikeUnit, unitInHeader } from "../../notation/stated-unit.ts";
import { withoutTerminalCodes } from "../columns/cells.ts";
import { bareUnit } from "../layout/header-rows.ts";
import { isEmptyRow, kindOf } from "../layout/shape.ts";
import type { Row } from "../sources/grid.ts";

export type Settings = Record<string, string>;

/** Starts the name of a line that has no name of its own, such as a title. Its place among such lines follows. */
export const UNNAMED = "#";

export const DATE_LINE =
  /^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?:(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?,? +)?\d{4}|\d{1,4}[-./]\d\d?[-./]\d{2,4})/i;

const MOST_SETTINGS = 500;
const LONGEST_LINE = 1000;
const COMMENT_MARK = /^(?:[#!;*$]+|\/\/|%+(?= ?\p{L}{2}))\s*/u;
/** The colon of a time or a ratio, and that of a path or an address, end no name. */
const NAMED = /^((?=[^:=]*\p{L})[^:=]{1,80}?)\s*(?:=|：|(?<!\d):(?![\\/])|:(?![\d\\/]))\s*(.*)$/su;
const NEXT_NAME =
  /(?:\s*[;,|]\s*|\s{2,}|\t)(?=\p{L}[^:=;,|\t]{0,40}(?:=|:(?![\d\\/])))|(?<==\S+(?: \S+)?)\s(?=\p{L}[\p{L}\p{N}_]*=\S)/u;

type Pair = [name: string, value: string];

/** `separator` is that of a text file, which may also have cut a value in two. */
export function settingsIn(rows: readonly Row[], separator?: string): Settings {
  const lines = rows.filter((row) => !isEmptyRow(row)).map((row) => cellsOf(row, separator));
  const pairs: Pair[] = [];
  for (let at = 0; at < lines.length && pairs.length < MOST_SETTINGS; at++) {
    const [cells = [], next = []] = [lines[at], lines[at + 1]];
    if (isRecord(cells, next, lines)) {
      pairs.push(...cells.map((name, place): Pair => [name, next[place] ?? ""]));
      at++;
    } else pairs.push(...pairsIn(cells, separator));
  }
  const settings = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const [name, value] of pairs) {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    if (value !== "") settings.set(name === "" ? UNNAMED + count : count > 1 ? `${name} ${count}` : name, value);
  }
  return Object.fromEntries(settings);
}

function cellsOf({ cells }: Row, separator?: string): string[] {
  const parts = (separator === " " ? [cells.join(" ")] : cells).map((cell) =>
    withoutTerminalCodes(cell.slice(0, LONGEST_LINE)).trim(),
  );
  parts[0] = parts[0]?.replace(COMMENT_MARK, "") ?? "";
  return parts.slice(Math.max(0, parts.findIndex(Boolean)), parts.findLastIndex(Boolean) + 1);
}

/** A row of names over a row of their values. */
function isRecord(names: readonly string[], values: readonly string[], lines: readonly string[][]): boolean {
  const isName = (cell: string): boolean => kindOf(cell) === "word" && !NAMED.test(cell) && !isUnitCell(cell);
  if (names.length < 2 || values.length < 2 || values.length > names.length || !names.every(isName)) return false;
  if (values.some((cell) => NAMED.test(cell)) || unitInHeader(values[0] ?? "")) return false;
  if (kindOf(values[0]) === "value" || names.some((name, at) => at % 2 === 1 && unitInHeader(name))) return true;
  const isAlone = lines.filter(({ length }) => length > 1).length === 2 && names.length % 2 === 1;
  return (
    names.length > 2 &&
    !isUnitCell(values[2]) &&
    (isAlone || values.some((cell, at) => at % 2 === 0 && kindOf(cell) === "value"))
  );
}

function pairsIn(given: readonly string[], separator?: string): Pair[] {
  if (DATE_LINE.test(given.join(" "))) return [["", joined(given, separator).replace(/\s+/g, " ")]];
  const cells = given.flatMap((cell) => (NAMED.test(cell) ? cell.split(NEXT_NAME) : [cell]));
  const [first = ""] = cells;
  if (cells.length === 1 && !NAMED.test(first)) {
    const [name = "", ...value] = first.split(/\s{2,}|\t/);
    return [value.length > 0 && kindOf(name) === "word" ? [name, value.join(" ")] : ["", first]];
  }
  if (!NAMED.test(first) && kindOf(first) !== "word") return [["", cells.join(" ")]];
  const hasMarks = NAMED.test(first);
  const found: { name: string; values: string[] }[] = [];
  for (const [at, cell] of cells.entries()) {
    const [open, named] = [found.at(-1), NAMED.exec(cell)];
    const isFilled = open !== undefined && open.values.length > 0;
    const isNextName =
      kindOf(cell) === "word" && !isUnitCell(cell) && Boolean(cells[at + 1]) && (!hasMarks || cells[at - 1] === "");
    if (named && (!open || isFilled || named[2] === ""))
      found.push({ name: named[1] ?? "", values: named[2] ? [named[2]] : [] });
    else if (!open || (isFilled && isNextName)) found.push({ name: cell, values: [] });
    else if (cell !== "") open.values.push(cell);
  }
  return found.map(({ name, values }) => [
    name.replace(/\s*\.{2,}$/, "").replace(/\s+/g, " "),
    joined(values, separator),
  ]);
}

/** A number goes before its unit, whichever cell each was in. */
function joined(values: readonly string[], separator?: string): string {
  const unit = values.length === 2 ? values.find((cell) => isUnitCell(cell)) : undefined;
  const number = values.find((cell) => kindOf(cell) === "value");
  if (unit && number) return `${number} ${bareUnit(unit)}`;
  return values.join(separator === "," ? ", " : " ");
}

/** `T (K)` reads as a unit too, but is a name. */
export function isUnitCell(cell = ""): boolean {
  return looksLikeUnit(bareUnit(cell)) && !/^\S+ ?[([]/.test(cell);
}
