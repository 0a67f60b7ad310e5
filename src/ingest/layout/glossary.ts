import type { Row } from "../sources/grid.ts";
import type { Heading } from "./names.ts";
import { kindOf, wordCount } from "./shape.ts";

const ENTRY = /^[#%!/*\s]*(?:column )?(.{1,60}?)\s*(?:[:=]|\s[-–]+)\s+(\D.{0,400})$/i;
/** One such line is more often a setting, as in "Sample: milled powder". */
const LEAST_ENTRIES = 2;

/** Archives explain their columns above the header, in lines such as `# pl_rade: Planet radius [km]`. */
export function withGlossary(headings: Heading[], above: readonly Row[]): Heading[] {
  const meanings = new Map<string, string>();
  for (const { cells } of above) {
    const [, name, meaning] = ENTRY.exec(cells.filter((cell) => cell.trim() !== "").join(", ")) ?? [];
    if (name && meaning && kindOf(meaning) === "word") meanings.set(name, meaning.trim());
  }
  const explained = headings.filter(({ typed }) => wordCount(meanings.get(typed) ?? "") > 1);
  if (explained.length < LEAST_ENTRIES) return headings;
  return headings.map((heading) => ({ ...heading, meaning: heading.meaning ?? meanings.get(heading.typed) }));
}
