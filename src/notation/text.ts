const MAY_NEED_CLEANING = /[^ -~]|^ | $| {2}/;

/** Text as it is compared: NFKC, one kind of dash, single spaces, trimmed. */
export function cleanText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Text as it is shown: on one line, with no invisible characters. */
export function singleSpaced(text = ""): string {
  return text
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

const WORD = /[\p{L}\p{N}]+/gu;
// Shorter words (Co, CO), mixed case (CoSi) and words with digits (TiO2) could be chemistry, so their case is kept.
const PLAIN_WORD = /^(\p{Lu}{3,}|\p{Lu}\p{Ll}{2,}|\p{Ll}{3,})$/u;

/** The cleaned texts that equal this one: its plain words in lower, sentence, title and upper case, and it without a full stop. */
export function spellingsOf(text: string): string[] {
  const clean = cleanText(text);
  const respell = (change: (word: string, offset: number) => string): string =>
    clean.replace(WORD, (word, offset: number) => (PLAIN_WORD.test(word) ? change(word.toLowerCase(), offset) : word));
  const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
  return [
    ...new Set([
      clean,
      respell((word) => word),
      respell((word, offset) => (offset === 0 ? capitalized(word) : word)),
      respell(capitalized),
      respell((word) => word.toUpperCase()),
      ...(withoutFullStop(clean) === clean ? [] : spellingsOf(withoutFullStop(clean))),
    ]),
  ];
}

/** After a shorter word, as in "Co." or "sp.", the stop marks an abbreviation. */
export function withoutFullStop(text: string): string {
  return text.replace(/(?<=\p{L}\p{Ll}{2})\.$/u, "");
}

export function sameText(a: string, b: string): boolean {
  return spellingsOf(a).includes(cleanText(b)) || spellingsOf(b).includes(cleanText(a));
}

/** Cleaned text with its plain words in lower case, which is the same for all the spellings of one label. */
export function foldedText(text: string): string {
  return text.replace(WORD, (word) => (PLAIN_WORD.test(word) ? word.toLowerCase() : word));
}
