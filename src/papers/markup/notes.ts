import { footnotesIn, startsNote } from "../footnotes.ts";
import type { Footnote } from "../paper.ts";
import { nameOf } from "./elements.ts";

/** The paragraphs straight after a table that start as notes do. */
export function notesAfter(table: Element, textOf: (paragraph: Element) => string): Footnote[] {
  const paragraphs: string[] = [];
  for (let next = table.nextElementSibling; next && nameOf(next) === "p"; next = next.nextElementSibling) {
    const text = textOf(next);
    if (text !== "" && !startsNote(text)) break;
    paragraphs.push(text);
  }
  return footnotesIn(paragraphs);
}
