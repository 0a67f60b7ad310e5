/** A number for the eye. By default only the noise of floating point is dropped, and whole digits never are. */
export function shownNumber(value: number, digits = 15): string {
  if (Number.isSafeInteger(value)) return String(value);
  const rounded = Number(
    value.toPrecision(Math.max(digits, Math.min(15, Math.floor(Math.log10(Math.abs(value))) + 1))),
  );
  return Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

export function shownCell(cell: string | number | null | undefined, digits?: number): string {
  return typeof cell === "number" ? shownNumber(cell, digits) : (cell ?? "");
}

/** The start of a question as a file's name, without an ending. */
export function fileNameFor(question: string): string {
  const words = question.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? ["answer"];
  return words.slice(0, 14).join("-").slice(0, 90);
}

/** Offers some content as a download. */
export function saveFile(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
