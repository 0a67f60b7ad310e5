import { type CellObject, read, SSF, type WorkBook, type WorkSheet } from "@e965/xlsx";
import { dateOfSerial } from "../../notation/cell-date.ts";
import { messageOf } from "../../support/errors.ts";
import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import { warning } from "../notes.ts";
import { fillMergesDown, type Grid, type Row, superscript } from "./grid.ts";

const OVER_A_COLUMN =
  /^(SUM|AVERAGE|MEDIAN|MIN|MAX|STDEV|COUNT|SUBTOTAL)[A-Z.]*\((\d+,)?\$?([A-Z]+)\$?\d+:\$?\3\$?\d+\)$/;

/** Reads every sheet of an xlsx, xls or ods workbook. */
export function openWorkbook(bytes: Buffer): Grid[] {
  const book = parse(bytes);
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  let cellCount = 0;
  return book.SheetNames.map((name, at): Grid => {
    const sheet: WorkSheet = book.Sheets[name] ?? {};
    const data: (CellObject[] | undefined)[] = sheet["!type"] === "chart" ? [] : (sheet["!data"] ?? []);
    const rows: Row[] = [];
    let uncalculated = 0;
    // The rows are a sparse array, which forEach walks without visiting its holes.
    data.forEach((cells = [], index) => {
      const row = rowOf(cells, index + 1, date1904);
      cellCount += row.cells.length;
      if (cellCount > LIMITS.wholeFileCells)
        throw pastLimit("The workbook", LIMITS.wholeFileCells, "cells", "Save it as CSV");
      uncalculated += cells.filter((cell) => cell?.f && (cell.v === undefined || cell.t === "z")).length;
      if (row.cells.length > 0) rows.push(row);
    });
    const merges = (sheet["!merges"] ?? []).map(({ s, e }) => ({
      top: s.r + 1,
      bottom: e.r + 1,
      left: s.c,
      right: e.c,
    }));
    fillMergesDown(rows, merges);
    const notes = book.Workbook?.Sheets?.[at]?.Hidden ? ["The sheet is hidden in its workbook."] : [];
    if (uncalculated > 0) {
      notes.push(
        warning("Some formulas have no saved result, so they are missing. Save the file in a spreadsheet program."),
      );
    }
    return { settings: { format: "workbook", sheet: name }, notes, merges, rows: () => [rows] };
  });
}

function parse(bytes: Buffer): WorkBook {
  try {
    return read(bytes, { dense: true, cellNF: true, cellText: false, sheetStubs: true });
  } catch (error) {
    const remedy = /password|encrypt/i.test(messageOf(error))
      ? "Save it without a password"
      : "Save it again as xlsx or CSV";
    throw unreadable(`The workbook cannot be read (${messageOf(error)}). ${remedy}.`, error);
  }
}

function rowOf(source: CellObject[], number: number, date1904: boolean): Row {
  const cells: string[] = [];
  const native = new Set<number>();
  let calculated = 0;
  source.forEach((cell, at) => {
    const text = cell ? textOf(cell, date1904) : "";
    if (text === "") return;
    while (cells.length < at) cells.push("");
    cells[at] = text;
    if (cell.t === "n") native.add(at);
    if (cell.t === "n" && OVER_A_COLUMN.test(cell.f ?? "")) calculated++;
  });
  return { number, cells, native, isCalculated: calculated > 0 && calculated === native.size };
}

const ERRORS: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};

function textOf({ t: type, v: value, z: format, h: html }: CellObject, date1904: boolean): string {
  if (type === "e") return ERRORS[Number(value)] ?? "#N/A";
  if (value === undefined || type === "z") return "";
  if (value instanceof Date) return value.toISOString();
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "number") return numberText(value, String(format ?? "General"), date1904);
  return html?.includes("<sup>") ? withSuperscripts(html) : value;
}

/** A number at full precision, unless its format gives it another sense: a date, a percentage or a padded label. */
function numberText(value: number, format: string, date1904: boolean): string {
  if (!Number.isFinite(value)) return "";
  const codes = format.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]/gi, "");
  if (format !== "General" && SSF.is_date(format)) {
    // A "date" shown without its year or day was most likely typed as a range or a ratio, such as 5-10.
    const isWhole = /y/i.test(codes) && /d/i.test(codes);
    return (isWhole ? dateOfSerial(value, date1904) : SSF.format(format, value, { date1904 })) || String(value);
  }
  if (codes.includes("%")) return `${Number((value * 100).toPrecision(15))}%`;
  if (/^00+$/.test(codes) && Number.isInteger(value) && value >= 0) return String(value).padStart(codes.length, "0");
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function withSuperscripts(html: string): string {
  return html
    .replace(/<sup>(.*?)<\/sup>/gs, (_, raised: string) => superscript(raised.replace(/<[^>]*>/g, "")))
    .replace(/<br\/>/g, "\n")
    .replace(/<[^>]*>/g, "")
    .replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);
}
