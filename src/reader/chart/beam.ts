import type { Part } from "../grammar/meanings.ts";
import type { Phrase } from "../grammar/rule.ts";
import { type Lattice, wordAt } from "../lattice/lattice.ts";
import type { Skip } from "../lattice/skips.ts";
import { type Feature, scoreOf, type Weights } from "../ranker/features.ts";
import { DETERMINERS } from "../vocabulary/english.ts";
import { keyOfPart } from "./chart.ts";

/** A row of phrases, last first. Every token outside them is skipped. */
export interface Sequence {
  phrase?: Phrase<Part[]>;
  earlier?: Sequence;
  /** How the phrase follows the one before. */
  features: Feature[];
  score: number;
  /** The same for rows that say the same. */
  signature: number;
  tag: string;
  length: number;
  /** It needs nothing more to make a request. Some of these are always kept, so that the beam cannot fill with dead ends. */
  isPlain: boolean;
}

const [WIDTH, PLAIN_WIDTH, MOST_PHRASES] = [28, 8, 40];
/** A row may fall this much further behind than a whole reading may, since its rivals may not come to anything. */
const SLACK = 3;

function tagOf([part]: Part[]): string {
  if (!part) return "aside";
  if (part.role === "condition" && part.condition.isAggregate) return "group condition";
  if (part.role === "measure")
    return part.measure.isAggregate ? "count" : part.measure.type === "text" ? "label" : "measure";
  return part.role;
}

/** The best ways to read a question as a row of parts, from left to right. */
export function sequencesOf(
  lattice: Lattice,
  starting: Phrase<Part[]>[][],
  skips: readonly Skip[],
  { ranker: weights, reach }: { ranker: Weights; reach: number },
): Sequence[] {
  const size = lattice.tokens.length;
  const reached = Array.from({ length: size + 1 }, () => new Map<number, Sequence>());
  const isClaim = /^(is|whether)$/.test(lattice.opening);
  const plainTags = isClaim ? ["aside", "condition"] : ["aside", "condition", "label", "measure", "count", "statistic"];
  const ids = new Map<string, number>();
  const idOf = (key: string): number => ids.get(key) ?? ids.set(key, ids.size + 1).size;
  // The best score at each place, of all rows and of the plain ones.
  const leads = new Float64Array(2 * size + 2).fill(-Infinity);
  const offer = (at: number, sequence: Sequence): void => {
    for (const slot of sequence.isPlain ? [2 * at, 2 * at + 1] : [2 * at])
      leads[slot] = Math.max(leads[slot] ?? 0, sequence.score);
    if (sequence.score > (reached[at]?.get(sequence.signature)?.score ?? -Infinity))
      reached[at]?.set(sequence.signature, sequence);
  };
  const best = (at: number): Sequence[] => {
    const ranked = [...(reached[at]?.values() ?? [])].sort((a, b) => b.score - a.score);
    let plain = 0;
    return ranked.filter(
      ({ score, isPlain }, rank) =>
        (isPlain && plain++ < PLAIN_WIDTH) || (rank < WIDTH && score >= (ranked[0]?.score ?? 0) - reach - SLACK),
    );
  };
  offer(0, { features: [], score: 0, signature: 0, tag: "start", length: 0, isPlain: true });
  for (let at = 0; at < size; at++) {
    const sequences = best(at);
    for (const sequence of sequences) offer(at + 1, sequence);
    const gaps = new Map<number, string>();
    const links = new Map<string, { features: Feature[]; score: number }>();
    for (const phrase of starting[at] ?? []) {
      const tag = tagOf(phrase.meaning);
      const id = idOf(phrase.meaning.map(keyOfPart).join());
      for (const earlier of sequences) {
        const isPlain = earlier.isPlain && plainTags.includes(tag);
        const floor = (leads[2 * phrase.to + Number(isPlain)] ?? -Infinity) - reach - SLACK;
        if (earlier.length >= MOST_PHRASES || earlier.score + phrase.score < floor) continue;
        const end = earlier.phrase?.to ?? 0;
        const gap = gaps.get(end) ?? gapOf(lattice, skips, end, at);
        gaps.set(end, gap);
        const name = `${earlier.tag} then ${tag}`;
        let link = links.get(name + gap);
        if (!link) {
          const features = [name, `${name} ${gap}`];
          link = { features, score: scoreOf(weights, features) };
          links.set(name + gap, link);
        }
        const signature =
          phrase.meaning.length === 0
            ? earlier.signature
            : (Math.imul(earlier.signature, 0x2c9277b5) + Math.imul(id, 0x01000193) + 1) | 0;
        const score = earlier.score + phrase.score + link.score;
        offer(phrase.to, {
          phrase,
          earlier,
          features: link.features,
          score,
          signature,
          tag,
          length: earlier.length + 1,
          isPlain,
        });
      }
    }
  }
  return best(size);
}

/** What stands between two phrases: nothing, one small word, or the last small word of several. */
function gapOf(lattice: Lattice, skips: readonly Skip[], from: number, to: number): string {
  const words: string[] = [];
  for (let at = Math.max(from, to - 8); at < to; at++) {
    const { kind, lower } = lattice.tokens[at] ?? {};
    const isSmall = (kind === "function" || kind === "mark" || lower === "vs") && skips[at]?.loss !== "lost";
    if (!DETERMINERS.includes(lower ?? "")) words.push(isSmall ? wordAt(lattice, at) : "");
  }
  if (words.length === 0) return "adjacent";
  const small = words.filter(Boolean);
  return small.length === 0
    ? "over words"
    : words.length === 1
      ? `by ${small[0]}`
      : small.includes("and")
        ? "over and"
        : "apart";
}
