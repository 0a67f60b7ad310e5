import { isBlank, type Row } from "../sources/grid.ts";
import { filledColumns, isEmptyRow, kindOf } from "./shape.ts";

/** The columns between two empty ones. */
interface Block {
  left: number;
  right: number;
  /** Its first row that is filled with words, and the rows of values below that. */
  header?: Row;
  body: Row[];
}

/** Splits tables that stand side by side. An empty column alone proves nothing, since it also spaces out one table. */
export function splitSideBySide(rows: readonly Row[]): Row[][] {
  const filled = [...new Set(rows.flatMap(filledColumns))].sort((a, b) => a - b);
  const lefts = filled.filter((at, index) => filled[index - 1] !== at - 1);
  if (lefts.length < 2 || lefts.length > 50) return [[...rows]];
  const rights = filled.filter((at, index) => filled[index + 1] !== at + 1);
  const blocks = lefts.map((left, at) => blockOf(rows, left, rights[at] ?? left));
  const [first] = blocks;
  const cuts = blocks.filter((block, at) => first && at > 0 && standsApart(block, first)).map(({ left }) => left);
  if (cuts.length === 0) return [[...rows]];
  return [0, ...cuts].map((left, at) => within(rows, left, (cuts[at] ?? Number.POSITIVE_INFINITY) - 1));
}

/** Cells keep their positions, so that merges and names such as "Column F" stay true. */
function within(rows: readonly Row[], left: number, right: number): Row[] {
  return rows
    .map((row) => ({
      ...row,
      line: undefined,
      isCutOff: undefined,
      cells: row.cells.slice(0, right + 1).map((cell, at) => (at < left ? "" : cell)),
    }))
    .filter((row) => !isEmptyRow(row));
}

function blockOf(rows: readonly Row[], left: number, right: number): Block {
  const own = within(rows, left, right);
  const hasValues = (row: Row): boolean => row.cells.some((cell) => kindOf(cell) === "value");
  const start = own.findIndex(hasValues);
  const header = own
    .slice(0, Math.max(0, start))
    .find((row) => !row.cells.slice(left).some(isBlank) && row.cells.length > right);
  return { left, right, header, body: start < 0 ? [] : own.slice(start).filter(hasValues) };
}

function standsApart(block: Block, first: Block): boolean {
  const isTable = ({ left, right, header, body }: Block): boolean =>
    right > left && header !== undefined && body.length > 1;
  if (!isTable(block) || !isTable(first)) return false;
  const keysOf = ({ left, body }: Block): string[] => body.map(({ cells }) => cells[left]?.trim() ?? "");
  const nameOf = ({ left, header }: Block): string | undefined => header?.cells[left]?.trim();
  const [keys, firstKeys] = [keysOf(block), keysOf(first)];
  const isKeyed = new Set(keys).size === keys.length && !keys.includes("");
  const hasOwnLabels = isKeyed && keys.every((key) => kindOf(key) === "word");
  const isInStep = block.body.length === first.body.length && block.body[0]?.number === first.body[0]?.number;
  if (nameOf(block) === nameOf(first))
    return (
      keys.join() !== firstKeys.join() ||
      block.header?.cells.slice(block.left).join() === first.header?.cells.slice(first.left).join()
    );
  if (block.header?.number !== first.header?.number) return hasOwnLabels || !isInStep;
  return hasOwnLabels || (isKeyed && block.body.length > first.body.length);
}
