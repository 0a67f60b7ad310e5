import type { Box } from "../paper.ts";
import { around, clusters, median, middleX, middleY, overlapX, overlapY, share, widthOf } from "./geometry.ts";
import { isNote } from "./notes.ts";
import { type Line, linesOf, lineText, type Phrase } from "./phrases.ts";
import type { Sheet } from "./sheet.ts";

/** Runs of lines whose phrases stand in columns, among the phrases that no ruled table took. */
export function alignedRuns(phrases: readonly Phrase[], sheet: Sheet): Line[][] {
  const runs: Line[][] = [];
  for (const lane of lanesOf(phrases, sheet)) {
    const lines = linesOf(lane);
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at] as Line;
      if (!line.hasCells || isText(line, sheet)) continue;
      const run = [line, ...linesGoingOn([line], lines.slice(at + 1), sheet)];
      if (run.length < 2) continue;
      const over = lines.slice(Math.max(0, at - 3), at).filter((one) => !runs.at(-1)?.includes(one));
      runs.push(withNamesOver(run, over, sheet));
      at += run.length - 1;
    }
  }
  // Lanes overlap, and the one that holds most of a table is the right one.
  return runs.sort((a, b) => b.length - a.length);
}

/** The first lines of a header may hold one phrase each, clear of the first column. */
function withNamesOver(run: Line[], over: readonly Line[], sheet: Sheet): Line[] {
  const [first, before, box] = [run[0] as Line, over.at(-1), around(run)];
  if (!before || isText(before, sheet) || first.top - before.bottom > 1.2 * first.size) return run;
  // A name centred beside a header of two lines stands half a line over the lower.
  const isClear = before.left > box.left + 3 * first.size || (overlapY(before, first) > 0 && overlapX(before, box) > 0);
  const isName = isClear && before.right <= box.right + first.size;
  return isName ? withNamesOver([before, ...run], over.slice(0, -1), sheet) : run;
}

function isText({ phrases }: Line, { prose, captions, figureCaptions }: Sheet): boolean {
  const isCaption = (phrase: Phrase): boolean => captions.includes(phrase) || figureCaptions.includes(phrase);
  return phrases.some(isCaption) || phrases.every((phrase) => prose.has(phrase));
}

/** The leading lines of `next` that keep to the columns of a table. They may lie under it or over it. */
export function linesGoingOn(table: readonly Line[], next: readonly Line[], sheet: Sheet): Line[] {
  const taken: Line[] = [];
  let sure = 0;
  for (const line of next) {
    const known = [...table, ...taken];
    const box = around(known);
    const gap = Math.max(line.top - box.bottom, box.top - line.bottom) / line.size;
    const pitch =
      median(known.slice(1).map((one, at) => Math.abs(one.baseline - (known[at]?.baseline ?? 0)))) / line.size;
    const recent = known.filter(({ phrases }) => phrases.length > 1).slice(-6);
    const isLongCell = recent.some(({ phrases }) =>
      phrases.slice(1).some((one) => Math.abs(one.left - line.left) < 1 || Math.abs(middleX(one) - middleX(line)) < 1),
    );
    if (gap > Math.max(2.4, 1.2 * pitch) || overlapX(line, box) <= 0) break;
    if ((isText(line, sheet) && !isLongCell) || (isNote(line) && line.size < 0.97 * (table[0]?.size ?? 0))) break;
    const crosses = (phrase: Phrase): boolean =>
      share(recent, ({ phrases }) => phrases.filter((other) => overlapX(phrase, other) > 0).length > 1) > 0.5;
    const isCrossing = line.phrases.some(crosses);
    if (
      isCrossing &&
      recent.length > 2 &&
      (line.phrases.length > 1 ? share(line.phrases, crosses) >= 0.5 : widthOf(line) > 0.7 * widthOf(box))
    )
      break;
    taken.push(line);
    if (line.hasCells) sure = taken.length;
    else if (!isLongCell && taken.length - sure > 3) break;
  }
  // The last row may wrap.
  for (const line of taken.slice(sure)) {
    const last = taken[sure - 1];
    const isInCell =
      last?.phrases.some((one) => overlapX(one, line) > 0) &&
      line.right < around(table).right + line.size &&
      line.size > 0.97 * last.size;
    const isCutOff = line.left > around(table).left + 2 * line.size || /^[\p{Ll}(]/u.test(lineText(line));
    if (!last || !isInCell || !isCutOff || line.baseline - last.baseline > 1.35 * line.size) break;
    sure++;
  }
  return taken.slice(0, sure);
}

/** Parts the two columns of a page, wherever running text stands in one of them. */
function lanesOf(phrases: readonly Phrase[], sheet: Sheet): Phrase[][] {
  const page = around([...sheet.prose]);
  const all = around(sheet.phrases);
  const narrow = [...sheet.prose].filter((phrase) => widthOf(phrase) < 0.55 * widthOf(all));
  const columns = clusters(narrow, ({ left }) => left, 1).filter((column) => column.length >= 5);
  if (columns.length === 0 || widthOf(page) <= 0) return [[...phrases]];
  const beside = columns.flat();
  const middle = middleX(all);
  const isLeft = (box: Box): boolean => box.right < middle + 15;
  const isRight = (box: Box): boolean => box.left > middle - 15;
  const lanes: [Phrase[], Phrase[], Phrase[]] = [[], [], []];
  for (const line of linesOf(phrases)) {
    const near = beside.filter(
      (one) => Math.abs(middleY(one) - middleY(line)) < 3.5 * one.size && (isLeft(one) || isRight(one)),
    );
    const isLevel = near.some((one) => middleY(one) <= line.bottom) && near.some((one) => middleY(one) >= line.top);
    const isParted = isLevel && line.phrases.every((phrase) => isLeft(phrase) || isRight(phrase));
    for (const phrase of line.phrases) {
      if (isParted || line.phrases.every(isLeft) || line.phrases.every(isRight))
        lanes[middleX(phrase) < middle ? 1 : 2].push(phrase);
      if (!isParted) lanes[0].push(phrase);
    }
  }
  return lanes;
}
