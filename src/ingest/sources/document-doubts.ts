import { looksLikeUnit } from "../../notation/stated-unit.ts";
import { hint } from "../../support/command-hints.ts";
import type { CellDoubt, Row } from "./grid.ts";

export function addDoubt(row: Row | undefined, doubt: CellDoubt): void {
  if (row) row.doubts = [...(row.doubts ?? []), doubt];
}

/** Papers set several blocks in one table, with sums and units of their own. */
export function doubtBlocks(rows: readonly Row[], headerRows: number): void {
  for (const row of closingRows(rows))
    addDoubt(row, {
      why: "Its last rows have little but a name and a number, so they may sum up the others.",
      other: [],
    });
  for (const row of sectionTotals(rows))
    addDoubt(row, { why: "A row is named as the total of a section, so it may sum up the others.", other: [] });
  const names = rows[headerRows - 1]?.cells ?? [];
  for (const [index, { cells, number }] of rows.entries()) {
    const [label = "", ...rest] = cells;
    const unit = index < headerRows ? undefined : unitOf(label);
    if (!unit || unit === unitOf(names[0]) || !rest.some(Boolean)) continue;
    if (rest.some((cell, at) => cell !== names[at + 1])) continue;
    const why = `Row ${number}, "${label}", starts a block in another unit. Add the blocks apart, by skipping rows ${hint("--skip-rows")}.`;
    for (const at of rest.keys()) addDoubt(rows[index + 1], { at: at + 1, why });
  }
}

function unitOf(name = ""): string | undefined {
  const unit = /[([]([^()[\]]+)[)\]]$/.exec(name)?.[1];
  return unit && looksLikeUnit(unit) ? unit : undefined;
}

/** "Total essential acids", where "Essential acids" heads a section. */
function sectionTotals(rows: readonly Row[]): Row[] {
  const labelOf = ({ cells }: Row): string => cells[0]?.toLowerCase() ?? "";
  const isHeading = ({ cells }: Row): boolean => !cells.slice(1).some(Boolean);
  const totals = new Set(rows.filter(isHeading).map((row) => `total ${labelOf(row)}`));
  return rows.filter((row) => !isHeading(row) && totals.has(labelOf(row)));
}

/** Papers close a list with sums by class, under any name, in rows that leave most columns empty. */
function closingRows(rows: readonly Row[]): Row[] {
  const isFull = ({ cells }: Row): boolean => cells.filter(Boolean).length > cells.length / 2;
  const full = rows.filter(isFull);
  if (full.length < 4 || full.some(({ cells }) => !cells[0])) return [];
  const holds = ({ cells }: Row, pattern: RegExp): boolean => cells.some((cell) => pattern.test(cell));
  const last = rows.slice(rows.findLastIndex(isFull) + 1);
  const total = last.find((row) => holds(row, /^total\b/i));
  const isSum = (row: Row): boolean => !row.cells[0] || (total !== undefined && row !== total);
  return last.filter((row) => isSum(row) && holds(row, /^\p{L}{3}/u) && holds(row, /^\d/));
}
