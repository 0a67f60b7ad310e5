import stringWidth from "string-width";
import type { Printable } from "../support/table-formats.ts";
import { shortened } from "../support/words.ts";

const NUMERIC = /^[+-]?[\d.,]+(e[+-]?\d+)?%?$|^$/;

/** Rows as aligned columns, with numbers to the right. */
export function textTable(header: readonly string[], rows: readonly (readonly Printable[])[], widest = 60): string {
  const lines = [header, ...rows].map((row) =>
    row.map((cell) => shortened(String(cell ?? "").replace(/\s+/g, " "), widest)),
  );
  const columns = header.map((_, at) => ({
    width: lines.reduce((most, line) => Math.max(most, widthOf(line[at] ?? "")), 0),
    isNumeric: lines.slice(1).every((line) => NUMERIC.test(line[at] ?? "")),
  }));
  lines.splice(
    1,
    0,
    columns.map(({ width }) => "─".repeat(width)),
  );
  const aligned = (line: string[]): string[] =>
    columns.map(({ width, isNumeric }, at) => {
      const cell = line[at] ?? "";
      const padding = " ".repeat(Math.max(0, width - widthOf(cell)));
      return isNumeric ? padding + cell : cell + padding;
    });
  return lines.map((line) => aligned(line).join("  ").trimEnd()).join("\n");
}

/** Measuring text by its graphemes is slow, and most cells need none of it. */
function widthOf(text: string): number {
  return /^[ -~─]*$/.test(text) ? text.length : stringWidth(text);
}
