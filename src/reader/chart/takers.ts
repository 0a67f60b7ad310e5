// What the words that a reading takes say about those that it skips.
import type { Condition, Measure, Part } from "../grammar/meanings.ts";
import { descendantsOf, type Phrase } from "../grammar/rule.ts";
import type { ColumnLink } from "../lattice/column-links.ts";
import type { Lattice } from "../lattice/lattice.ts";
import type { Skip } from "../lattice/skips.ts";
import { fitsUnit } from "../lexicon/dimensions.ts";
import type { Field } from "../lexicon/fields.ts";
import { isPropertyWord, type Token } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import { lookUp } from "../words/dictionary.ts";

/** The leaf that took a token. */
interface Taker {
  sort: string;
  link?: ColumnLink;
  /** The column that its part is about. */
  field?: Field;
}

export function takersOf({ tokens, linksAt }: Lattice, phrases: Phrase<Part[]>[]): (Taker | undefined)[] {
  const takers = new Array<Taker | undefined>(tokens.length).fill(undefined);
  for (const whole of phrases) {
    const part = whole.meaning[0];
    const tested: Condition | undefined = part?.role === "condition" ? part.condition : undefined;
    for (const { tokens: own, meaning, category, from, to } of descendantsOf(whole)) {
      if (own.length === 0) continue;
      const { cover, field = tested?.measure?.field } = meaning as Partial<Measure>;
      const sort =
        cover !== undefined
          ? `${tested ? "tested" : "asked"} column ${cover > 0.9 ? "whole" : "part"}`
          : tested
            ? `${(meaning as { members?: { kind: string }[] }).members?.[0]?.kind ?? "cue"} of condition`
            : `cue of ${part?.role ?? "aside"}`;
      const link =
        category === "measure"
          ? linksAt[from]?.find((one) => one.field === field && one.from === from && one.to === to)
          : undefined;
      for (const at of own) takers[at] = { sort, link, field };
    }
  }
  return takers;
}

/**
 * What a name still lacks beside a skipped word. "Soft coral" skips a word where Hard coral has another, while "laser
 * power" only spells out what the header P leaves unsaid.
 */
function lackOf({ field: { nameWords, head }, covered, words }: ColumnLink): string {
  const lacking = nameWords.filter(({ term, isFiller }) => !isFiller && !covered.has(term));
  const plain = lacking.filter(({ word }) => word.length > 3 && lookUp(word.toLowerCase()));
  if (plain.length > 0) return plain.some(({ term }) => term === head) ? "its head" : "a word";
  if (lacking.length > 0) return "a code";
  return [...words.values()].some(({ how }) => how === "same") ? "nothing" : "its own words";
}

/** A skipped word beside a column's name may be a part of some other name: "lattice conductivity", "Ni dispersion". */
export function skipFeatures(
  { tokens, linksAt, values }: Lattice,
  skips: readonly Skip[],
  skipped: number[],
  takers: (Taker | undefined)[],
): Feature[] {
  const features: Feature[] = [];
  const used = new Set(takers.map((one) => one?.field?.names[0]));
  const taken = new Set(takers.map((one, at) => one && tokens[at]?.lower));
  for (const at of skipped) {
    const { sort = "", loss, named = 0 } = skips[at] ?? {};
    if (sort === "function" || sort === "mark" || loss === "lost") continue;
    // A word that is listed with a column, or that the question asks "which" of, is wanted too.
    const isListed = [-1, 1].some((step) => {
      let next = at + step;
      while (takers[next] === undefined && /^(the|its|their|and|,)$/.test(tokens[next]?.lower ?? "")) next += step;
      const between = tokens.slice(Math.min(at, next), Math.max(at, next));
      return takers[next]?.sort.startsWith("asked") && between.some(({ lower }) => lower === "and" || lower === ",");
    });
    if (isListed) features.push("skip listed with a column", named > 0.25 && "skip name listed with a column");
    if (/^(which|what)$/.test(tokens[at - 1]?.lower ?? ""))
      features.push(`skip ${sort} that is asked`, named > 0.25 && "skip name that is asked");
    if (loss === "doubtful") {
      const isOfUsed =
        linksAt[at]?.some(({ field }) => used.has(field.names[0])) ||
        values.some(({ from, to, hits }) => from <= at && at < to && hits.some(({ column }) => used.has(column)));
      const isRepeat = taken.has(tokens[at]?.lower);
      features.push(isOfUsed && "skip word of a used column", isRepeat && "skip word that is taken elsewhere");
    }
    for (const step of [-1, 1]) {
      const next = tokens[at + step]?.text === "-" ? at + 2 * step : at + step;
      const [taker, side] = [takers[next], step < 0 ? "after" : "before"];
      if (taker) features.push(`skip ${sort} ${side} ${taker.sort}`);
      if (loss !== "doubtful") continue;
      if (taker) features.push(`skip content ${side} ${taker.sort}`);
      else if (skips[next]?.loss === "doubtful" && step > 0) features.push("skip two in a row");
      if (taker?.link && step < 0 && isPropertyWord(tokens[at] as Token))
        features.push(
          `skip property behind a name, fitting its unit ${fitsUnit(tokens[at]?.lower ?? "", taker.link.field)}`,
        );
      if (taker?.link)
        features.push(`skip ${side === "after" ? "behind" : "ahead of"} a name that lacks ${lackOf(taker.link)}`);
    }
  }
  return features;
}
