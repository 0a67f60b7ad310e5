import { struck } from "../marked-text.ts";
import type { PaperTable } from "../paper.ts";
import { placeCells, type SpannedCell, spanOf } from "../spans.ts";
import { attribute, findAll, markedText, nameOf } from "./elements.ts";

/** The cells of a table in the model of HTML, or in that of CALS, which some publishers use. */
export function cellsOf(table: Element): Pick<PaperTable, "cells" | "headerRows"> {
  const sectionOf = (row: Element): number => ({ thead: 0, tfoot: 2 })[nameOf(row.parentNode ?? row)] ?? 1;
  const rows = findAll(table, "tr", "row").sort((a, b) => sectionOf(a) - sectionOf(b));
  const names = findAll(table, "colspec").map((column) => column.getAttribute("colname"));
  const spanned = rows.map((row) =>
    findAll(row, "td", "th", "entry").map((cell): SpannedCell => {
      const [first, last] = ["namest", "nameend"].map((name) => names.indexOf(cell.getAttribute(name))) as [
        number,
        number,
      ];
      return {
        rows: spanOf(attribute(cell, "rowspan") ?? String(Number(cell.getAttribute("morerows")) + 1)),
        columns: spanOf(attribute(cell, "colspan") ?? String(last - first + 1)),
        text: /line-through/i.test(attribute(row, "style") ?? "") ? struck(markedText(cell)) : markedText(cell),
      };
    }),
  );
  return { cells: placeCells(spanned), headerRows: rows.filter((row) => sectionOf(row) === 0).length || undefined };
}
