import type { ColumnLink } from "../lattice/column-links.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { isKey, lossOf } from "../lattice/losses.ts";
import { type Cue, opensClause } from "../mentions/cues.ts";
import { indicesOf, isPropertyWord, isRowNoun, type Token } from "../mentions/tokens.ts";
import { ADJECTIVES } from "../vocabulary/cues.ts";
import { ASKING_WORDS, AUXILIARIES, BREAKS, ORDINALS } from "../vocabulary/english.ts";
import { lookUp } from "../words/dictionary.ts";
import type { Wording } from "./wording.ts";
import { holds, isSpelt } from "./wording.ts";

/** "Where" and the "which" of "in which" start a condition. */
export function asks(tokens: readonly Token[], at: number): boolean {
  const { lower } = tokens[at] as Token;
  if (!ASKING_WORDS.includes(lower) || /^(when|where|whose)$/.test(lower)) return false;
  return lower === "what" || lower === "how" || at < 2 || (BREAKS[tokens[at - 1]?.lower ?? ""] ?? 0) > 0.5;
}

/** The link spells it, or it is the "number of" before a name such as "valence electrons". */
export function isInName(cue: Cue, link: ColumnLink): boolean {
  const leadsName = cue.phrase.endsWith("number of") && link.from === cue.to && link.words.size > 1;
  return leadsName || indicesOf(cue).some((at) => isSpelt(link, at));
}

export function statisticsOf({ kind, name, phrase, to }: Cue, cues: readonly Cue[]): string[] {
  if (kind === "statistic") return phrase.includes("total") ? [name, "count"] : [name];
  if (kind === "superlative") {
    // The oldest has the lowest year or the highest age, and the fastest the highest rate or the lowest time.
    const { properties = [] } = ADJECTIVES.find(({ superlative }) => superlative === phrase) ?? {};
    if (/best|worst/.test(name) || properties.some((one) => /^(age|speed|strength)$/.test(one))) return ["max", "min"];
    return [name === "highest" ? "max" : "min"];
  }
  if (kind !== "count") return [];
  const isDistinct = cues.some((cue) => cue.kind === "distinct" && cue.from >= to && cue.from <= to + 1);
  return isDistinct ? ["count_distinct"] : ["count", "count_distinct"];
}

export function laterPlaceIn({ lattice: { tokens, text }, freeCues }: Wording): string | undefined {
  for (const { kind, from, to } of freeCues) {
    const before = tokens[from - 1]?.text === "-" ? from - 2 : from - 1;
    const word = tokens[before]?.lower ?? "";
    const isLater = kind === "superlative" && (ORDINALS.indexOf(word) > 1 || /^(nd|rd|th)$/.test(word));
    if (isLater || kind === "runnerUp") return text.slice(tokens[isLater ? before : from]?.start, tokens[to - 1]?.end);
  }
  return undefined;
}

export function isClaim({ tokens, opening }: Lattice): boolean {
  if (/^(is|whether|any|statement)$/.test(opening)) return true;
  // As in "In this table, is there a run whose …".
  const opensWithVerb = tokens.some(({ lower }, at) => AUXILIARIES.includes(lower) && opensClause(tokens, at));
  return opensWithVerb && !tokens.some((_, at) => asks(tokens, at));
}

/** No reading may skip it, and it is no statistic. `whole` is the lattice over all columns. */
export function changesRequest(whole: Lattice, at: number): boolean {
  if (asks(whole.tokens, at) || whole.cues.some((cue) => holds(cue, at) && statisticsOf(cue, whole.cues).length > 0))
    return false;
  return isKey(whole, at) || lossOf(whole, whole.tokens[at] as Token, at, 0) !== undefined;
}

/** An adjective, or a property beside no name, that is said of the rows. In "stable (distance = …)", the value in brackets says what it means. */
export function isQuality({ lattice: { tokens, topic, cues }, links }: Wording, at: number): boolean {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]];
  const isProperty = isPropertyWord(token) && !links.some(({ from, to }) => to === at || from === at + 1);
  const describes = token.kind === "content" && (lookUp(token.lower)?.kinds[0]?.startsWith("a") || isProperty);
  if (!describes || next?.lower === "of" || topic[at] || cues.some((cue) => cue.kind !== "level" && holds(cue, at)))
    return false;
  const isGlossed = tokens.slice(at + 1, at + 4).some(({ text }) => text === "(");
  return !isGlossed && (!next || isRowNoun(next) || next.kind === "function" || BREAKS[next.text] !== undefined);
}
