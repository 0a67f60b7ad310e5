import type { Column, Table } from "../../catalog/table.ts";
import type { Answer, Row } from "../../plan/answer.ts";
import { columnsOf } from "../../plan/folds.ts";
import { memoizedFor } from "../../support/memo.ts";
import { type Derivation, featuresOf, phrasesOf, tagsOf } from "../chart/derive.ts";
import { descendantsOf } from "../grammar/rule.ts";
import { isPlural } from "../mentions/tokens.ts";
import { specificity } from "../mentions/value.ts";
import type { Candidate } from "../reading.ts";
import { SKIPPED } from "../tagger/tags.ts";
import { type Feature, scoreOf, type Weights } from "./features.ts";

const least = (name: string, values: number[]): Feature => values.length > 0 && [name, Math.min(...values)];

/** What may show whether a reading is right: its own features, its weakest parts, its answer and its nearest rival. */
export function signsOf(
  { candidate, answer }: { candidate: Candidate; answer?: Answer | null },
  rivals: readonly Candidate[],
  pooled: number,
  ranker: Weights,
): Feature[] {
  const [rival] = rivals;
  const { derivation, probability, absent, loose } = candidate;
  const { tokens, opening, lexicon, text, values } = derivation.lattice;
  const rows = Array.isArray(answer) ? new Set(answer.map((row) => JSON.stringify(row))).size : 0;
  const asksSeveral = tokens.some((token) => isPlural(token) && token.kind !== "function") || opening === "list";
  const columns = ({ query }: Candidate): string => String(columnsOf(query).sort());
  const difference =
    rival && (rival.table !== candidate.table ? "table" : columns(rival) === columns(candidate) ? "shape" : "columns");
  return [
    ["doubt", 1 - pooled],
    ["doubt among those tried", 1 - pooled / rivals.reduce((sum, one) => sum + one.probability, pooled)],
    ["own belief", probability],
    rival && [`rival in ${difference}`, rival.probability],
    ["score a word", derivation.score / tokens.length],
    ["words", tokens.length],
    ["loose links", loose.length + derivation.lattice.slips.length],
    absent.length > 0 && "absent value",
    [`rows for a ${asksSeveral ? "plural" : "singular"}`, rows],
    answer === 0 && "answer of 0",
    answer === 1 && "answer of 1",
    answer === lexicon.table.rows && "answer of all rows",
    rows > lexicon.table.rows / 2 && "most rows listed",
    ["columns shown", Array.isArray(answer) ? Object.keys(answer[0] ?? {}).length : 0],
    `answer ${Array.isArray(answer) ? `row of ${typeof Object.values(answer[0] ?? {})[0]}` : typeof answer} in ${opening}`,
    rows === 1 && repeatsQuestion(answer as Row[], text) && "answer is in the question",
    ["rivals", rivals.length],
    ["digits of a value", Math.max(0, ...values.filter(({ kind }) => kind === "number").map(specificity))],
    ...tableSigns(lexicon.table),
    ...skipSigns(candidate, ranker),
    ...leafSigns(derivation, ranker),
    ...taggerSigns(derivation),
    ...featuresOf(derivation),
  ];
}

const repeatsQuestion = ([row = {}]: Row[], text: string): boolean =>
  Object.values(row).some((cell) => String(cell).length > 2 && text.toLowerCase().includes(String(cell).toLowerCase()));

/** Words mislead more in a table that explains nothing, or that is mostly text. */
const tableSigns = memoizedFor(({ columns, rows }: Table): Feature[] => {
  const share = (test: (column: Column) => unknown): number => columns.filter(test).length / columns.length;
  return [
    ["columns with a meaning", share(({ annotation }) => annotation.meaning)],
    ["columns with a unit", share(({ annotation }) => annotation.unit)],
    ["columns of numbers", share(({ type }) => type === "number")],
    rows < 30 && "short table",
  ];
});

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
