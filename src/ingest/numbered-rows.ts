import { createHash } from "node:crypto";
import type { NumberedRows } from "../catalog/table.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import type { Earlier } from "./earlier-tables.ts";
import { RowTally } from "./notes.ts";
import type { ReadOptions } from "./options.ts";
import type { Grid } from "./sources/grid.ts";

/** What the rows hold that options name by number, so that a later version of the file can be held to it. */
export async function numberedRowsOf(grid: Grid, options: ReadOptions): Promise<NumberedRows | undefined> {
  const [skipped, header] = [new Set(options.skipRows), new Set(options.headerRows)];
  const last = [...skipped, ...header].reduce((most, number) => Math.max(most, number), 0);
  if (last === 0) return undefined;
  const hash = createHash("sha256");
  const names: string[][] = [];
  for await (const batch of grid.rows()) {
    for (const { number, cells } of batch) {
      if (!skipped.has(number) && !header.has(number)) continue;
      const filled = cells.map((cell) => cell.trim()).filter(Boolean);
      if (skipped.has(number) && filled.length > 0) hash.update(JSON.stringify(filled));
      if (header.has(number)) names.push(filled);
    }
    if ((batch.at(-1)?.number ?? 0) >= last) break;
  }
  return {
    ...(skipped.size > 0 && { skipped: hash.digest("hex").slice(0, 24) }),
    ...(header.size > 0 && { header: names }),
  };
}

/** Fails where a number that was stored, and not given again, now points at another row or sheet. */
export function refuseShifted(
  { sheet, numberedRows: now }: { sheet?: string; numberedRows?: NumberedRows },
  earlier: readonly Earlier[],
  read: ReadOptions,
  given: ReadOptions,
): void {
  const ofPass = earlier.filter(({ data }) => data.options?.sheet === read.sheet);
  const ofSheet = ofPass.filter(({ data }) => data.sheet === sheet);
  const [first] = ofSheet.length > 0 ? ofSheet : ofPass;
  if (!first) return;
  const refuse = (what: string, option: `--${string}`, value: string[], change: string): never => {
    const problem = `Table "${first.name}" was added with a choice of ${what} ${hint(option, ...value)}, and ${change}. It is kept as it was`;
    const remedy = `Choose the ${what} again, or start without the stored options ${hint("--forget")}`;
    throw new CatatqaError("conflict", `${problem}. ${remedy}.`);
  };
  if (read.sheet !== undefined && given.sheet === undefined && ofSheet.length === 0)
    refuse("sheet", "--sheet", [read.sheet], `that is now "${sheet}" in place of "${first.data.sheet}"`);
  // A table that has grown runs past its old pages or rectangle, and nothing in what was read would show it.
  if (read.pages && !given.pages) refuse("pages", "--pages", [ranges(read.pages)], "the file has changed");
  if (read.regions?.length && !given.regions) refuse("regions", "--regions", [], "the file has changed");
  const { skipped, header } = first.data.numberedRows ?? {};
  if (header && !given.headerRows && !header.every((names, at) => isMostlyAmong(names, now?.header?.[at])))
    refuse("header rows", "--header-rows", [ranges(read.headerRows)], "the file no longer has its header there");
  if (skipped && !given.skipRows && skipped !== now?.skipped)
    refuse("rows to skip", "--skip-rows", [ranges(read.skipRows)], "the file now has something else there");
}

/** A header may gain columns, or have some renamed, and still be the header. */
function isMostlyAmong(names: readonly string[], cells: readonly string[] = []): boolean {
  const present = new Set(cells);
  return names.filter((name) => present.has(name)).length * 2 >= names.length;
}

function ranges(numbers: readonly number[] = []): string {
  const tally = new RowTally();
  for (const number of numbers.toSorted((a, b) => a - b)) tally.add(number);
  return tally.rows.replace(/^rows? /, "").replaceAll(", ", ",");
}
