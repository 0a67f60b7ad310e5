import type { Catalog } from "../catalog/catalog.ts";
import { columnOf, type Table } from "../catalog/table.ts";
import type { FindValues, ValueHit } from "../catalog/value-index.ts";
import { findValues, labelsIn } from "../engine/find-values.ts";
import { cleanText } from "../notation/text.ts";
import { columnsIn, tablesOf } from "../plan/folds.ts";
import { parsePlan, queryOf } from "../plan/plan.ts";
import type { Query } from "../plan/tree.ts";
import { memoizedFor } from "../support/memo.ts";
import { candidatesOf, whyNone } from "./candidates.ts";
import { type Derivation, derive, type Search } from "./chart/derive.ts";
import { latticeOf } from "./lattice/lattice.ts";
import { keyFor } from "./lexicon/join-keys.ts";
import { Labels } from "./lexicon/labels.ts";
import { type Lexicon, lexiconOf } from "./lexicon/lexicon.ts";
import { isKnownTo, overlapOf } from "./lexicon/overlap.ts";
import { findMentions } from "./mentions/mentions.ts";
import { rankTables } from "./rank-tables.ts";
import { fittedModel } from "./ranker/model.ts";
import type { Reading, ReadOptions } from "./reading.ts";
import { testsIn } from "./requests/condition-edits.ts";
import { twinsOf } from "./twins.ts";

export const LONGEST_QUESTION = 4000;
const SEARCHED_TABLES = 4;
/** A table whose words and values fit this much worse than the best one's is not searched. */
const TABLE_REACH = 1.8;
/** The same, once a reading has placed every word. */
const SETTLED_REACH = 0.8;
/** The same two, where no reading in those tables is any good. */
const [MOST_SEARCHED, FURTHEST_REACH] = [7, 3];
const REACH = 4;
const [JOINED_TABLES, JOIN_KEYS] = [2, 4];
/** No real question has this many values, or words of columns' names. The search grows with the square of each. */
const [MOST_VALUES, MOST_NAMING_WORDS] = [80, 60];

/** Where the reader finds tables and their values. It does no other I/O. */
export interface Shelf {
  tables: readonly Table[];
  find: FindValues;
  labelsIn(table: Table): Promise<ValueHit[]>;
}

const unitsOf = memoizedFor(
  (tables: readonly Table[]): Set<string> =>
    new Set(
      tables.flatMap(({ columns }) => columns.flatMap(({ annotation: { unit } }) => (unit ? [cleanText(unit)] : []))),
    ),
);
const namesOf = memoizedFor((tables: readonly Table[]) => new Set(tables.map(({ name }) => name.toLowerCase())));
const alone = memoizedFor((table: Table): Table[] => [table]);
const knownLabels = new WeakMap<Table, Labels>();

/** Reads a question into ranked plans, with no language model. */
export function readQuestion(catalog: Catalog, question: string, options: ReadOptions = {}): Promise<Reading> {
  return catalog.read(async () => {
    const only = options.table === undefined ? undefined : catalog.table(options.table);
    for (const name of options.columns ?? []) if (only) columnOf(only, name);
    const tables = only ? alone(only) : catalog.tables;
    const unsearched = new Set<string>();
    const shelf: Shelf = {
      tables,
      find: (probes) => findValues(catalog, probes, tables, ({ name }) => unsearched.add(name)),
      labelsIn: (table) => (unsearched.has(table.name) ? Promise.resolve([]) : labelsIn(catalog, table)),
    };
    const earlier = options.after ? queryOf(parsePlan(options.after, "The earlier plan")) : undefined;
    const reading = await read(
      shelf,
      question,
      { ...fittedModel(), reach: REACH },
      { earlier, columns: options.columns },
    );
    return { ...reading, unsearched: [...unsearched] };
  });
}

export async function read(
  shelf: Shelf,
  question: string,
  how: Search,
  { earlier, columns }: { earlier?: Query; columns?: readonly string[] } = {},
): Promise<Omit<Reading, "unsearched">> {
  const { tables } = shelf;
  const unread = {
    tables: tables.map(({ name }) => name),
    candidates: [],
    twins: [],
    derivations: [],
    problem: "The question has too many values and names to read. Split it into shorter ones.",
  };
  if (question.length > LONGEST_QUESTION) return unread;
  const mentions = await findMentions(question, unitsOf(tables), shelf.find, (term) => isKnownTo(tables, term));
  if (mentions.values.length > MOST_VALUES) return unread;
  const ranking = rankTables(mentions, tables);
  const { ranked, rarity, topicality } = ranking;
  if (ranked.some(({ overlap }) => overlap.known.filter((known) => known > 0.7).length > MOST_NAMING_WORDS))
    return unread;
  const bestFit = ranked[0]?.fit ?? 0;
  const [earlierTable] = earlier ? tablesOf(earlier) : [];
  const derivations: Derivation[] = [];

  const search = async (lexicon: Lexicon, fit: number, overlap = overlapOf(mentions, lexicon.words)): Promise<void> => {
    const { table, joined, key } = lexicon;
    const labels = knownLabels.get(table) ?? new Labels(table, await shelf.labelsIn(table));
    knownLabels.set(table, labels);
    const isOwn = table.name === earlierTable && !joined;
    const earlierColumns = earlier && isOwn ? testsIn(earlier).flatMap(columnsIn) : undefined;
    const namesAnotherTable = mentions.tokens.map(
      ({ lower }) => namesOf(tables).has(lower) && lower !== table.name.toLowerCase(),
    );
    const lattice = latticeOf(
      mentions,
      lexicon,
      labels,
      { ...overlap, rarity, topicality, namesAnotherTable },
      { columns, earlierColumns },
    );
    const features = [
      ["table fits less", bestFit - fit] as const,
      !table.data && "table without data",
      joined && "join",
      key && `join on ${columnOf(table, key.column).annotation.holds}`,
      isOwn && "table of the earlier question",
    ];
    derivations.push(...derive(lattice, how, features, earlier && { query: earlier, isOwn }));
    derivations.sort((a, b) => b.score - a.score);
  };
  const likeliest = ranked.filter(
    ({ table, fit }, rank) => table.name === earlierTable || (rank < SEARCHED_TABLES && fit > bestFit - TABLE_REACH),
  );
  const leader = (): Derivation | undefined => derivations.find(({ query }) => query);
  for (const { table, fit, overlap } of likeliest) {
    const best = leader();
    const isSettled = best?.lattice.lexicon.table.data && best.skipped.every((at) => best.skips[at]?.loss === "none");
    if (!isSettled || fit > bestFit - SETTLED_REACH || table.name === earlierTable)
      await search(lexiconOf(table), fit, overlap);
  }

  // Ranking knows only plain spellings, so where nothing fits, a table with short or odd names may yet.
  const isAstray = (best = leader()): boolean =>
    !best ||
    best.skipped.reduce((sum, at) => sum + { lost: 2, doubtful: 1, none: 0 }[best.skips[at]?.loss ?? "none"], 0) > 1;
  for (const one of ranked.slice(0, MOST_SEARCHED)) {
    if (one.table.data && !likeliest.includes(one) && one.fit > bestFit - FURTHEST_REACH && isAstray())
      await search(lexiconOf(one.table), one.fit, one.overlap);
  }

  // A join is tried where another table knows a word that the best reading could not place.
  const best = leader();
  const isOpen = (at: number): boolean => !best || (best.skipped.includes(at) && best.skips[at]?.loss !== "none");
  for (const { table: base, fit, overlap: own } of likeliest
    .filter(({ table }) => table.data)
    .slice(0, JOINED_TABLES + 1)) {
    const partners = ranked.filter(
      ({ table, overlap }) =>
        table !== base &&
        overlap.known.some(
          (known, at) =>
            known > 0.7 && known > (own.known[at] ?? 0) && (isOpen(at) || table === best?.lattice.lexicon.table),
        ) &&
        mentions.tokens.some((_, at) => isOpen(at)) &&
        base.columns.some((column) => keyFor(column, table)),
    );
    for (const { table } of partners.slice(0, JOINED_TABLES)) {
      const keys = base.columns.flatMap((column) =>
        keyFor(column, table) ? { column: column.name, equals: keyFor(column, table)?.name ?? "" } : [],
      );
      for (const key of keys.slice(0, JOIN_KEYS)) await search(lexiconOf(base, table, key), fit);
    }
  }
  const candidates = candidatesOf(derivations, tables, earlier);
  const names = [...candidates.map(({ table }) => table), ...ranked.map(({ table }) => table.name)];
  const [first] = candidates;
  const twins =
    first && !first.followsUp && first.table !== earlierTable
      ? twinsOf(first.query, first.derivation, mentions, ranking)
      : [];
  const problem = first ? undefined : whyNone(derivations[0]);
  return { tables: [...new Set(names)], candidates, problem, twins: twins.map(({ name }) => name), derivations };
}
