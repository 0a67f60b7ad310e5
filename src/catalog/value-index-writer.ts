import { type Database, queryAll } from "../db/database.ts";
import { identifier, joinSql, literal, raw, type Sql, sql } from "../db/sql.ts";
import type { Table } from "./table.ts";

/** Longer text is indexed by its start and its length. */
export const KEY_LENGTH = 80;
const MOST_INDEXED_NUMBERS = 1_000_000;

/** Whether a table's numbers are indexed beside its text. Larger tables have only their profiles' ranges. */
export function indexesNumbers(table: Table): boolean {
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
export async function writeValueIndex(database: Database, table: Table, relation: Sql, path: string): Promise<void> {
  const [texts, numbers] = [cellsOf(table, relation, ["text", "date"]), cellsOf(table, relation, ["number"])];
  const parts = [raw("SELECT '' AS key, 0 AS position, 0 AS n, 0 AS size, '' AS spelling WHERE false")];
  if (texts) {
    parts.push(sql`SELECT lower(start), position, count(*), size, CASE WHEN lower(start) = start THEN '' ELSE start END
      FROM (SELECT left(cell, ${raw(String(KEY_LENGTH))}) AS start, length(cell) AS size, position FROM (${texts}))
      WHERE NOT regexp_matches(start, '[\\x00-\\x1f]') GROUP BY start, position, size`);
  }
  if (numbers && indexesNumbers(table)) {
    parts.push(sql`SELECT printf('#%.10e', cell + 0.0), position, count(*), 0, '' FROM (${numbers}) GROUP BY ALL`);
  }
  await queryAll(
    database,
    sql`COPY (SELECT concat_ws(chr(9), key, position, n, size, spelling) AS line
      FROM (${joinSql(parts, " UNION ALL ")}) ORDER BY line)
      TO ${literal(path)} (FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER '\x01', NEW_LINE '\\n')`,
  );
}

function cellsOf(table: Table, relation: Sql, types: string[]): Sql | undefined {
  const columns = table.columns.flatMap(({ type, stored }, position) =>
    stored && types.includes(type) ? [sql`${identifier(stored.value)} AS ${identifier(String(position))}`] : [],
  );
  if (columns.length === 0) return undefined;
  return sql`SELECT CAST(name AS INTEGER) AS position, cell
    FROM (UNPIVOT (SELECT ${joinSql(columns)} FROM ${relation}) ON COLUMNS(*) INTO NAME name VALUE cell)`;
}
