import { heightOf, holds, median, overlapX, share } from "./geometry.ts";
import type { Found } from "./grid.ts";
import { isNumeric, wrappedText } from "./phrases.ts";
import type { Sheet } from "./sheet.ts";
import { captionDistance } from "./table-captions.ts";

const LIST_MARK = /^(\W|\(?\[?(\d+|[a-z]|[ivx]+)[.)\]]|\P{ASCII}{1,2})$/u;

/** Tells tables from lists, equations, tables of contents, references and the labels of plots. */
export function isTable(found: Found, sheet: Sheet): boolean {
  const { blocks, rows, columns, by, box, lines, isBoxed } = found;
  const counts = new Array<number>(rows).fill(0);
  for (const { firstRow, lastRow } of blocks)
    for (let row = firstRow; row <= lastRow; row++) counts[row] = (counts[row] ?? 0) + 1;
  if (counts.filter((count) => count > 1).length < 2) return false;
  const filled = filledShare(found);
  if (sheet.captions.some((caption) => captionDistance([caption], box) < 6 * caption.size)) return filled > 0.25;
  const curves = sheet.drawings.curves.filter((curve) => holds(box, curve)).length;
  if (filled < (isBoxed ? 0.3 : 0.5) || (curves > 10 && curves > blocks.length / 2)) return false;
  if (by === "boxes" && isBoxed) return true;
  const byColumn = textsByColumn(found);
  const [texts, first = [], last = []] = [byColumn.flat(), byColumn[0], byColumn.at(-1)];
  const isWordy =
    share(
      lines.flatMap(({ phrases }) => phrases),
      (phrase) => sheet.prose.has(phrase),
    ) > 0.25;
  if (columns === 2 && share(first, (text) => LIST_MARK.test(text)) > 0.6) return false;
  if (by !== "alignment") return rows >= 3 || (columns >= 3 && !isWordy);
  const isEquations =
    share(texts, (text) => /[=→⇌∑∫]/.test(text)) > 0.15 || share(last, (text) => /^\(\d+[a-z]?\)$/.test(text)) > 0.5;
  const isOverPicture = sheet.drawings.images.some((image) => holds(image, box) && heightOf(image) < 600);
  if (isEquations || isOverPicture || isWordy || rows < 3 || filled < 0.6) return false;
  const numeric = countNumericColumns(found);
  if (numeric === 1 && isContents(last)) return false;
  if (columns === 2) return numeric === 1 && rows >= 4;
  return numeric > 0 || (rows >= 4 && filled > 0.85 && median(texts.map(({ length }) => length)) < 25);
}

/** Whether it needs no caption to count as a table. */
export function isPlainlyTable(found: Found): boolean {
  if (found.isBoxed)
    return found.blocks.length > 0.5 * found.rows * found.columns && found.headerRows <= found.rows / 2;
  const numeric = countNumericColumns(found);
  if (numeric > 0 && found.rows >= 5 && filledShare(found) === 1) return true;
  return found.rows >= 3 && filledShare(found) > 0.7 && numeric >= (found.by === "alignment" ? 2 : 1);
}

function filledShare({ blocks, rows, columns }: Found): number {
  return (
    blocks.reduce((sum, one) => sum + (one.lastRow - one.firstRow + 1) * (one.last - one.first + 1), 0) /
    (rows * columns)
  );
}

function textsByColumn({ blocks, columns }: Found): string[][] {
  return Array.from({ length: columns }, (_, at) =>
    blocks.filter(({ first }) => first === at).map(({ phrases }) => wrappedText(phrases)),
  );
}

function countNumericColumns(found: Found): number {
  return textsByColumn(found).filter(
    (texts, at) => at > 0 && texts.length >= 0.5 * found.rows && share(texts, isNumeric) >= 0.6,
  ).length;
}

/** Page numbers only rise. */
function isContents(texts: readonly string[]): boolean {
  const pages = texts.map((text) => Number(/^S?-?(\d{1,3})$/.exec(text)?.[1]));
  return pages.every((page, at) => page >= (pages[at - 1] ?? 0));
}

/** The legend or the labels of a figure may stand in rows and columns too. */
export function isUnderFigureCaption(
  { box, isBoxed, blocks, headerRows }: Found,
  { figureCaptions, prose }: Sheet,
): boolean {
  return figureCaptions.some((caption) => {
    const between = { ...box, top: Math.min(box.bottom, caption.bottom), bottom: Math.max(box.top, caption.top) };
    const isParted = [...prose].filter((phrase) => holds(between, phrase)).length > 3;
    return (
      overlapX(caption, box) > -100 &&
      !isParted &&
      heightOf(between) < (headerRows > 0 && (isBoxed || blocks.length > 40) ? 0 : 200)
    );
  });
}
