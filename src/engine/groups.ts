import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { AGGREGATE_WORDS } from "../plan/describe.ts";
import type { Aggregate, CalculationPlan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { aliased, identityOf, outputOf, readRow, unitsOf } from "./cells.ts";
import { isMissing } from "./conditions.ts";
import { aggregateSql, type Measure } from "./measure.ts";
import { leftOutOf, warnOfLeftOut } from "./non-numbers.ts";
import type { Job, Outcome } from "./outcome.ts";
import { direction, isInTop } from "./ranking.ts";

const SHOWN_WITH_N: Aggregate[] = ["avg", "median", "stddev"];

/** The counts of some rows that all have a key, or all lack one. */
interface Tally {
  hasKey: boolean;
  rows: number;
  used: number;
  limits: number;
  words: number;
}

/** A calculation for each group of rows. A row that lacks a key is in no group. */
export async function calculateGroups(job: Job, plan: CalculationPlan, measure: Measure): Promise<Outcome> {
  const { scope, where, limit } = job;
  const { aggregate, groupBy = [], rank } = plan;
  const { field, input, unit, read } = measure;
  const keys = [...new Set(groupBy)].map((name) => scope.field(name));
  // Engines group stored text by its dictionary. The groups of its missing cells are told apart afterwards.
  const stored = keys.map((key) => (key.column.type === "text" ? { ...key, value: key.storedValue } : key));
  const outputs = stored.map((key) => outputOf(key));
  const hasKey = sql`NOT (${joinSql(keys.map(isMissing), " OR ")})`;
  const [shown, identifying] = [outputs.flatMap((output) => output.expressions), stored.flatMap(identityOf)];
  const [labels, identity] = [aliased("s", shown), aliased("g", identifying)];
  // The least of a group's spellings takes as long to find as its result, and a key shown as it is has only one.
  const spellings = labels.names.map((label, at) => {
    const same = identity.names[identifying.indexOf(shown[at] as Sql)];
    return sql`${same ?? sql`min(${label})`} AS ${label}`;
  });
  const leftOut = leftOutOf(aggregate, field);
  const others = aliased("o", leftOut);
  const cells = [...labels.definitions, ...identity.definitions, ...others.definitions, sql`${input} AS x`];
  const tallies = aliased(
    "c",
    [raw("*"), raw("x"), ...others.names].map((cell) => sql`count(${cell})`),
  );
  const grouped = sql`SELECT ${joinSql([...spellings, ...identity.names])},
    ${aggregateSql(scope, aggregate, raw("x"))} AS v, bool_and(keyed) AS has_key, ${joinSql(tallies.definitions)}
    FROM (SELECT ${joinSql(cells)}, ${hasKey} AS keyed FROM ${scope.from} WHERE ${where}) AS found
    GROUP BY ${joinSql(identity.names)}`;
  const isNumber = field?.column.type !== "date" || aggregate.startsWith("count");
  const kept = rank ? sql`has_key AND ${isInTop(raw("v"), raw("grouped WHERE has_key"), rank, isNumber)}` : raw("true");
  const order = joinSql([rank ? sql`v ${direction(rank.order)}` : raw("has_key DESC"), ...identity.names]);
  const query = sql`WITH grouped AS (${grouped})
    SELECT ${joinSql([...labels.names, raw("v"), raw("has_key"), ...tallies.names])}
    FROM grouped WHERE ${kept} ORDER BY ${order} LIMIT ${wholeNumber(limit + 1)}`;
  const groups = (await scope.query(query)).map((values) => {
    const [value, ...rest] = values.slice(labels.names.length);
    return { values, value, ...tallyOf(rest) };
  });
  const found = groups.filter((group) => group.hasKey);
  // Where every group came back, their counts cover every row, and the table need not be read again.
  const isWhole = !rank && groups.length <= limit;
  const all = isWhole ? groups : await tallyRows(job, hasKey, [raw("1"), input, ...leftOut]);

  const unused = (name: string): string => (groupBy.includes(name) ? unused(`${name}_`) : name);
  const name = unused(field ? `${AGGREGATE_WORDS[aggregate]} of ${field.name}` : "count");
  const answer = found.slice(0, limit).map(({ values, value, used }) => ({
    ...readRow(outputs, values),
    [name]: read(value),
    ...(SHOWN_WITH_N.includes(aggregate) && { [unused("n")]: used }),
  }));
  const truncated = found.length > limit;
  if (rank && found.length > rank.top)
    scope.warnings.add(`Some groups tie${truncated ? "" : ", and all of them are shown"}.`);
  const { matched, used } = countRows(job, plan, measure, all);
  const support = { where: sql`${where} AND ${hasKey} AND ${input} IS NOT NULL`, count: used };
  const units = unitsOf([...outputs, { name, unit }]);
  const columns = [
    ...outputs.map((output) => output.name),
    name,
    ...(SHOWN_WITH_N.includes(aggregate) ? [unused("n")] : []),
  ];
  return { answer, columns, query, truncated, units, support, matched, skipped: matched - used };
}

function tallyOf([hasKey, ...counts]: SqlRow): Tally {
  const [rows = 0, used = 0, limits = 0, words = 0] = counts.map(Number);
  return { hasKey: hasKey === true, rows, used, limits, words };
}

async function tallyRows({ scope, where }: Job, hasKey: Sql, cells: Sql[]): Promise<Tally[]> {
  const counts = joinSql(cells.map((cell) => sql`count(${cell})`));
  return (await scope.query(sql`SELECT ${hasKey}, ${counts} FROM ${scope.from} WHERE ${where} GROUP BY 1`)).map(
    tallyOf,
  );
}

/** Counts the rows that match and those that went in, and warns of the others. */
function countRows(
  { scope }: Job,
  { groupBy = [] }: CalculationPlan,
  { field }: Measure,
  tallies: readonly Tally[],
): { matched: number; used: number } {
  const total = (count: Exclude<keyof Tally, "hasKey">, hasKey = true): number =>
    tallies.reduce((sum, tally) => sum + (tally.hasKey === hasKey ? tally[count] : 0), 0);
  warnOfLeftOut(scope, field?.name, total("limits"), total("words"));
  const keyless = total("rows", false);
  if (keyless > 0)
    scope.warnings.add(`The groups leave out ${counted(keyless, "row")} with no ${groupBy.join(" or ")}.`);
  return { matched: total("rows") + keyless, used: total("used") };
}
