import { hint } from "../../support/command-hints.ts";
import { CatatqaError } from "../../support/errors.ts";
import type { Findings } from "../findings.ts";
import { LIMITS, pastLimit } from "../limits.ts";
import { quoted, RowTally } from "../notes.ts";
import type { ReadOptions } from "../options.ts";
import { type Grid, isBlank, type Row } from "../sources/grid.ts";
import { findHeader } from "./find-header.ts";
import { withGlossary } from "./glossary.ts";
import { extendHeader, type HeaderRows } from "./header-rows.ts";
import { type Heading, headingsOf, withUniqueNames } from "./names.ts";
import { KEY } from "./notes-above.ts";
import { preambleLength } from "./preamble.ts";
import { filledColumns, isEmptyRow, kindOf, Shape, wordCount } from "./shape.ts";
import { alignedWithRowNames, withHeaderParted } from "./short-header.ts";

/** Where a table lies in its grid. */
export interface Layout {
  shape: Shape;
  header: HeaderRows;
  headings: Heading[];
  /** The titles, settings and remarks above the body. */
  above: Row[];
  /** The body is the rows after this one. */
  bodyAfter: number;
  /** In a text file, how many fields a row may have. */
  mostFields: number;
  title?: string;
}

const ROWS_TO_STUDY = 1000;

/** Works out the header and the columns from the first rows of a grid. */
export function layOut(grid: Grid, head: readonly Row[], options: ReadOptions, findings: Findings): Layout {
  const { notes } = findings;
  const skipped = new Set(options.skipRows);
  const isSeparatorLine = (row: Row): boolean => row.number === 1 && /^sep=/.test(row.cells[0] ?? "");
  const filled = head.filter((row) => !isEmptyRow(row) && !skipped.has(row.number) && !isSeparatorLine(row));
  const rows = grid.settings.format === "text" ? withHeaderParted(filled) : filled;
  const widthOf = (some: readonly Row[]): number =>
    some.reduce((most, row) => Math.max(most, row.cells.findLastIndex((cell) => !isBlank(cell)) + 1), 0);
  if (widthOf(rows) > LIMITS.columns) throw pastLimit("The table", LIMITS.columns, "columns", "Split or transpose it");
  const marked = grid.headerRows?.filter((number) => rows.some((row) => row.number === number));
  const given = options.headerRows ?? (marked?.length ? marked : undefined);
  const first = grid.isTidy
    ? 0
    : given
      ? Math.max(
          0,
          rows.findIndex(({ number }) => given.includes(number)),
        )
      : preambleLength(rows.slice(0, ROWS_TO_STUDY));
  const shape = new Shape(rows.slice(first, first + ROWS_TO_STUDY), grid.merges ?? []);
  const { header, start }: { header: HeaderRows; start: number } = grid.isTidy
    ? { header: { names: head.slice(0, 1), descriptions: [] }, start: 0 }
    : headerOf(shape, { ...options, headerRows: given }, findings);
  if (grid.unitsRow && !options.headerRows) {
    header.units = rows.find(({ number }) => number === grid.unitsRow);
    header.descriptions = [];
  }
  const used = [...header.names, ...header.descriptions, ...(header.units ? [header.units] : [])];
  const bodyAfter = Math.max(start - 1, ...used.map((row) => row.number));
  const body = rows.filter((row) => row.number > bodyAfter);
  const above = rows.filter((row) => row.number <= bodyAfter && !used.some(({ number }) => number === row.number));
  const [top] = above;
  if (top && !given && first === 0 && isTableAbove(shape, above)) {
    const reading = findings.choose({
      id: "header-row",
      why: `The rows above the header are as wide as the table, so row ${top.number} may be its header.`,
      readings: [
        ["lower", "They are set aside"],
        ["top", `Row ${top.number} is the header`],
      ],
    });
    if (reading === "top") return layOut(grid, head, { ...options, headerRows: [top.number] }, findings);
  }
  noteHeader(header, above, notes);

  const isText = grid.settings.format === "text";
  const aligned = isText ? alignedWithRowNames(header, body, findings) : header;
  const width = widthOf([...aligned.names, ...body]);
  const headings = withUniqueNames(withGlossary(inTable(headingsOf(shape, aligned, width), body), above), notes);
  const fields = body.map((row) => row.cells.length).sort((a, b) => a - b)[Math.floor((body.length - 1) / 2)] ?? 0;
  const named = Math.max(0, ...aligned.names.map((row) => row.cells.length));
  if (isText && named > 0 && fields > named && headings.some(({ at }) => at >= named)) {
    const why = `Rows have ${fields} fields and the header has ${named}.`;
    if (body.every(seemsSplit) && !options.separator && !findings.doubts.has("unnamed-column")) {
      findings.choose({
        id: "extra-fields",
        why: `${why} If cells were split, quote them or set the separator ${hint("--separator")}.`,
        readings: [["unnamed", "The last columns have no names"]],
      });
    } else notes.push(`${why} The last columns have no names.`);
  }
  const mostFields = isText ? Math.max(fields, named) : Number.POSITIVE_INFINITY;
  return { shape, header, headings, above, bodyAfter, mostFields, title: grid.title ?? titleAmong(above) };
}

/** As a line is by a decimal comma, or by one in a name. */
function seemsSplit({ line = "" }: Row): boolean {
  return /(^|,)-?\d+,\d+(,|$)/.test(line) || (/\p{L}, \p{L}/u.test(line) && /,\S/.test(line));
}

/** Whether the rows above a header are names over rows of data, and so no mere settings. */
function isTableAbove(shape: Shape, [top, ...rest]: readonly Row[]): boolean {
  const isWide = (row: Row): boolean => filledColumns(row).length >= shape.width && !KEY.test(row.cells[0] ?? "");
  const isNames = top?.cells.every((cell) => kindOf(cell) !== "value") && isWide(top);
  return isNames === true && rest.length > 0 && rest.every((row) => isWide(row) && shape.isDataRow(row));
}

function headerOf(shape: Shape, options: ReadOptions, findings: Findings): { header: HeaderRows; start: number } {
  const given = options.headerRows
    ?.toSorted((a, b) => a - b)
    .map((number) => {
      const row = shape.rows.find((one) => one.number === number);
      if (row) return row;
      throw new CatatqaError(
        "usage",
        `Row ${number} is empty or too far down to be a header. Correct the header rows ${hint("--header-rows")}.`,
      );
    });
  const { at, isHeader, isInDoubt } = given ? { at: 0, isHeader: true, isInDoubt: false } : findHeader(shape);
  const first = given?.[0] ?? shape.rows[at];
  const readings: ["header" | "data", string][] = [
    ["header", "The row names the columns"],
    ["data", "The row is data, and the columns have no names"],
  ];
  const why = `Row ${first?.number}, ${quoted(...(first?.cells.slice(0, 20) ?? []))}, holds numbers, and may be the header or data.`;
  const isNames = isInDoubt
    ? findings.choose({ id: "first-row", why, readings: isHeader ? readings : readings.reverse() }) === "header"
    : isHeader;
  const names = given ?? (isNames ? shape.rows.slice(at, at + 1) : []);
  const header = options.keepRows && given ? { names, descriptions: [] } : extendHeader(shape, names, !given);
  return { header: options.keepRows ? { names: header.names, descriptions: [] } : header, start: first?.number ?? 1 };
}

function noteHeader({ names, units, descriptions }: HeaderRows, above: readonly Row[], notes: string[]): void {
  const tally = (rows: readonly Row[]): RowTally => {
    const counted = new RowTally();
    for (const row of rows) counted.add(row.number, ...row.cells.slice(0, 20));
    return counted;
  };
  if (above.length > 0)
    notes.push(`Set aside above the table: ${tally(above).rows}, starting ${tally(above).example}.`);
  if (names.length > 1) notes.push(`Column names join ${tally(names).rows}.`);
  if (units) notes.push(`Row ${units.number} gives the units: ${quoted(...units.cells.slice(0, 20))}.`);
  if (descriptions.length > 0) {
    notes.push(`Column descriptions come from ${tally(descriptions).rows}: ${tally(descriptions).example}.`);
  }
}

/** The named columns, and the unnamed ones that touch them or are mostly filled. The rest are jottings beside it. */
function inTable(headings: readonly Heading[], body: readonly Row[]): Heading[] {
  const counts = headings.map(() => 0);
  for (const row of body) for (const at of filledColumns(row)) counts[at] = (counts[at] ?? 0) + 1;
  const isKept = headings.map(({ typed, at }) => typed !== "" || (counts[at] ?? 0) * 2 > body.length);
  const [first, last] = [isKept.indexOf(true), isKept.lastIndexOf(true)];
  let [left, right] = [first, last];
  while (counts[left - 1]) left--;
  while (counts[right + 1]) right++;
  return headings.filter(({ at }) => first < 0 || (at >= left && at <= right));
}

function titleAmong(above: readonly Row[]): string | undefined {
  const titles = above.filter((row) => filledColumns(row).length === 1).map((row) => row.cells.join("").trim());
  return titles.slice(0, 1).find((title) => wordCount(title) >= 3 && title.length <= 500 && !/^[#/%]/.test(title));
}
