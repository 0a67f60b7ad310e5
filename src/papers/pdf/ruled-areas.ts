import type { Box } from "../paper.ts";
import { around, clusters, heightOf, holds, median, middleY, overlapX, share, touches, widthOf } from "./geometry.ts";
import { type Line, linesOf } from "./phrases.ts";
import type { Sheet } from "./sheet.ts";

/** Areas that level and upright rules divide into boxes. */
export function boxedAreas({ rules }: Sheet): Box[] {
  const uprights = rules.vertical.filter((rule) => heightOf(rule) > 6);
  const free = new Set(rules.horizontal);
  const areas: Box[] = [];
  const unseen = new Set(uprights);
  for (const start of unseen) {
    unseen.delete(start);
    const [vertical, horizontal] = [[start], [] as Box[]];
    for (const upright of vertical) {
      for (const level of free) {
        if (!touches(level, upright, 2)) continue;
        free.delete(level);
        horizontal.push(level);
        for (const other of unseen) if (touches(level, other, 2) && unseen.delete(other)) vertical.push(other);
      }
    }
    const area = around([...vertical, ...horizontal]);
    const hasInner = vertical.some(({ left }) => left > area.left + 8 && left < area.right - 8);
    if (hasInner && clusters(horizontal, middleY, 3).length >= 2) areas.push(area);
  }
  return areas;
}

type Band = Box & { kind: "cells" | "plain" | "other" };

/** Areas between level rules of one length, as journals set their tables. */
export function ruledAreas(sheet: Sheet): Box[] {
  const long = [...sheet.rules.horizontal, ...sheet.edges].filter((rule) => widthOf(rule) > 60);
  const stacks = clusters(long, ({ left }) => left, 4).flatMap((alike) => clusters(alike, ({ right }) => right, 4));
  return stacks.flatMap((stack) => {
    const { left, right } = around(stack);
    const ys = clusters(stack, middleY, 1).map((level) => middleY(around(level)));
    const runs: Band[][] = [[]];
    for (const [at, bottom] of ys.slice(1).entries()) {
      const band = bandOf({ left, right, top: ys[at] ?? 0, bottom }, sheet);
      if (band.kind === "other") runs.push([]);
      else runs.at(-1)?.push(band);
    }
    return runs.flatMap((run) => {
      const [first, last] = [
        run.findIndex(({ kind }) => kind === "cells"),
        run.findLastIndex(({ kind }) => kind === "cells"),
      ];
      const upper = run[first - 1];
      // The name of a group of columns may have a band to itself.
      const start = upper && heightOf(upper) < 30 ? first - 1 : first;
      return first < 0 ? [] : [around(run.slice(start, last + 1))];
    });
  });
}

function bandOf(box: Box, sheet: Sheet): Band {
  const inside = sheet.phrases.filter(
    (phrase) => middleY(phrase) > box.top && middleY(phrase) < box.bottom && overlapX(phrase, box) > 0,
  );
  const lines = linesOf(inside);
  const size = median(lines.map((line) => line.size)) || 10;
  const gaps = [...lines, { top: box.bottom }].map(({ top }, at) => top - (lines[at - 1]?.bottom ?? box.top));
  const hasPictures = [...sheet.drawings.images, ...sheet.drawings.curves].some((one) => holds(box, one));
  const isOther =
    inside.some((phrase) => phrase.left < box.left - size || phrase.right > box.right + 2 * size) ||
    [...sheet.captions, ...sheet.figureCaptions].some((caption) => inside.includes(caption)) ||
    Math.max(...gaps) > (lines.length === 0 ? 1.6 : hasPictures ? 9 : 5) * size ||
    isRunningText(lines, box, sheet);
  if (isOther) return { ...box, kind: "other" };
  return {
    ...box,
    kind: lines.some(({ hasCells }) => hasCells) ? "cells" : lines.length > 2 ? "other" : "plain",
  };
}

/** Long text in a cell has other cells beside it, which are short. */
function isRunningText(lines: readonly Line[], box: Box, { prose }: Sheet): boolean {
  const long = lines.flatMap(({ phrases }) => phrases.filter((phrase) => prose.has(phrase)));
  if (long.length < 2) return false;
  const isAllProse = ({ phrases }: Line): boolean => phrases.every((phrase) => prose.has(phrase));
  const atEdge = long.filter(
    (phrase) => phrase.left < box.left + 3 * phrase.size && widthOf(phrase) > 0.42 * widthOf(box),
  );
  const alone = lines.filter((line) => isAllProse(line) && line.phrases.some((phrase) => atEdge.includes(phrase)));
  const inSecondColumn = long.filter((phrase) => Math.abs(widthOf(phrase) / widthOf(box) - 0.48) < 0.025);
  return (
    alone.length >= Math.max(2, 0.4 * lines.length) ||
    (inSecondColumn.length >= 6 && share(long, (one) => inSecondColumn.includes(one)) > 0.7)
  );
}
