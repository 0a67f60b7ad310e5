import { DOMParser, parseHTML } from "linkedom";
import { LIMITS, pastLimit } from "../limits.ts";
import { fillMergesDown, type Grid, type Merge, type Row, superscript } from "./grid.ts";

interface SpannedCell {
  text: string;
  columns: number;
  rows: number;
}

const CAPTION = /^(supplementary )?tab(le|\.)\s*S?\d/i;

/** Reads the tables of an HTML page. One that only holds other tables is a part of the page's layout. */
export function openHtml(html: string, encoding: string, notes: string[]): Grid[] {
  const { document } = parseHTML(`<body>${html}</body>`);
  const tables = [...document.querySelectorAll("table")].filter((table) => !table.querySelector("table"));
  return tables.map((table, at) => {
    const span = (cell: Element, name: string): number => Math.max(1, Number(attribute(cell, name)) || 1);
    const rows = [...table.querySelectorAll("tr")].map((row) =>
      [...row.querySelectorAll("td, th")].map((cell) => ({
        text: htmlText(cell).replace(/\s+/g, " ").trim(),
        columns: span(cell, "colspan"),
        rows: span(cell, "rowspan"),
      })),
    );
    const caption = table.querySelector("caption");
    const title = caption ? htmlText(caption) : captionAbove(table, htmlText);
    return { ...gridOf(rows), title, notes, settings: { format: "HTML", encoding, sheet: String(at + 1) } };
  });
}

/** Reads the tables in the XML of a Word document. */
export function openWord(xml: string): Grid[] {
  const document = new DOMParser().parseFromString(xml, "text/xml") as unknown as Document;
  const tables = [...document.getElementsByTagName("w:tbl")].filter((table) => !descendant(table, "w:tbl"));
  return tables.map((table, at) => {
    const above: SpannedCell[] = [];
    const rows = [...table.getElementsByTagName("w:tr")].map((row) => {
      let column = Number(descendant(row, "w:gridBefore")?.getAttribute("w:val") ?? 0);
      const cells: SpannedCell[] = column > 0 ? [{ text: "", columns: column, rows: 1 }] : [];
      for (const element of row.getElementsByTagName("w:tc")) {
        const columns = Number(descendant(element, "w:gridSpan")?.getAttribute("w:val")) || 1;
        const merge = descendant(element, "w:vMerge");
        const continued = merge && merge.getAttribute("w:val") !== "restart" ? above[column] : undefined;
        const cell = continued ?? { text: wordText(element).trim(), columns, rows: 0 };
        cell.rows++;
        if (!continued) cells.push(cell);
        above[column] = cell;
        column += columns;
      }
      return cells;
    });
    const title = captionAbove(table, wordText);
    return { ...gridOf(rows), title, notes: [], settings: { format: "Word", sheet: String(at + 1) } };
  });
}

function gridOf(source: readonly SpannedCell[][]): Pick<Grid, "rows" | "merges"> {
  const merges: Merge[] = [];
  const takenUntil: number[] = [];
  let cellCount = 0;
  const rows = source.map((spanned, index): Row => {
    const [number, cells] = [index + 1, [] as string[]];
    for (const { text, columns, rows } of spanned) {
      while ((takenUntil[cells.length] ?? 0) >= number) cells.push("");
      const left = cells.length;
      if (left + columns > LIMITS.columns)
        throw pastLimit(`Row ${number}`, LIMITS.columns, "columns", "Split the table");
      if (columns > 1 || rows > 1) merges.push({ top: number, bottom: index + rows, left, right: left + columns - 1 });
      for (let at = left; at < left + columns; at++) {
        cells.push(at === left ? text : "");
        takenUntil[at] = index + rows;
      }
    }
    cellCount += takenUntil.length;
    if (cellCount > LIMITS.wholeFileCells)
      throw pastLimit("The table", LIMITS.wholeFileCells, "cells", "Save it as CSV");
    return { number, cells };
  });
  fillMergesDown(rows, merges);
  return { merges, rows: () => [rows] };
}

function captionAbove(table: Element, textOf: (node: Node) => string): string | undefined {
  const text = table.previousElementSibling ? textOf(table.previousElementSibling).trim() : "";
  return CAPTION.test(text) ? text : undefined;
}

/** linkedom keeps the case of attribute names, and old pages write them in capitals. */
function attribute(element: Element, name: string): string | null {
  return element.getAttribute(name) ?? element.getAttribute(name.toUpperCase());
}

function htmlText(node: Node): string {
  const name = node.nodeName.toLowerCase();
  if (name === "#text") return node.textContent ?? "";
  if (name === "script" || name === "style") return "";
  const text = [...node.childNodes].map(htmlText).join("");
  return name === "sup" ? superscript(text) : /^(br|p|div|li)$/.test(name) ? ` ${text} ` : text;
}

const WORD_MARKS: Record<string, string> = { "w:br": " ", "w:tab": " ", "w:noBreakHyphen": "-" };
/** Characters of the Symbol font that change a number's sense, by their code there. */
const SYMBOLS: Record<string, string> = {
  "2D": "-",
  B1: "±",
  B4: "×",
  B0: "°",
  A3: "≤",
  B3: "≥",
  "3C": "<",
  "3E": ">",
  "6D": "μ",
};

function wordText(node: Node): string {
  const name = node.nodeName;
  if (name === "w:t" || name === "m:t") return node.textContent ?? "";
  if (name === "w:del" || name === "w:pPr") return "";
  if (name === "w:sym")
    return SYMBOLS[(node as Element).getAttribute("w:char")?.slice(-2).toUpperCase() ?? ""] ?? "\ufffd";
  const text = WORD_MARKS[name] ?? [...node.childNodes].map(wordText).join("");
  const isRaised =
    name === "w:r" && descendant(node as Element, "w:vertAlign")?.getAttribute("w:val") === "superscript";
  return isRaised ? superscript(text) : name === "w:p" ? `${text} ` : text;
}

function descendant(element: Element, name: string): Element | undefined {
  return element.getElementsByTagName(name)[0];
}
