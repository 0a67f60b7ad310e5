import type { Findings } from "../findings.ts";
import type { Heading } from "../layout/names.ts";
import type { ReadOptions } from "../options.ts";

/** A column's cells in the first rows of data. */
export interface ColumnCells {
  heading: Heading;
  cells: string[];
}

/** What a detector may know beside its column. */
export interface Surroundings {
  columns: readonly ColumnCells[];
  /** The caption, and the lines above, below and between the rows. */
  prose: readonly string[];
  /** A program wrote it as records, so that a blank is a blank. */
  isTidy?: boolean;
  options: ReadOptions;
  findings: Findings;
}

/** What the cells of a column stand for. */
export interface CellRule {
  /**
   * `fills` takes the place of what was typed, and is given the cell above. `means` gives a cell's value, whatever
   * its column's type. `measures` counts only in a column of numbers, and `computes` also writes decimal points.
   */
  kind: "fills" | "means" | "measures" | "computes";
  read(cell: string, above: string): string;
  /** The plain numbers that it changes. Without this, it may change any plain cell. */
  changes?: readonly string[];
}

/** Proposes a rule where a column's cells and their surroundings give evidence for one. */
export type CellDetector = (column: ColumnCells, table: Surroundings) => CellRule | undefined;
