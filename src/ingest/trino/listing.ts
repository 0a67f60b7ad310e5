import { type Database, queryAll } from "../../db/database.ts";
import { identifier, raw, type Sql, sql } from "../../db/sql.ts";
import { CatatqaError, unknownName } from "../../support/errors.ts";
import type { TrinoAddress } from "./address.ts";

/** A column as the cluster declares it. */
export interface DeclaredColumn {
  name: string;
  type: string;
  comment?: string;
}

export interface DeclaredTable {
  columns: DeclaredColumn[];
  comment?: string;
}

/** The names of the tables and views that an address stands for. */
export async function listTables(
  database: Database,
  { server, catalog, schema, table }: TrinoAddress,
): Promise<string[]> {
  const names = async (query: Sql): Promise<string[]> =>
    (await queryAll(database, query)).map(([name]) => String(name));
  const catalogs = await names(raw("SELECT catalog_name FROM system.metadata.catalogs"));
  if (!catalogs.includes(catalog)) throw unknownName("catalog", catalog, catalogs, ` at ${server}`);
  const about = sql`${identifier(catalog)}.information_schema`;
  const tables = await names(sql`SELECT table_name FROM ${about}.tables WHERE table_schema = ${schema} ORDER BY 1`);
  if (tables.length === 0) {
    const schemas = await names(sql`SELECT schema_name FROM ${about}.schemata`);
    if (!schemas.includes(schema)) throw unknownName("schema", schema, schemas, ` in ${catalog}`);
    throw new CatatqaError("no_data", `${catalog}.${schema} has no table that you may read. Check the address.`);
  }
  if (table !== undefined && !tables.includes(table))
    throw unknownName("table", table, tables, ` in ${catalog}.${schema}`);
  return table === undefined ? tables : [table];
}

export async function describeTable(database: Database, path: [string, string, string]): Promise<DeclaredTable> {
  const [catalog, schema, table] = path;
  const [columns, [[comment] = []]] = await Promise.all([
    queryAll(
      database,
      sql`SELECT column_name, data_type, comment FROM ${identifier(catalog)}.information_schema.columns
        WHERE table_schema = ${schema} AND table_name = ${table} ORDER BY ordinal_position`,
    ),
    queryAll(
      database,
      sql`SELECT comment FROM system.metadata.table_comments
        WHERE catalog_name = ${catalog} AND schema_name = ${schema} AND table_name = ${table}`,
    ),
  ]);
  const words = (text: unknown): string | undefined => (text ? String(text) : undefined);
  return {
    columns: columns.map(([name, type, note]) => ({ name: String(name), type: String(type), comment: words(note) })),
    comment: words(comment),
  };
}
