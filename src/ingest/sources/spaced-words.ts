import { looksLikeUnit } from "../../notation/stated-unit.ts";
import { kindOf } from "../layout/shape.ts";

/** Text of a line, and where it stands. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

/** Whether a word belongs to the one before it. */
export type Glue = (before: string, word: string) => boolean;

/** "12.3 ± 0.1", "< 0.1" and "4 × 10^3" are one cell each. */
const IN_NUMBER: Glue = (before, word) =>
  /^([<>≤≥~≈]=?)$|[\d%] ?(±|\+\/-|×)$/.test(before) || (/[\d%]$/.test(before) && /^(±|\+\/-|×)/.test(word));

export function wordsOf(line: string): Word[] {
  const words = [...line.matchAll(/"[^"]*"(?!\S)|\S+/g)].map(({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  return /[<>≤≥~≈±×]|\+\/-/.test(line) ? glued(words, IN_NUMBER) : words;
}

/** Joins neighbours that one space parts, at most `most` times. */
export function glued(words: readonly Word[], glue: Glue, most = Number.POSITIVE_INFINITY): Word[] {
  const joined: Word[] = [];
  for (const [at, word] of words.entries()) {
    const last = joined.at(-1);
    const isOpen =
      last &&
      at - joined.length < most &&
      word.start - last.end === 1 &&
      !/^"/.test(word.text) &&
      !/^".*"$/.test(last.text);
    if (isOpen && glue(last.text, word.text))
      joined[joined.length - 1] = { ...last, text: `${last.text} ${word.text}`, end: word.end };
    else joined.push(word);
  }
  return joined;
}

export function cellsOf(words: readonly Word[]): string[] {
  return words.map(({ text }) => (text.startsWith('"') ? text.replace(/^"(.*)"$/, "$1") : text));
}

export const isValue = (text: string): boolean => kindOf(text) === "value";

/** The ways that a row's cells come to hold spaces, surest first. */
const IN_CELL: Glue[] = [
  (before, word) => /^\d[\d/.-]{5,}$|:\d\d$/.test(before) && /^\d\d?:\d\d|^[AP]M$/.test(word),
  (before, word) => isValue(before) && (looksLikeUnit(word) || /^\(.*\)$/.test(word)),
  (before, word) => kindOf(before) === "word" && kindOf(word) === "word",
  (before, word) => kindOf(word) === "word" && /^\d/.test(before) && /%|^[a-z]/.test(word),
  (before) => kindOf(before) === "word",
];

/** Brings a row with too many words down to `count` cells, as far as that goes. */
export function fittedRow(words: readonly Word[], count: number, ways = IN_CELL.length): Word[] {
  return IN_CELL.slice(0, ways).reduce((all, glue) => glued(all, glue, all.length - count), [...words]);
}

/** Where only one column holds labels, all the words too many are its own, numbers among them. */
export function withLongLabel(words: readonly Word[], count: number, at: number): Word[] {
  const rest = fittedRow(words, count, 2);
  return [...rest.slice(0, at), ...glued(rest.slice(at), () => true, rest.length - count)];
}

/** "1 200" may be one number, and "1 050" can be nothing else. */
export const IN_THOUSANDS: Glue = (before, word) =>
  /^[-−+<>~]?[1-9]\d{0,2}( \d{3})*$/.test(before) && /^\d{3}([.,]\d+)?$/.test(word);
export const SURELY_THOUSANDS: Glue = (before, word) => word.startsWith("0") && IN_THOUSANDS(before, word);

const isClosed = (text: string): boolean => /[)\]%]$/.test(text) || looksLikeUnit(/\/ ?(.+)$/.exec(text)?.[1] ?? "");
/** Units and the like, which are never names by themselves. */
const IN_BRACKETS: Glue = (before, word) =>
  /[([][^)\]]*$|[/,]$/.test(before) ||
  /^[/,]|^[([](?![^)\]]*[)\]]\w)/.test(word) ||
  (word === "%" && !isClosed(before));
/** The ways that names come to hold spaces, surest first. */
const IN_NAME: Glue[] = [
  (before, word) => !isClosed(before) && !before.includes(" ") && /^(name|id|no\.?|number|type|code|#)$/i.test(word),
  (before, word) => /^(of|in|at|per|to|on|vs\.?)$/.test(word) || / (of|in|at|per|to|on|vs\.?)$/.test(before),
  (before, word) => !isClosed(before) && looksLikeUnit(word) && !/^[Tdhms]$/.test(word),
  (before, word) => !isClosed(before) && /^\p{Lu}.{2}/u.test(before) && /^\p{Ll}{3}/u.test(word),
  (before, word) => !isClosed(before) && /^\d/.test(word),
];

/** A header's names for `count` columns. Where its words could be parted in several ways, `other` is a second. */
export function fittedHeader(words: readonly Word[], count: number): { names: Word[]; other?: Word[] } {
  if (words.length <= count && !words.slice(1).some(({ text }) => /^[([].*[)\]]$/.test(text)))
    return { names: [...words] };
  const wide = glued(words, () => true);
  if (wide.length === count) return { names: wide };
  let names = glued(words, IN_BRACKETS);
  if (words.length === count && names.length < count - 1) return { names: [...words] };
  for (const glue of [...IN_NAME, (before: string) => !isClosed(before)]) {
    const surplus = names.length - count;
    const all = surplus > 0 ? glued(names, glue) : names;
    if (all.length >= count) names = all;
    else return { names: gluedFromRight(names, glue, surplus), other: glued(names, glue, surplus) };
  }
  return { names };
}

function gluedFromRight(words: readonly Word[], glue: Glue, count: number): Word[] {
  let spared = words.length - glued(words, glue).length - count;
  return glued(words, (before, word) => glue(before, word) && spared-- <= 0, count);
}
