import { kindOf } from "../layout/shape.ts";
import { isBlank } from "../sources/grid.ts";
import type { CellDetector, ColumnCells } from "./detector.ts";

const DITTO =
  /^\s*(?:[-–]+ ?)?(〃|["“”„″]{1,2}|''|’’|,,|↑|ditto|do\.|id\.|idem|ibid\.?|dito|dto\.?|dgl\.?|(?:same )?as above|同上|仝|-do-)(?: ?[-–]+)?\s*$/i;
const REMARKS = /note|remark|comment|flag|observation|bemerk|备注/i;
const MOST_LEADING_COLUMNS = 4;

/** A ditto mark stands for the cell above. */
export const dittoMarks: CellDetector = ({ heading, cells }, { findings, options }) => {
  const first = cells.findIndex((cell) => DITTO.test(cell));
  if (first < 1 || options.text?.includes(heading.name) || cells.slice(0, first).every(isBlank)) return undefined;
  // Among units, the mark is inches.
  if (/^units?$/i.test(heading.name) && cells[first]?.trim() === '"') return undefined;
  findings.notes.push(`Ditto marks in "${heading.name}" were read as the cell above.`);
  return { kind: "fills", read: (cell, above) => (DITTO.test(cell) ? above : cell) };
};

/** A label that is written on the first row of its group alone holds for the blank cells below it. */
export const blankLabels: CellDetector = (column, { columns, findings, options, isTidy }) => {
  const { name } = column.heading;
  const rule = { kind: "fills", read: (cell: string, above: string) => (isBlank(cell) ? above : cell) } as const;
  if (options.fillDown?.includes(name)) return rule;
  const evidence = isTidy ? undefined : evidenceOfGroups(column, columns);
  if (!evidence) return undefined;
  const reading =
    evidence === "clear"
      ? "filled"
      : findings.choose({
          id: `blanks:${name}`,
          column: name,
          why: `The blank cells of "${name}" may belong to the label above them.`,
          readings: [
            ["filled", "Blank cells repeat the label above"],
            ["blank", "Blank cells are missing"],
          ],
        });
  if (reading === "blank") return undefined;
  findings.notes.push(`Blank cells of "${name}" were given the label above them.`);
  return rule;
};

function evidenceOfGroups(
  { heading, cells }: ColumnCells,
  columns: readonly ColumnCells[],
): "clear" | "some" | undefined {
  const position = columns.findIndex((column) => column.heading === heading);
  if (position >= MOST_LEADING_COLUMNS || position === columns.length - 1 || isBlank(cells[0])) return undefined;
  const starts = startsOf(cells);
  const blanks = cells.length - starts.length;
  if (blanks < 2 || blanks * 3 < cells.length || REMARKS.test(heading.name)) return undefined;
  const left = columns.slice(0, position);
  const outer = left.filter(({ cells: other }) => startsOf(other).length * 3 <= 2 * other.length);
  const outerStarts = new Set(outer.flatMap((column) => startsOf(column.cells)));
  // A label that is written twice running would have been left out the second time.
  if (starts.some((start, at) => cells[start] === cells[starts[at - 1] ?? -1] && !outerStarts.has(start)))
    return undefined;

  const right = columns.slice(position + 1, position + 9);
  const groups = starts.map((start, at): [number, number] => [start, starts[at + 1] ?? cells.length]);
  const isLeading = left.every((column) => outer.includes(column) || isCounter(column));
  const isWords = starts.every((start) => kindOf(cells[start]) === "word");
  const isEven = groups.length > 1 && groups.every(([start, end]) => end - start === groups[0]?.[1]);
  const isOnce = outer.length > 0 || new Set(starts.map((start) => cells[start])).size === starts.length;
  const long = groups.filter(([start, end]) => end - start > 1).length;
  if (long * 3 < groups.length) return undefined;
  const isLong = long >= Math.max(2, groups.length / 2);
  const restarts = isLong && right.some((column) => restartsWith(groups, column.cells));
  const inner = startsOf(right[0]?.cells ?? []);
  const hasSubgroups =
    inner.length > starts.length && inner.length < cells.length && new Set([...inner, ...starts]).size === inner.length;
  if (restarts && (isLeading || (isWords && isOnce))) return "clear";
  if (!isLeading) return isWords && isOnce && isEven && groups.length > 2 ? "some" : undefined;
  if (isWords && isOnce && isLong && (isEven || hasSubgroups || position === 0 || outer.length === position))
    return "clear";
  return (isWords && isOnce) || (position === 0 && isLong) ? "some" : undefined;
}

function startsOf(cells: readonly string[]): number[] {
  return cells.flatMap((cell, at) => (isBlank(cell) ? [] : [at]));
}

/** 1, 2, 3 or R1, R2, R3. */
function isCounter({ cells }: ColumnCells): boolean {
  const numbers = cells.map((cell) => Number(/^\D{0,8}(\d+)\s*$/.exec(cell)?.[1]));
  return numbers.every((number, at) => number === (numbers[0] ?? 0) + at);
}

/** Whether a column runs through the same values again in each group, as a series of temperatures does. */
function restartsWith(groups: readonly [number, number][], cells: readonly string[]): boolean {
  const runs = groups.map(([start, end]) => cells.slice(start, end));
  const isDistinct = runs.every((run) => new Set(run).size === run.length && !run.some(isBlank));
  return (
    isDistinct &&
    new Set(cells).size * 3 <= 2 * cells.length + 1 &&
    new Set(runs.map(([first]) => first)).size * 2 <= runs.length + 1
  );
}
