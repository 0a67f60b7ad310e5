import type { PaperOrigin } from "../catalog/table.ts";
import { marksIn } from "../papers/footnotes.ts";
import type { PaperTable } from "../papers/paper.ts";
import type { ReadTable } from "./read-table.ts";
import { withPlainNames } from "./sources/document-grids.ts";

function lettersOf(text: string): string {
  return text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
}

/** What evidence needs to cite a paper's table. The rows of a table that was turned round were its columns. */
export function paperOrigin(
  { label, cells, headerRows, footnotes, caption = "" }: PaperTable,
  read: ReadTable,
  isTurned: boolean,
): PaperOrigin {
  const pages = cells
    .flatMap(({ row, place }) => (place ? { row: row + 1, page: place.page } : []))
    .filter(({ page }, at, all) => page !== all[at - 1]?.page);
  const lastHeaderRow = Math.max(0, ...(read.settings.headerRows ?? []));
  const named = withPlainNames(cells, headerRows);
  const marked = footnotes.flatMap(({ mark, text }) => {
    if (!mark) return [];
    const own = named.filter(({ marks }) => marks?.includes(mark));
    if (own.length === 0 && marksIn(caption, [mark]).length === 0) return [];
    if (own.length === 0 || isTurned) return { mark, text };
    const names = own.filter(({ row }) => row < lastHeaderRow).map((cell) => lettersOf(cell.text));
    const rows = own.flatMap(({ row, rows }) => Array.from({ length: rows }, (_, at) => row + at + 1));
    const columns = read.columns
      .map(({ name }) => name)
      .filter((name) => names.some((one) => lettersOf(name).includes(one)));
    return { mark, text, rows: [...new Set(rows)].filter((row) => row > lastHeaderRow), columns };
  });
  return { label, pages: pages.length > 0 ? pages.slice(0, isTurned ? 1 : undefined) : undefined, footnotes: marked };
}
