import { memoizedFor } from "../../support/memo.ts";
import type { Labels } from "../lexicon/labels.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { isClassNoun, isPlural, isPropertyWord, isRowNoun, type Span, type Token } from "../mentions/tokens.ts";
import { band, type Feature } from "../ranker/features.ts";
import { lookUp, similarity } from "../words/dictionary.ts";
import { governorOf, type Lattice, wordAt, wordBefore } from "./lattice.ts";
import { headerWordsOf } from "./loose-words.ts";
import { heldness, isGlossed, isIdle, isKey, lossOf, namesRows, namesTable } from "./losses.ts";

/** What it means to pass over a token, which is the only way for a word to stay out of a plan. */
export interface Skip {
  features: Feature[];
  /** `lost`: no reading that skips it may answer. `doubtful`: the ranker weighs it, and the reply names it. */
  loss: "lost" | "doubtful" | "none";
  /** How much of some column's name it gives. */
  named: number;
  /** The sort of word, for features about its neighbours. */
  sort: string;
}

const topicVectorsOf = memoizedFor(({ table }: Lexicon): Float32Array[] =>
  (`${table.name} ${table.annotation.description ?? ""}`.toLowerCase().match(/[a-z]{3,}/g) ?? []).flatMap(
    (word) => lookUp(word)?.vector ?? [],
  ),
);

const MOST_LABELS = 60;
const labelVectorsOf = memoizedFor(({ kinds }: Labels): Float32Array[] =>
  kinds.slice(0, MOST_LABELS).flatMap(({ words }) => lookUp(words.at(-1)?.text.toLowerCase() ?? "")?.vector ?? []),
);

export function skipsOf(lattice: Lattice): Skip[] {
  const { tokens } = lattice;
  const sentences = sentencesOf(tokens).map((span, _, all) => ({
    ...span,
    isIdle: all.length > 1 && isIdle(lattice, span),
    isPersonal:
      all.length > 1 &&
      tokens.slice(span.from, span.to).some(({ lower }) => /^(i|my|we|our|sorry|thanks|hi|hey|hello)$/.test(lower)),
  }));
  return tokens.map((token, at) => {
    const isTopic = namesTable(lattice, at);
    const held = heldness(lattice, at);
    const [sentence, isGloss] = [sentences.find(({ to }) => at < to), isGlossed(lattice, at)];
    const isFree = isTopic || isGloss || (sentence?.isIdle && sentence.isPersonal);
    const loss = isKey(lattice, at) ? "lost key" : isFree ? undefined : lossOf(lattice, token, at, held);
    const cues = [
      ...new Set(
        lattice.cues.flatMap(({ from, to, kind }) => (from === at && to === at + 1 ? `skip cue ${kind}` : [])),
      ),
    ];
    const named = Math.max(
      0,
      ...(lattice.linksAt[at] ?? []).map(({ words, cover }) => cover * (words.get(at)?.quality ?? 0)),
    );
    const sort = loss ?? (isTopic ? "topic" : isRowNoun(token) || namesRows(lattice, at) ? "row noun" : token.kind);
    if (loss) return { features: [`skip ${loss}`], loss: "lost", sort, named };
    if (token.kind === "mark" || token.kind === "function") {
      const features = [
        `skip ${sort}`,
        `skip "${token.lower}"`,
        held === 3 && "skip held small word",
        cues.length > 0 && `skip "${token.lower}" in ${lattice.opening}`,
      ];
      return { features, loss: "none", sort, named };
    }
    const features: Feature[] = [
      `skip ${sort}`,
      `skip ${sort} held ${held}`,
      `skip ${sort} named ${band(named, 0.15, 0.4, 0.7, 0.95)}`,
      ["skip topic rarity", (lattice.topic[at] ?? 0) * (lattice.rarity[at] ?? 0)],
      token.kind !== "number" && `skip "${token.lower}"`,
      token.isInBrackets && `skip ${sort} in brackets`,
      ...cues,
    ];
    if (sort !== "content") {
      features.push(`skip ${sort} after ${wordBefore(lattice, at)}`);
      return { features, loss: "none", sort, named };
    }
    const entry = lookUp(token.lower);
    const [kind = "unknown"] = entry?.kinds ?? [];
    const part = entry ? kind.charAt(0) : "unknown";
    const nearest = (vectors: readonly (Float32Array | undefined)[]): number =>
      vectors.reduce((most, vector) => Math.max(most, similarity(entry?.vector, vector)), 0);
    features.push(
      `skip kind ${kind}`,
      `skip part ${part}`,
      `skip ${part} under ${governorOf(lattice, at)}`,
      `skip content after ${wordBefore(lattice, at)}`,
      `skip content before ${wordAt(lattice, at + 1)}`,
      isPlural(token) && `skip plural under ${governorOf(lattice, at)}`,
      isPlural(token) && "skip plural",
      /ed$/.test(token.lower) && "skip participle",
      at > 0 && token.text !== token.lower && "skip capital",
      isClassNoun(token) && "skip class noun",
      `skip like label ${band(nearest(labelVectorsOf(lattice.labels)), 0.3, 0.45, 0.6)}`,
      topicVectorsOf(lattice.lexicon).length === 0 && `skip ${part} of a nameless table`,
      isPropertyWord(token) && "skip property",
      (lattice.topic[at] ?? 0) > 0 && "skip near topic",
      `skip like topic ${band(nearest(topicVectorsOf(lattice.lexicon)), 0.3, 0.45, 0.6)}`,
      `skip like header ${band(nearest(headerWordsOf(lattice.lexicon).map((word) => word.entry?.vector)), 0.3, 0.45, 0.6)}`,
      sentence?.isPersonal && "skip in chatter",
      sentence?.isIdle && `skip in idle sentence ${sentence === sentences.at(-1)}`,
      ["skip another table's topic", (lattice.topicality[at] ?? 0) * (lattice.rarity[at] ?? 0)],
      isGloss && "skip before its header",
    );
    return {
      features,
      loss: "doubtful",
      named,
      sort: isClassNoun(token) ? "class" : isPlural(token) ? "plural" : `content ${part}`,
    };
  });
}

function sentencesOf(tokens: readonly Token[]): Span[] {
  // What stands before the question proper is a sentence of its own, though only a comma or a dash ends it.
  const isStart = ({ lower, isGlued }: Token, at: number): boolean =>
    !isGlued &&
    (/^(so|what|which|how|could|can)$/.test(lower) ? /^[.?!,:;-]$/ : /^[.?!]$/).test(tokens[at - 1]?.text ?? "");
  const starts = tokens.flatMap((token, at) => (at === 0 || isStart(token, at) ? at : []));
  return starts.map((from, at) => ({ from, to: starts[at + 1] ?? tokens.length }));
}
