import { isBlank } from "../sources/grid.ts";
import { declaredCodes, givenCodes, suspectCodes } from "./codes.ts";
import type { CellDetector, CellRule, Surroundings } from "./detector.ts";
import { durations } from "./durations.ts";
import { footnoteMarks } from "./footnote-marks.ts";
import { blankLabels, dittoMarks } from "./group-labels.ts";
import { bracketedNumbers, fullStops, pairedNumbers } from "./punctuation.ts";
import { ranges } from "./ranges.ts";
import { remarks, unreadNumbers } from "./remarks.ts";
import { spellings } from "./spellings.ts";

/** Each sees the cells as those before it leave them. */
const DETECTORS: CellDetector[] = [
  dittoMarks,
  blankLabels,
  givenCodes,
  fullStops,
  footnoteMarks,
  declaredCodes,
  suspectCodes,
  remarks,
  durations,
  ranges,
  bracketedNumbers,
  pairedNumbers,
  unreadNumbers,
  spellings,
];

/** The rules for each column, by its position in the source. */
export function detectCellRules(table: Surroundings): Map<number, CellRule[]> {
  const found = new Map<number, CellRule[]>();
  for (const { heading, cells } of table.columns) {
    const [column, rules] = [{ heading, cells }, [] as CellRule[]];
    for (const detect of DETECTORS) {
      const rule = detect(column, table);
      if (!rule) continue;
      rules.push(rule);
      let above = "";
      column.cells = column.cells.map((cell) => {
        above = rule.kind === "fills" || !isBlank(cell) ? rule.read(cell, above) : cell;
        return above;
      });
    }
    if (rules.length > 0) found.set(heading.at, rules);
  }
  return found;
}
