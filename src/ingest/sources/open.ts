import iconv from "iconv-lite";
import { unreadable } from "../limits.ts";
import { firstBytes, inspectZip, readWhole } from "./bytes.ts";
import { openDelimited } from "./delimited.ts";
import { detectEncoding, utf16Kind } from "./encoding.ts";
import type { Grid, Source } from "./grid.ts";
import { openJson } from "./json.ts";
import { openParquet } from "./parquet.ts";

const FORMATS = "Save the table as CSV, xlsx, ods, Parquet, JSON, docx or HTML";

/** The grids of a file. Its content decides the format, since instruments often write text or HTML as `.xls`. */
export async function openGrids(source: Source): Promise<Grid[]> {
  const { path } = source;
  const start = await firstBytes(path);
  const magic = start.toString("latin1", 0, 8);
  if (start.length === 0) throw unreadable("The file is empty. Export it again.");
  if (magic.startsWith("%PDF")) throw unreadable(`PDF files are not supported. ${FORMATS}.`);
  if (magic.startsWith("PAR1\x15")) return [await openParquet(source)];
  if (magic.startsWith("PK\x03\x04")) return openZipped(await readWhole(path));
  if (magic.startsWith("\xd0\xcf\x11\xe0")) {
    if (/\.doc$/i.test(path)) throw unreadable("Old Word files are not supported. Save it as docx.");
    return openWorkbook(await readWhole(path));
  }
  const text = iconv.decode(start.subarray(0, 4096), utf16Kind(start) ?? "utf-8");
  if ((text.match(/(?!\s)\p{Cc}/gu)?.length ?? 0) > 2 + text.length / 20) {
    throw unreadable(`The file is not text, nor a known kind of table. ${FORMATS}.`);
  }
  if (/^\s*<\?xml[^>]*>.*urn:schemas-microsoft-com:office:spreadsheet/s.test(text))
    return openWorkbook(await readWhole(path));
  if (/\.x?html?(\.gz)?$/i.test(path) || /^\s*<(!doctype html|html|table|meta)\b/i.test(text)) {
    const [{ openHtml }, bytes] = await Promise.all([import("./documents.ts"), readWhole(path)]);
    const { encoding, notes } = await detectEncoding(source);
    return openHtml(iconv.decode(bytes, encoding), encoding, notes);
  }
  if (/^\s*<\?xml/.test(text)) throw unreadable(`XML files are not supported. ${FORMATS}.`);
  const isJson = /\.(json|jsonl|ndjson)(\.gz)?$/i.test(path) || /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(text);
  return [await (isJson ? openJson(source) : openDelimited(source))];
}

async function openZipped(bytes: Buffer): Promise<Grid[]> {
  const { names, content } = inspectZip(bytes, "word/document.xml");
  if (content) return (await import("./documents.ts")).openWord(Buffer.from(content).toString());
  if (names.some((name) => /^xl\/|^content\.xml$/.test(name))) return openWorkbook(bytes);
  throw unreadable("The file is a zip archive, not a workbook or a Word document. Unpack it, and add its folder.");
}

async function openWorkbook(bytes: Buffer): Promise<Grid[]> {
  return (await import("./workbook.ts")).openWorkbook(bytes);
}
