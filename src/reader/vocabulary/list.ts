/** Items written with spaces between them. */
export function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** Items written with commas or line breaks between them. */
export function phrases(text: string): string[] {
  return text.trim().split(/\s*[,\n]\s*/);
}

/** Lines of phrases. */
export function groups(text: string): string[][] {
  return text.trim().split("\n").map(phrases);
}
