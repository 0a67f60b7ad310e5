import type { Findings } from "../findings.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import { cellsOf, fittedHeader, wordsOf } from "../sources/spaced-words.ts";
import type { HeaderRows } from "./header-rows.ts";
import { isLabelName } from "./names.ts";
import { kindOf } from "./shape.ts";

/** A header with spaces between its names may stand over data with tabs or commas. */
export function withHeaderParted(rows: Row[]): Row[] {
  const start = rows.findIndex(({ cells }) => cells.length > 1);
  const [line, first] = [rows[start - 1], rows[start]];
  const isData = first?.cells.slice(1).every((cell) => kindOf(cell) === "value") && kindOf(first.cells[0]) === "value";
  if (!line || !first || !isData) return rows;
  const text = line.cells.join("").replace(/^\s*[#%!]+\s*/, "");
  const { names, other } = fittedHeader(wordsOf(text), first.cells.length);
  const isHeader = /[([]|\S {2}/.test(text) || wordsOf(text).length === first.cells.length;
  const isParted = isHeader && !other && names.length === first.cells.length && !/[:=]/.test(text);
  const cells = cellsOf(names);
  return isParted && cells.every((cell) => kindOf(cell) === "word")
    ? rows.with(start - 1, { number: line.number, cells })
    : rows;
}

/** R and pandas may leave out the header's first field when they write row names, and some programs start a header with a field "#". */
export function alignedWithRowNames(header: HeaderRows, all: readonly Row[], findings: Findings): HeaderRows {
  const [row] = header.names;
  const body = all.filter(({ cells }) => cells.length > 1 && !cells[0]?.startsWith("#"));
  if (!row || header.names.length > 1 || body.length === 0) return header;
  const bodyHas = (extra: number): boolean => body.every(({ cells }) => cells.length === row.cells.length + extra);
  if (row.cells[0] === "#" && bodyHas(-1)) return { ...header, names: [{ ...row, cells: row.cells.slice(1) }] };
  const names = body.map(({ cells }) => cells[0]?.trim() ?? "");
  const isUnique = new Set(names).size === names.length && !names.includes("");
  if (!bodyHas(1) || !isUnique || body.every(({ cells }) => isBlank(cells.at(-1)))) return header;

  const isWords = names.every((name) => kindOf(name) === "word");
  const isQuoted = row.line === undefined && body.every((one) => one.line === undefined);
  const isCounted = [0, 1].some((start) => names.every((name, at) => name === String(at + start)));
  const isWhole = names.every((name) => /^\d+$/.test(name));
  const isNamed = isWords || isCounted || (isQuoted && isWhole);
  // Rows that were filtered or sorted keep their numbers, which settings such as 5, 10 and 20 resemble.
  const mayBeNumbered = isWhole && names.some((name) => Number(name) < names.length);
  if (!isNamed && !mayBeNumbered) return header;
  // Under a first name such as "Sample", it may as well be the last column that has none.
  const first = row.cells[0]?.trim() ?? "";
  const hasLabelsNext = body.some(({ cells }) => kindOf(cells[1]) === "word");
  const mayNameFirst =
    (isLabelName({ at: 0, name: first, typed: first }) ||
      /^(catalyst|material|gene|species|site|metal|#)$/i.test(first)) &&
    !hasLabelsNext;
  const readings: ["first" | "last", string][] = [
    ["last", "The last column has no name"],
    ["first", "The first column has no name"],
  ];
  const why = "The header is one field short, so its names may belong one column further right.";
  // A decimal comma in a file of commas looks the same.
  const mayBeSplit = body.every(({ line, cells }) => line?.includes(",") && /^-?\d+,\d+$/.test(cells.slice(-2).join()));
  if (mayNameFirst && isWords && !mayBeSplit) return header;
  const isOpen = mayNameFirst || mayBeSplit || !isNamed || (names[0] === "0" && !hasLabelsNext);
  if (isOpen && findings.choose({ id: "unnamed-column", why, readings }) === "last") return header;
  findings.notes.push("The header is one field short, so the first column was taken for row names.");
  return { ...header, names: [{ ...row, cells: ["", ...row.cells] }] };
}
