import iconv from "iconv-lite";
import { withMarks } from "../../papers/footnotes.ts";
import { type Paper, type PaperTable, sheetNames, textRows } from "../../papers/paper.ts";
import { readPaper } from "../../papers/read-paper.ts";
import { LIMITS, pastLimit } from "../limits.ts";
import { inspectZip, readWhole } from "./bytes.ts";
import { detectEncoding } from "./encoding.ts";
import { fillMergesDown, type Grid, type Row, type Source } from "./grid.ts";

export type DocumentSource = Pick<Source, "path" | "options" | "onRead">;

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
    return { ...(await import("../../papers/markup/word.ts")).readWord(withinLimit(xml)), notes: [] };
  }
  const { encoding, notes } = await detectEncoding(source);
  const text = withinLimit(iconv.decode(bytes, encoding));
  const paper =
    format === "HTML"
      ? (await import("../../papers/markup/html.ts")).readHtml(text)
      : await readPaper(format === "JATS" ? { task: format, text } : { task: format, text, path, encoding });
  return { ...paper, encoding, notes };
}

/** Counts cells before any tree is built, since that takes far more memory than the text. */
function withinLimit(markup: string): string {
  const cell = /<(?:t[dh]|w:tc|(?:\w+:)?entry)[\s>/]/gi;
  for (let count = 0; cell.test(markup); count++) {
    if (count >= LIMITS.documentCells)
      throw pastLimit("The document", LIMITS.documentCells, "cells", "Save its table as CSV");
  }
  return markup;
}

export function gridsOf(document: OpenedDocument): Grid[] {
  const { format, encoding, notes } = document;
  const sheets = sheetNames(document);
  return document.tables.map((table, at) => {
    const merges = table.cells
      .filter(({ rows, columns }) => rows > 1 || columns > 1)
      .map(({ row, column, rows, columns }) => ({
        top: row + 1,
        bottom: row + rows,
        left: column,
        right: column + columns - 1,
      }));
    const rows = rowsOf(table);
    fillMergesDown(rows, merges);
    return {
      settings: { format, encoding, sheet: sheets[at] },
      notes,
      title: table.caption && typable(table.caption),
      footnotes: table.footnotes.map(({ mark, text }) => (mark ? `${mark} ${text}` : text)),
      headerRows: table.headerRows ? Array.from({ length: table.headerRows }, (_, row) => row + 1) : undefined,
      merges,
      rows: () => [rows],
    };
  });
}

/** Names are typed in questions and options, so TiO₂ is stored as TiO2. */
function typable(text: string): string {
  return text.replace(/[₀-₉₊₋\u{1d400}-\u{1d7ff}ﬀ-ﬆ]/gu, (character) => character.normalize("NFKC"));
}

function rowsOf({ cells, doubts, page }: PaperTable): Row[] {
  const rows = textRows(cells).map((texts, at): Row => ({ number: at + 1, cells: texts.map(typable), page }));
  const addDoubt = (row: Row | undefined, doubt: { at?: number; why: string }): void => {
    if (row) row.doubts = [...(row.doubts ?? []), doubt];
  };
  for (const { row, column, doubt, place } of cells) {
    if (doubt) addDoubt(rows[row], { at: column, why: doubt });
    if (place) (rows[row] as Row).page = place.page;
  }
  for (const why of doubts) addDoubt(rows[0], { why });
  return rows;
}
