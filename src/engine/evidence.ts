// The first rows that an answer rests on, with the cells used and whatever names or cites the row.
import type { Table } from "../catalog/table.ts";
import type { SqlRow } from "../db/database.ts";
import { raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { SourceRow } from "../plan/answer.ts";
import { shortened } from "../support/words.ts";
import { all, any, double } from "./compile/fields.ts";
import {
  type Compiling,
  type Frame,
  type Groups,
  isSameSource,
  narrowed,
  orderBy,
  rowsOf,
  type SortKey,
  selectList,
  type TableRows,
} from "./compile/frame.ts";

const LONGEST_CELL = 500;
const LONG_TABLE_ROWS = 100_000;
const [MOST_GROUPS, MOST_SIDES] = [100, 4];
/** The first try reads this many times the rows that would do if matches were spread evenly, and no fewer than these. */
const [SPARE, LEAST_REACH] = [1.5, 2000];

export function shownColumns(table: Table, used: readonly string[]): string[] {
  const first = (...kinds: string[]): string[] => {
    const column = table.columns.find(({ annotation }) => kinds.includes(annotation.holds ?? ""));
    return column ? [column.name] : [];
  };
  return [...new Set([...first("id", "formula"), ...used, ...first("doi"), ...first("reference")])];
}

/** The row's number, then its cells as typed. */
export function evidenceCells({ rowNumber, cells }: TableRows, shown: readonly string[]): Sql[] {
  return [rowNumber ?? raw("NULL"), ...shown.flatMap((name) => cells.get(name) ?? [])];
}

export function tableRowsOf({ origin }: Frame): TableRows {
  return "table" in origin ? origin : tableRowsOf(origin.input);
}

/** Reads rows of `evidenceCells`. */
export function readEvidence(
  { shown, evidenceRows }: Compiling,
  { cells }: TableRows,
  rows: readonly SqlRow[],
): SourceRow[] {
  const names = shown.filter((name) => cells.has(name));
  return rows.slice(0, evidenceRows).map(([row = null, ...texts]) => ({
    row: row === null ? null : Number(row),
    cells: Object.fromEntries(
      names.map((name, at) => [name, texts[at] === null ? null : shortened(String(texts[at]), LONGEST_CELL)]),
    ),
  }));
}

/** Whether a frame's evidence can be found without knowing its rows. */
export function isWhole(frame: Frame): boolean {
  return "table" in frame.origin || (frame.origin.whole !== undefined && isSameSource(frame.origin.whole, frame));
}

/** The rows of a table that a frame's rows come from. `groups` are the `links` of its first rows, if they are known. */
export async function fetchEvidence(compiling: Compiling, frame: Frame, groups?: SqlRow[]): Promise<SourceRow[]> {
  const { scope, evidenceRows } = compiling;
  const { origin } = frame;
  if ("table" in origin) return readEvidence(compiling, origin, await firstRows(compiling, frame, origin));
  if (isWhole(frame)) return fromEachSide(compiling, origin.input, origin);
  const most = Math.min(evidenceRows, MOST_GROUPS);
  const links = selectList([...origin.links.map(({ outer }) => outer), raw("1")]);
  const found =
    groups ??
    (await scope.query(sql`SELECT ${links} FROM ${rowsOf(frame)}${orderBy(frame.order)} LIMIT ${wholeNumber(most)}`));
  if (found.length === 0) return [];
  const kept = narrowed(origin.input, any(found.slice(0, most).map((values) => isInGroup(origin, values))));
  return fromEachSide(
    compiling,
    { ...kept, expected: origin.links.length > 0 ? kept.expected / 10 : kept.expected },
    origin,
  );
}

async function fromEachSide(compiling: Compiling, rows: Frame, { sides }: Groups): Promise<SourceRow[]> {
  if (!sides) return fetchEvidence(compiling, rows);
  const found: SourceRow[][] = [];
  for (const side of sides.slice(0, MOST_SIDES))
    found.push(await fetchEvidence(compiling, { ...narrowed(rows, side), expected: rows.expected / 10 }));
  return inEqualShares(found, compiling.evidenceRows);
}

/** The first rows of each list, in the order of their file. */
export function inEqualShares(lists: readonly SourceRow[][], most: number): SourceRow[] {
  const turns = lists.flatMap((rows) => rows.map((row, turn) => ({ row, turn }))).sort((a, b) => a.turn - b.turn);
  const distinct = new Map(turns.map(({ row }) => [JSON.stringify(row), row]));
  return [...distinct.values()].slice(0, most).sort((a, b) => (a.row ?? 0) - (b.row ?? 0));
}

function isInGroup({ links }: Groups, values: SqlRow): Sql {
  const tests = links.map(({ inner, isNumber }, at) => {
    const value = values[at] ?? null;
    if (value === null) return sql`${inner} IS NULL`;
    if (isNumber || typeof value === "number") return sql`${inner} = ${double(Number(value))}`;
    return sql`${inner} = ${typeof value === "string" ? value : raw(String(value))}`;
  });
  return all(tests);
}

/** Where many rows support the answer, the start of a long table is tried first. */
async function firstRows(
  { scope, shown, evidenceRows }: Compiling,
  frame: Frame,
  origin: TableRows,
): Promise<SqlRow[]> {
  const { table, rowNumber, isRanked } = origin;
  // An engine can stop early on the stored numbers, and not on the places.
  const order: SortKey[] = rowNumber && !isRanked ? [[rowNumber, "lowest"], ...frame.order.slice(1)] : frame.order;
  const first = (rows: Frame): Sql =>
    sql`SELECT ${selectList(evidenceCells(origin, shown))} FROM ${rowsOf(rows)}${orderBy(order)} LIMIT ${wholeNumber(evidenceRows)}`;
  if (table.rows > LONG_TABLE_ROWS && !isRanked && frame.expected > SPARE * evidenceRows) {
    const reach = Math.max(LEAST_REACH, Math.ceil((table.rows * SPARE * evidenceRows) / frame.expected));
    const query = first(rowNumber ? narrowed(frame, sql`${rowNumber} <= ${wholeNumber(reach)}`) : frame);
    // Any failure but that of a brief query's limits comes up again in the full one.
    const rows = await scope.query({ ...query, isBrief: true }).catch(() => []);
    if (rows.length === evidenceRows) return rows;
  }
  return scope.query(first(frame));
}
