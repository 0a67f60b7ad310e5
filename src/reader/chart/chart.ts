import { CONDITION_RULES } from "../grammar/condition-rules.ts";
import { COUNT_RULES } from "../grammar/count-rules.ts";
import { keyOf } from "../grammar/expressions.ts";
import { leavesOf } from "../grammar/leaves.ts";
import { LOGIC_RULES } from "../grammar/logic-rules.ts";
import { LONG_TABLE_RULES } from "../grammar/long-table-rules.ts";
import { MARKER_RULES } from "../grammar/marker-rules.ts";
import { type Category, keyOfMeasure, type Meanings, type Part } from "../grammar/meanings.ts";
import { MEASURE_RULES } from "../grammar/measure-rules.ts";
import { PART_RULES } from "../grammar/part-rules.ts";
import { RANKING_RULES } from "../grammar/ranking-rules.ts";
import { REFERENCE_RULES } from "../grammar/reference-rules.ts";
import type { Phrase, Rule } from "../grammar/rule.ts";
import { VALUE_RULES } from "../grammar/value-rules.ts";
import { type Lattice, wordAt } from "../lattice/lattice.ts";
import type { Skip } from "../lattice/skips.ts";
import { type Feature, scoreOf, type Weights } from "../ranker/features.ts";
import { beliefFeatures, type Judge } from "../tagger/judge.ts";
import { rolesIn } from "../tagger/tags.ts";
import { DETERMINERS } from "../vocabulary/english.ts";

/** Each rule takes what those before it have made. */
const GRAMMAR: Rule[] = [
  ...VALUE_RULES,
  ...MEASURE_RULES,
  ...CONDITION_RULES,
  ...REFERENCE_RULES,
  ...LOGIC_RULES,
  ...MARKER_RULES,
  ...PART_RULES,
  ...LONG_TABLE_RULES,
  ...RANKING_RULES,
  ...COUNT_RULES,
];

/** The rules that can lead from these leaves to a part. With no comparison in a question, nothing needs a reference. */
function rulesFor(leaves: Iterable<Category>): Rule[] {
  const [possible, needed] = [new Set(leaves), new Set<Category>(["parts"])];
  const reachable = GRAMMAR.filter(({ of, makes }) => of.every((one) => possible.has(one)) && possible.add(makes));
  const isUseful = ({ of, makes }: Rule): boolean => needed.has(makes) && of.every((one) => needed.add(one));
  return reachable.reverse().filter(isUseful).reverse();
}

/** How many phrases of one category a span keeps. */
const KEPT: Partial<Record<Category, number>> = { condition: 5, reference: 3, parts: 9 };
const MOST_KEPT = 6;
/** Bounds the work for a question of any length. */
const MOST_STEPS = 60_000;

export function keyOfPart(part: Part): string {
  if ("measure" in part) return part.role + keyOfMeasure(part.measure);
  if ("condition" in part) return keyOf(part.condition.test) + part.condition.sort;
  if ("count" in part) return part.role + part.count;
  return part.role + part.name + ("by" in part && part.by ? keyOf(part.by) : "parameter" in part ? part.parameter : "");
}

const KEYS: { [C in Category]?: (meaning: Meanings[C]) => string } = {
  measure: keyOfMeasure,
  condition: ({ test, sort }) => keyOf(test) + sort,
  reference: ({ statistic, measure, condition }) =>
    `${statistic}${measure && keyOfMeasure(measure)}${condition && keyOf(condition.test)}`,
  values: ({ members, joiner, isContained }) =>
    `${members.map(({ from, to, op, likeness, hits }) => `${from} ${to}${op}${likeness ? hits[0]?.column + String(hits[0]?.value) : ""}`)}${joiner}${isContained}`,
  parts: (parts) => parts.map(keyOfPart).join(),
};

/** The phrases of one category, by where they start and end. */
class Shelf {
  readonly #cells = new Map<number, Map<number, Map<unknown, Phrase>>>();
  #starting: Phrase[][] | undefined;

  constructor(
    private readonly category: Category,
    private readonly reach: number,
  ) {}

  add(phrase: Phrase): void {
    const ends = this.#cells.get(phrase.from) ?? new Map<number, Map<unknown, Phrase>>();
    const cell = ends.get(phrase.to) ?? new Map<unknown, Phrase>();
    const key = (KEYS[this.category] as ((meaning: unknown) => string) | undefined)?.(phrase.meaning) ?? phrase.meaning;
    if (phrase.score <= (cell.get(key)?.score ?? -Infinity)) return;
    this.#cells.set(phrase.from, ends.set(phrase.to, cell.set(key, phrase)));
    this.#starting = undefined;
  }

  /** The best phrases of each span, by where they start. */
  get starting(): Phrase[][] {
    if (this.#starting) return this.#starting;
    const starting: Phrase[][] = [];
    for (const [from, ends] of this.#cells) {
      starting[from] = [];
      for (const cell of ends.values()) {
        const ranked = [...cell.values()].sort((a, b) => b.score - a.score).slice(0, KEPT[this.category] ?? MOST_KEPT);
        for (const phrase of ranked)
          if (phrase.score >= (ranked[0]?.score ?? 0) - this.reach) starting[from].push(phrase);
      }
    }
    this.#starting = starting;
    return starting;
  }
}

/** The parts that each span of a question can be, by where they start. */
export function partsOf(
  lattice: Lattice,
  skips: readonly Skip[],
  skipScores: readonly number[],
  { ranker: weights, reach }: { ranker: Weights; reach: number },
  judge: Judge,
): Phrase<Part[]>[][] {
  const shelves = new Map<Category, Shelf>();
  const add = (phrase: Phrase): void => {
    const { category } = phrase;
    // It does far worse than skipping its words.
    if (phrase.score < 1 - reach) return;
    if (category === "parts") {
      const beliefs = beliefFeatures(judge, rolesIn(phrase as Phrase<Part[]>));
      phrase.features.push(...beliefs);
      phrase.score += scoreOf(weights, beliefs);
    }
    if (!shelves.has(category)) shelves.set(category, new Shelf(category, reach));
    shelves.get(category)?.add(phrase);
  };
  for (const { category, from, to, meaning, features, remarks, tokens } of leavesOf(lattice)) {
    const score = tokens.reduce((gain, at) => gain - (skipScores[at] ?? 0), scoreOf(weights, features));
    add({ category, from, to, meaning, features, remarks, tokens, score, children: [] });
  }

  let steps = 0;
  for (const rule of rulesFor(shelves.keys())) {
    if (!rule.of.every((category) => shelves.has(category))) continue;
    const sources = rule.of.map((category) => shelves.get(category)?.starting ?? []);
    const extend = (children: Phrase[], between: Feature[], score: number): void => {
      const [first, last] = [children[0] as Phrase, children.at(-1) as Phrase];
      if (children.length === sources.length) {
        if (score < 1 - reach) return;
        for (const { meaning, features: own, remarks } of rule.build(lattice, ...children)) {
          const features = between.concat(own);
          add({
            category: rule.makes,
            from: first.from,
            to: last.to,
            meaning,
            features,
            remarks,
            tokens: [],
            score: score + scoreOf(weights, own),
            children,
          });
        }
        return;
      }
      for (let from = last.to, passed = 0; passed <= rule.gap && from < skips.length && steps < MOST_STEPS; from++) {
        const nexts = sources[children.length]?.[from];
        const gap = nexts ? gapFeatures(lattice, `${rule.name} ${children.length}`, last.to, from) : [];
        const gapScore = scoreOf(weights, gap);
        for (const next of nexts ?? [])
          if (steps++ < MOST_STEPS) extend(children.concat(next), between.concat(gap), score + gapScore + next.score);
        const { lower = "", isGlued } = lattice.tokens[from] ?? {};
        if (
          skips[from]?.loss === "lost" ||
          (/^[?;.]$/.test(lower) && !/^\p{L}{1,4}$/u.test(isGlued ? (lattice.tokens[from - 1]?.text ?? "") : ""))
        )
          break;
        if (rule.gap === 0 ? lower !== "-" : !DETERMINERS.includes(lower) && !/^["'()-]$/.test(lower)) passed++;
      }
    };
    const own = [`rule ${rule.name}`];
    const ownScore = scoreOf(weights, own);
    for (const phrases of sources[0] ?? [])
      for (const phrase of phrases ?? []) extend([phrase], own, ownScore + phrase.score);
  }
  return (shelves.get("parts")?.starting ?? []) as Phrase<Part[]>[][];
}

/** The words that stand between two parts of a rule. */
export function gapFeatures(lattice: Lattice, name: string, from: number, to: number): Feature[] {
  const words: string[] = [];
  for (let at = from; at < to; at++) {
    const word = wordAt(lattice, at);
    if (!DETERMINERS.includes(word) && !/^["']$/.test(word)) words.push(word);
  }
  if (words.length === 0) return [`${name} adjacent`];
  return [
    `${name} apart`,
    words.length === 1 ? `${name} by ${words[0]}` : [`${name} length`, words.length - 1],
    ...words.map((word) => `${name} over ${word}`),
  ];
}
