import { PLAIN_NUMBER } from "./words.ts";

export type Printable = string | number | boolean | null | undefined;

/** One CSV line. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(cells: readonly Printable[]): string {
  const field = (cell: Printable): string => {
    const text = String(cell ?? "");
    const isFormula = /^\s*[=+\-@]./s.test(text) && !PLAIN_NUMBER.test(text.trim());
    const safe = isFormula || /^[\t\r]/.test(text) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return `${cells.map(field).join(",")}\n`;
}

/** One line of a Markdown table, in which cells stay text. */
export function markdownLine(cells: readonly Printable[]): string {
  const field = (cell: Printable): string =>
    String(cell ?? "")
      .replace(/[\\`*_[\]<>|&~$]/g, "\\$&")
      .replace(/\s+/g, " ");
  return `| ${cells.map(field).join(" | ")} |\n`;
}

export function markdownHeader(names: readonly string[]): string {
  return `${markdownLine(names)}|${" --- |".repeat(names.length)}\n`;
}
