import { type Column, SOURCE_ROW } from "../catalog/table.ts";
import { type Database, queryAll } from "../db/database.ts";
import { fileLiteral, literal, raw, type Sql, sql } from "../db/sql.ts";
import type { Reading } from "./columns/decide.ts";
import { physicalColumns } from "./columns/derive.ts";
import { MB } from "./limits.ts";
import type { Staged } from "./stage.ts";

/** A row group is held in memory while it is written, and is the least that a query for evidence reads. */
export const ROW_GROUP = { bytes: 32 * MB, leastRows: 2048, mostRows: 61_440 };
// A small dictionary serves labels, and is given up early for measurements, where building it is wasted time.
// A scan of version 2 pages in LZ4 takes about half the time of one with the defaults, in a file of the same size.
export const ENCODING = "PARQUET_VERSION v2, COMPRESSION lz4_raw, DICTIONARY_SIZE_LIMIT 2048";
/** Each column's dictionary is reserved in full, which would exhaust the memory in a wide table. */
const ALL_DICTIONARIES_BYTES = 64 * MB;

/** Writes a staged table as Parquet, and gives its columns. Wholly empty ones are left out. */
export async function writeParquet(
  database: Database,
  staged: Staged & { path: string; bytes: number },
  readings: readonly Reading[],
  path: string,
): Promise<Column[]> {
  const selected = [SOURCE_ROW];
  const names = new Set(staged.columns.map(({ heading }) => heading.name));
  const columns = staged.columns.flatMap(({ heading, survey, derived }, at): Column[] => {
    const reading = readings[at];
    if (!reading || survey.isEmpty) return [];
    const { stored, expressions } = physicalColumns(at, reading, derived);
    selected.push(...expressions);
    const { name, meaning } = heading;
    const unit = reading.type === "number" ? reading.unit : undefined;
    const column: Column = { name, type: reading.type, annotation: { meaning, unit, origin: "inferred" }, stored };
    const spread = `${name} uncertainty`;
    if (!stored.uncertainty || names.has(spread)) return [column];
    // As a column of its own, the uncertainty can be asked for like any other.
    return [
      column,
      { name: spread, type: "number", annotation: { unit, origin: "inferred" }, stored: { value: stored.uncertainty } },
    ];
  });

  const fields = ["t", "d"].flatMap((prefix) => staged.columns.map((_, at) => `${prefix}${at}: 'VARCHAR'`));
  const lineBytes = Math.max(Math.min(MB, staged.bytes + 1024), 3 * staged.longestLine + 1024);
  await queryAll(
    database,
    sql`COPY (SELECT ${raw(selected.join(", "))} FROM read_csv(${fileLiteral(staged.path)},
        columns = {${raw(`${SOURCE_ROW}: 'BIGINT', ${fields.join(", ")}`)}}, auto_detect = false, header = false,
        hive_partitioning = false, delim = ${literal(staged.separator)}, quote = '"', escape = '"', new_line = '\\n',
        max_line_size = ${raw(String(lineBytes))}, buffer_size = ${raw(String(4 * lineBytes))}))
      TO ${literal(path)} (${parquetSettings(staged.bytes / staged.rows, selected.length, staged.bytes)})`,
  );
  return columns;
}

export function parquetSettings(rowBytes: number, columns: number, bytes = MB): Sql {
  const groupRows = Math.max(ROW_GROUP.leastRows, Math.min(ROW_GROUP.mostRows, Math.floor(ROW_GROUP.bytes / rowBytes)));
  const dictionaryBytes = Math.min(MB, 2 * bytes + 1024, Math.floor(ALL_DICTIONARIES_BYTES / columns));
  return raw(
    `FORMAT parquet, ${ENCODING}, ROW_GROUP_SIZE ${groupRows}, STRING_DICTIONARY_PAGE_SIZE_LIMIT ${dictionaryBytes}`,
  );
}
