import { raised } from "../../papers/scripts.ts";

/** A stretch of a cell's text in one style. */
export interface TextRun {
  text: string;
  isRaised?: boolean;
  isStruck?: boolean;
}

/** What a cell's formatting says, and SheetJS does not pass on. */
export interface CellMarks {
  isStruck?: boolean;
  isLocalDate?: boolean;
  runs?: TextRun[];
}

/** The marks of one sheet. Rows and columns count from 0. */
export class SheetMarks {
  readonly hiddenRows = new Set<number>();
  /** A filter hides rows, which are data as much as the others. */
  isFiltered = false;
  readonly #rows = new Map<number, Map<number, CellMarks>>();

  set(row: number, column: number, marks: CellMarks): void {
    if (!marks.isStruck && !marks.isLocalDate && !marks.runs) return;
    this.#rows.set(row, (this.#rows.get(row) ?? new Map<number, CellMarks>()).set(column, marks));
  }

  of(row: number): ReadonlyMap<number, CellMarks> | undefined {
    return this.#rows.get(row);
  }
}

/** Rich text as plain text that keeps its sense. A part that is struck through was corrected, and is left out. */
export function textOfRuns(runs: readonly TextRun[]): { text: string; isStruck: boolean } {
  const isStruck = runs.every((run) => run.isStruck || run.text.trim() === "");
  const kept = isStruck ? runs : runs.filter((run) => !run.isStruck);
  const text = kept.map((run) => (run.isRaised && run.text.trim() ? raised(run.text) : run.text)).join("");
  return { text: kept.length < runs.length ? text.trim() : text, isStruck };
}
