import { inOwnFiles } from "../catalog/stacked-rows.ts";
import type { PaperOrigin, Table } from "../catalog/table.ts";
import type { Evidence } from "../plan/answer.ts";
import { listed } from "../support/words.ts";

/** Evidence from a paper's table, with its number, pages and footnotes: "paper.pdf, table 2, page 4". */
export function withCitation(evidence: Evidence, { data }: Table, mostRows: number): Evidence {
  if (data?.kind === "parquet" && data.stack) return { ...evidence, rows: inOwnFiles(evidence.rows, data) };
  if (data?.kind !== "parquet" || !data.paper) return evidence;
  const { file, sheet, paper } = data;
  const rows = evidence.rows.map((one) => (paper.pages ? { ...one, page: pageOf(paper, one.row ?? 0) } : one));
  // Where the rows are only a sample, the answer may rest on any page and any footnote.
  const isSample = rows.length === 0 || rows.length >= mostRows;
  const pages = [...new Set((isSample ? (paper.pages ?? []) : rows).flatMap(({ page }) => page ?? []))].sort(
    (a, b) => a - b,
  );
  const marksRow = (row: number): boolean => (isSample ? evidence.matched > 0 : rows.some((one) => one.row === row));
  const footnotes = paper.footnotes
    .filter(
      (note) =>
        !note.rows || note.rows.some(marksRow) || note.columns?.some((name) => evidence.columns?.includes(name)),
    )
    .map(({ mark, text }) => ({ mark, text }));
  const place = pages.length > 0 ? `, ${pages.length > 1 ? "pages" : "page"} ${listed(pages.map(String))}` : "";
  const source = `${file}, table ${paper.label ?? sheet}${place}`;
  return { ...evidence, source, rows, ...(footnotes.length > 0 && { footnotes }) };
}

function pageOf({ pages }: PaperOrigin, row: number): number | undefined {
  return pages?.findLast((start) => start.row <= row)?.page;
}
