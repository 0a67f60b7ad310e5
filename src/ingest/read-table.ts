import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Column } from "../catalog/table.ts";
import { fileLiteral, sql } from "../db/sql.ts";
import { unknownName } from "../support/errors.ts";
import { counted, listed, shortened } from "../support/words.ts";
import { conventionsOf, decide, type Reading, type Surveyed } from "./columns/decide.ts";
import { type Layout, layOut } from "./layout/layout.ts";
import type { Heading } from "./layout/names.ts";
import { splitStacked } from "./layout/split.ts";
import type { ReadOptions, ReadSettings } from "./options.ts";
import { profiled } from "./profile.ts";
import { isFilled, regularLines } from "./regular-lines.ts";
import type { Grid, Row } from "./sources/grid.ts";
import { USUAL_SEPARATORS } from "./sources/records.ts";
import { type Pass, SECTION, type Staged, stage } from "./stage.ts";
import { writeParquet } from "./store.ts";
import { fitToCopy, type Workspace } from "./workspace.ts";

/** A table within a grid, with its first rows. */
export interface Part {
  grid: Grid;
  head: Row[];
  /** Whether `head` is all of it. */
  isWhole: boolean;
}

export interface ReadTable {
  rows: number;
  columns: Column[];
  title?: string;
  notes: string[];
  settings: ReadSettings;
}

const HEAD = { cells: 200_000, leastRows: 60, batches: 256 };

export async function partsOf(grid: Grid, options: ReadOptions): Promise<Part[]> {
  let head: Row[] = [];
  let [cells, batches] = [0, 0];
  for await (const batch of grid.rows()) {
    const isEnough = (cells > HEAD.cells || batches++ > HEAD.batches) && head.length > HEAD.leastRows;
    if (isEnough && batch.length > 0) return [{ grid, head, isWhole: false }];
    head = head.concat(batch);
    cells += batch.reduce((sum, row) => sum + row.cells.length, 0);
  }
  const isGiven = grid.isTidy || options.headerRows || options.keepRows;
  return (isGiven ? [head] : splitStacked(head)).map((rows) => ({ grid, head: rows, isWhole: true }));
}

/** Types a table and writes it to `path` as Parquet. It gives undefined where there are no rows of data. */
export async function readTable(
  { grid, head, isWhole }: Part,
  given: ReadOptions,
  { scratch, database, onStep }: Workspace,
  path: string,
): Promise<ReadTable | undefined> {
  const options = grid.isTidy ? { ...given, keepRows: true } : given;
  const layout = layOut(grid, head, options);
  const { separator: own } = grid.settings;
  const separator = own && USUAL_SEPARATORS.includes(own) ? own : ",";
  const base: Pass = {
    layout,
    headings: [...layout.headings, sectionHeading(layout)],
    options,
    separator,
    batches: [head],
  };
  const readingsOf = ({ columns }: Staged, notes: string[] = []): Reading[] => {
    const conventions = conventionsOf(columns, options, own);
    return columns.map((column) =>
      column.heading.at === SECTION ? { type: "text" } : decide(column, conventions, options, notes),
    );
  };

  // The first rows suggest the readings. In the rare file whose later rows overturn one, the pass is made again.
  const preview = await stage(base);
  const columns = preview.columns.filter(({ heading, survey }) => heading.at !== SECTION || !survey.isEmpty);
  const stagedPath = join(scratch, "staged.csv");
  const write = (readings: Reading[], skipsRegular = true): Promise<Staged> => {
    const seen = { columns, rows: preview.rows, lastRow: head.at(-1)?.number ?? 0 };
    const regular = skipsRegular && !isWhole ? regularLines(seen, readings, separator, options) : undefined;
    const batches = isWhole ? [head] : grid.rows(regular);
    return stage({ ...base, headings: columns.map(({ heading }) => heading), batches }, { path: stagedPath, readings });
  };
  const guessed = readingsOf({ ...preview, columns });
  let first = await write(guessed);
  if (first.rows === 0) return undefined;
  // Regular lines may leave a sparse column blank or not, so they are counted after all where its type hangs on them.
  const unaided = first.regularRows > 0 ? readingsOf(first) : guessed;
  const isInDoubt = (column: Surveyed, at: number): boolean =>
    !isFilled(column, preview.rows) && unaided[at]?.type !== guessed[at]?.type;
  if (columns.some(isInDoubt)) first = await write(guessed, false);
  for (const [at, { survey }] of columns.entries()) {
    first.columns[at]?.survey.addLike(survey, guessed[at]?.type ?? "text", first.regularRows / (preview.rows || 1));
  }
  const typeNotes: string[] = [];
  const readings = readingsOf(first, typeNotes);
  const staged = isDeepStrictEqual(readings, guessed) ? first : await write(readings);

  onStep("storing");
  const { size: bytes } = await stat(stagedPath);
  await fitToCopy(database, columns.length);
  const written = await writeParquet(database, { ...staged, path: stagedPath, bytes }, readings, path);
  onStep("profiling");
  const relation = sql`read_parquet(${fileLiteral(path)})`;
  const [stored] = await Promise.all([profiled(database, relation, written, staged.rows), rm(stagedPath)]);
  const { decimal, dateOrder } = conventionsOf(staged.columns, options);
  const headerRows = grid.isTidy ? undefined : layout.header.names.map(({ number }) => number);
  return {
    rows: staged.rows,
    columns: stored,
    title: layout.title,
    notes: [...grid.notes, ...layout.notes, ...staged.notes, ...columnNotes(staged, readings), ...typeNotes],
    settings: { ...grid.settings, headerRows, decimal, dateOrder },
  };
}

/** Options that name a column must name one in some table of the file. */
export function checkNamedColumns(
  tables: readonly ReadTable[],
  { text = [], number = [], fillDown = [] }: ReadOptions,
): void {
  const known = tables.flatMap(({ columns }) => columns.map(({ name }) => name));
  const unknown = [...text, ...number, ...fillDown].find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownName("column", unknown, known);
}

function sectionHeading({ headings }: Layout): Heading {
  let name = "Section";
  while (headings.some((heading) => heading.name === name)) name += " marker";
  return { at: SECTION, name, typed: "" };
}

function columnNotes({ columns }: Staged, readings: readonly Reading[]): string[] {
  const empty = columns.filter(({ heading, survey }) => survey.isEmpty && heading.typed !== "");
  const section = columns.find(({ heading }) => heading.at === SECTION);
  const names = shortened(listed(empty.map(({ heading }) => `"${heading.name}"`)), 500);
  const marked = columns.filter(({ survey }, at) => survey.missing.count > 0 && readings[at]?.type !== "text");
  const count = marked.reduce((sum, { survey }) => sum + survey.missing.count, 0);
  const marks = [...new Set(marked.map(({ survey }) => survey.missing.example))].slice(0, 5);
  return [
    ...(count > 0 ? [`Read as missing: ${counted(count, "cell")} such as ${listed(marks)}.`] : []),
    ...(section ? [`The column "${section.heading.name}" gives each row the section marker above it.`] : []),
    ...(empty.length > 0 ? [`Empty columns were left out: ${names}.`] : []),
  ];
}
