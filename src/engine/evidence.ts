import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { SourceRow } from "../plan/answer.ts";
import { planColumns } from "../plan/parts.ts";
import type { Plan } from "../plan/plan.ts";
import { counted, shortened } from "../support/words.ts";
import type { Outcome } from "./outcome.ts";
import type { Scope } from "./scope.ts";

const LONGEST_CELL = 500;

/** The first rows that an answer rests on, with the cells used and whatever names or cites the row. */
export async function sampleRows(
  scope: Scope,
  plan: Plan,
  { where, order }: Outcome["support"],
  most: number,
): Promise<SourceRow[]> {
  const first = (...kinds: string[]): string[] =>
    scope.table.columns
      .flatMap(({ name, annotation }) => (kinds.includes(annotation.holds ?? "") ? [name] : []))
      .slice(0, 1);
  const names = [...new Set([...first("id", "formula"), ...planColumns(plan), ...first("doi"), ...first("reference")])];
  const cells = [scope.sourceRow ?? raw("NULL"), ...names.map((name) => scope.field(name).text)];
  const rows = await scope.query(
    sql`SELECT ${joinSql(cells)} FROM ${scope.from} WHERE ${where}${order ?? raw("")} LIMIT ${raw(String(most))}`,
  );
  return rows.map(([row = null, ...texts]) => ({
    row: row === null ? null : Number(row),
    cells: Object.fromEntries(
      names.map((name, at) => [name, texts[at] === null ? null : shortened(String(texts[at]), LONGEST_CELL)]),
    ),
  }));
}

export async function warnOfMultipliedRows(scope: Scope, { join }: Plan, where: Sql): Promise<void> {
  if (!join || !scope.joined) return;
  const key = scope.field(`${join.table}.${join.equals}`).value;
  const repeated = sql`SELECT ${key} FROM ${scope.backend.relation(scope.joined)} AS j GROUP BY 1 HAVING count(*) > 1`;
  const [pairs] = await scope.numbers(
    sql`SELECT count(*) FROM ${scope.from} WHERE ${where} AND ${key} IN (${repeated})`,
  );
  if (pairs) {
    scope.warnings.add(
      `The join multiplies rows: ${join.equals} repeats in ${join.table}, which affects ${counted(pairs, "joined row")}.`,
    );
  }
}
