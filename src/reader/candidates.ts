import type { Table } from "../catalog/table.ts";
import { checkQuery } from "../plan/check/check.ts";
import { tablesOf } from "../plan/folds.ts";
import { type Plan, planOf } from "../plan/plan.ts";
import { type Query, scan } from "../plan/tree.ts";
import { describeQuery } from "../plan/words.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import { type Derivation, phrasesOf } from "./chart/derive.ts";
import type { Part } from "./grammar/meanings.ts";
import { descendantsOf, type Loose, mergedRemarks } from "./grammar/rule.ts";
import type { Candidate } from "./reading.ts";
import { rewritten } from "./requests/rewrite.ts";
import { withRowName } from "./requests/subjects.ts";

const MOST_CANDIDATES = 6;
/** A reading that scores this much less than the best has less than a hundredth of its belief. */
const REACH = 5;

/** The best distinct queries. Derivations of one query pool their probability. */
export function candidatesOf(
  derivations: readonly Derivation[],
  tables: readonly Table[],
  earlier?: Query,
): Candidate[] {
  const whole = derivations.filter(({ query }) => query);
  const top = whole[0]?.score ?? 0;
  const byQuery = new Map<string, { derivation: Derivation; query: Query; belief: number }>();
  let total = 0;
  for (const [at, derivation] of whole.entries()) {
    if (derivation.score < top - REACH && at >= MOST_CANDIDATES) break;
    const query = withRowName(derivation.query as Query, derivation.lattice.lexicon);
    const [key, belief] = [JSON.stringify(query), Math.exp(derivation.score - top)];
    const known = byQuery.get(key) ?? { derivation, query, belief: 0 };
    byQuery.set(key, { ...known, belief: known.belief + belief });
    total += belief;
  }
  return [...byQuery.values()]
    .sort((a, b) => b.belief - a.belief)
    .slice(0, MOST_CANDIDATES)
    .map(({ derivation, query, belief }) => candidateOf(derivation, query, belief / total, tables, earlier));
}

function candidateOf(
  derivation: Derivation,
  query: Query,
  probability: number,
  tables: readonly Table[],
  earlier?: Query,
): Candidate {
  const { lattice, skips, skipped, sequence } = derivation;
  const remarks = mergedRemarks(
    phrasesOf(sequence)
      .flatMap((phrase) => descendantsOf(phrase))
      .map((phrase) => phrase.remarks),
  );
  const unplaced = runsOf(
    derivation,
    skipped.filter((at) => skips[at]?.loss !== "none"),
  );
  const isLost = skipped.some((at) => skips[at]?.loss === "lost");
  const followsUp = derivation.features.some((feature) => feature === "turn edit" || feature === "turn of those");
  const isUnchanged = followsUp && earlier && describeQuery(query) === describeQuery(earlier);
  const own = [
    ...(isUnchanged ? ["No way was found in which this changes the last question."] : []),
    ...(isLost ? [noPlaceFor(unplaced, lattice.lexicon.table.name)] : []),
    ...remarks.doubts,
    ...guessesIn(derivation),
  ];
  // Most readings are never looked at, so these are worked out when asked for.
  let plan: Plan | undefined;
  let doubts: string[] | undefined;
  return {
    ...remarks,
    query,
    get plan() {
      plan ??= planOf(query);
      return plan;
    },
    table: lattice.lexicon.table.name,
    probability,
    followsUp,
    unplaced,
    get doubts() {
      doubts ??= own.length > 0 ? own : refusalOf(query, tables);
      return doubts;
    },
    derivation,
  };
}

/** The guesses that no label bears out. */
function guessesIn({ sequence }: Derivation): string[] {
  const isBorneOut = (part: Part): boolean =>
    part.role === "mention" || (part.role === "condition" && part.condition.measure?.type === "text");
  return phrasesOf(sequence)
    .filter(({ meaning }) => !meaning.every(isBorneOut))
    .flatMap((phrase) => descendantsOf(phrase))
    .flatMap(({ remarks }) => remarks?.loose?.filter(({ isGuess }) => isGuess) ?? [])
    .map(unclear);
}

export function unclear({ words, column, value }: Loose): string {
  return `It is not clear that "${words}" means ${value ?? column}.`;
}

/** A reading with another query, such as the same one in another table. */
export function withQuery(candidate: Candidate, query: Query): Candidate {
  return { ...candidate, query, plan: planOf(query), table: tablesOf(query)[0] ?? candidate.table, absent: [] };
}

export function inTable(candidate: Candidate, table: string): Candidate {
  return withQuery(
    candidate,
    rewritten(candidate.query, { step: (step) => (step.kind === "scan" ? scan(table) : step) }),
  );
}

/** Why the best row of parts, and every other, makes no whole request. */
export function whyNone(derivation: Derivation | undefined): string {
  const words = derivation
    ? runsOf(
        derivation,
        derivation.skipped.filter((at) => derivation.skips[at]?.loss !== "none"),
      )
    : [];
  if (derivation && words.length > 0) return noPlaceFor(words, derivation.lattice.lexicon.table.name);
  return 'The words do not make a whole request. Name a column, and what to do with it, as in "mean yield by support".';
}

export function noPlaceFor(words: readonly string[], table: string): string {
  return `In ${table}, no place was found for ${listed(words.slice(0, 8).map((word) => `"${word}"`))}.`;
}

/** Neighbouring tokens as they were written. */
function runsOf({ lattice: { text, tokens } }: Derivation, positions: number[]): string[] {
  const starts = positions.filter((at) => !positions.includes(at - 1));
  return starts.map((from) => {
    let last = from;
    while (positions.includes(last + 1)) last++;
    return text.slice(tokens[from]?.start, tokens[last]?.end);
  });
}

/** Why the checker refuses a query, if it does. A table without data has no types to check. */
function refusalOf(query: Query, tables: readonly Table[]): string[] {
  const table = (name: string): Table => {
    const found = tables.find((one) => one.name === name);
    if (!found) throw unknownName("table", name, []);
    return found;
  };
  try {
    checkQuery(query, { table });
    return [];
  } catch (error) {
    if (!(error instanceof CatatqaError)) throw error;
    return error.code === "no_data" ? [] : [error.message];
  }
}
