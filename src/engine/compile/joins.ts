import type { Table } from "../../catalog/table.ts";
import { joinSql, type Sql, sql } from "../../db/sql.ts";
import type { Checked, StepOf } from "../../plan/checked.ts";
import { invalidPlan } from "../../plan/problems.ts";
import { memoizedFor } from "../../support/memo.ts";
import { counted, grouped, listed } from "../../support/words.ts";
import type { Scope } from "../scope.ts";
import { Expressions } from "./expressions.ts";
import { all, coarse } from "./fields.ts";
import { type Compiling, type Frame, narrowed, rowsOf, Selection, type Source } from "./frame.ts";

/** A join is refused if it makes more rows than this, and more than this many times its larger side. */
const [MOST_PAIRS, MOST_GROWTH] = [20_000_000, 10];

const uniqueKeys = memoizedFor((_: Table) => new Map<string, boolean>());

/** `conditions` are those of the filter that follows, which may leave far fewer rows than the join alone would. */
export async function joinFrame(
  compiling: Compiling,
  input: Frame,
  other: Frame,
  step: StepOf<"join">,
  conditions: Checked[],
): Promise<Frame> {
  const { scope } = compiling;
  const keysIn = async (frame: Frame, side: "left" | "right"): Promise<Sql[]> => {
    const fields = await Expressions.on(scope, frame).fields(step.on.map((pair) => pair[side]));
    return fields.map(({ value }, at) =>
      step.on[at]?.left.digits || step.on[at]?.right.digits ? coarse(value) : value,
    );
  };
  const [left, right] = [await keysIn(input, "left"), await keysIn(other, "right")];
  if (step.type !== "inner") {
    const { from, keys } = keyCounts(scope, other, right);
    const isKept = step.type === "semi" ? sql`${keys[0] as Sql} IS NOT NULL` : sql`${keys[0] as Sql} IS NULL`;
    const tallies = [...input.tallies, ...other.tallies.map((tally) => ({ ...tally, carried: undefined }))];
    return {
      ...narrowed(input, isKept),
      isJoined: true,
      from: sql`${input.from} LEFT JOIN ${from} ON ${areEqual(left, keys)}`,
      tallies,
    };
  }
  const { prefix } = step;
  const theirs =
    "table" in other.origin ? [...other.origin.cells].map(([name, cell]) => [prefix + name, cell] as const) : [];
  const joined: Frame = {
    ...input,
    isJoined: true,
    repeated: ~0,
    from: sql`${input.from} JOIN ${other.isJoined ? sql`(${other.from})` : other.from} ON ${areEqual(left, right)}`,
    where: [...input.where, ...other.where],
    field: (name) => (step.input.columns.has(name) ? input.field(name) : other.field(name.slice(prefix.length))),
    order: [...input.order, ...other.order],
    ids: [...input.ids, ...other.ids],
    origin:
      "table" in input.origin ? { ...input.origin, cells: new Map([...theirs, ...input.origin.cells]) } : input.origin,
    tallies: [...input.tallies, ...other.tallies],
  };
  const ownSources = (1 << step.input.width) - 1;
  if (await areUnique(scope, other, right, step)) return { ...joined, repeated: (input.repeated ?? 0) | ~ownSources };
  const testsOn = async (isOwn: boolean): Promise<Sql[]> => {
    const own = conditions.filter(({ sources }) => (sources & (isOwn ? ~ownSources : ownSources)) === 0);
    return (await Expressions.on(scope, joined).fields(own)).flatMap(({ truth }) => truth?.holds ?? []);
  };
  await guardSize(
    scope,
    step,
    keyCounts(scope, narrowed(input, ...(await testsOn(true))), left),
    keyCounts(scope, narrowed(other, ...(await testsOn(false))), right),
  );
  return joined;
}

function areEqual(left: Sql[], right: Sql[]): Sql {
  return all(left.map((key, at) => sql`${key} = ${right[at] as Sql}`));
}

interface KeyCounts {
  from: Sql;
  keys: Sql[];
  rows: Sql;
}

function keyCounts(scope: Scope, source: Source, parts: Sql[]): KeyCounts {
  const [cells, groups] = [new Selection(scope), new Selection(scope)];
  const names = parts.map(cells.add);
  const [keys, rows] = [names.map(groups.add), groups.add(sql`CAST(count(*) AS DOUBLE)`)];
  const known = narrowed(source, ...parts.map((part) => sql`${part} IS NOT NULL`));
  return { keys, rows, from: groups.from(sql`${cells.from(rowsOf(known))} GROUP BY ${joinSql(names)}`) };
}

/** Stored cells never change, so a whole table is asked only once. */
async function areUnique(scope: Scope, other: Frame, parts: Sql[], step: StepOf<"join">): Promise<boolean> {
  const table = step.other.kind === "scan" ? scope.catalog.table(step.other.table) : undefined;
  const known = table?.data?.kind === "parquet" ? uniqueKeys(table) : undefined;
  const key = JSON.stringify(step.on.map(({ equals }) => equals));
  const { from, rows } = keyCounts(scope, other, parts);
  const isUnique = known?.get(key) ?? Number((await scope.numbers(sql`SELECT max(${rows}) FROM ${from}`))[0]) <= 1;
  known?.set(key, isUnique);
  return isUnique;
}

async function guardSize(scope: Scope, step: StepOf<"join">, a: KeyCounts, b: KeyCounts): Promise<void> {
  const pairsOf = sql`${a.rows} * ${b.rows}`;
  const [pairs, repeated, ...sides] = (
    await scope.numbers(sql`SELECT sum(${pairsOf}), sum(CASE WHEN ${b.rows} > 1 THEN ${pairsOf} END), sum(${a.rows}), sum(${b.rows})
      FROM ${a.from} JOIN ${b.from} ON ${areEqual(a.keys, b.keys)}`)
  ).map(Number) as [number, number, ...number[]];
  const repeats = `${listed(step.on.map(({ equals }) => equals))} repeats in ${step.prefix.slice(0, -1)}`;
  if (pairs > Math.max(MOST_PAIRS, MOST_GROWTH * Math.max(...sides))) {
    const remedy = "Join on more columns, summarize one side first, or only keep the rows that have a partner.";
    throw invalidPlan(
      `The join would make ${counted(pairs, "row")}, and the limit is ${grouped(MOST_PAIRS)}: ${repeats}. ${remedy}`,
    );
  }
  if (repeated > 0)
    scope.warnings.add(`The join multiplies rows: ${repeats}, which affects ${counted(repeated, "joined row")}.`);
}
