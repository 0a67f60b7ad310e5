import { identifier, joinSql, literal, raw, type Sql, sql } from "../db/sql.ts";
import type { Cells } from "./cells.ts";
import type { Column, RemoteColumn, RemoteData } from "./table.ts";

export type RemoteKind = "integer" | "float" | "decimal" | "date" | "timestamp" | "string" | "nested" | "label";

const KINDS: [RegExp, RemoteKind][] = [
  [/^(tinyint|smallint|integer|bigint|decimal\(\d+, ?0\))$/, "integer"],
  [/^(real|double)$/, "float"],
  [/^decimal/, "decimal"],
  [/^date$/, "date"],
  [/^timestamp/, "timestamp"],
  [/^(var)?char/, "string"],
  [/^(array|map|row|json)(?!.*varbinary)/, "nested"],
  [/^(boolean|uuid|ipaddress|time|interval)/, "label"],
];

const NO_JSON =
  /(?<=[( ])(uuid|ipaddress|char\(\d+\)|time(\(\d+\))?|time(stamp)?(\(\d+\))? with time zone|interval \w+ to \w+)(?=[,)])|(?<=map\()(date|timestamp\(\d+\))/g;
const FIELD_NAME = /(?<=\(|, )\w+(?= \w)/g;

/** The start of a limit such as `<0.1`. */
export const LIMIT_SIGN = "^(?:[<>]=?|≤|≥)";

/** How a Trino type is read, or undefined for one that cannot be, such as `varbinary`. */
export function remoteKind(type: string): RemoteKind | undefined {
  return KINDS.find(([pattern]) => pattern.test(type))?.[1];
}

export function remoteRelation({ path }: Pick<RemoteData, "path">): Sql {
  return joinSql(path.map(identifier), ".");
}

/** Trino's SQL for an ordinary typed column, with the meaning that stored columns have. */
export function remoteCells(
  { type, profile }: Pick<Column, "type" | "profile">,
  remote: RemoteColumn,
  alias: Sql,
): Cells {
  const cell = sql`${alias}.${identifier(remote.name)}`;
  const kind = remoteKind(remote.type);
  const text = remoteText(cell, remote.type);
  if (type === "number" && kind !== "string") return { ...numberCells(cell, remote), text };
  if (kind === "timestamp") return { value: isoMoment(cell, remote.type), text };
  const clean = remote.isClean ? text : cleanedText(text);
  if (type === "text") return { value: sql`nullif(${clean}, '')`, bare: clean, isKnown: sql`${clean} <> ''`, text };
  if (type === "date") {
    return { value: kind === "date" ? text : sql`CAST(TRY_CAST(${clean} AS DATE) AS VARCHAR)`, text };
  }
  const value = finite(sql`TRY_CAST(${clean} AS DOUBLE)`);
  if (!profile?.limits) return { value, text };
  const sign = sql`replace(replace(regexp_extract(${clean}, ${literal(LIMIT_SIGN)}), '≤', '<='), '≥', '>=')`;
  const bound = sql`TRY_CAST(regexp_extract(${clean}, ${literal(`${LIMIT_SIGN} ?(.+)`)}, 1) AS DOUBLE)`;
  return { value, text, limit: { sign, bound } };
}

/** A cell as people would write it: Trino's own cast gives 2.145E1. */
export function remoteText(cell: Sql, type: string): Sql {
  const kind = remoteKind(type);
  if (kind === "float") return sql`CASE WHEN ${cell} IS NOT NULL THEN format('%s', ${cell}) END`;
  if (kind === "nested") return sql`json_format(CAST(${withTextLeaves(cell, type)} AS JSON))`;
  if (type.startsWith("char")) return sql`rtrim(CAST(${cell} AS VARCHAR))`;
  return kind === "string" ? cell : sql`CAST(${cell} AS VARCHAR)`;
}

/** Trino has no JSON for a UUID, a time of day and the like, so inside an array, a map or a row they become text first. */
function withTextLeaves(cell: Sql, type: string): Sql {
  const parts = type.match(/"(?:[^"]|"")*"|[^"]+/g) ?? [];
  const recast = parts.map((part) => (part.startsWith('"') ? part : part.replace(NO_JSON, "varchar")));
  // The type goes into SQL as it is, so it may hold nothing but names and brackets.
  const isPlain = parts.every((part) => part.startsWith('"') || /^[\w (),]+$/.test(part));
  if (!isPlain || recast.join("") === type) return cell;
  const quoted = recast.map((part) => (part.startsWith('"') ? part : part.replace(FIELD_NAME, '"$&"')));
  return sql`CAST(${cell} AS ${raw(quoted.join(""))})`;
}

/** `cleanText`, in Trino's SQL. */
export function cleanedText(text: Sql): Sql {
  const steps = [
    ["[\\x{2010}-\\x{2015}\\x{2212}]", "-"],
    ["[\\x{200b}\\x{ad}]", ""],
    ["[\\t-\\r \\x{1680}\\x{2028}\\x{2029}\\x{feff}]+", " "],
  ] as const;
  const replace = (inner: Sql, [from, to]: (typeof steps)[number]): Sql =>
    sql`regexp_replace(${inner}, ${literal(from)}, ${literal(to)})`;
  return sql`trim(${steps.reduce(replace, sql`normalize(${text}, NFKC)`)})`;
}

function numberCells(cell: Sql, { type }: RemoteColumn): Pick<Cells, "value" | "bare" | "isKnown"> {
  // A real is widened through its digits, so that 0.1 stays 0.1.
  const bare =
    type === "real" ? sql`CAST(format('%s', coalesce(${cell}, REAL 'NaN')) AS DOUBLE)` : sql`CAST(${cell} AS DOUBLE)`;
  if (remoteKind(type) === "float") return { value: finite(bare), bare, isKnown: sql`is_finite(${bare})` };
  if (remoteKind(type) === "decimal" || /^(tinyint|smallint|integer)$/.test(type)) return { value: bare };
  const outgrown = literal("A whole number has outgrown exact arithmetic. Add the table again");
  const most = raw(String(Number.MAX_SAFE_INTEGER));
  return { value: sql`IF(${cell} NOT BETWEEN -${most} AND ${most}, fail(${outgrown}), ${bare})`, bare };
}

function finite(number: Sql): Sql {
  return sql`CASE WHEN is_finite(${number}) THEN ${number} END`;
}

/** A moment in UTC as ISO text, without a fraction of zero, and midnight as its day. */
function isoMoment(cell: Sql, type: string): Sql {
  const moment = type.endsWith("with time zone") ? sql`CAST(at_timezone(${cell}, 'UTC') AS TIMESTAMP(12))` : cell;
  const digits = sql`replace(CAST(CAST(${moment} AS TIMESTAMP(12)) AS VARCHAR), ' ', 'T')`;
  return sql`regexp_replace(${digits}, 'T00:00:00[.]0+$|[.]?0*$', '')`;
}
