import type { Catalog } from "../catalog/catalog.ts";
import { raw, type Sql, sql } from "../db/sql.ts";
import type { CheckedRelation } from "../plan/checked.ts";
import { tablesOf } from "../plan/folds.ts";
import type { Relation } from "../plan/tree.ts";
import { all, any } from "./compile/fields.ts";
import type { Frame } from "./compile/frame.ts";
import { applyStep, compileRelation, compilingOf } from "./compile/relations.ts";
import { checkedRows } from "./open-rows.ts";
import { resolved } from "./run-plan.ts";
import { Scope } from "./scope.ts";

const BINS = 30;
const MOST_POINTS = 1200;

/** How many rows there are, and how many of those meet the conditions. */
interface Tally {
  rows: number;
  matched: number;
}

export interface Bin extends Tally {
  from: number;
  to: number;
}

export interface ValueCount extends Tally {
  label: string;
}

export interface Point {
  x: number;
  y: number;
  isMatched: boolean;
}

/** All the rows of some tables, and the test for those that a plan takes. */
export interface Plotted {
  scope: Scope;
  frame: Frame;
  columns: CheckedRelation["columns"];
  where: Sql;
}

/** Marks the rows that any of these relations takes, as far as its steps only choose among the first one's tables' rows. */
export async function plotted(
  catalog: Catalog,
  relations: readonly Relation[],
  signal?: AbortSignal,
): Promise<Plotted | undefined> {
  const scope = new Scope(
    catalog,
    relations.flatMap((relation) => tablesOf({ kind: "rows", relation })),
    signal,
  );
  const stepsOf = (step: CheckedRelation): CheckedRelation[] =>
    step.kind === "scan" ? [step] : [...stepsOf(step.input), step];
  const isBase = (step: CheckedRelation): boolean =>
    step.kind === "scan" ||
    (step.kind === "join" && step.type === "inner" && step.other.kind === "scan" && isBase(step.input));
  let base: { key: string; frame: Frame; columns: CheckedRelation["columns"] } | undefined;
  const tests: Sql[] = [];
  for (const written of relations) {
    const relation = await resolved(scope, checkedRows(catalog, written));
    const steps = relation ? stepsOf(relation) : [];
    const start = steps.findLast(isBase);
    if (!relation || !start) return undefined;
    const compiling = compilingOf(scope, relation);
    const key = JSON.stringify(start.source);
    const next = steps[steps.indexOf(start) + 1];
    base ??= {
      key,
      columns: start.columns,
      frame: await compileRelation(compiling, start, next?.kind === "filter" ? [next.where] : []),
    };
    if (base.key !== key) continue;
    let { frame } = base;
    for (const step of steps.slice(steps.indexOf(start) + 1)) {
      if (step.isGrouped) break;
      frame = await applyStep(compiling, frame, step);
      // Rows that a subquery chose cannot be told among the others.
      if (frame.from !== base.frame.from) return undefined;
    }
    tests.push(all(frame.where));
  }
  return base && { ...base, scope, where: any(tests) };
}

/** The spread of a numeric column over the whole table, in bins of a round width. */
export async function histogram(rows: Plotted, column: string): Promise<Bin[]> {
  const { scope, frame, columns } = rows;
  const { value } = frame.field(column);
  const [low = null, high = null] = await scope.numbers(sql`SELECT min(${value}), max(${value}) FROM ${frame.from}`);
  if (low === null || high === null || !Number.isFinite(high - low)) return [];
  const width = Math.max(roundWidth((high - low || Math.abs(high) || 1) / BINS), columns.get(column)?.isWhole ? 1 : 0);
  // The nudge keeps 0.3 in the bin that starts at 0.3, though 0.3 / 0.1 is just under 3.
  const found = await tally(rows, sql`floor(${value} / ${width} + 1e-9)`, raw("ORDER BY 1"));
  const edge = (bin: number): number => Number((bin * width).toPrecision(15));
  return found.map(({ key, ...counts }) => ({ from: edge(Number(key)), to: edge(Number(key) + 1), ...counts }));
}

/** A column's commonest values, those of matching rows first. */
export async function valueCounts(rows: Plotted, column: string, most: number): Promise<ValueCount[]> {
  const rest = raw(`ORDER BY 3 DESC, 2 DESC, 1 LIMIT ${Math.floor(most)}`);
  const found = await tally(rows, rows.frame.field(column).value, rest);
  return found.map(({ key, ...counts }) => ({ label: String(key), ...counts }));
}

/** Rows as points. Matching rows and the others are thinned apart, so that a few matches are never lost. */
export async function scatter(
  { scope, frame, where }: Plotted,
  columns: [x: string, y: string],
): Promise<{ points: Point[]; rows: number }> {
  const [x, y] = [frame.field(columns[0]).value, frame.field(columns[1]).value];
  const source = sql`(SELECT ${x} AS x, ${y} AS y, CASE WHEN ${where} THEN 1 ELSE 0 END AS hit FROM ${frame.from}
    WHERE ${x} IS NOT NULL AND ${y} IS NOT NULL) AS pairs`;
  const [rows, matched] = await scope.numbers(sql`SELECT count(*), sum(hit) FROM ${source}`);
  const points: Point[] = [];
  for (const [hit, count] of [(rows ?? 0) - (matched ?? 0), matched ?? 0].entries()) {
    if (count === 0) continue;
    const numbered = sql`SELECT x, y, row_number() OVER () - 1 AS n FROM ${source} WHERE hit = ${raw(String(hit))}`;
    const step = raw(String(Math.ceil(count / MOST_POINTS)));
    const found = await scope.query(sql`SELECT x, y FROM (${numbered}) AS numbered WHERE n % ${step} = 0`);
    points.push(...found.map(([x, y]) => ({ x: Number(x), y: Number(y), isMatched: hit === 1 })));
  }
  return { points, rows: rows ?? 0 };
}

async function tally({ scope, frame, where }: Plotted, key: Sql, rest: Sql): Promise<(Tally & { key: unknown })[]> {
  const found = await scope.query(sql`SELECT k, count(*), count(hit)
    FROM (SELECT ${key} AS k, CASE WHEN ${where} THEN 1 END AS hit FROM ${frame.from}) AS keyed
    WHERE k IS NOT NULL GROUP BY k ${rest}`);
  return found.map(([key, rows, matched]) => ({ key, rows: Number(rows), matched: Number(matched) }));
}

/** The least of 1, 2 or 5 times a power of ten that is at least `width`. */
export function roundWidth(width: number): number {
  const power = 10 ** Math.floor(Math.log10(width));
  return power * ([1, 2, 5].find((step) => step * power >= width) ?? 10);
}
