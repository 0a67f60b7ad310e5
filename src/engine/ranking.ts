import { raw, type Sql, sql } from "../db/sql.ts";
import { VALUE_TOLERANCE } from "../notation/values.ts";
import { counted } from "../support/words.ts";
import { type Field, invalidPlan, type Scope } from "./scope.ts";

export interface Rank {
  order: "highest" | "lowest";
  top: number;
}

/** The value that rows are ranked by. A limit takes part at its bound only if it can be no worse than that. */
export function rankKey(field: Field, order: Rank["order"]): Sql {
  if (field.column.type === "text") {
    throw invalidPlan(`"${field.name}" holds text, so it has no ${order} value. Rank by a column of numbers or dates.`);
  }
  if (!field.limit) return field.value;
  const signs = raw(order === "highest" ? "'>', '>='" : "'<', '<='");
  return sql`coalesce(${field.value}, CASE WHEN ${field.limit.sign} IN (${signs}) THEN ${field.limit.bound} END)`;
}

export function direction(order: Rank["order"]): Sql {
  return raw(order === "highest" ? "DESC" : "ASC");
}

/** SQL that is true for the best `top` values of `key` among the rows of `source`, and for their ties. */
export function isInTop(key: Sql, source: Sql, { order, top }: Rank, isNumber: boolean): Sql {
  const best = sql`SELECT ${key} AS k FROM ${source} AND ${key} IS NOT NULL
    ORDER BY k ${direction(order)} LIMIT ${raw(String(top))}`;
  const margin = isNumber ? sql`abs(k) * ${VALUE_TOLERANCE}` : undefined;
  return order === "highest"
    ? sql`${key} >= (SELECT min(k${margin ? sql` - ${margin}` : raw("")}) FROM (${best}) AS best)`
    : sql`${key} <= (SELECT max(k${margin ? sql` + ${margin}` : raw("")}) FROM (${best}) AS best)`;
}

/** Warns of limits outside the winners that could belong among them. */
export async function warnOfOpenRanking(scope: Scope, field: Field, where: Sql, rank: Rank): Promise<void> {
  if (!field.limit) return;
  const { sign, bound } = field.limit;
  const source = sql`${scope.from} WHERE ${where}`;
  const key = rankKey(field, rank.order);
  const wins = isInTop(key, source, rank, true);
  const last = sql`(SELECT ${raw(rank.order === "highest" ? "min" : "max")}(${key}) FROM ${source} AND ${wins})`;
  const reachesPast = rank.order === "highest" ? sql`${bound} > ${last}` : sql`${bound} < ${last}`;
  const [open] = await scope.numbers(sql`SELECT count(*) FROM ${source} AND ${sign} IS NOT NULL
    AND NOT coalesce(${wins}, false) AND (${key} IS NOT NULL OR ${reachesPast})`);
  if (open) {
    scope.warnings.add(
      `${counted(open, "limit")} in ${field.name} could rank among these; the bounds do not settle it.`,
    );
  }
}
