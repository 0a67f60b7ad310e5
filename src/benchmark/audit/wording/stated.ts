import { numberOf } from "../../../notation/values.ts";
import type { Aggregate, Operator } from "../../../plan/plan.ts";
import {
  AGGREGATE_CUES,
  CUES_AFTER,
  CUES_BEFORE,
  EQUALS_BEFORE,
  JUDGING_WORD,
  ORDER_WORD,
  WEAK_CUES_BEFORE,
} from "./cues.ts";
import { type Mentions, wordsOf } from "./mentions.ts";
import type { Slotted } from "./slots.ts";

/** The comparison that the words beside a slot state, where they leave no doubt. */
export function statedOperator({ texts, slots }: Slotted, at: number, mentions: Mentions): Operator | undefined {
  const [before = "", after = "", slot] = [texts[at], texts[at + 1], slots[at]];
  if (!slot) return undefined;
  const isNumber = numberOf(slot.value) !== undefined;
  const isOrdered = isNumber || /^\d{4}-\d\d/.test(String(slot.value));
  const applies = (op: Operator): boolean => isOrdered || !/^[<>]/.test(op);
  const ending = at + 1 < slots.length ? after : `${after} . .`;
  const strong = CUES_BEFORE.find(([cue]) => cue.test(before)) ?? CUES_AFTER.find(([cue]) => cue.test(ending));
  if (strong) return strong[1];
  for (const [cue, op] of WEAK_CUES_BEFORE) {
    if (!cue.test(before)) continue;
    const named = wordsOf(before.replace(cue, "")).slice(-2);
    const isAfterName = named.some((word) => mentions.fit(word, slot.column) > 0);
    return isAfterName && applies(op) && (op !== "contains" || !isNumber) ? op : undefined;
  }
  return EQUALS_BEFORE.test(before) && hintsAtOrder({ texts, slots }, at) === false ? "=" : undefined;
}

/** Whether any word near a slot could order its value. Undefined for the ends of a range, which share their words. */
export function hintsAtOrder({ texts, slots }: Omit<Slotted, "unplaced">, at: number): boolean | undefined {
  if (slots.filter(({ column }) => column === slots[at]?.column).length > 1) return undefined;
  const boundary = /[,;]|\band\b/;
  return ORDER_WORD.test(`${texts[at]?.split(boundary).at(-1)} ${texts[at + 1]?.split(boundary)[0]}`);
}

/** The aggregates that a question names. */
export function statedAggregates({ texts }: Slotted, mentions: Mentions): { all: Aggregate[]; sure: Aggregate[] } {
  const found = AGGREGATE_CUES.flatMap(([cue, aggregates]) =>
    [...texts.join(" ").matchAll(cue)].map(([word]) => ({
      aggregates,
      isName: wordsOf(word).some((one) => mentions.fitsAny(one)),
    })),
  );
  return {
    all: found.flatMap(({ aggregates }) => aggregates),
    sure: found.flatMap(({ aggregates, isName }) => (isName ? [] : aggregates)),
  };
}

/** A comparison with a number, or a judgment, that is written in the question and belongs to no condition. */
export function untestedWords({ texts }: Slotted, known: string, isClaim: boolean): string | undefined {
  const knownWords = new Set(wordsOf(known));
  for (const text of texts) {
    for (const number of text.matchAll(/(?<![\p{L}\p{N}.-])-?\d+(?:\.\d+)?(?![\p{L}\p{N}])/gu)) {
      const before = text.slice(0, number.index);
      const cue = [/=\s*$/, ...CUES_BEFORE.map(([pattern]) => pattern)]
        .map((pattern) => pattern.exec(before))
        .find(Boolean);
      const phrase = cue && `${cue[0]}${number[0]}`.trim();
      if (phrase && !known.includes(phrase)) return phrase;
    }
    // In "stable (e_hull = 0.1)", the value in brackets says what the word means.
    const unglossed = text.replace(/(\S+ ){1,3}\([^)]*$/, "");
    const judging = isClaim ? [...unglossed.matchAll(JUDGING_WORD)].map(([word]) => word) : [];
    const word = judging.find((one) => !wordsOf(one).every((stem) => knownWords.has(stem)));
    if (word) return word;
  }
  return undefined;
}
