import type { Box } from "../paper.ts";
import { type Block, compacted } from "./blocks.ts";
import { bodyBlocks, widenHeadings } from "./body.ts";
import { boxedBlocks } from "./boxed.ts";
import { findColumns, place } from "./columns.ts";
import type { Rules } from "./drawings.ts";
import { around, middleY, overlapX, overlapY, touches } from "./geometry.ts";
import { countHeaderLines, headerBlocks } from "./header.ts";
import type { Line, Phrase } from "./phrases.ts";
import { findRows } from "./rows.ts";

export interface FoundGrid {
  blocks: Block[];
  rows: number;
  columns: number;
  headerRows: number;
  /** Rules enclose its cells. */
  isBoxed: boolean;
  doubts: string[];
}

export interface Found extends FoundGrid {
  /** What marked it out on the page. */
  by: "user" | "boxes" | "rules" | "alignment";
  box: Box;
  lines: Line[];
  caption?: Phrase[];
}

/** Finds the rows, columns and spans of lines that are one table. */
export function findGrid(lines: readonly Line[], pageRules: Rules, headerLines?: number): FoundGrid {
  const whole = around(lines);
  const rules = {
    horizontal: pageRules.horizontal.filter((rule) => touches(rule, whole)),
    vertical: pageRules.vertical.filter((rule) => touches(rule, whole, 20)),
  };
  const count = headerLines ?? countHeaderLines(lines, rules.horizontal);
  const columns = findColumns(lines.slice(0, count), lines.slice(count), rules.vertical);
  const placed = lines.map((line) => place(line, columns));
  const { rows, areRuled, unsure, mayHideHeading } = findRows(placed.slice(count), columns, rules.horizontal);
  const isBoxed = areRuled && columns.filter(({ isRuled }) => isRuled).length >= 0.5 * (columns.length - 1);
  let blocks: Block[];
  if (isBoxed) blocks = compacted(boxedBlocks(placed.flat(), columns, rules));
  else {
    const header = headerBlocks(placed.slice(0, count), columns, rules);
    const depth = Math.max(-1, ...header.map(({ lastRow }) => lastRow)) + 1;
    const body = areRuled
      ? boxedBlocks(placed.slice(count).flat(), columns, rules)
      : bodyBlocks(rows, columns, rules.horizontal);
    if (areRuled) widenHeadings(body, columns);
    blocks = compacted([
      ...header,
      ...body.map((one) => ({ ...one, firstRow: one.firstRow + depth, lastRow: one.lastRow + depth })),
    ]);
  }
  const bodyTop = lines[count]?.top ?? Infinity;
  const inHeader = blocks.filter(({ phrases }) => phrases.every((phrase) => middleY(phrase) < bodyTop));
  const headerRows = Math.max(-1, ...inHeader.map(({ firstRow }) => firstRow)) + 1;
  const doubts = [];
  if (mayHideHeading || unsure > Math.max(1, 0.2 * rows.length))
    doubts.push("It is unclear which of its lines are rows, and which are wrapped text.");
  if (blocks.filter(isOverprinted).length > 1) doubts.push("Some of its text is printed over other text.");
  return {
    blocks,
    rows: blocks.reduce((most, { lastRow }) => Math.max(most, lastRow + 1), 0),
    columns: blocks.reduce((most, { last }) => Math.max(most, last + 1), 0),
    headerRows,
    isBoxed,
    doubts,
  };
}

function isOverprinted({ phrases }: Block): boolean {
  const words = phrases.flatMap((phrase) => phrase.words).filter(({ text }) => text.length > 1);
  return words.some((a, at) =>
    words.slice(0, at).some((b) => overlapX(a, b) > a.size && overlapY(a, b) > 0.5 * a.size),
  );
}
