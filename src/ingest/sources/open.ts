import iconv from "iconv-lite";
import type { Paper } from "../../papers/paper.ts";
import { unreadable } from "../limits.ts";
import { firstBytes, inspectZip, readWhole } from "./bytes.ts";
import { openDelimited } from "./delimited.ts";
import { gridsOf } from "./document-grids.ts";
import { openDocument } from "./documents.ts";
import { encodingOf } from "./encoding.ts";
import type { OpenedFile, Source } from "./grid.ts";
import { openJson } from "./json.ts";
import { openParquet } from "./parquet.ts";

export type Format = Paper["format"] | "workbook" | "Parquet" | "JSON" | "text";

const FORMATS = "Save the table as CSV, xlsx, ods, Parquet, JSON, docx, HTML or PDF";
const JATS =
  /^\s*(<[?!][^>]*>\s*)*<(\w+:)?(article|pmc-articleset|book|book-part-wrapper|table-wrap)[\s>]|<!DOCTYPE article/;
const LATEX = /^\s*\\(documentclass|begin\{(table|tabular|longtable))/m;

/** The content decides the format, since instruments often write text or HTML as `.xls`. */
export async function formatOf(path: string): Promise<Format> {
  const start = await firstBytes(path);
  const magic = start.toString("latin1", 0, 8);
  if (start.length === 0) throw unreadable("The file is empty. Export it again.");
  if (magic.startsWith("%PDF") || (/\.pdf$/i.test(path) && start.subarray(0, 1024).includes("%PDF-"))) return "PDF";
  if (magic.startsWith("PAR1\x15")) return "Parquet";
  if (magic.startsWith("PK\x03\x04")) {
    const { names } = inspectZip(await readWhole(path), "");
    if (names.includes("word/document.xml")) return "Word";
    if (names.some((name) => /^xl\/|^content\.xml$/.test(name))) return "workbook";
    throw unreadable("The file is a zip archive, not a workbook or a Word document. Unpack it, and add its folder.");
  }
  if (magic.startsWith("\xd0\xcf\x11\xe0")) {
    if (/\.doc$/i.test(path)) throw unreadable("Old Word files are not supported. Save it as docx.");
    return "workbook";
  }
  if (/\.pdf$/i.test(path))
    throw unreadable(
      "The file is not a PDF, though it is named as one. It may be a publisher's login page: download it again.",
    );
  const text = iconv.decode(start.subarray(0, 4096), await encodingOf(start));
  if ((text.match(/(?!\s)\p{Cc}/gu)?.length ?? 0) > 2 + text.length / 20 || !/[\n\r -~]/.test(text)) {
    throw unreadable(`The file is not text, nor a known kind of table. ${FORMATS}.`);
  }
  if (/^\s*<\?xml[^>]*>.*urn:schemas-microsoft-com:office:spreadsheet/s.test(text)) return "workbook";
  if (/\.x?html?(\.gz)?$/i.test(path) || /^\s*<(!doctype html|html|table(?!-)|meta)\b/i.test(text)) return "HTML";
  if (JATS.test(text) || /^\s*<\?xml/.test(text)) return "JATS";
  if (/\.(tex|ltx)(\.gz)?$/i.test(path) || LATEX.test(text)) return "LaTeX";
  const isJson = /\.(json|jsonl|ndjson)(\.gz)?$/i.test(path) || /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(text);
  return isJson ? "JSON" : "text";
}

export function isDocument(format: Format): format is Paper["format"] {
  return ["PDF", "JATS", "LaTeX", "Word", "HTML"].includes(format);
}

export async function openGrids(source: Source): Promise<OpenedFile> {
  const format = await formatOf(source.path);
  if (isDocument(format)) return gridsOf(await openDocument(format, source));
  if (format === "workbook")
    return { grids: await (await import("./workbook.ts")).openWorkbook(await readWhole(source.path)) };
  return { grids: [await { Parquet: openParquet, JSON: openJson, text: openDelimited }[format](source)] };
}
