import type { Column, Table } from "../catalog/table.ts";
import type { Database } from "../db/database.ts";
import { identifier, joinSql, raw, type Sql, sql } from "../db/sql.ts";

/** The SQL for a column's values. In a column with limits it gives only those, and any words among the numbers. */
export function shownCell({ type, stored }: Column): Sql {
  const [value, text] = [identifier(stored?.value ?? ""), identifier(stored?.text ?? stored?.value ?? "")];
  if (type === "text") return sql`CASE WHEN ${value} IS NOT NULL THEN trim(${text}) END`;
  if (!stored?.limit) return value;
  const [sign, bound] = [identifier(stored.limit.sign), identifier(stored.limit.bound)];
  const digits = (number: Sql): Sql => sql`regexp_replace(CAST(${number} AS VARCHAR), '[.]0$', '')`;
  const { upper } = stored.limit;
  const range = upper ? sql`${digits(bound)} || '–' || ${digits(identifier(upper))}` : raw("NULL");
  const limit = sql`${range}, ${sign} || ${digits(bound)}`;
  return sql`CASE WHEN ${sign} IS NOT NULL THEN coalesce(${limit}, trim(${text})) END`;
}

/** Streams a table's rows in source order: numbers as numbers, dates as ISO text, and missing cells as null. */
export async function* streamValues(
  database: Database,
  { columns }: Table,
  relation: Sql,
  limit?: number,
): AsyncGenerator<(string | number | null)[][]> {
  const numbers = columns.flatMap(({ stored }) => (stored?.limit ? [identifier(stored.value)] : []));
  const end = raw(limit === undefined ? "" : `LIMIT ${limit}`);
  for await (const batch of database.batches(
    sql`SELECT ${joinSql([...columns.map(shownCell), ...numbers])} FROM ${relation} ${end}`,
  )) {
    yield batch.map((row) => {
      let next = columns.length;
      return columns.map(
        ({ stored }, at) => ((stored?.limit ? row[next++] : null) ?? row[at] ?? null) as string | number | null,
      );
    });
  }
}

export async function readValues(
  database: Database,
  table: Table,
  relation: Sql,
  limit: number,
): Promise<(string | number | null)[][]> {
  const rows = [];
  for await (const batch of streamValues(database, table, relation, limit)) rows.push(...batch);
  return rows;
}
