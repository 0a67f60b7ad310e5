import type { Box } from "../paper.ts";
import type { Block } from "./blocks.ts";
import type { Column, Placed } from "./columns.ts";
import type { Rules } from "./drawings.ts";
import { around, clusters, middleX, middleY, overlapX, widthOf } from "./geometry.ts";
import { isNumeric } from "./phrases.ts";

/** The cells of a table whose rows are all ruled. A cell spans as far as no rule stops it. */
export function boxedBlocks(phrases: readonly Placed[], columns: readonly Column[], rules: Rules): Block[] {
  const whole = around(phrases);
  const isUnderline = (rule: Box): boolean =>
    phrases.some(
      (one) =>
        rule.top > one.baseline && rule.top < one.bottom + 1 && rule.left > one.left - 1 && rule.right < one.right + 1,
    );
  const inner = rules.horizontal.filter(
    (rule) => rule.top > whole.top && rule.top < whole.bottom && !isUnderline(rule),
  );
  const levels = clusters(inner, middleY, 3.5);
  const ys = [whole.top, ...levels.map((level) => middleY(around(level))), whole.bottom];
  const slots = ys.slice(1).map(() => columns.map((): Placed[] => []));
  for (const phrase of phrases) {
    slots[Math.max(0, ys.findIndex((y) => y > middleY(phrase)) - 1)]?.[phrase.first]?.push(phrase);
  }
  const within = (row: number, first: number, last: number): Placed[] =>
    slots[row]?.slice(first, last + 1).flat() ?? [];
  const isOpenRight = (row: number, at: number): boolean => {
    const [column, y] = [columns[at] as Column, ((ys[row] ?? 0) + (ys[row + 1] ?? 0)) / 2];
    if (!column.isRuled) return within(row, 0, at).some(({ last }) => last > at);
    return !rules.vertical.some((rule) => Math.abs(middleX(rule) - column.end) < 3 && rule.top < y && rule.bottom > y);
  };
  const isOpenBelow = (row: number, first: number, last: number): boolean =>
    columns
      .slice(first, last + 1)
      .every((column) => !levels[row]?.some((rule) => overlapX(rule, column) > 0.5 * widthOf(column)));

  const blocks: Block[] = [];
  const takenUntil = columns.map(() => -1);
  for (const row of slots.keys()) {
    for (let first = 0; first < columns.length; first++) {
      if ((takenUntil[first] ?? 0) >= row) continue;
      let last = first;
      while (last + 1 < columns.length && (takenUntil[last + 1] ?? 0) < row && isOpenRight(row, last)) {
        const [own, next] = [within(row, first, last), within(row, last + 1, last + 1)];
        // Some rows are drawn without their upright rules.
        if (own.length > 0 && next.length > 0 && own.every((one) => one.last <= last)) break;
        last++;
      }
      let lastRow = row;
      const held = within(row, first, last);
      while (lastRow + 1 < slots.length && isOpenBelow(lastRow, first, last)) {
        const next = within(lastRow + 1, first, last);
        if (areTwoCells(held, next, phrases)) break;
        held.push(...next);
        lastRow++;
      }
      takenUntil.fill(lastRow, first, last + 1);
      if (held.length > 0) blocks.push({ firstRow: row, lastRow, first, last, phrases: held });
    }
  }
  return blocks;
}

/** Some columns are drawn without their level rules. */
function areTwoCells(upper: readonly Placed[], lower: readonly Placed[], all: readonly Placed[]): boolean {
  const [before, after] = [upper.at(-1), lower[0]];
  if (!before || !after) return false;
  const isInRow = (own: Placed): boolean =>
    all.some((one) => one.first !== own.first && Math.abs(one.baseline - own.baseline) < 0.5);
  if (isInRow(before) && isInRow(after) && /^\p{Lu}/u.test(after.text)) return true;
  return after.baseline - before.baseline > 1.6 * after.size || (isNumeric(before.text) && isNumeric(after.text));
}
