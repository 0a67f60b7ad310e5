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

const RUNS_INTO = /([\p{L}\p{N}]|\d\.)$/u;
const RUNS_ON = /^([\p{L}\p{N}]|\.\d)/u;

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

/** Where the value stands as a whole word, in its own case and then in any, and then every number. */
function spansOf(question: string, value: string): Span[] {
  const wholeIn = (text: string, part: string): Span[] => {
    const spans: Span[] = [];
    for (let start = text.indexOf(part); start >= 0 && part !== ""; start = text.indexOf(part, start + 1)) {
      const end = start + part.length;
      const runsOn =
        RUNS_INTO.test(text.slice(Math.max(0, start - 2), start)) || RUNS_ON.test(text.slice(end, end + 2));
      if (!runsOn) spans.push({ start, end });
    }
    return spans;
  };
  const clean = cleanText(value);
  const numbers = [...question.matchAll(NUMBER)].map(({ index, 0: text }) => ({
    start: index,
    end: index + text.length,
  }));
  return [...wholeIn(question, clean), ...wholeIn(question.toLowerCase(), clean.toLowerCase()), ...numbers];
}
