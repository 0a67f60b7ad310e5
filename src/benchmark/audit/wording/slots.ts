import { cleanText } from "../../../notation/text.ts";
import { sameValue } from "../../../notation/values.ts";
import type { Comparison } from "../../../plan/plan.ts";

/** A question cut at the values of its conditions. Slot `n` stands between `texts[n]` and `texts[n + 1]`. */
export interface Slotted {
  texts: string[];
  slots: Comparison[];
  /** Conditions whose value the question does not hold. */
  unplaced: Comparison[];
}

interface Span {
  start: number;
  end: number;
}

const NUMBER = /(?<![\p{L}\p{N}.])-?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[+-]?\d+)?/giu;

export function slottedOf(wording: string, template: string, comparisons: readonly Comparison[]): Slotted {
  const question = cleanText(wording);
  const filled = filledSpans(question, cleanText(template));
  const placed: (Span & { comparison: Comparison })[] = [];
  const isFree = ({ start, end }: Span): boolean => placed.every((other) => end <= other.start || start >= other.end);
  const unplaced = comparisons.filter((comparison) => {
    const holdsValue = ({ start, end }: Span): boolean =>
      [question.slice(start, end), question.slice(start, end).replace(/,|^["']|["']$/g, "")].some((text) =>
        sameValue(text, comparison.value),
      );
    const fits = (one: Span): boolean => isFree(one) && holdsValue(one);
    // The search compiles patterns for each value, which is slow, so the template's own slots go first.
    const span = filled.find(fits) ?? spansOf(question, String(comparison.value)).find(fits);
    if (span) placed.push({ ...span, comparison });
    return !span;
  });
  placed.sort((a, b) => a.start - b.start);
  const texts = [...placed, { start: question.length }].map(({ start }, at) =>
    question.slice(placed[at - 1]?.end ?? 0, start),
  );
  return { texts, slots: placed.map(({ comparison }) => comparison), unplaced };
}

/** Where the template's slots are in the question, which tells a value from the same text elsewhere in it. */
function filledSpans(question: string, template: string): Span[] {
  const [first = "", ...rest] = template.split("{}");
  if (!question.startsWith(first)) return [];
  const spans: Span[] = [];
  let start = first.length;
  for (const [at, text] of rest.entries()) {
    const end = at === rest.length - 1 ? question.lastIndexOf(text) : question.indexOf(text, start + 1);
    if (end < start) return [];
    spans.push({ start, end });
    start = end + text.length;
  }
  return spans;
}

function spansOf(question: string, value: string): Span[] {
  const escaped = cleanText(value).replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const whole = (flags: string): RegExp =>
    new RegExp(`(?<![\\p{L}\\p{N}]|\\d\\.)${escaped}(?![\\p{L}\\p{N}]|\\.\\d)`, flags);
  return [whole("gu"), whole("giu"), NUMBER].flatMap((pattern) =>
    [...question.matchAll(pattern)].map((found) => ({ start: found.index, end: found.index + found[0].length })),
  );
}
