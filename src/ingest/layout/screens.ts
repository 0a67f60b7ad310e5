import { isSpreadsheetError } from "../../notation/cell-number.ts";
import type { Findings } from "../findings.ts";
import { quoted } from "../notes.ts";
import type { ReadOptions } from "../options.ts";
import type { Row } from "../sources/grid.ts";
import type { Layout } from "./layout.ts";
import { filledColumns, kindOf } from "./shape.ts";

/** Gives a row back, perhaps without some cells, or else the reason that it is no part of the table. */
export type Screen = (row: Row) => Row | "skipped" | "comment" | "struck" | "hidden";

type ScreenDetector = (layout: Layout, options: ReadOptions, findings: Findings) => Screen | undefined;

const COMMENT = /^\s*(#|\/\/|%|!|;)/;

const TYPE =
  /^\s*(data|descriptor|(float|int)\d*|integer|double|numeric|number|str(ing)?|text|bool(ean)?|continuous|discrete)\s*$/i;

const skippedRows: ScreenDetector = (_, { skipRows }) => {
  const skipped = new Set(skipRows);
  return skipRows && ((row) => (skipped.has(row.number) ? "skipped" : row));
};

/** In a file that has comments, a line behind their mark is switched off, whatever it holds. */
const commentedRows: ScreenDetector = ({ shape, above, bodyAfter, headings }, { keepRows }) => {
  const markOf = ({ cells: [first = "", second = ""] }: Row): string | undefined =>
    isSpreadsheetError(first.trim()) && (second !== "" || !first.includes("##")) ? undefined : COMMENT.exec(first)?.[1];
  const body = shape.rows.filter((row) => row.number > bodyAfter);
  const [marked, plain] = [body.filter(markOf), body.filter((row) => !markOf(row))];
  const startsWithValues =
    plain.length > 0 && plain.filter((row) => kindOf(row.cells[0]) === "value").length * 2 > plain.length;
  const isRemark = (row: Row): boolean =>
    headings.length > 1 && filledColumns(row).length === 1 && /\p{L}{2}/u.test(row.cells[0] ?? "");
  const proofs = marked.filter((row) => ["#", "//"].includes(markOf(row) ?? "") && (startsWithValues || isRemark(row)));
  const marks = new Set([...above, ...proofs].flatMap((row) => markOf(row) ?? []));
  // Labels such as #1, #2 and #3 fill their column.
  const isLabels =
    !startsWithValues && marked.filter((row) => markOf(row) === "#" && !isRemark(row)).length >= plain.length;
  if (keepRows || marks.size === 0) return undefined;
  return (row) => (marks.has(markOf(row) ?? "") && (!isLabels || isRemark(row)) ? "comment" : row);
};

/** What is struck through is withdrawn: a row where most of it is, and otherwise the cells. */
const struckCells: ScreenDetector =
  (_, { keepRows }, findings) =>
  (row) => {
    const { struck } = row;
    if (!struck || keepRows) return row;
    const filled = filledColumns(row);
    const isLabelStruck = struck.has(filled[0] ?? 0);
    const count = filled.filter((at) => struck.has(at)).length;
    if (count * 2 > filled.length && (isLabelStruck || count >= filled.length - 1) && count > 1) return "struck";
    if (!isLabelStruck) return { ...row, cells: row.cells.map((cell, at) => (struck.has(at) ? "" : cell)) };
    const reading = findings.choose({
      id: "struck-labels",
      why: `Only a part of row ${row.number}, ${quoted(...row.cells.slice(0, 20))}, is struck through.`,
      readings: [
        ["withdrawn", "Rows with a struck label are left out"],
        ["data", "Rows with a struck label are data"],
      ],
    });
    return reading === "withdrawn" ? "struck" : row;
  };

/** People hide rows both to withdraw them and to get them out of the way. */
const hiddenRows: ScreenDetector =
  (_, { keepRows }, findings) =>
  (row) => {
    if (!row.isHidden || keepRows) return row;
    const reading = findings.choose({
      id: "hidden-rows",
      why: `The sheet has hidden rows, such as row ${row.number}: ${quoted(...row.cells.slice(0, 20))}.`,
      readings: [
        ["data", "Hidden rows are data"],
        ["withdrawn", "Hidden rows are left out"],
      ],
    });
    return reading === "withdrawn" ? "hidden" : row;
  };

/** Fewer columns of numbers than this may all have a word in one row by chance. */
const LEAST_KEYS = 5;

/** Some programs write each column's type, role or key under its name. */
const typeRow: ScreenDetector = ({ shape, bodyAfter }, { keepRows }) => {
  const first = shape.rows.find((row) => row.number > bodyAfter);
  const cells = first?.cells.slice(1).filter((cell) => kindOf(cell) !== "blank") ?? [];
  const isTypes = shape.valueColumns.size > 0 && cells.length >= 2 && cells.every((cell) => TYPE.test(cell));
  const keys = new Set([...shape.valueColumns].map((at) => first?.cells[at] ?? ""));
  const isKeys =
    keys.size >= Math.max(LEAST_KEYS, shape.valueColumns.size) && [...keys].every((key) => /^[a-z]\w+$/i.test(key));
  if (keepRows || !(isTypes || isKeys)) return undefined;
  return (row) => (row.number === first?.number ? "comment" : row);
};

const DETECTORS = [skippedRows, typeRow, commentedRows, struckCells, hiddenRows];

/** The screens that a table's rows pass before they are sorted into data and the rest. */
export function screensFor(layout: Layout, options: ReadOptions, findings: Findings): Screen[] {
  return DETECTORS.flatMap((detect) => detect(layout, options, findings) ?? []);
}
