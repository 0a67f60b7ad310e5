import { listed } from "../support/words.ts";
import type { PaperOrigin, Table } from "./table.ts";

export function paperOf({ data }: Table): PaperOrigin | undefined {
  return data?.kind === "parquet" ? data.paper : undefined;
}

/** The page that a source row stands on. */
export function pageOf({ pages }: PaperOrigin, row: number): number | undefined {
  return pages?.findLast((start) => start.row <= row)?.page;
}

/** Where a table's rows come from, as in "paper.pdf, table 2, page 4". Without `rows`, all its pages are given. */
export function citationOf(table: Table, rows?: readonly number[]): string {
  const [{ file, sheet } = {}, paper] = [table.data, paperOf(table)];
  if (!paper) return [file, sheet].filter(Boolean).join(", sheet ");
  const cited = rows?.length ? rows.flatMap((row) => pageOf(paper, row) ?? []) : paper.pages?.map(({ page }) => page);
  const pages = [...new Set(cited)].sort((a, b) => a - b).map(String);
  const name = paper.label ? `table ${paper.label}` : paper.pages ? "unnumbered table" : `table ${sheet}`;
  return [file, name, ...(pages.length > 0 ? [`page${pages.length > 1 ? "s" : ""} ${listed(pages)}`] : [])].join(", ");
}

/** The footnotes that mark these rows, the names of these columns or the caption. */
export function footnotesOn(
  table: Table,
  rows: readonly number[],
  columns: readonly string[],
): { mark: string; text: string }[] {
  return (paperOf(table)?.footnotes ?? [])
    .filter(
      (note) =>
        !note.rows ||
        note.rows.some((row) => rows.includes(row)) ||
        note.columns?.some((name) => columns.includes(name)),
    )
    .map(({ mark, text }) => ({ mark, text }));
}
