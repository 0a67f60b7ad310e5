import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { AGGREGATE_TABLE, type AggregateRow } from "../plan/aggregates.ts";
import type { Evidence, SourceRow } from "../plan/answer.ts";
import type { Checked, CheckedRelation } from "../plan/checked.ts";
import type { Found } from "../plan/settle.ts";
import { any, type Output, only, outputOf, presence, readValues } from "./compile/fields.ts";
import {
  type Compiling,
  type Frame,
  isSameSource,
  orderBy,
  rowsOf,
  type SortKey,
  selectList,
  type Tally,
  tallyOf,
} from "./compile/frame.ts";
import { groupFrame } from "./compile/groups.ts";
import { compileRelation } from "./compile/relations.ts";
import { evidenceCells, fetchEvidence, isWhole, readEvidence, tableRowsOf } from "./evidence.ts";
import { allDone, type Scope } from "./scope.ts";

const MOST_SORTED_COLUMNS = 8;

const COUNT: Checked = {
  kind: "aggregate",
  name: "count",
  row: AGGREGATE_TABLE.count as AggregateRow,
  of: [],
  subject: "",
  type: "number",
  sources: 1,
  size: 1,
};

export interface Ran extends Found, Pick<Evidence, "matched" | "skipped"> {
  query: Sql;
  /** The rows of the evidence, and their columns. */
  sourceRows: SourceRow[];
  columns: string[];
}

export function outputsOf(frame: Frame, { columns }: Pick<CheckedRelation, "columns">): Output[] {
  return [...columns].map(([name, type]) => outputOf(frame.field(name), type));
}

/** Gives at most `most` of a relation's rows, or with 0 only whether it has any. */
export async function runRelation(compiling: Compiling, relation: CheckedRelation, most: number): Promise<Ran> {
  const frame = await compileRelation(compiling, relation);
  if (most > 0) return runFrame(compiling, frame, relation, most);
  const counted = await groupFrame(compiling, frame, { keys: [], results: [{ name: "count", value: COUNT }] });
  const ran = await runFrame(compiling, counted, { columns: new Map([["count", COUNT]]) }, 1);
  return { ...ran, rows: [], hasMore: Number(ran.rows[0]?.[0]) > 0 };
}

async function runFrame(
  compiling: Compiling,
  frame: Frame,
  relation: Pick<CheckedRelation, "columns">,
  most: number,
): Promise<Ran> {
  const { scope, shown, evidenceRows } = compiling;
  const { origin } = frame;
  const outputs = outputsOf(frame, relation);
  const answer = outputs.flatMap(({ expressions }) => expressions);
  const counts = frame.counts ?? { matched: 0, skipped: 0 };
  const tallies = frame.counts ? frame.tallies : [...frame.tallies, rowTally(frame, relation, counts)];

  // Whatever else is wanted of these rows is selected with them.
  const selected = [...answer];
  const include = (cells: readonly Sql[]): ((row: SqlRow) => SqlRow) => {
    const places = cells.map((cell) => (selected.includes(cell) ? selected.indexOf(cell) : selected.push(cell) - 1));
    return (row) => places.map((place) => row[place] ?? null);
  };
  const riding = tallies.map((tally) =>
    tally.carried || isSameSource(tally, frame) ? include(tally.carried ?? tally.cells) : undefined,
  );
  const hasRows =
    "table" in origin && evidenceRows <= most && frame.expected <= Math.max(scope.backend.fewRows, 10 * evidenceRows);
  const gathered = "table" in origin ? undefined : origin.gathered;
  let evidence: Sql[] | undefined;
  if (evidenceRows === 0) evidence = undefined;
  else if ("table" in origin) evidence = hasRows ? evidenceCells(origin, shown) : undefined;
  else evidence = gathered ? [gathered] : isWhole(frame) ? undefined : origin.links.map(({ outer }) => outer);
  const evidenceIn = evidence && include(evidence);

  // Rows with no order of their own are put in that of their cells, so that a limit always keeps the same.
  const isOrdered = frame.position !== undefined || frame.expected === 1;
  const order = [
    ...frame.order,
    ...(isOrdered ? [] : answer.slice(0, MOST_SORTED_COLUMNS)).map((cell): SortKey => [cell, "lowest"]),
  ];
  const select = (cells: Sql[]): Sql =>
    sql`SELECT ${selectList(cells)} FROM ${rowsOf(frame)}${orderBy(order)} LIMIT ${wholeNumber(most + 1)}`;
  const [found, apart, alongside] = await allDone([
    scope.query(select(selected)),
    countAll(
      scope,
      tallies.filter((_, at) => !riding[at]),
    ),
    evidenceRows > 0 && !evidenceIn ? fetchEvidence(compiling, frame) : [],
  ]);

  const hasMore = found.length > most;
  const [first] = found;
  const isLost = (tally: Tally): boolean => (tally.carried ? !first : hasMore);
  const late = await countAll(
    scope,
    tallies.filter((tally, at) => riding[at] && isLost(tally)),
  );
  for (const [at, tally] of tallies.entries()) {
    const read = riding[at];
    if (!read || isLost(tally)) tally.report(apart.get(tally) ?? late.get(tally) ?? []);
    else if (tally.carried) tally.report(read(first ?? []).map(Number));
    else
      tally.report(
        tally.cells.map((_, place) => found.reduce((count, row) => count + Number(read(row)[place] !== null), 0)),
      );
  }

  const tableRows = tableRowsOf(frame);
  const rows = found.slice(0, most);
  let sourceRows: SourceRow[] = alongside;
  if (evidenceIn && gathered)
    sourceRows = readEvidence(compiling, tableRows, ofBestRank(first && evidenceIn(first)[0]));
  else if (evidenceIn && hasRows)
    sourceRows = readEvidence(compiling, tableRows, rows.slice(0, evidenceRows).map(evidenceIn));
  else if (evidenceIn) sourceRows = await fetchEvidence(compiling, frame, rows.slice(0, evidenceRows).map(evidenceIn));
  return {
    ...counts,
    rows: rows.map((values) => readValues(outputs, values)),
    hasMore,
    open: compiling.open,
    unsettled: compiling.unsettled,
    query: select(answer),
    sourceRows,
    columns: shown.filter((name) => tableRows.cells.has(name)),
  };
}

/** Counts a table's rows, and those that have none of the answer's cells. */
function rowTally(frame: Frame, { columns }: Pick<CheckedRelation, "columns">, counts: object): Tally {
  const { origin } = frame;
  // Stored cells never change, so a column that had no gap need not be read to learn that no row is empty.
  const isFull = [...columns.values()].some((type) => {
    const column = "table" in origin ? origin.table.columns.find((one) => one === type.origin?.column) : undefined;
    return column?.stored !== undefined && column.profile?.missing === 0 && !column.annotation.missing?.length;
  });
  const one = raw("1");
  const filled = isFull
    ? one
    : only(any([...columns.keys()].map((name) => sql`${presence(frame.field(name))} IS NOT NULL`)));
  return tallyOf(frame, [one, filled], ([rows = 0, kept = 0]) =>
    Object.assign(counts, { matched: rows, skipped: rows - kept }),
  );
}

/** One query for each set of rows that tallies count in. */
async function countAll(scope: Scope, tallies: readonly Tally[]): Promise<Map<Tally, number[]>> {
  const counts = new Map<Tally, number[]>();
  for (const tally of tallies) {
    if (counts.has(tally)) continue;
    const alike = tallies.filter((other) => isSameSource(other, tally));
    const cells = alike.flatMap((other) => other.cells.map((cell) => sql`count(${cell})`));
    const numbers = (await scope.numbers(sql`SELECT ${joinSql(cells)} FROM ${rowsOf(tally)}`)).map(Number);
    for (const other of alike) counts.set(other, numbers.splice(0, other.cells.length));
  }
  return counts;
}

/** Gathered rows start with their rank, and only those of the best are evidence. */
function ofBestRank(gathered: unknown): SqlRow[] {
  const rows: SqlRow[] = JSON.parse(String(gathered ?? null)) ?? [];
  return rows.filter(([rank]) => Number(rank) === Number(rows[0]?.[0])).map((row) => row.slice(1));
}
