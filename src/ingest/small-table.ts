// A query that counts and sorts takes longer to plan than a small table takes to read, so its values are counted here.
import { withInferences } from "../catalog/annotations.ts";
import { formatValueIndex } from "../catalog/remote-index.ts";
import type { Column, Profile } from "../catalog/table.ts";
import { KEY_LENGTH, numberKey } from "../catalog/value-index-writer.ts";
import { type Database, queryAll } from "../db/database.ts";
import { raw, type Sql, sql } from "../db/sql.ts";
import { CLUES, EXAMPLES, LONGEST_EXAMPLE } from "./profile.ts";

type Value = string | number;

const SMALL = { cells: 5000, bytes: 200_000, columns: 200 };

export function isSmall(rows: number, columns: number, bytes: number): boolean {
  return rows * columns <= SMALL.cells && columns <= SMALL.columns && bytes <= SMALL.bytes;
}

/** The same profiles and the same index as `profiled` and `writeValueIndex` give. */
export async function countedInMemory(
  database: Database,
  relation: Sql,
  columns: readonly Column[],
): Promise<{ columns: Column[]; index: Buffer }> {
  const selected = columns.flatMap(({ stored }) => [stored?.value, stored?.limit?.sign ?? "NULL"]);
  const rows = await queryAll(database, sql`SELECT ${raw(selected.join(", "))} FROM ${relation}`);
  const counts = columns.map((_, at) => tally(rows.flatMap((row) => (row[2 * at] as Value | null) ?? [])));
  const profiledColumns = columns.map((column, at) => {
    const seen = [...(counts[at] ?? [])];
    const sorted = seen.map(([value]) => value).sort((a, b) => (a < b ? -1 : 1));
    const limits = rows.filter((row) => row[2 * at + 1] !== null).length;
    const commonest = seen.sort((a, b) => b[1] - a[1]).slice(0, column.type === "number" ? EXAMPLES : CLUES);
    const values = [...new Set(commonest.map(([value]) => cut(value, LONGEST_EXAMPLE)))];
    const profile: Profile = {
      missing: rows.length - seen.reduce((sum, [, count]) => sum + count, 0) - limits,
      distinct: seen.length,
      limits: limits || undefined,
      min: column.type === "text" ? undefined : sorted[0],
      max: column.type === "text" ? undefined : sorted.at(-1),
      ...(column.type === "number"
        ? { isInteger: sorted.length > 0 && sorted.every(Number.isInteger) }
        : { longest: Math.max(0, ...sorted.map(lengthOf)) }),
      examples: values.slice(0, EXAMPLES),
    };
    return withInferences({ ...column, profile }, values);
  });
  const lines = counts.flatMap((seen, position) => {
    const byKey = new Map<string, { position: number; value: Value; length: number; rows: number }>();
    for (const [whole, count] of seen) {
      const [value, length] = [cut(whole, KEY_LENGTH), lengthOf(whole)];
      const key = typeof value === "number" ? numberKey(value) : `${length} ${value}`;
      byKey.set(key, { position, value, length, rows: count + (byKey.get(key)?.rows ?? 0) });
    }
    return [...byKey.values()];
  });
  return { columns: profiledColumns, index: formatValueIndex(lines) };
}

/** In the order of their first rows, which settles ties. */
function tally(values: readonly Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function lengthOf(value: Value): number {
  return typeof value === "number" ? 0 : [...value].length;
}

function cut(value: Value, length: number): Value {
  return typeof value === "number" || value.length <= length ? value : [...value].slice(0, length).join("");
}
