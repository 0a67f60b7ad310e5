import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { RowsPlan } from "../plan/plan.ts";
import { unknownName } from "../support/errors.ts";
import { counted } from "../support/words.ts";
import { aliased, identityOf, type Output, outputOf, readRow, unitsOf } from "./cells.ts";
import { isMissing } from "./conditions.ts";
import type { Job, Outcome, Support } from "./outcome.ts";
import { direction, isInTop, type Rank, rankKey, rankRows } from "./ranking.ts";
import type { Field, Scope } from "./scope.ts";

const MOST_SORTED_COLUMNS = 8;

export interface RowsQuery {
  outputs: Output[];
  query: Sql;
  support: Support;
}

interface RowsOptions {
  /** The test for the winners of the plan's ranking, where they have been found already. */
  wins?: Sql;
  /** More cells to select after the outputs, in a plan that is not `distinct`. */
  extra?: Sql[];
  /** Rows without a number in a file are put in the order of their cells, so that a limit always keeps the same. */
  isLimited?: boolean;
}

type SortKey = [key: Sql, order: Rank["order"]];

/** The query of a lookup or filter, without a limit. */
export function compileRows(scope: Scope, plan: RowsPlan, conditions: Sql, options: RowsOptions = {}): RowsQuery {
  const fields = [...new Set(plan.select)].map((name) => scope.field(name));
  const outputs = outputsOf(fields, plan);
  const shown = outputs.flatMap((output) => output.expressions);
  const ties =
    scope.sourceRows.length > 0 || !options.isLimited ? scope.sourceRows : shown.slice(0, MOST_SORTED_COLUMNS);
  const keys = ties.map((key): SortKey => [key, "lowest"]);
  let where = conditions;
  if (plan.rank) {
    const field = scope.field(plan.rank.column);
    const key = rankKey(field, plan.rank.order);
    const source = sql`${scope.from} WHERE ${conditions}`;
    where = sql`${conditions} AND ${options.wins ?? isInTop(key, source, plan.rank, field.column.type === "number")}`;
    keys.unshift([key, plan.rank.order]);
  }
  const query = plan.distinct
    ? distinctRows(scope, fields, shown, where, keys)
    : sql`SELECT ${joinSql([...shown, ...(options.extra ?? [])])} FROM ${scope.from} WHERE ${where}${orderBy(keys)}`;
  return { outputs, query, support: { where, order: plan.rank && orderBy(keys) } };
}

function outputsOf(fields: Field[], { select, units = {} }: RowsPlan): Output[] {
  const stray = Object.keys(units).find((name) => !select.includes(name));
  if (stray !== undefined) throw unknownName("column", stray, select, " among those selected, so it takes no unit");
  const unitOf = new Map(Object.entries(units));
  return fields.map((field) => outputOf(field, unitOf.get(field.name)));
}

function orderBy(keys: SortKey[]): Sql {
  if (keys.length === 0) return raw("");
  return sql` ORDER BY ${joinSql(keys.map(([key, order]) => sql`${key} ${direction(order)}`))}`;
}

/** Cells that are equal but typed differently, such as TiO2 and TiO₂, are one value. */
function distinctRows(scope: Scope, fields: Field[], shown: Sql[], where: Sql, keys: SortKey[]): Sql {
  const labels = aliased("s", shown);
  const identity = aliased("g", fields.flatMap(identityOf));
  const sorted = aliased(
    "o",
    keys.map(([key]) => key),
  );
  const firsts = keys.map(([, order], at): SortKey => [raw(`${order === "highest" ? "max" : "min"}(o${at})`), order]);
  const isPresent = sql`NOT (${joinSql(fields.map(isMissing), " AND ")})`;
  const inner = joinSql([labels, identity, sorted].flatMap(({ definitions }) => definitions));
  return sql`SELECT ${joinSql(labels.names.map((name) => sql`min(${name})`))}
    FROM (SELECT ${inner} FROM ${scope.from} WHERE ${where} AND ${isPresent}) AS found
    GROUP BY ${joinSql(identity.names)}${orderBy(firsts)}`;
}

export async function selectRows({ scope, where, limit, sample }: Job, plan: RowsPlan): Promise<Outcome> {
  const ranking = plan.rank && (await rankRows(scope, scope.field(plan.rank.column), where, plan.rank));
  const isFew = sample.isGathered || (plan.rank !== undefined && plan.rank.top <= scope.backend.fewRows);
  const hasSample = isFew && !plan.distinct && sample.size > 0 && sample.size <= limit;
  const compile = (extra: Sql[]): RowsQuery => {
    const compiled = compileRows(scope, plan, where, { wins: ranking?.wins, extra, isLimited: true });
    return { ...compiled, query: sql`${compiled.query} LIMIT ${wholeNumber(limit + 1)}` };
  };
  const { outputs, query, support } = compile([]);
  const found = await scope.query(hasSample ? compile(sample.cells).query : query);
  const answer = found.slice(0, limit).map((values) => readRow(outputs, values));
  const truncated = found.length > limit;

  let matched = answer.length;
  let skipped = answer.filter((row) => Object.values(row).every((cell) => cell === null)).length;
  if (ranking) [matched, skipped] = [ranking.matched, ranking.matched - ranking.ranked];
  else if (truncated || plan.distinct) [matched, skipped] = await countRows(scope, plan, where);

  if (plan.rank && found.length > plan.rank.top) {
    scope.warnings.add(`Some rows tie${truncated ? "" : ", and all of them are shown"}.`);
  } else if (plan.tool === "search_value" && matched > 1 && !plan.distinct && !plan.rank) {
    scope.warnings.add(`${counted(matched, "row")} match, not one.${truncated ? "" : " All of them are shown."}`);
  }
  const rows = hasSample ? sample.read(found) : undefined;
  return {
    answer,
    columns: outputs.map(({ name }) => name),
    truncated,
    units: unitsOf(outputs),
    query,
    matched,
    skipped,
    support: { ...support, count: matched },
    rows,
  };
}

async function countRows(scope: Scope, { select }: RowsPlan, where: Sql): Promise<[matched: number, empty: number]> {
  const fields = select.map((name) => scope.field(name));
  // Stored cells never change, so a column that had no gap need not be read to learn that no row is empty.
  const isFull = ({ column }: Field): boolean =>
    column.stored !== undefined && column.profile?.missing === 0 && !column.annotation.missing?.length;
  const isEmpty = fields.some(isFull) ? raw("false") : joinSql(fields.map(isMissing), " AND ");
  const [matched, empty] = await scope.numbers(
    sql`SELECT count(*), count(CASE WHEN ${isEmpty} THEN 1 END) FROM ${scope.from} WHERE ${where}`,
  );
  return [matched ?? 0, empty ?? 0];
}
