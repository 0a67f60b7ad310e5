import type { Box } from "../paper.ts";
import { around, middleY, overlapX } from "./geometry.ts";
import type { Found } from "./grid.ts";
import type { Phrase } from "./phrases.ts";
import { paragraphFrom, type Sheet } from "./sheet.ts";

/** How far a caption is from a table. One under it, or beside it, counts as further than one over it. */
export function captionDistance(caption: readonly Phrase[], table: Box): number {
  const box = around(caption);
  const size = caption[0]?.size ?? 10;
  if (overlapX(box, table) > -size)
    return middleY(box) < middleY(table)
      ? Math.max(0, table.top - box.bottom)
      : Math.max(0, box.top - table.bottom) + 0.7 * size;
  const isLevel = Math.abs(box.top - table.top) < 2 * size;
  if (isLevel) return 3 * size - overlapX(box, table) / 20;
  return box.bottom < table.top && box.left < table.left
    ? table.top - box.bottom + 3 * size - overlapX(box, table) / 20
    : Infinity;
}

export function giveCaptions(tables: readonly Found[], sheet: Sheet, isTaken: (phrase: Phrase) => boolean): void {
  const captions = new Set(
    sheet.captions.filter((start) => !isTaken(start)).map((start) => paragraphFrom(start, sheet, isTaken)),
  );
  const pairs = tables.flatMap((table) =>
    [...captions].map((caption) => ({
      table,
      caption,
      distance: captionDistance(caption, table.box) / (caption[0]?.size ?? 10),
    })),
  );
  for (const { table, caption, distance } of pairs.sort((a, b) => a.distance - b.distance)) {
    if (distance < 6 && !table.caption && captions.delete(caption)) table.caption = caption;
  }
}
