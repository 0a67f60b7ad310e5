import { hint } from "../../support/command-hints.ts";
import { CatatqaError } from "../../support/errors.ts";
import { counted, listed } from "../../support/words.ts";
import { doiIn } from "../captions.ts";
import { noTables, PAPER_LIMITS, pastPaperLimit, unreadablePaper } from "../limits.ts";
import type { Paper, PaperOptions, Region } from "../paper.ts";
import { median, runsOf } from "./geometry.ts";
import { withTextPage } from "./glyphs.ts";
import { joined, type Part } from "./parts.ts";
import { metadata, type Pdf, pdfLibrary, withPage, withPdf } from "./pdfium.ts";
import { wrappedText } from "./phrases.ts";
import { type PageReading, readPage } from "./read-page.ts";
import type { Sheet } from "./sheet.ts";

const TROUBLES = {
  scanned: "a scan or a picture, with no text. Run text recognition (OCR) on it first",
  garbled:
    "set in fonts that do not say which characters they show. Use the publisher's XML, or run text recognition (OCR)",
  damaged: "damaged. Download or save the file again",
};
type Trouble = keyof typeof TROUBLES;

/** Reads one page at a time, and keeps only its tables. */
export async function readPdf(
  bytes: Uint8Array,
  options: PaperOptions,
  onPage: (page: number, of: number) => void,
): Promise<Paper> {
  return withPdf(await pdfLibrary(), bytes, (pdf) => paperIn(pdf, options, onPage));
}

function paperIn(pdf: Pdf, options: PaperOptions, onPage: (page: number, of: number) => void): Paper {
  const numbers = chosenPages(pdf, options);
  const tables: Pick<Part, "table" | "isPlain" | "isAtBottom">[] = [];
  const troubles = new Map<Trouble, number[]>();
  const missed = new Map<string, number>();
  let front: Sheet[] | undefined;
  for (const number of numbers) {
    onPage(number, pdf.pages);
    const regions = options.regions?.filter(({ page }) => page === number) ?? [];
    const reading = readingOf(pdf, number, regions);
    if (number === 1) front = reading?.sheets;
    const trouble = reading ? reading.trouble : "damaged";
    if (trouble) troubles.set(trouble, [...(troubles.get(trouble) ?? []), number]);
    for (const label of reading?.missed ?? []) missed.set(label, number);
    for (const part of reading?.parts ?? []) {
      const last = tables.at(-1);
      const table = last && joined(last, part);
      if (last && table)
        Object.assign(last, { table, isAtBottom: part.isAtBottom, isPlain: last.isPlain || part.isPlain });
      else tables.push({ table: part.table, isPlain: part.isPlain, isAtBottom: part.isAtBottom });
    }
  }
  const unread = [...troubles].map(([trouble, pages]) => `${pagesAre(pages)} ${TROUBLES[trouble]}.`);
  if ([...troubles.values()].flat().length === numbers.length)
    throw (troubles.has("damaged") ? unreadablePaper : noTables)(unread.join(" "));
  for (const [label, page] of missed) {
    if (tables.some(({ table }) => table.label === label)) continue;
    unread.push(
      `Page ${page} has the caption of table ${label}, but no table was found there. If it is not a picture, mark its region on the page ${hint("--regions")}.`,
    );
  }
  const source = sourceOf(pdf, front ?? readingOf(pdf, 1, [])?.sheets ?? []);
  // A paper gives its tables captions.
  const isPaper = source.doi !== undefined || tables.some(({ table }) => table.caption);
  const kept = tables.filter(({ isPlain }) => isPlain || !isPaper).map(({ table }) => table);
  const passed = tables.flatMap(({ table, isPlain }) => (isPlain || !isPaper ? [] : (table.page ?? [])));
  for (const page of new Set(passed))
    unread.push(
      `Page ${page} has text in columns with no caption. If it is a table, mark its region on the page ${hint("--regions")}.`,
    );
  return { format: "PDF", ...source, pages: pdf.pages, tables: kept, unread };
}

function readingOf(pdf: Pdf, number: number, regions: readonly Region[]): PageReading | undefined {
  return withPage(pdf, number, (page) => withTextPage(pdf, page, (source) => readPage(source, number, regions)));
}

function chosenPages({ pages: count }: Pdf, { pages, regions = [] }: PaperOptions): number[] {
  if (count === 0) throw unreadablePaper("The PDF is damaged: it has no pages. Download or save it again.");
  const beyond = [...(pages ?? []), ...regions.map(({ page }) => page)].find((page) => page > count);
  if (beyond)
    throw new CatatqaError("invalid_input", `There is no page ${beyond}. The PDF has ${counted(count, "page")}.`);
  if ((pages?.length ?? count) > PAPER_LIMITS.pages)
    throw pastPaperLimit("It has", PAPER_LIMITS.pages, "pages", `Choose some pages ${hint("--pages")}`);
  if (!pages) return Array.from({ length: count }, (_, at) => at + 1);
  return [...new Set([...pages, ...regions.map(({ page }) => page)])].sort((a, b) => a - b);
}

function pagesAre(pages: readonly number[]): string {
  const ranges = runsOf(pages, (before, page) => page === before + 1).map((run) =>
    run.length > 1 ? `${run[0]}-${run.at(-1)}` : `${run[0]}`,
  );
  return pages.length === 1 ? `Page ${pages[0]} is` : `Pages ${listed(ranges)} are`;
}

/** The title and DOI, from the file's own description or else from its first page. */
function sourceOf(pdf: Pdf, sheets: readonly Sheet[]): Pick<Paper, "title" | "doi"> {
  const stated = metadata(pdf, "Title").trim();
  const isFileName = /^Microsoft Word|\.\w{2,4}$|^\S*$|\d\.\.\d/.test(stated);
  const text = sheets.flatMap(({ phrases }) => phrases.map((phrase) => phrase.text)).join("\n");
  return { title: isFileName ? largestText(sheets[0]) : stated, doi: doiIn(`${metadata(pdf, "Subject")}\n${text}`) };
}

function largestText(sheet: Sheet | undefined): string | undefined {
  const phrases = sheet?.phrases ?? [];
  const size = Math.max(...phrases.filter(({ words }) => words.length >= 4).map((phrase) => phrase.size));
  if (size < 1.15 * median(phrases.map((phrase) => phrase.size))) return undefined;
  const alike = phrases.filter((phrase) => Math.abs(phrase.size - size) < 0.1).sort((a, b) => a.top - b.top);
  const blocks = runsOf(alike, (before, phrase) => phrase.top - before.bottom < 1.5 * size).map((run) =>
    wrappedText(run),
  );
  return blocks.find((text) => text.split(" ").length >= 4);
}
