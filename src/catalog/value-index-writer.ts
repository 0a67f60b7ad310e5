import { type Database, queryAll } from "../db/database.ts";
import { identifier, joinSql, literal, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { Table } from "./table.ts";

/** Longer text is indexed by its start and its length. */
export const KEY_LENGTH = 80;
const MOST_INDEXED_NUMBERS = 1_000_000;
const [MOST_SCANS, LONG_TABLE_ROWS] = [8, 100_000];

type Content = Pick<Table, "rows" | "columns" | "data">;

/** Whether a table's numbers are indexed beside its text. Larger tables have only their profiles' ranges. */
export function indexesNumbers(table: Content): boolean {
  const numbers = table.columns.filter((column) => column.type === "number");
  if (table.data?.kind === "trino") return numbers.every((column) => column.remote?.isIndexed);
  return numbers.reduce((sum, column) => sum + (column.profile?.distinct ?? 0), 0) <= MOST_INDEXED_NUMBERS;
}

/** The index key of a number: 11 significant digits, marked apart from text. */
export function numberKey(value: number): string {
  return `#${(value + 0).toExponential(10).replace(/e([+-])(\d)$/, "e$10$2")}`;
}

/**
 * Writes a table's value index: a line for each distinct value of each column, sorted by its lower-case key.
 * A line is `key, column position, rows, length, spelling`, with tabs. The spelling is empty where it is the key.
 */
export async function writeValueIndex(database: Database, table: Content, relation: Sql, path: string): Promise<void> {
  const parts = [raw("SELECT '' AS key, 0 AS position, 0 AS n, 0 AS size, '' AS spelling WHERE false")];
  for (const { cells, longest } of scansOf(table, relation, ["text", "date"])) {
    const [start, size] = longest > KEY_LENGTH ? [`left(cell, ${KEY_LENGTH})`, "length(cell)"] : ["cell", "0"];
    parts.push(sql`SELECT lower(start), position, n, greatest(size, length(start)), coalesce(nullif(start, lower(start)), '')
      FROM (SELECT ${raw(start)} AS start, ${raw(size)} AS size, position, count(*) AS n FROM (${cells}) GROUP BY ALL)
      WHERE NOT regexp_matches(start, '[\\x00-\\x1f]')`);
  }
  for (const { cells } of indexesNumbers(table) ? scansOf(table, relation, ["number"]) : []) {
    parts.push(sql`SELECT printf('#%.10e', cell + 0.0), position, sum(n), 0, ''
      FROM (SELECT cell, position, count(*) AS n FROM (${cells}) GROUP BY ALL) WHERE cell IS NOT NULL GROUP BY ALL`);
  }
  await queryAll(
    database,
    sql`COPY (SELECT concat_ws(chr(9), key, position, n, size, spelling) AS line
      FROM (${joinSql(parts, " UNION ALL ")}) ORDER BY line)
      TO ${literal(path)} (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER '\x01', NEW_LINE '\\n')`,
  );
}

/** Each scan gives `position` and `cell`. A column alone is counted by its dictionary, but has a table in memory. */
function scansOf(table: Content, relation: Sql, types: string[]): { cells: Sql; longest: number }[] {
  const columns = table.columns.flatMap(({ type, stored, profile }, position) => {
    if (!stored || !types.includes(type)) return [];
    return { position, cell: identifier(stored.value), longest: profile?.longest ?? Number.POSITIVE_INFINITY };
  });
  if (columns.length === 0 || (columns.length <= MOST_SCANS && table.rows >= LONG_TABLE_ROWS)) {
    return columns.map(({ position, cell, longest }) => ({
      cells: sql`SELECT ${wholeNumber(position)} AS position, ${cell} AS cell FROM ${relation}`,
      longest,
    }));
  }
  const named = columns.map(({ position, cell }) => sql`${cell} AS ${identifier(String(position))}`);
  const cells = sql`SELECT CAST(name AS INTEGER) AS position, cell
    FROM (UNPIVOT (SELECT ${joinSql(named)} FROM ${relation}) ON COLUMNS(*) INTO NAME name VALUE cell)`;
  return [{ cells, longest: Math.max(...columns.map(({ longest }) => longest)) }];
}
