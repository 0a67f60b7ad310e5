import type { Catalog } from "../catalog/catalog.ts";
import { columnOf, type Table } from "../catalog/table.ts";
import type { FindValues } from "../catalog/value-index.ts";
import { findValues } from "../engine/find-values.ts";
import { cleanText } from "../notation/text.ts";
import { memoizedFor } from "../support/memo.ts";
import { contextOf } from "./candidates/context.ts";
import { candidatesIn } from "./compose/compose.ts";
import { keyFor } from "./compose/join.ts";
import { doubtOtherRows } from "./compose/named-rows.ts";
import { type Lexicon, lexiconOf } from "./lexicon/lexicon.ts";
import { overlapOf } from "./lexicon/overlap.ts";
import { findMentions } from "./mentions/mentions.ts";
import { rankTables } from "./rank-tables.ts";
import type { Candidate, Reading, ReadOptions } from "./reading.ts";

export const LONGEST_QUESTION = 4000;
const SEARCHED_TABLES = 6;
/** A table whose words and values fit this much worse than the best one's is not searched. */
const TABLE_REACH = 3;
const JOINED_TABLES = 2;
const MOST_CANDIDATES = 12;
/** The search grows with the square of the values, and no real question has this many. */
const MOST_VALUES = 80;

const unitsOf = memoizedFor(
  (tables: readonly Table[]): Set<string> =>
    new Set(
      tables.flatMap(({ columns }) => columns.flatMap(({ annotation: { unit } }) => (unit ? [cleanText(unit)] : []))),
    ),
);

/** Reads a question into ranked plans, with no model. */
export function readQuestion(catalog: Catalog, question: string, options: ReadOptions = {}): Promise<Reading> {
  return catalog.read(async () => {
    const { tables } = catalog;
    const only = options.table === undefined ? undefined : catalog.table(options.table);
    for (const name of options.columns ?? []) if (only) columnOf(only, name);
    const searched = only && options.columns ? [only] : tables;
    const unsearched = new Set<string>();
    const find: FindValues = (probes) => findValues(catalog, probes, searched, ({ name }) => unsearched.add(name));
    const reading = await read(question, searched, find, only, options.columns);
    return { ...reading, unsearched: [...unsearched].filter((name) => !only || name === only.name) };
  });
}

async function read(
  question: string,
  tables: readonly Table[],
  find: FindValues,
  only?: Table,
  columns?: readonly string[],
): Promise<Omit<Reading, "unsearched">> {
  const unread = { tables: (only ? [only] : tables).map(({ name }) => name), candidates: [] };
  if (question.length > LONGEST_QUESTION) return unread;
  const mentions = await findMentions(question, unitsOf(tables), find);
  if (mentions.values.length > MOST_VALUES) return unread;
  const { ranked, rarity } = rankTables(mentions, tables);
  const likeliest = ranked.filter(
    ({ fit }, rank) => rank < SEARCHED_TABLES && fit > (ranked[0]?.fit ?? 0) - TABLE_REACH,
  );
  const searched = only ? ranked.filter(({ table }) => table === only) : likeliest;
  const candidates: Candidate[] = [];
  const search = (lexicon: Lexicon, overlap = overlapOf(mentions, lexicon.words)): void => {
    const found = candidatesIn(contextOf(mentions, lexicon, overlap, rarity, columns), candidates[0]?.score);
    candidates.push(...(only ? found : doubtOtherRows(mentions, tables, lexicon.table, found)));
    candidates.sort(byScore);
  };
  for (const { table, overlap } of searched) search(lexiconOf(table), overlap);

  if (candidates[0]?.doubts.length !== 0 || candidates[0].features.some((part) => part.toleratedWords)) {
    const bases = [...new Set(candidates.map(({ plan }) => plan.table))].flatMap((name) =>
      searched.map(({ table }) => table).filter((table) => table.name === name && table.data),
    );
    for (const base of bases.slice(0, JOINED_TABLES + 1)) {
      const partners = ranked.filter(
        ({ table }) => table !== base && base.columns.some((column) => keyFor(column, table)),
      );
      for (const { table } of partners.slice(0, JOINED_TABLES)) search(lexiconOf(base, table));
    }
  }
  const names = [
    ...candidates.map(({ plan }) => plan.table),
    ...(only ? [only.name] : ranked.map(({ table }) => table.name)),
  ];
  return { tables: [...new Set(names)], candidates: bestDistinctPlans(candidates) };
}

function byScore(a: Candidate, b: Candidate): number {
  return b.score - a.score;
}

function bestDistinctPlans(candidates: readonly Candidate[]): Candidate[] {
  const byPlan = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const key = JSON.stringify(candidate.plan);
    if (!byPlan.has(key)) byPlan.set(key, candidate);
    if (byPlan.size === MOST_CANDIDATES) break;
  }
  return [...byPlan.values()];
}
