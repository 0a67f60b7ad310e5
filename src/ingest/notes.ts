import { shortened } from "../support/words.ts";

const WARNING = "Check: ";

/** A note on a guess that could be wrong. It should name the option that settles it. */
export function warning(text: string): string {
  return WARNING + text;
}

export function warningsAmong(notes: readonly string[]): string[] {
  return notes.filter((note) => note.startsWith(WARNING)).map((note) => note.slice(WARNING.length));
}

/** A few cells as a short quotation. */
export function quoted(...cells: string[]): string {
  const filled = cells.map((cell) => cell.replace(/\s+/g, " ").trim()).filter(Boolean);
  return `"${shortened(filled.join(" | "), 80)}"`;
}

const MOST_RANGES = 12;

/** Counts rows of one kind, and remembers the first few, however many there are. */
export class RowTally {
  count = 0;
  example = "";
  readonly #ranges: [first: number, last: number][] = [];
  #hasMore = false;

  add(row: number, ...cells: string[]): void {
    if (this.count++ === 0) this.example = quoted(...cells);
    const last = this.#ranges.at(-1);
    if (last && last[1] >= row - 1) last[1] = row;
    else if (this.#ranges.length < MOST_RANGES) this.#ranges.push([row, row]);
    else this.#hasMore = true;
  }

  /** As in "rows 1-3, 7". */
  get rows(): string {
    const ranges = this.#ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`));
    return `${this.count === 1 ? "row" : "rows"} ${ranges.join(", ")}${this.#hasMore ? " and more" : ""}`;
  }
}
