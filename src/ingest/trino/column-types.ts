import { cleanedText, LIMIT_SIGN, remoteKind, remoteText } from "../../catalog/remote-cells.ts";
import type { Column, RemoteColumn } from "../../catalog/table.ts";
import type { Database, SqlValue } from "../../db/database.ts";
import { identifier, type Sql, sql } from "../../db/sql.ts";
import { isMissingMark } from "../../notation/cell-number.ts";
import { cleanText } from "../../notation/text.ts";
import { runAggregates } from "./aggregates.ts";
import type { DeclaredColumn } from "./listing.ts";

// 007 and whole numbers too long for a double are labels.
const NUMBER = String.raw`[+-]?(?!0\d|\d{16,}$)(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?`;
const SHAPES = {
  number: `(${LIMIT_SIGN} ?|^)${NUMBER}$`,
  date: String.raw`^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$`,
};
const COULD_BE_UNTIDY = "[^ -~]|^ | $|  ";
const MOST_MARKS = 20;

type Shape = keyof typeof SHAPES;
type Check = "isUntidy" | "isLong" | "others" | "shaped" | "limits";

export interface TypedColumn {
  type: Column["type"];
  remote: RemoteColumn;
  limits: number;
}

/** Types come from the whole column: text that is all numbers, limits and missing marks is a column of numbers. */
export async function typeColumns(
  database: Database,
  from: Sql,
  columns: readonly DeclaredColumn[],
  samples: readonly string[][],
): Promise<TypedColumn[]> {
  const shapes = columns.map(({ type }, at) =>
    remoteKind(type) === "string" ? shapeOf(samples[at] ?? []) : undefined,
  );
  const checks = columns.map((column, at) => checksOf(column, shapes[at]));
  const results = await runAggregates(database, from, checks);
  return columns.map(({ name, type: declared }, at) => {
    const found = results[at] ?? {};
    const type = typeOf(declared, shapes[at], found);
    const remote = { name, type: declared, isClean: !found.isUntidy, isIndexed: false };
    return { type, remote, limits: type === "number" ? Number(found.limits ?? 0) : 0 };
  });
}

/** What a sample allows text to be, which spares most columns the costly checks. */
function shapeOf(sample: readonly string[]): Shape | undefined {
  const texts = sample.map(cleanText).filter((text) => !isMissingMark(text));
  return (["number", "date"] as const).find((shape) => texts.every((text) => new RegExp(SHAPES[shape]).test(text)));
}

function checksOf({ name, type }: DeclaredColumn, shape: Shape | undefined): Partial<Record<Check, Sql>> {
  const cell = sql`t.${identifier(name)}`;
  const kind = remoteKind(type);
  if (kind === "integer") return { isLong: sql`bool_or(abs(CAST(${cell} AS DOUBLE)) > ${Number.MAX_SAFE_INTEGER})` };
  if (kind !== "string" && kind !== "nested") return {};
  const text = remoteText(cell, type);
  const clean = sql`IF(regexp_like(${text}, ${COULD_BE_UNTIDY}), ${cleanedText(text)}, ${text})`;
  const isUntidy = sql`bool_or(${clean} <> ${text})`;
  if (!shape) return { isUntidy };
  // Cleaning would turn 10⁵ into 105.
  const fits = sql`(regexp_like(${clean}, ${SHAPES[shape]}) AND NOT regexp_like(${text}, '[⁰¹²³⁴-⁹]'))`;
  const others = sql`approx_most_frequent(21, CAST(${clean} AS VARCHAR), 100) FILTER (WHERE NOT ${fits})`;
  return {
    isUntidy,
    shaped: sql`count_if(${fits})`,
    others: sql`json_format(CAST(map_keys(${others}) AS JSON))`,
    limits: sql`count_if(${fits} AND regexp_like(${clean}, ${LIMIT_SIGN}))`,
  };
}

function typeOf(declared: string, shape: Shape | undefined, found: Partial<Record<Check, SqlValue>>): Column["type"] {
  const kind = remoteKind(declared);
  if (kind === "integer") return found.isLong ? "text" : "number";
  if (kind === "float" || kind === "decimal") return "number";
  if (kind === "date" || kind === "timestamp") return "date";
  const others: string[] = JSON.parse(String(found.others ?? "[]"));
  return shape && found.shaped && others.length <= MOST_MARKS && others.every(isMissingMark) ? shape : "text";
}
