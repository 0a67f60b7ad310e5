import type { Answer } from "../../plan/answer.ts";
import { columnsOf } from "../../plan/folds.ts";
import { type Derivation, featuresOf, phrasesOf, tagsOf } from "../chart/derive.ts";
import { descendantsOf } from "../grammar/rule.ts";
import { isPlural } from "../mentions/tokens.ts";
import type { Candidate } from "../reading.ts";
import { SKIPPED } from "../tagger/tags.ts";
import { type Feature, scoreOf, type Weights } from "./features.ts";

const least = (name: string, values: number[]): Feature => values.length > 0 && [name, Math.min(...values)];

/** What may show whether a reading is right: its own features, its weakest parts, its answer and its nearest rival. */
export function signsOf(
  { candidate, answer }: { candidate: Candidate; answer?: Answer | null },
  rival: Candidate | undefined,
  pooled: number,
  ranker: Weights,
): Feature[] {
  const { derivation, probability, absent, loose } = candidate;
  const { tokens, opening } = derivation.lattice;
  const rows = Array.isArray(answer) ? new Set(answer.map((row) => JSON.stringify(row))).size : 0;
  const asksSeveral = tokens.some((token) => isPlural(token) && token.kind !== "function") || opening === "list";
  const columns = ({ query }: Candidate): string => String(columnsOf(query).sort());
  const difference =
    rival && (rival.table !== candidate.table ? "table" : columns(rival) === columns(candidate) ? "shape" : "columns");
  return [
    ["doubt", 1 - pooled],
    ["own belief", probability],
    rival && [`rival in ${difference}`, rival.probability],
    ["score a word", derivation.score / tokens.length],
    ["words", tokens.length],
    ["loose links", loose.length],
    absent.length > 0 && "absent value",
    [`rows for a ${asksSeveral ? "plural" : "singular"}`, rows],
    answer === 0 && "answer of 0",
    ...skipSigns(candidate, ranker),
    ...leafSigns(derivation, ranker),
    ...taggerSigns(derivation),
    ...featuresOf(derivation),
  ];
}

function skipSigns({ derivation: { skips, skipped, lattice }, unplaced }: Candidate, ranker: Weights): Feature[] {
  const own = skipped.flatMap((at) => skips[at] ?? []);
  const doubtful = own.filter(({ loss }) => loss === "doubtful");
  const costs = own.map(({ features }) => scoreOf(ranker, features));
  return [
    least("worst skip", costs),
    ["all skips", costs.reduce((sum, cost) => sum + Math.min(0, cost), 0)],
    ["skipped words", doubtful.length],
    ["skipped runs", unplaced.length],
    ["skipped share", doubtful.length / lattice.tokens.length],
    ["most skipped of a name", Math.max(0, ...own.map(({ named }) => named))],
  ];
}

function leafSigns({ sequence }: Derivation, ranker: Weights): Feature[] {
  const phrases = phrasesOf(sequence).flatMap((phrase) => descendantsOf(phrase));
  const leaves = phrases.filter(({ children }) => children.length === 0);
  const covers = leaves.flatMap(({ meaning }) => (meaning as { cover?: number }).cover ?? []);
  const scores = (some: typeof phrases, category: string): number[] =>
    some.filter((one) => one.category === category).map(({ features }) => scoreOf(ranker, features));
  return [
    ["most left out of a name", 1 - Math.min(1, ...covers)],
    least("weakest link", scores(leaves, "measure")),
    least("weakest value", scores(leaves, "values")),
    least("weakest condition", scores(phrases, "condition")),
    least("weakest part", scores(phrases, "parts")),
  ];
}

/** The tagger's least belief in what a reading says, for each sort of tag. */
function taggerSigns(derivation: Derivation): Feature[] {
  const beliefs = new Map<string, number>();
  for (const tag of tagsOf(derivation)) {
    const [head, at, label] = tag;
    const name = `least belief in ${label === SKIPPED ? `skip ${derivation.skips[at]?.loss}` : head}`;
    beliefs.set(name, Math.min(beliefs.get(name) ?? 0, derivation.judge(tag)));
  }
  return [...beliefs];
}
