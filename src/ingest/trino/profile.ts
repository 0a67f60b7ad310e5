import { withInferences } from "../../catalog/annotations.ts";
import { remoteCells, remoteRelation, remoteText } from "../../catalog/remote-cells.ts";
import { type CountedValue, countRemoteValues, MOST_REMOTE_VALUES } from "../../catalog/remote-index.ts";
import type { Column, RemoteData } from "../../catalog/table.ts";
import { KEY_LENGTH } from "../../catalog/value-index-writer.ts";
import { type Database, queryAll, type SqlValue } from "../../db/database.ts";
import { identifier, joinSql, raw, type Sql, sql, wholeNumber } from "../../db/sql.ts";
import { cleanText } from "../../notation/text.ts";
import { numberOf } from "../../notation/values.ts";
import { EXAMPLES } from "../profile.ts";
import { runAggregates } from "./aggregates.ts";
import { type TypedColumn, typeColumns } from "./column-types.ts";
import type { DeclaredColumn } from "./listing.ts";

const SAMPLE_ROWS = 200;
const SAMPLED_LENGTH = 200;

type Statistic = "rows" | "present" | "distinct" | "min" | "max" | "isInteger" | "longest" | "hasSpaces" | "needsDigit";
type Statistics = Partial<Record<Statistic, SqlValue>>;

export interface RemoteProfile {
  rows: number;
  columns: Column[];
  /** The values of the columns that fit in the index. */
  values: CountedValue[];
}

/** Types, profiles and indexes a table with a few scans in the cluster. What comes back does not grow with its rows. */
export async function profileTable(
  database: Database,
  data: Pick<RemoteData, "path">,
  declared: readonly DeclaredColumn[],
  onStep: (step: string) => void,
): Promise<RemoteProfile> {
  const from = sql`${remoteRelation(data)} AS t`;
  onStep("finding types");
  const samples = await sampleTexts(database, from, declared);
  const typed = await typeColumns(database, from, declared, samples);
  onStep("profiling columns");
  const [{ rows } = {}, ...statistics] = await runAggregates(database, from, [
    { rows: raw("count(*)") },
    ...typed.map(statisticsOf),
  ]);
  const profiled = typed.map((column, at) =>
    columnOf(column, declared[at]?.comment, Number(rows), statistics[at] ?? {}),
  );
  const chosen = chooseIndexed(profiled);
  onStep("indexing values");
  const values = await countRemoteValues(database, data, chosen);
  const byColumn = chosen.map((): CountedValue[] => []);
  for (const value of values) byColumn[value.position]?.push(value);
  const columns = chosen.map((column, at) => withExamples(column, byColumn[at] ?? [], samples[at] ?? []));
  return { rows: Number(rows), columns, values };
}

async function sampleTexts(database: Database, from: Sql, columns: readonly DeclaredColumn[]): Promise<string[][]> {
  const cells = columns.map(
    ({ name, type }) => sql`substr(${remoteText(sql`t.${identifier(name)}`, type)}, 1, ${wholeNumber(SAMPLED_LENGTH)})`,
  );
  const rows = await queryAll(database, sql`SELECT ${joinSql(cells)} FROM ${from} LIMIT ${wholeNumber(SAMPLE_ROWS)}`);
  return columns.map((_, at) => rows.flatMap((row) => (row[at] === null ? [] : [String(row[at])])));
}

function statisticsOf({ type, remote }: TypedColumn): Partial<Record<Statistic, Sql>> {
  const { value } = remoteCells({ type }, remote, raw("t"));
  const counts = { present: sql`count(${value})`, distinct: sql`approx_distinct(${value})` };
  if (type === "text") {
    return {
      ...counts,
      longest: sql`max(length(${value}))`,
      hasSpaces: sql`bool_or(strpos(${value}, ' ') > 0)`,
      needsDigit: sql`bool_and(regexp_like(${value}, '[0-9]'))`,
    };
  }
  const isInteger = type === "number" ? sql`bool_and(${value} = floor(${value}))` : undefined;
  return { ...counts, min: sql`min(${value})`, max: sql`max(${value})`, isInteger };
}

function columnOf(
  { type, remote, limits }: TypedColumn,
  meaning: string | undefined,
  rows: number,
  found: Statistics,
): Column {
  const end = (value: SqlValue = null): string | number | undefined =>
    value === null ? undefined : type === "number" ? Number(value) : String(value);
  const flag = (value: SqlValue = null): boolean | undefined => (value === null ? undefined : Boolean(value));
  return {
    name: remote.name,
    type,
    annotation: { meaning, origin: meaning ? "imported" : "inferred" },
    profile: {
      missing: rows - Number(found.present) - limits,
      distinct: Math.min(Number(found.distinct), Number(found.present)),
      limits: limits || undefined,
      min: end(found.min),
      max: end(found.max),
      isInteger: flag(found.isInteger),
      longest: type === "text" ? Number(found.longest) : undefined,
      examples: [],
    },
    remote: { ...remote, hasSpaces: flag(found.hasSpaces), needsDigit: flag(found.needsDigit) },
  };
}

/** Whole columns go in the index while they fit: text before numbers, and those with few values first. */
function chooseIndexed(columns: readonly Column[]): Column[] {
  const size = ({ profile }: Column): number => profile?.distinct ?? 0;
  const queue = columns.toSorted(
    (a, b) => Number(a.type === "number") - Number(b.type === "number") || size(a) - size(b),
  );
  const chosen = new Set<Column>();
  let room = MOST_REMOTE_VALUES;
  for (const column of queue) {
    if (size(column) > room) continue;
    room -= size(column);
    chosen.add(column);
  }
  return columns.map((column) => ({
    ...column,
    remote: column.remote && { ...column.remote, isIndexed: chosen.has(column) },
  }));
}

function withExamples(column: Column, counted: CountedValue[], sample: readonly string[]): Column {
  const { type, profile, remote } = column;
  const sampled = sample.flatMap((text) =>
    type === "number" ? (numberOf(text) ?? []) : cleanText(text).slice(0, KEY_LENGTH) || [],
  );
  const commonest = counted.sort((a, b) => b.rows - a.rows || (a.value < b.value ? -1 : 1)).map(({ value }) => value);
  const values = remote?.isIndexed ? commonest : [...new Set(sampled)];
  const distinct = remote?.isIndexed ? counted.length : (profile?.distinct ?? 0);
  const described = { ...column, profile: profile && { ...profile, distinct, examples: values.slice(0, EXAMPLES) } };
  return withInferences(described, values.slice(0, SAMPLE_ROWS));
}
