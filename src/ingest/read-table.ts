import { rm, stat } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import type { Column, Doubt } from "../catalog/table.ts";
import { withUnitsBeside } from "../catalog/unit-columns.ts";
import { fileLiteral, sql } from "../db/sql.ts";
import { hint } from "../support/command-hints.ts";
import { unknownName } from "../support/errors.ts";
import { counted, listed, shortened } from "../support/words.ts";
import { hasAbsentLabels, NOT_AVAILABLE } from "./cells/absent-labels.ts";
import type { CellRule } from "./cells/detector.ts";
import { detectCellRules } from "./cells/detectors.ts";
import { conventionsOf, decide, type Reading, type Surveyed } from "./columns/decide.ts";
import { Findings, type Settled } from "./findings.ts";
import { BodyFilter } from "./layout/body.ts";
import { type Layout, layOut } from "./layout/layout.ts";
import type { Heading } from "./layout/names.ts";
import type { Part } from "./layout/parts.ts";
import { asSettled, raiseDoubts } from "./layout/source-doubts.ts";
import type { ReadOptions, ReadSettings } from "./options.ts";
import { profiled } from "./profile.ts";
import { isFilled, regularLines } from "./regular-lines.ts";
import { countedInMemory, isSmall } from "./small-table.ts";
import type { Grid, Row } from "./sources/grid.ts";
import { USUAL_SEPARATORS } from "./sources/records.ts";
import { type Pass, SECTION, type Staged, stage } from "./stage.ts";
import { writeParquet } from "./store.ts";
import { fitToCopy, scratchFile, type Workspace } from "./workspace.ts";

export interface ReadTable {
  rows: number;
  columns: Column[];
  title?: string;
  notes: string[];
  doubts: Doubt[];
  settings: ReadSettings;
  /** Its Parquet file, in the scratch folder. */
  path: string;
  /** Its value index, where that came with its profiles. */
  index?: Buffer;
  /** The mean size of a row as text. */
  rowBytes: number;
  /** Where its header lies in its grid. */
  header?: Header;
}

export interface Header {
  headings: Heading[];
  /** The first row that is the table's own, and the last before its body. */
  top: number;
  bottom: number;
  /** Whether some cells stand for other than what they say, so that lines like its own cannot be taken as they are. */
  hasRules: boolean;
}

const ROWS_TO_DERIVE = 1000;

/** Types a table and writes it as Parquet. It gives undefined where there are no rows of data. */
export async function readTable(
  { grid, head: found, isWhole }: Part,
  given: ReadOptions,
  settled: Settled,
  workspace: Workspace,
): Promise<ReadTable | undefined> {
  const { database, onStep } = workspace;
  const options = grid.isTidy ? { ...given, keepRows: true } : given;
  const [head, findings] = [asSettled(found, settled), new Findings(settled)];
  const layout = layOut(grid, head, options, findings);
  const { names, units, descriptions } = layout.header;
  const titles = layout.above.map((row) => ({ ...row, doubts: row.doubts?.filter(({ at }) => at === undefined) }));
  for (const row of [...titles, ...names, ...descriptions, ...(units ? [units] : [])])
    raiseDoubts(row, layout.headings, findings);
  const { rules, hasSummaries, withAbsentLabels } = studyCells(grid, head, layout, options, findings);
  const { separator: own } = grid.settings;
  const separator = own && USUAL_SEPARATORS.includes(own) ? own : ",";
  const headings = [...layout.headings, sectionHeading(layout)];
  const base: Pass = { layout, headings, rules, options, settled, separator, batches: [head] };
  const readingsOf = ({ columns }: Staged, into = new Findings(settled)): Reading[] => {
    const conventions = conventionsOf(columns, options, own);
    return columns.map((column) =>
      column.heading.at === SECTION ? { type: "text" } : decide(column, conventions, options, into),
    );
  };

  // The first rows suggest the readings. In the rare file whose later rows overturn one, the pass is made again.
  const preview = await stage(base);
  const columns = preview.columns.filter(({ heading, survey }) => heading.at !== SECTION || !survey.isEmpty);
  const stagedPath = scratchFile(workspace, "csv");
  const write = async (readings: Reading[], skipsRegular = true): Promise<Staged> => {
    const pass = { ...base, headings: columns.map(({ heading }) => heading) };
    const output = { path: stagedPath, readings };
    if (isWhole) return stage(pass, output);
    // What a regular line may hold depends on the stored columns that the first rows are sure to bring about.
    const start = await stage({ ...pass, batches: [head.slice(0, ROWS_TO_DERIVE)] }, { readings });
    const known = columns.map((column, at) => ({ ...column, derived: start.columns[at]?.derived ?? column.derived }));
    const seen = { columns: known, rows: preview.rows, lastRow: head.at(-1)?.number ?? 0 };
    const regular = skipsRegular && !hasSummaries ? regularLines(seen, readings, separator, options) : undefined;
    return stage({ ...pass, batches: grid.rows(regular) }, output);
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
  const types = new Findings(settled);
  const readings = readingsOf(first, types);
  const staged = isDeepStrictEqual(readings, guessed) ? first : await write(readings);

  onStep("storing");
  const [{ size: bytes }, path] = [await stat(stagedPath), scratchFile(workspace, "parquet")];
  const isInMemory = isSmall(staged.rows, columns.length, bytes);
  if (!isInMemory) await fitToCopy(database, columns.length);
  const written = await writeParquet(database, { ...staged, path: stagedPath, bytes }, readings, path);
  onStep("profiling");
  const relation = sql`read_parquet(${fileLiteral(path)})`;
  const small = isInMemory ? await countedInMemory(database, relation, written) : undefined;
  const [counted] = await Promise.all([
    small?.columns ?? profiled(database, relation, written, staged.rows),
    rm(stagedPath),
  ]);
  const stored = withUnitsBeside(counted);
  const { decimal, dateOrder } = conventionsOf(staged.columns, options);
  const headerRows = grid.isTidy ? undefined : layout.header.names.map(({ number }) => number);
  findings.take(staged.findings);
  findings.notes.push(...columnNotes(staged, readings));
  findings.take(types);
  for (const { name, type, annotation } of stored) {
    if (type !== "text" || !withAbsentLabels.includes(name) || options.text?.includes(name)) continue;
    annotation.missing = [NOT_AVAILABLE];
    findings.notes.push(
      `In "${name}", ${NOT_AVAILABLE} was taken to mean missing. To keep it, read the column as text ${hint("--text", name)}.`,
    );
  }
  return {
    rows: staged.rows,
    columns: stored,
    title: layout.title,
    notes: [...grid.notes, ...findings.notes],
    doubts: [...findings.doubts.values()],
    settings: { ...grid.settings, headerRows, decimal, dateOrder },
    path,
    index: small?.index,
    rowBytes: bytes / staged.rows,
    header: {
      headings: layout.headings,
      top: names[0]?.number ?? layout.bodyAfter + 1,
      bottom: layout.bodyAfter,
      hasRules: rules.size > 0,
    },
  };
}

/** Finds the rules for the cells from the first rows of data and the text around them. */
function studyCells(
  grid: Grid,
  head: readonly Row[],
  layout: Layout,
  options: ReadOptions,
  findings: Findings,
): { rules: Map<number, CellRule[]>; hasSummaries: boolean; withAbsentLabels: string[] } {
  const data: Row[] = [];
  const filter = new BodyFilter(layout, options, new Findings(findings.settled), (row) => data.push(row));
  for (const row of head) filter.push(row);
  filter.end();
  const columns = layout.headings.map((heading) => ({
    heading,
    cells: data.map(({ cells }) => cells[heading.at] ?? ""),
  }));
  const above = layout.above.map(({ cells }) => cells.join(" ").trim());
  const prose = [grid.title ?? "", ...above, ...filter.prose, ...(grid.footnotes ?? [])];
  return {
    rules: detectCellRules({ columns, prose, options, findings, isTidy: grid.isTidy }),
    hasSummaries: filter.hasSummaries,
    withAbsentLabels: columns.filter(hasAbsentLabels).map(({ heading }) => heading.name),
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
