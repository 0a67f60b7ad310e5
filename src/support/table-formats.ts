import { PLAIN_NUMBER } from "./words.ts";

export type Printable = string | number | boolean | null | undefined;

/** Text that only looks guarded is guarded too, so that `unguarded` gives back every text as it was. */
function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, "");
  return /^[\t\r]/.test(bare) || (/^\s*[=+\-@]./s.test(bare) && !PLAIN_NUMBER.test(bare.trim()));
}

/** A CSV field without the apostrophe that `csvLine`, like other programs, puts before a formula-like text. */
export function unguarded(field: string): string {
  return field.startsWith("'") && needsGuard(field) ? field.slice(1) : field;
}

/** One CSV line. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(cells: readonly Printable[]): string {
  const field = (cell: Printable): string => {
    const text = String(cell ?? "");
    const safe = needsGuard(text) ? `'${text}` : text;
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
