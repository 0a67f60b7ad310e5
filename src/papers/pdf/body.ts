import type { Box } from "../paper.ts";
import { type Block, sharesColumn } from "./blocks.ts";
import type { Column } from "./columns.ts";
import { around, middleX, middleY, overlapX, runsOf } from "./geometry.ts";
import { isNumeric, type Phrase } from "./phrases.ts";
import type { PlacedLine } from "./rows.ts";

/** The cells of rows that no box encloses. */
export function bodyBlocks(rows: readonly PlacedLine[][], columns: readonly Column[], rules: readonly Box[]): Block[] {
  const byRow = rows.map((lines, row) => {
    const blocks: Block[] = [];
    for (const phrase of lines.flat().sort((a, b) => a.first - b.first)) {
      const block = blocks.at(-1);
      if (block && sharesColumn(block, phrase)) {
        block.phrases.push(phrase);
        block.last = Math.max(block.last, phrase.last);
      } else {
        blocks.push({ firstRow: row, lastRow: row, first: phrase.first, last: phrase.last, phrases: [phrase] });
      }
    }
    return blocks;
  });
  widenHeadings(byRow.flat(), columns);
  for (const at of columns.keys()) joinWrappedLabels(byRow, at);
  for (const at of columns.keys()) spreadCentredCells(byRow, at, columns[at] as Column, rules);
  return byRow.flat();
}

/** Words alone in their row head the rows under them, and so span the table. */
export function widenHeadings(blocks: readonly Block[], columns: readonly Column[]): void {
  const counts: number[] = [];
  for (const { firstRow, lastRow } of blocks)
    for (let row = firstRow; row <= lastRow; row++) counts[row] = (counts[row] ?? 0) + 1;
  for (const block of blocks) {
    const [phrase] = block.phrases;
    if (!phrase || counts[block.firstRow] !== 1 || block.lastRow === counts.length - 1 || isNumeric(phrase.text))
      continue;
    const isCentred = (first: number): boolean =>
      Math.abs(middleX(around(columns.slice(first))) - middleX(phrase)) < 1.5 * phrase.size;
    // A name set like the others is a row with no values.
    const next = blocks.find(({ firstRow, first }) => firstRow === block.lastRow + 1 && first === 0)?.phrases[0];
    const standsOut =
      !next || block.last > 0 || Math.abs(next.left - phrase.left) > 2 || fontOf(next) !== fontOf(phrase);
    const first = block.first === 0 && standsOut ? 0 : [0, 1].find(isCentred);
    if (first !== undefined) Object.assign(block, { first, last: columns.length - 1 });
  }
}

/** The label of a group of rows may wrap beside the group's second row. */
function joinWrappedLabels(byRow: readonly Block[][], at: number): void {
  const labels = byRow.flatMap((blocks) => blocks.filter(({ first, last }) => first === at && last === at));
  if (labels.length > 0.7 * byRow.length || !/^\p{Lu}/u.test(labels[0]?.phrases[0]?.text ?? "")) return;
  const wraps = (before: Block, label: Block): boolean => {
    const [upper, lower] = [before.phrases.at(-1) as Phrase, label.phrases[0] as Phrase];
    const isOneOfRow = (byRow[before.firstRow]?.length ?? 0) > 1;
    return isOneOfRow && lower.baseline - upper.baseline < 1.4 * lower.size && /^(\p{Ll}{2}|\()/u.test(lower.text);
  };
  for (const [label, ...rest] of runsOf(labels, wraps)) {
    for (const part of rest) {
      label?.phrases.push(...part.phrases);
      const blocks = byRow[part.firstRow] as Block[];
      blocks.splice(blocks.indexOf(part), 1);
      Object.assign(label as Block, { lastRow: part.lastRow });
    }
  }
}

function fontOf({ words }: Phrase): string | undefined {
  return words[0]?.glyphs[0]?.font.name;
}

/** A label set in the middle of its group of rows belongs to them all, and not to the row that it is beside. */
function spreadCentredCells(byRow: readonly Block[][], at: number, column: Column, rules: readonly Box[]): void {
  const isOwn = ({ first, last }: Block): boolean => first === at && last === at;
  const labels = byRow.flatMap((blocks) => blocks.filter(isOwn));
  if (labels.length === 0 || labels.length > 0.75 * byRow.length) return;
  const boxes = byRow.map((blocks) => around(blocks.filter((one) => !isOwn(one)).flatMap(({ phrases }) => phrases)));
  const isCrossed = (row: number): boolean =>
    byRow[row]?.some((one) => !isOwn(one) && one.first <= at && one.last >= at) ?? false;
  const isRuledOff = (row: number): boolean =>
    rules.some(
      (rule) =>
        overlapX(rule, column) > 0 &&
        rule.top > middleY(boxes[row - 1] as Box) &&
        rule.top < middleY(boxes[row] as Box),
    );
  const groups: [Block, number, number][] = [];
  let start = 0;
  for (const [index, label] of labels.entries()) {
    while (isCrossed(start)) start++;
    const [own, box] = [label.firstRow, around(label.phrases)];
    const limit = labels[index + 1]?.firstRow ?? byRow.length;
    const isCentred = (end: number): boolean =>
      Math.abs(((boxes[start]?.top ?? 0) + (boxes[end]?.bottom ?? 0)) / 2 - middleY(box)) <
      0.3 * (label.phrases[0]?.size ?? 0);
    let end = Math.max(own, label.lastRow);
    while (end < limit && !isCentred(end) && !isCrossed(end)) end++;
    if (end >= limit || isCrossed(end)) return;
    for (let row = start + 1; row <= end; row++) if (isRuledOff(row) || isCrossed(row)) return;
    groups.push([label, start, end]);
    start = end + 1;
  }
  // One value that happens to stand in the middle of an empty column is no label.
  const isChance = labels.length === 1 && at > 0 && isNumeric(labels[0]?.phrases[0]?.text ?? "");
  if (isChance || start < byRow.length - (labels.length > 1 ? 1 : 0)) return;
  for (const [label, from, to] of groups) Object.assign(label, { firstRow: from, lastRow: to });
}
