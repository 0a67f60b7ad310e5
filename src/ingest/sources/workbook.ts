import { type CellObject, read, type WorkBook, type WorkSheet } from "@e965/xlsx";
import { UNCALCULATED } from "../../notation/cell-number.ts";
import { CatatqaError, messageOf } from "../../support/errors.ts";
import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import { unzipped } from "./bytes.ts";
import { formulaCalculator, lacksResult } from "./formulas.ts";
import { fillMergesDown, type Grid, type Row } from "./grid.ts";
import { numberText } from "./number-formats.ts";
import { odsMarks } from "./ods-marks.ts";
import { type CellMarks, type SheetMarks, textOfRuns } from "./sheet-marks.ts";
import { checkWorkbookSize } from "./workbook-size.ts";
import { xlsMarks } from "./xls-marks.ts";
import { runsOf, xlsxMarks } from "./xlsx-marks.ts";

const OVER_A_COLUMN =
  /^(SUM|AVERAGE|MEDIAN|MIN|MAX|STDEV|COUNT|SUBTOTAL)[A-Z.]*\((\d+,)?\$?([A-Z]+)\$?\d+:\$?\3\$?\d+\)$/;
const NO_RESULT =
  "Some formulas have no saved result, and could not be worked out. Saving the file in a spreadsheet program gives them one.";

type MarksOf = (name: string, at: number) => SheetMarks | undefined;

/** Reads every sheet of an xlsx, xls or ods workbook. */
export function openWorkbook(bytes: Buffer): Grid[] {
  const { book, marksOf } = parse(bytes);
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  let calculate: ReturnType<typeof formulaCalculator> | undefined;
  let cellCount = 0;
  return book.SheetNames.map((name, at): Grid => {
    const sheet: WorkSheet = book.Sheets[name] ?? {};
    const data: (CellObject[] | undefined)[] = sheet["!type"] === "chart" ? [] : (sheet["!data"] ?? []);
    const marks = marksOf(name, at);
    const rows: Row[] = [];
    let calculated = 0;
    // The rows are a sparse array, which forEach walks without visiting its holes.
    data.forEach((stored = [], index) => {
      const cells = stored.map((cell, column): CellObject => {
        if (!lacksResult(cell, book)) return cell;
        calculate ??= formulaCalculator(book);
        const v = calculate(name, index + 1, column + 1) ?? UNCALCULATED;
        if (v !== UNCALCULATED && (v !== cell.v || cell.t === "z")) calculated++;
        return { ...cell, t: typeof v === "number" ? "n" : "s", v };
      });
      const row = rowOf(cells, index + 1, marks?.of(index), date1904);
      cellCount += row.cells.length;
      if (cellCount > LIMITS.wholeFileCells)
        throw pastLimit("The workbook", LIMITS.wholeFileCells, "cells", "Save it as CSV");
      if (marks?.hiddenRows.has(index) && !marks.isFiltered) row.isHidden = true;
      if (row.cells.length > 0) rows.push(row);
    });
    const merges = (sheet["!merges"] ?? []).map(({ s, e }) => ({
      top: s.r + 1,
      bottom: e.r + 1,
      left: s.c,
      right: e.c,
    }));
    fillMergesDown(rows, merges);
    const notes = [
      book.Workbook?.Sheets?.[at]?.Hidden ? "The sheet is hidden in its workbook." : "",
      marks?.isFiltered && marks.hiddenRows.size > 0 ? "The rows that the sheet's filter hides were read too." : "",
      calculated > 0 ? "Formulas with no saved result were worked out." : "",
    ].filter(Boolean);
    return { settings: { format: "workbook", sheet: name }, notes, merges, rows: () => [rows] };
  });
}

function parse(bytes: Buffer): { book: WorkBook; marksOf: MarksOf } {
  try {
    const zipped = bytes.toString("latin1", 0, 2) === "PK" ? marksInZip(bytes) : undefined;
    const book = read(bytes, { dense: true, cellNF: true, cellText: false, sheetStubs: true });
    const old = bytes[0] === 0xd0 ? xlsMarks(bytes) : [];
    return { book, marksOf: zipped ?? ((_, at) => old[at]) };
  } catch (error) {
    if (error instanceof CatatqaError) throw error;
    const remedy = /password|encrypt/i.test(messageOf(error))
      ? "Save it without a password"
      : "Save it again as xlsx or CSV";
    throw unreadable(`The workbook cannot be read (${messageOf(error)}). ${remedy}.`, error);
  }
}

function marksInZip(bytes: Buffer): MarksOf {
  const entries = unzipped(bytes, (name) => !/\.(png|jpe?g|gif|emf|wmf|tiff?)$/i.test(name));
  checkWorkbookSize(entries);
  const content = entries["content.xml"];
  const [inOrder, byName] = content ? [odsMarks(Buffer.from(content).toString())] : [[], xlsxMarks(entries)];
  return (name, at) => byName?.get(name) ?? inOrder[at];
}

function rowOf(
  source: CellObject[],
  number: number,
  marks: ReadonlyMap<number, CellMarks> | undefined,
  date1904: boolean,
): Row {
  const row = { number, cells: [] as string[], native: new Set<number>() } as Row & { native: Set<number> };
  let summaries = 0;
  source.forEach((cell, at) => {
    if (!cell) return;
    const own = marks?.get(at);
    const runs =
      cell.t === "s" ? (own?.runs ?? (cell.r ? runsOf(String(cell.r), own?.isStruck) : undefined)) : undefined;
    const { text, isStruck } = runs ? textOfRuns(runs) : { text: textOf(cell, own, date1904), isStruck: own?.isStruck };
    if (text === "") return;
    while (row.cells.length < at) row.cells.push("");
    row.cells[at] = text;
    if (isStruck) row.struck = (row.struck ?? new Set<number>()).add(at);
    if (cell.v === UNCALCULATED && cell.f) row.doubts = [...(row.doubts ?? []), { at, why: NO_RESULT }];
    const isNumber = cell.t === "n" || (cell.f && cell.v === UNCALCULATED);
    if (isNumber) row.native.add(at);
    if (isNumber && OVER_A_COLUMN.test(cell.f ?? "")) summaries++;
  });
  row.isCalculated = summaries > 0 && summaries === row.native.size;
  return row;
}

const ERRORS: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};

function textOf({ t: type, v: value, z: format }: CellObject, marks: CellMarks | undefined, date1904: boolean): string {
  if (type === "e") return ERRORS[Number(value)] ?? "#N/A";
  if (value === undefined || type === "z") return "";
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value !== "number") return value;
  const local = value < 1 ? "hh:mm:ss" : "yyyy-mm-dd";
  return numberText(value, marks?.isLocalDate ? local : String(format ?? "General"), date1904);
}
