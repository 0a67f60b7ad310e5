import { startsNote } from "../footnotes.ts";
import { median, middleY, overlapX, overlapY, runsOf, widthOf } from "./geometry.ts";
import type { Found } from "./grid.ts";
import { type Line, linesOf, lineText, type Phrase, phraseOf, wrappedText } from "./phrases.ts";
import type { Sheet } from "./sheet.ts";

/** The paragraphs close under a table that are in small print, or start as notes do. */
export function notesUnder(table: Found, others: readonly Found[], sheet: Sheet): string[] {
  const { box } = table;
  const end = Math.min(
    ...[...others.map((other) => other.box), ...sheet.captions, ...sheet.figureCaptions]
      .filter((one) => overlapX(one, box) > 0 && one.top > box.bottom - 1 && one !== table.caption?.[0])
      .map(({ top }) => top),
  );
  const start = Math.max(box.bottom, table.caption?.at(-1)?.bottom ?? -Infinity);
  const under = sheet.phrases.filter((one) => middleY(one) > start && middleY(one) < end && overlapX(one, box) > 0);
  const bodySize = median([...sheet.prose].map(({ size }) => size));
  const ownSize = median(table.lines.map(({ size }) => size));
  const isMarked = (line: Line): boolean => startsNote(lineText(line));
  const lines: Line[] = [];
  for (const line of linesOf(withMarksJoined(under))) {
    const last = lines.at(-1);
    const gap = (line.top - (last?.bottom ?? start)) / line.size;
    const isSmall = line.size < 0.96 * Math.max(bodySize, ownSize);
    const isNote = last
      ? (gap < 0.8 && line.size < 1.05 * last.size) || (gap < 1.6 && isMarked(line))
      : gap < 2.2 && (isSmall || isMarked(line));
    if (!isNote) break;
    lines.push(line);
  }
  const wraps = (before: Line, line: Line): boolean => !isMarked(line) && widthOf(before) > 0.75 * widthOf(box);
  return runsOf(lines, wraps).map((run) => wrappedText(run.flatMap(({ phrases }) => phrases)));
}

/** A note may hang well to the right of its raised mark. */
function withMarksJoined(phrases: readonly Phrase[]): Phrase[] {
  const all = new Set(phrases);
  for (const mark of phrases.filter(({ text }) => text.length <= 2)) {
    const note = [...all].find(
      (one) =>
        one.size > mark.size &&
        overlapY(one, mark) > 0 &&
        one.left > mark.right &&
        one.left - mark.right < 3 * one.size,
    );
    if (note && all.delete(note) && all.delete(mark)) all.add(phraseOf([...mark.words, ...note.words]));
  }
  return [...all];
}

export function isNote(line: Line): boolean {
  return line.phrases.length <= 2 && startsNote(lineText(line)) && /[a-z]{3}/.test(line.phrases.at(-1)?.text ?? "");
}
