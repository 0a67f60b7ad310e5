import iconv from "iconv-lite";
import { withMarks } from "../../papers/footnotes.ts";
import { PAPER_LIMITS, pastPaperLimit } from "../../papers/limits.ts";
import type { Paper } from "../../papers/paper.ts";
import { readPaper } from "../../papers/read-paper.ts";
import { inspectZip, readWhole } from "./bytes.ts";
import { detectEncoding } from "./encoding.ts";
import type { Source } from "./grid.ts";

export type DocumentSource = Pick<Source, "path" | "originalPath" | "options" | "onRead">;

/** A document's tables as found, with how its text was decoded. */
export interface OpenedDocument extends Paper {
  encoding?: string;
  notes: string[];
}

export async function openDocument(format: Paper["format"], source: DocumentSource): Promise<OpenedDocument> {
  const document = await parsed(format, source);
  return { ...document, tables: document.tables.map(withMarks) };
}

async function parsed(format: Paper["format"], source: DocumentSource): Promise<OpenedDocument> {
  const { path, options, onRead } = source;
  if (format === "PDF") {
    const request = { task: format, path, options: { pages: options.pages, regions: options.regions } };
    return { ...(await readPaper(request, { onPage: (page, of) => onRead?.(page / of) })), notes: [] };
  }
  const bytes = await readWhole(path);
  if (format === "Word") {
    const xml = Buffer.from(inspectZip(bytes, "word/document.xml").content ?? []).toString();
    return { ...(await readPaper({ task: format, text: withinLimit(xml) })), notes: [] };
  }
  const { encoding, notes } = await detectEncoding(source);
  const text = withinLimit(iconv.decode(bytes, encoding));
  const paper = await readPaper(
    format === "LaTeX" ? { task: format, text, path: source.originalPath ?? path, encoding } : { task: format, text },
  );
  return { ...paper, encoding, notes };
}

/** Counts cells before any tree is built, since that takes far more memory than the text. */
function withinLimit(markup: string): string {
  const cell = /<(?:t[dh]|w:tc|(?:\w+:)?entry)[\s>/]/gi;
  for (let count = 0; cell.test(markup); count++) {
    if (count >= PAPER_LIMITS.cells)
      throw pastPaperLimit("The document has", PAPER_LIMITS.cells, "cells", "Save its table as CSV");
  }
  return markup;
}
