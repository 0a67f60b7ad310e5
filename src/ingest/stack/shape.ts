// What makes the headers of two files one shape, whatever the order, letter case and units of their columns.
import type { Stack, Table } from "../../catalog/table.ts";
import { cleanText, foldedText } from "../../notation/text.ts";

export type Shape = Stack["shape"];

const lettersOf = (unit: string): string =>
  cleanText(unit)
    .toLowerCase()
    .replace(/pct|percent/, "%")
    .replace(/^\W*in |per|deg|[^\p{L}\p{N}%]/gu, "");

/** A name without its unit: `T` for `T (K)`, `T/K` and `T_K`. */
export function withoutUnit(name: string, unit: string | undefined): string {
  if (!unit) return name;
  const isUnit = (text: string): boolean => lettersOf(text) === lettersOf(unit);
  const bracket = [...name.matchAll(/ ?[([](?:[^()[\]]|\([^()]*\))+[)\]]/g)].findLast(([text]) => isUnit(text));
  if (bracket) return name.replace(bracket[0], "").trim() || name;
  const mark = [...name.matchAll(/[ ,/_%]/g)].find(({ index }) => index > 0 && isUnit(name.slice(index)));
  return name.slice(0, mark?.index);
}

/** What a column or a setting is known by in every file. */
export function keyOf(name: string, unit?: string): string {
  return foldedText(cleanText(withoutUnit(name, unit).replaceAll("_", " ")));
}

/** Columns that only their units tell apart are known by their whole names. */
export function shapeOf(columns: readonly { name: string; unit?: string }[]): Shape {
  const isAlone = (keys: string[], at: number): boolean =>
    keys.indexOf(keys[at] ?? "") === keys.lastIndexOf(keys[at] ?? "");
  const [short, whole] = [columns.map(({ name, unit }) => keyOf(name, unit)), columns.map(({ name }) => keyOf(name))];
  return columns.map(({ name, unit }, at) => ({
    key: (isAlone(short, at) ? short[at] : isAlone(whole, at) ? whole[at] : name) ?? name,
    name,
    unit,
  }));
}

export function signatureOf(shape: Shape): string {
  return JSON.stringify(shape.map(({ key }) => key).sort());
}

/** The names of the most tables of one shape. A paper's tables are left apart, since each reports another study. */
export function stackableAmong(tables: readonly Table[]): string[] {
  const groups = new Map<string, string[]>();
  for (const { name, columns, data } of tables) {
    if (data?.kind !== "parquet" || data.paper) continue;
    const signature = signatureOf(shapeOf(columns.map(({ name, annotation }) => ({ name, unit: annotation.unit }))));
    groups
      .set(signature, groups.get(signature) ?? [])
      .get(signature)
      ?.push(name);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length)[0] ?? [];
}
