import { utils } from "@e965/xlsx";
import { LIMITS, pastLimit } from "../limits.ts";

const STRETCH = 2 ** 24;

/** Refuses a zipped workbook that is past a limit before it is parsed, which would take minutes and gigabytes. */
export function checkWorkbookSize(entries: Record<string, Uint8Array>): void {
  let cells = 0;
  for (const [name, { buffer, byteOffset, length }] of Object.entries(entries)) {
    if (!/^(xl\/worksheets\/[^/]+|content)\.xml$/.test(name)) continue;
    const bytes = Buffer.from(buffer, byteOffset, length);
    for (let start = 0; start < length; start += STRETCH) {
      const xml = bytes.toString("latin1", start, start + STRETCH);
      const filled = /<\/(?:\w+:)?c>|office:value-type=/g;
      while (filled.test(xml)) cells++;
      if (cells > LIMITS.wholeFileCells)
        throw pastLimit("The workbook", LIMITS.wholeFileCells, "cells", "Save it as CSV");
      for (const [, letters = ""] of xml.matchAll(/ r="([G-X][A-Z]{2})\d+"[^>/]*>/g)) {
        if (utils.decode_col(letters) >= LIMITS.columns)
          throw pastLimit("The table", LIMITS.columns, "columns", "Split or transpose it");
      }
    }
  }
}
