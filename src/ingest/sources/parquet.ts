import { queryAll } from "../../db/database.ts";
import { fileLiteral, identifier, joinSql, literal, sql } from "../../db/sql.ts";
import { messageOf } from "../../support/errors.ts";
import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import { fitToCopy, scratchFile } from "../workspace.ts";
import { readRecords } from "./delimited.ts";
import { readDecoded } from "./encoding.ts";
import type { Grid, Row, Source } from "./grid.ts";

/** Writes a Parquet file out as text, so that its cells are typed by the same rules as any others. */
export async function openParquet({ path, scratch, database, onRead }: Source): Promise<Grid> {
  const relation = sql`read_parquet(${fileLiteral(path)}, hive_partitioning = false)`;
  const text = scratchFile({ scratch }, "csv");
  const described = await queryAll(database, sql`DESCRIBE FROM ${relation}`).catch((error) => {
    throw unreadable(`The Parquet file is damaged (${messageOf(error)}). Copy or save it again.`, error);
  });
  if (described.length > LIMITS.columns) throw pastLimit("The file", LIMITS.columns, "columns", "Split it");
  await fitToCopy(database, described.length);
  const cells = described.map(([name, type]) => {
    const cell = identifier(String(name));
    // DuckDB would write an instant in this machine's time zone.
    if (type === "TIMESTAMP WITH TIME ZONE") return sql`timezone('UTC', ${cell})`;
    return /^(STRUCT|MAP)|]$/.test(String(type)) ? sql`to_json(${cell})` : cell;
  });
  await queryAll(database, sql`COPY (SELECT ${joinSql(cells)} FROM ${relation}) TO ${literal(text)} (HEADER false)`);
  const schema = await queryAll(database, sql`SELECT name FROM parquet_schema(${fileLiteral(path)})`);
  // DuckDB renames CO to CO_1 when there is also a Co.
  const typed = new Set(schema.map(([name]) => String(name)));
  const columns = described.map(([name, type]) => ({
    name: typed.has(String(name)) ? String(name) : String(name).replace(/(_\d+)+$/, ""),
    isNumber: /^(DOUBLE|FLOAT|DECIMAL[(\d,)]+)$/.test(String(type)),
  }));
  const native = new Set(columns.flatMap(({ isNumber }, at) => (isNumber ? [at] : [])));
  async function* rows(): AsyncGenerator<Row[]> {
    yield [{ number: 0, cells: columns.map(({ name }) => name) }];
    for await (const batch of readRecords(readDecoded({ path: text, onRead }, "utf-8"), ",")) {
      yield batch.map(({ number, cells }) => ({ number, cells, native }));
    }
  }
  return { settings: { format: "Parquet" }, notes: [], isTidy: true, rows };
}
