import { utils } from "@e965/xlsx";
import { LIMITS, pastLimit } from "../limits.ts";

const STRETCH = 2 ** 24;

/** Refuses a zipped workbook that is past a limit before it is parsed, which would take minutes and gigabytes. */
export function checkWorkbookSize(entries: Record<string, Uint8Array>): void {
  let cells = 0;
  for (const [name, { buffer, byteOffset, length }] of Object.entries(entries)) {
    if (!/^(xl\/worksheets\/[^/]+|xl\/sharedStrings|content)\.xml$/.test(name)) continue;
    const bytes = Buffer.from(buffer, byteOffset, length);
    if (hasOverlongText(bytes)) throw pastLimit("A cell", LIMITS.cellLength, "characters", "Shorten it");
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

/** Text past the limit covers one of these evenly spaced places. */
function hasOverlongText(xml: Buffer): boolean {
  for (let at: number = LIMITS.cellLength; at < xml.length; at += LIMITS.cellLength) {
    const [start, end] = [xml.lastIndexOf(">", at) + 1, xml.indexOf("<", at)];
    if (end - start <= LIMITS.cellLength) continue;
    if (xml.toString("utf8", start, end).replace(/&#?\w+;/g, "&").length > LIMITS.cellLength) return true;
    at = end;
  }
  return false;
}
