import type { Box } from "../paper.ts";
import { alignedRuns, linesGoingOn } from "./aligned-areas.ts";
import { around, heightOf, holds, median, middleY, overlapX, overlapY, share, touches, widthOf } from "./geometry.ts";
import { type Found, type FoundGrid, findGrid } from "./grid.ts";
import { isTable, isUnderFigureCaption } from "./is-table.ts";
import { isNote } from "./notes.ts";
import { isNumeric, type Line, linesOf, lineText, type Phrase } from "./phrases.ts";
import { boxedAreas, ruledAreas } from "./ruled-areas.ts";
import type { Sheet } from "./sheet.ts";
import { giveCaptions } from "./table-captions.ts";

/** Finds the tables of a sheet, with their captions. The surest evidence goes first, and takes its text. */
export function findTables(sheet: Sheet, chosen: readonly Box[]): Found[] {
  const free = new Set(sheet.phrases);
  const tables: Found[] = [];
  const linesIn = (area: Box): Line[] => linesOf([...free, ...sheet.sideways].filter((phrase) => holds(area, phrase)));
  const consider = (by: Found["by"], lines: Line[], area: Box = around(lines)): void => {
    if (lines.length < (by === "user" ? 1 : 2)) return;
    const text = around(lines);
    if (by !== "user" && tables.some(({ box }) => touches(box, text, -1))) return;
    const table = { ...gridOf(lines, sheet), by, lines, box: { ...around([area, text]), ...ruledEnds(text, area) } };
    if (by !== "user" && !isTable(table, sheet)) return;
    tables.push(table);
    for (const line of lines) for (const phrase of line.phrases) free.delete(phrase);
  };
  const bySize = (a: Box, b: Box): number => widthOf(b) * heightOf(b) - widthOf(a) * heightOf(a);
  for (const area of chosen) consider("user", withoutCaptionAndNotes(linesIn(area), sheet), area);
  const [boxed, ruled] = [boxedAreas(sheet).sort(bySize), ruledAreas(sheet).sort(bySize)];
  // Upright rules may run through only a part of a table.
  const isPart = (area: Box): boolean =>
    ruled.some(
      (one) =>
        holds(one, area) &&
        heightOf(one) > heightOf(area) + 8 &&
        !boxed.some(
          (other) => other !== area && holds(one, other) && overlapY(other, area) < 0 && heightOf(other) > 30,
        ),
    );
  for (const area of boxed.filter((one) => !isPart(one)))
    consider("boxes", withoutCaptionAndNotes(linesIn(area), sheet), area);
  for (const area of [...ruled, ...boxed.filter(isPart)]) {
    const lines = linesIn(area);
    if (lines.length > 0)
      consider("rules", withoutCaptionAndNotes(withOpenEnds(lines, area, [...free], sheet), sheet), area);
  }
  for (const lines of alignedRuns([...free], sheet)) {
    if (lines.every(({ phrases }) => phrases.every((phrase) => free.has(phrase))))
      consider("alignment", withoutCaptionAndNotes(lines, sheet));
  }
  giveCaptions(tables, sheet, (phrase) => !free.has(phrase));
  return tables.filter((table) => table.caption || table.by === "user" || !isUnderFigureCaption(table, sheet));
}

export function gridOf(lines: readonly Line[], { rules, edges }: Sheet, headerLines?: number): FoundGrid {
  return findGrid(lines, { ...rules, horizontal: [...rules.horizontal, ...edges] }, headerLines);
}

/** A frame may reach past the table, around its caption and notes. */
function ruledEnds(text: Box, area: Box): Pick<Box, "top" | "bottom"> {
  const near = (edge: number, own: number): number => (Math.abs(edge - own) < 10 ? edge : own);
  return {
    top: Math.min(text.top, near(area.top, text.top)),
    bottom: Math.max(text.bottom, near(area.bottom, text.bottom)),
  };
}

/** A table may lack its top rule, or its bottom rule where it goes on overleaf. */
function withOpenEnds(lines: Line[], area: Box, free: readonly Phrase[], sheet: Sheet): Line[] {
  const outside = linesOf(free.filter((phrase) => overlapX(phrase, area) > 0 && !holds(area, phrase)));
  const isWithin = (line: Line): boolean => line.left > area.left - line.size && line.right < area.right + line.size;
  const whileRows = (next: Line[], isClosed: boolean): Line[] => {
    const end = next.findIndex((line) => !isWithin(line) || (isClosed && isNote(line)));
    const more = linesGoingOn(lines, end < 0 ? next : next.slice(0, end), sheet);
    const widest = Math.max(...lines.map(({ phrases }) => phrases.length));
    const [first] = more;
    const isNear = first && Math.max(first.top - area.bottom, area.top - first.bottom) < 1.3 * first.size;
    return isNear && more.slice(0, 3).some(({ phrases }) => phrases.length >= Math.max(2, 0.6 * widest)) ? more : [];
  };
  const under = whileRows(
    outside.filter((line) => middleY(line) > area.bottom),
    lines.length > 3,
  );
  const over = whileRows(outside.filter((line) => middleY(line) < area.top).reverse(), false);
  const isHeader = over.length <= 4 && over.every(({ phrases }) => share(phrases, ({ text }) => isNumeric(text)) < 1);
  return [...(isHeader ? over.reverse() : []), ...lines, ...under];
}

function withoutCaptionAndNotes(lines: readonly Line[], { captions }: Sheet): Line[] {
  const whole = around(lines);
  let start = lines.slice(0, 3).findIndex(({ phrases }) => phrases.some((phrase) => captions.includes(phrase))) + 1;
  const isWide = (line: Line | undefined): boolean =>
    line?.hasCells === false && line.left < whole.left + 2 * line.size;
  while (start > 0 && isWide(lines[start])) start++;
  const second = median(lines.flatMap(({ phrases }) => phrases[1]?.left ?? []));
  const isSentence = ({ phrases: [first], size }: Line): boolean =>
    first !== undefined && first.left < whole.left + 2 * size && first.right > second + size && first.words.length > 5;
  const lastRow = lines.findLastIndex(
    (line) => line.hasCells && !isNote(line) && !(isSentence(line) && lineText(line).endsWith(".")),
  );
  const note = lines.findIndex(
    (line, at) =>
      at > lastRow && (isNote(line) || isSentence(line) || (isWide(line) && line.right > second + line.size)),
  );
  return lines.slice(start, note < 0 ? undefined : note);
}
