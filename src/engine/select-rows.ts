import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { RowsPlan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { type Output, outputOf, readRow, unitsOf } from "./cells.ts";
import { isMissing } from "./conditions.ts";
import type { Outcome } from "./outcome.ts";
import { direction, isInTop, rankKey, warnOfOpenRanking } from "./ranking.ts";
import type { Scope } from "./scope.ts";

export interface RowsQuery {
  outputs: Output[];
  query: Sql;
  support: Outcome["support"];
}

/** The query of a lookup or filter, without a limit. */
export function compileRows(scope: Scope, plan: RowsPlan, conditions: Sql): RowsQuery {
  const fields = [...new Set(plan.select)].map((name) => scope.field(name));
  const units = new Map(Object.entries(plan.units ?? {}));
  const outputs = fields.map((field) => outputOf(field, units.get(field.name)));
  const ranked = plan.rank && scope.field(plan.rank.column);
  let where = conditions;
  const order: { key: Sql; descending: boolean }[] = [];
  if (plan.rank && ranked) {
    const key = rankKey(ranked, plan.rank.order);
    const source = sql`${scope.from} WHERE ${conditions}`;
    where = sql`${conditions} AND ${isInTop(key, source, plan.rank, ranked.column.type === "number")}`;
    order.push({ key, descending: plan.rank.order === "highest" });
  }
  if (scope.sourceRow) order.push({ key: scope.sourceRow, descending: false });
  const orderBy = (keyOf: (key: Sql, best: Sql, index: number) => Sql): Sql | undefined => {
    const keys = order.map(({ key, descending }, index) => {
      return sql`${keyOf(key, raw(descending ? "max" : "min"), index)} ${direction(descending ? "highest" : "lowest")}`;
    });
    return keys.length > 0 ? sql` ORDER BY ${joinSql(keys)}` : undefined;
  };
  const shown = outputs.flatMap((output) => output.expressions);
  const support = { where, order: orderBy((key) => key) };
  if (!plan.distinct) {
    const query = sql`SELECT ${joinSql(shown)} FROM ${scope.from} WHERE ${where}${support.order ?? raw("")}`;
    return { outputs, query, support };
  }
  // Cells that are equal but typed differently, such as TiO2 and TiO₂, are one value.
  const identity = fields.flatMap(({ value, limit }) => (limit ? [value, limit.sign, limit.bound] : [value]));
  const named = (prefix: string, parts: Sql[]): Sql[] => parts.map((part, at) => sql`${part} AS ${raw(prefix + at)}`);
  const inner = [
    ...named("s", shown),
    ...named("g", identity),
    ...named(
      "o",
      order.map(({ key }) => key),
    ),
  ];
  const isPresent = sql`NOT (${joinSql(fields.map(isMissing), " AND ")})`;
  const query = sql`SELECT ${joinSql(shown.map((_, at) => raw(`min(s${at})`)))}
    FROM (SELECT ${joinSql(inner)} FROM ${scope.from} WHERE ${where} AND ${isPresent}) AS found
    GROUP BY ${joinSql(identity.map((_, at) => raw(`g${at}`)))}${orderBy((_, best, at) => sql`${best}(${raw(`o${at}`)})`) ?? raw("")}`;
  return { outputs, query, support };
}

export async function selectRows(scope: Scope, plan: RowsPlan, conditions: Sql, limit: number): Promise<Outcome> {
  const { outputs, query: unlimited, support } = compileRows(scope, plan, conditions);
  const query = sql`${unlimited} LIMIT ${raw(String(limit + 1))}`;
  const found: SqlRow[] = await scope.query(query);
  const answer = found.slice(0, limit).map((values) => readRow(outputs, values));
  const truncated = found.length > limit;
  let matched = answer.length;
  let skipped = answer.filter((row) => Object.values(row).every((cell) => cell === null)).length;
  if (truncated || plan.rank || plan.distinct) {
    const lacks = plan.rank
      ? sql`${rankKey(scope.field(plan.rank.column), plan.rank.order)} IS NULL`
      : joinSql(
          plan.select.map((name) => isMissing(scope.field(name))),
          " AND ",
        );
    const counts = await scope.numbers(
      sql`SELECT count(*), count(CASE WHEN ${lacks} THEN 1 END) FROM ${scope.from} WHERE ${conditions}`,
    );
    [matched, skipped] = [counts[0] ?? 0, counts[1] ?? 0];
  }
  if (plan.rank) {
    await warnOfOpenRanking(scope, scope.field(plan.rank.column), conditions, plan.rank);
    if (answer.length > plan.rank.top) scope.warnings.add("Some rows tie, and all of them are shown.");
  } else if (plan.tool === "search_value" && matched > 1 && !plan.distinct) {
    scope.warnings.add(`${counted(matched, "row")} match, not one.${truncated ? "" : " All of them are shown."}`);
  }
  return { answer, truncated, units: unitsOf(outputs), query, matched, skipped, support };
}
