import { utils, write } from "@e965/xlsx";
import { CatatqaError } from "../../support/errors.ts";
import { withoutControls } from "../../support/markup.ts";
import type { Printable } from "../../support/table-formats.ts";
import { grouped, shortened } from "../../support/words.ts";
import type { AnswerTable } from "./answer-table.ts";
import type { Fact } from "./provenance.ts";

/** A workbook is made in memory, and a sheet has no more rows. */
const MOST = { rows: 1_048_575, cells: 3_000_000, cellLength: 32_767 };

/** Text is stored as text, so a cell such as `=1+1` or `1-2` stays what it is. */
export async function workbookOf({ header, batches }: AnswerTable, facts: readonly Fact[]): Promise<Uint8Array> {
  const rows: Printable[][] = [header];
  for await (const batch of batches) {
    for (const row of batch) rows.push(row);
    if (rows.length > MOST.rows || rows.length * header.length > MOST.cells)
      throw new CatatqaError(
        "too_large",
        `A workbook takes at most ${grouped(MOST.rows)} rows and ${grouped(MOST.cells)} cells. Export it as CSV.`,
      );
  }
  const book = utils.book_new();
  const add = (name: string, lines: readonly Printable[][], widths: number[]): void => {
    const cells = lines.map((line) =>
      line.map((cell) => (typeof cell === "string" ? shortened(withoutControls(cell), MOST.cellLength) : cell)),
    );
    utils.book_append_sheet(
      book,
      Object.assign(utils.aoa_to_sheet(cells, { dense: true }), { "!cols": widths.map((wch) => ({ wch })) }),
      name,
    );
  };
  add(
    "Answer",
    rows,
    header.map((name) => Math.min(40, Math.max(12, name.length + 2))),
  );
  if (facts.length > 0) add("Source", facts, [24, 100]);
  return write(book, { type: "buffer", bookType: "xlsx", bookSST: true, compression: true });
}
