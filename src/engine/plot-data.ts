import { raw, type Sql, sql } from "../db/sql.ts";
import type { Scope } from "./scope.ts";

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

/** The spread of a numeric column over the whole table, in bins of a round width. */
export async function histogram(scope: Scope, column: string, where: Sql): Promise<Bin[]> {
  const { value, column: about } = scope.field(column);
  const [low = null, high = null] = await scope.numbers(sql`SELECT min(${value}), max(${value}) FROM ${scope.from}`);
  if (low === null || high === null || !Number.isFinite(high - low)) return [];
  const width = Math.max(roundWidth((high - low || Math.abs(high) || 1) / BINS), about.profile?.isInteger ? 1 : 0);
  // The nudge keeps 0.3 in the bin that starts at 0.3, though 0.3 / 0.1 is just under 3.
  const found = await tally(scope, sql`floor(${value} / ${width} + 1e-9)`, where, raw("ORDER BY 1"));
  const edge = (bin: number): number => Number((bin * width).toPrecision(15));
  return found.map(({ key, ...counts }) => ({ from: edge(Number(key)), to: edge(Number(key) + 1), ...counts }));
}

/** A column's commonest values, those of matching rows first. */
export async function valueCounts(scope: Scope, column: string, where: Sql, most: number): Promise<ValueCount[]> {
  const rest = raw(`ORDER BY 3 DESC, 2 DESC, 1 LIMIT ${Math.floor(most)}`);
  const found = await tally(scope, scope.field(column).value, where, rest);
  return found.map(({ key, ...counts }) => ({ label: String(key), ...counts }));
}

/** Rows as points. Matching rows and the others are thinned apart, so that a few matches are never lost. */
export async function scatter(
  scope: Scope,
  columns: [x: string, y: string],
  where: Sql,
): Promise<{ points: Point[]; rows: number }> {
  const [x, y] = [scope.field(columns[0]).value, scope.field(columns[1]).value];
  const source = sql`(SELECT ${x} AS x, ${y} AS y, CASE WHEN ${where} THEN 1 ELSE 0 END AS hit FROM ${scope.from}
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

async function tally(scope: Scope, key: Sql, where: Sql, rest: Sql): Promise<(Tally & { key: unknown })[]> {
  const found = await scope.query(sql`SELECT k, count(*), count(hit)
    FROM (SELECT ${key} AS k, CASE WHEN ${where} THEN 1 END AS hit FROM ${scope.from}) AS keyed
    WHERE k IS NOT NULL GROUP BY k ${rest}`);
  return found.map(([key, rows, matched]) => ({ key, rows: Number(rows), matched: Number(matched) }));
}

/** The least of 1, 2 or 5 times a power of ten that is at least `width`. */
function roundWidth(width: number): number {
  const power = 10 ** Math.floor(Math.log10(width));
  return power * ([1, 2, 5].find((step) => step * power >= width) ?? 10);
}
