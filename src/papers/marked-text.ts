import { singleSpaced } from "../notation/text.ts";
import type { PaperCell } from "./paper.ts";

// Markup says what a piece of text is. Unicode's noncharacters carry that along until a cell's text is whole.
const [END, NOTE, CITATION, STRUCK, STRUCK_END, FRACTION] = [..."\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5"];
const SIGNS = /[\ufdd0-\ufdd6]/g;
export const LINE_BREAK = " \ufdd6 ";

const withoutSigns = (text: string): string => text.replace(SIGNS, "");
const one = (start = ""): string => `${start}[^${END}]*${END}`;
const several = (start = ""): string => `${one(start)}(?:[,;–⁻˒ -]{0,3}${one(start)})*`;
const NOTES = new RegExp(`[[(⁽]${several(NOTE)}[\\])⁾]|${several(NOTE)}`, "g");
const CITATIONS = new RegExp(`[[(⁽]${several(CITATION)}[\\])⁾]|${several(CITATION)}`, "g");
const STRUCK_TEXT = new RegExp(`${STRUCK}[^${STRUCK_END}]*${STRUCK_END}`, "g");

export const NUMBERS_APART = "A cell holds numbers that stand apart, so two cells may have been read as one.";

/** A reference to a footnote. */
export function noteMark(text: string): string {
  return `${NOTE}${withoutSigns(text)}${END}`;
}

export function citation(text: string): string {
  return `${CITATION}${withoutSigns(text)}${END}`;
}

export function struck(text: string): string {
  return `${STRUCK}${withoutSigns(text)}${STRUCK_END}`;
}

/** A fraction on one line. One of whole numbers has the fraction slash, which tells it from a ratio or a date. */
export function fraction(above: string, below: string): string {
  const [top, bottom] = [singleSpaced(above), singleSpaced(below)];
  const grouped = (part: string): string => (/.[ +−/×·-]/.test(part) ? `(${part})` : part);
  return FRACTION + (/^\d+ \d+$/.test(`${top} ${bottom}`) ? `${top}⁄${bottom}` : `${grouped(top)}/${grouped(bottom)}`);
}

/** The text as it is printed, less what is struck through. */
export function shownText(marked: string): string {
  return singleSpaced(withoutSigns(marked.replace(STRUCK_TEXT, "").replace(/(?<=\d)\ufdd5/g, " ")));
}

/** What a cell's marked text says. A part that is struck through was corrected, and is left out. */
export function cellText(marked: string): Pick<PaperCell, "text" | "bare" | "marks" | "isStruck" | "doubt"> {
  const text = shownText(marked);
  if (marked.search(SIGNS) < 0) return { text };
  if (text === "" && shownText(withoutSigns(marked)) !== "")
    return { text: shownText(withoutSigns(marked)), isStruck: true };
  const unnoted = marked.replace(STRUCK_TEXT, "").replace(NOTES, "");
  // A citation may be all that tells two labels apart.
  const uncited = unnoted.replace(CITATIONS, "");
  const bare = shownText(/^[^\p{L}\d]*\d/u.test(shownText(uncited)) ? uncited : unnoted);
  const marks = [...marked.matchAll(new RegExp(one(NOTE), "g"))].flatMap(
    ([mark]) =>
      shownText(mark)
        .normalize("NFKC")
        .replace(/[∗⁎]/g, "*")
        .match(/[^\s,[\]()^]+/g) ?? [],
  );
  const isStacked = /\d\s*\ufdd6[\s\ufdd6]*[-−+]?\d/.test(uncited) && !/\p{L}/u.test(bare);
  return {
    text,
    ...(bare !== "" && bare !== text && { bare }),
    ...(marks.length > 0 && { marks }),
    ...(isStacked && { doubt: NUMBERS_APART }),
  };
}
