import type { PaperCell, PaperTable } from "../paper.ts";
import { placeCells, type SpannedCell, spanOf } from "../spans.ts";
import { markedText, plainText } from "./text.ts";
import { Cursor, type Environment, sourceOf, type Token } from "./tokens.ts";

/** The arguments of each kind of table. The last describes its columns. */
export const TABULARS = new Map(
  Object.entries({
    tabular: "om",
    "tabular*": "mom",
    tabularx: "mom",
    tabulary: "mom",
    xltabular: "omm",
    longtable: "om",
    "longtable*": "om",
    supertabular: "m",
    xtabular: "m",
    NiceTabular: "omo",
    tblr: "om",
    longtblr: "om",
  }),
);

const RULES = new Map(
  Object.entries({
    hline: "",
    toprule: "o",
    midrule: "o",
    bottomrule: "o",
    colrule: "",
    botrule: "",
    tableline: "",
    specialrule: "mmm",
    Xhline: "m",
  }),
);
const BETWEEN_ROWS = new Map(
  Object.entries({
    cline: "m",
    cmidrule: "opm",
    hhline: "m",
    hdashline: "o",
    cdashline: "m",
    addlinespace: "o",
    morecmidrules: "",
    noalign: "m",
    rowcolor: "omoo",
    pagebreak: "o",
    newpage: "",
    nopagebreak: "o",
    label: "m",
  }),
);
const ROW_END = /^\\(\\|tabularnewline|cr|crcr)$/;

interface Row {
  cells: Token[][];
  /** A rule runs over it, across the table. */
  isRuled: boolean;
}

export function readTabular({ name, body }: Environment): Pick<PaperTable, "cells" | "headerRows"> {
  const cursor = new Cursor(body);
  const joints = jointsOf(cursor.arguments(TABULARS.get(name) ?? "").at(-1) ?? []);
  const { head, rest } = rowsOf(cursor);
  const rows = [...head, ...rest];
  const ruled = rows.findIndex(({ isRuled }, at) => at > 0 && isRuled);
  const cells = withRowSpans(rows.map((row) => joined(row.cells.map(cellOf), joints)));
  return { cells, headerRows: head.length || (ruled > 0 && ruled <= 4 ? ruled : undefined) };
}

/** A long table gives its header twice and its footer first, each ended by a command. */
function rowsOf(cursor: Cursor): { head: Row[]; rest: Row[] } {
  const parts = new Map<string, Row[]>();
  let rows: Row[] = [];
  let row: Row = { cells: [[]], isRuled: false };
  const endRow = (): void => {
    const isEmpty = row.cells.length === 1 && plainText(row.cells[0] ?? []) === "";
    if (!isEmpty && !row.cells[0]?.includes("\\caption")) rows.push(row);
    row = { cells: [[]], isRuled: isEmpty && row.isRuled };
  };
  for (let token = cursor.next(); token !== undefined; token = cursor.next()) {
    const command = typeof token === "string" && token.startsWith("\\") ? token.slice(1) : "";
    const signature = RULES.get(command) ?? BETWEEN_ROWS.get(command);
    if (token === "&") row.cells.push([]);
    else if (signature !== undefined) {
      if (signature) cursor.arguments(signature);
      row.isRuled ||= RULES.has(command);
    } else if (ROW_END.test(`\\${command}`)) {
      cursor.skipStar();
      cursor.optional("[", "]", /^\s*-?[\d.]*\s*([a-z]{2}|\\\w+)\s*$/);
      endRow();
    } else if (/^end(firsthead|head|foot|lastfoot)$/.test(command)) {
      endRow();
      parts.set(command, rows);
      rows = [];
    } else row.cells.at(-1)?.push(token);
  }
  endRow();
  return { head: parts.get("endfirsthead") ?? parts.get("endhead") ?? [], rest: rows };
}

/** What is printed between columns, by the place of the later one. `r@{.}l` sets one number in two columns. */
function jointsOf(specification: readonly Token[]): Map<number, string> {
  const joints = new Map<number, string>();
  let count = 0;
  const read = (tokens: readonly Token[]): void => {
    const cursor = new Cursor(tokens);
    for (let token = cursor.next(); token !== undefined && count < 1000; token = cursor.next()) {
      if (token === "*") {
        const [times = [], repeated = []] = cursor.arguments("mm");
        for (let at = Math.min(100, Number(sourceOf(times))); at > 0; at--) read(repeated);
      } else if (token === "@") {
        const text = plainText(cursor.argument());
        if (/^[.,±]$/.test(text)) joints.set(count, text === "±" ? " ± " : text);
      } else if (token === "D") cursor.arguments("mmm") && count++;
      else if (typeof token === "string" && /^[a-zA-Z]$/.test(token)) {
        cursor.optional();
        count++;
      }
    }
  };
  read(specification);
  return joints;
}

function joined(cells: readonly SpannedCell[], joints: ReadonlyMap<number, string>): SpannedCell[] {
  const result: SpannedCell[] = [];
  let column = 0;
  for (const cell of cells) {
    const [joint, last] = [joints.get(column), result.at(-1)];
    const inner = [...joints.keys()].filter((at) => at > column && at < column + cell.columns).length;
    if (joint && last) last.text += cell.text && (last.text || joint !== " ± " ? joint : "") + cell.text;
    else result.push({ ...cell, columns: cell.columns - inner });
    column += cell.columns;
  }
  return result;
}

function cellOf(tokens: readonly Token[]): SpannedCell {
  const stated = (list: readonly Token[], command: string): string | undefined => {
    const at = list.indexOf(command);
    if (at >= 0) return sourceOf(new Cursor(list.slice(at + 1)).arguments("om")[0] ?? []);
    return list.flatMap((token) => (Array.isArray(token) ? (stated(token, command) ?? []) : []))[0];
  };
  const unknown: string[] = [];
  const text = markedText(tokens, unknown);
  // An unknown command may strike out or set apart one of two numbers, which would then be read as one.
  const mayPart = (command: string): boolean => {
    const at = tokens.indexOf(command);
    if (at < 0) return false;
    const parts = [tokens.slice(0, at), tokens.slice(at + 1, at + 2), tokens.slice(at + 2)].map(plainText);
    return /^[\d\s.,−-]+$/.test(text) && parts.filter((part) => /\d/.test(part)).length > 1;
  };
  const lost = /\d/.test(text) && unknown.find((command) => text.includes(command) || mayPart(command));
  return {
    rows: Math.trunc(Number(stated(tokens, "\\multirow"))) || 1,
    columns: spanOf(stated(tokens, "\\multicolumn")),
    text,
    ...(lost && { doubt: `The document does not say what ${lost} prints.` }),
  };
}

/** The rows that a \multirow covers hold empty cells in its place. A negative count reaches upwards. */
function withRowSpans(rows: readonly SpannedCell[][]): PaperCell[] {
  const heights = rows.flat().map((cell) => cell.rows);
  const cells = placeCells(rows.map((row) => row.map((cell) => ({ ...cell, rows: 1 }))));
  const byPlace = new Map(cells.map((cell) => [`${cell.row} ${cell.column}`, cell]));
  for (const [at, cell] of cells.entries()) {
    const [height = 1, own] = [heights[at], cell.row];
    for (
      let row = own + Math.sign(height);
      Math.abs(row - own) < Math.abs(height) && row >= 0 && row < rows.length;
      row += Math.sign(height)
    ) {
      const keys = Array.from({ length: cell.columns }, (_, step) => `${row} ${cell.column + step}`);
      if (keys.some((key) => byPlace.get(key)?.text)) break;
      for (const key of keys) byPlace.delete(key);
      Object.assign(cell, { row: Math.min(cell.row, row), rows: cell.rows + 1 });
    }
  }
  return [...byPlace.values()].sort((a, b) => a.row - b.row || a.column - b.column);
}
