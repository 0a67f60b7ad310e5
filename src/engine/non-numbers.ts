import { WORD_SIGN } from "../catalog/table.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { Aggregate } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import type { Field, Scope } from "./scope.ts";

/** The word in a cell of a numeric column, and null in any other cell. Tables in Trino have none. */
export function wordOf({ limit, text, column }: Field): Sql | undefined {
  return limit && column.stored && sql`CASE WHEN ${limit.sign} = ${WORD_SIGN} THEN trim(${text}) END`;
}

/** Two expressions to count: the first is not null for a limit such as `<0.1`, and the second for a word. */
export function nonNumbersOf(...fields: (Field | undefined)[]): [limit: Sql, word: Sql] {
  const inAny = (cellOf: (field: Field) => Sql | undefined): Sql => {
    const cells = fields.flatMap((field) => (field && cellOf(field)) ?? []);
    return cells.length > 1 ? sql`coalesce(${joinSql(cells)})` : (cells[0] ?? raw("NULL"));
  };
  return [inAny(({ limit }) => limit?.bound), inAny(wordOf)];
}

export function warnOfLeftOut({ warnings }: Scope, name: string | undefined, limits: number, words: number): void {
  if (limits > 0) warnings.add(`${counted(limits, "limit")} in ${name}, such as <0.1, stayed out of the result.`);
  if (words > 0) warnings.add(`${counted(words, "word")} among the numbers of ${name} stayed out of the result.`);
}

/** The same two for the cells that a calculation leaves out, or none where it can leave out no cell. */
export function leftOutOf(aggregate: Aggregate, field: Field | undefined): Sql[] {
  return field?.limit && aggregate !== "count" ? nonNumbersOf(field) : [];
}
