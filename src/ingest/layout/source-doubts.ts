import { crc32 } from "node:zlib";
import type { Findings, Settled } from "../findings.ts";
import type { CellDoubt, Row } from "../sources/grid.ts";
import type { Heading } from "./names.ts";

function idOf({ why }: CellDoubt): string {
  return `cells:${crc32(why).toString(36).slice(-4)}`;
}

/** Rows with the other reading of each cell whose doubt was settled that way. */
export function asSettled(rows: readonly Row[], settled: Settled): Row[] {
  return rows.map((row) => {
    let { cells } = row;
    for (const doubt of row.doubts ?? []) {
      const { at, other } = doubt;
      if (other === undefined || settled[idOf(doubt)] !== "other") continue;
      cells = Array.isArray(other) ? other : cells.map((cell, position) => (position === at ? other : cell));
    }
    return cells === row.cells ? row : { ...row, cells, line: undefined };
  });
}

/** Raises the doubts that a source had about a row of the table. */
export function raiseDoubts({ doubts = [] }: Row, headings: readonly Heading[], findings: Findings): void {
  for (const doubt of doubts) {
    const column = headings.find(({ at }) => at === doubt.at)?.name;
    if (doubt.at !== undefined && column === undefined) continue;
    const other = [doubt.other ?? []].flat().join(" | ");
    const readings: ["found" | "other", string][] = [["found", "The cells are right as they were read"]];
    if (doubt.other !== undefined)
      readings.push(["other", other === "" ? "They are left out" : `They read as in "${other}"`]);
    findings.choose({ id: idOf(doubt), why: doubt.why, column, readings });
  }
}
