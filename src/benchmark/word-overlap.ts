import type { Table } from "../catalog/table.ts";

const MOST_TABLES = 5;

interface Index {
  /** For each word, the places of the tables that have it. */
  tablesWith: Map<string, number[]>;
  headers: Map<string, { name: string; words: string[] }[]>;
}

const indexes = new WeakMap<readonly Table[], Index>();

function wordsOf(text: string): string[] {
  return [
    ...new Set(
      text
        .normalize("NFKC")
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu),
    ),
  ];
}

function indexOf(tables: readonly Table[]): Index {
  const index: Index = { tablesWith: new Map(), headers: new Map() };
  for (const [at, { name, annotation, columns }] of tables.entries()) {
    const names = columns.map((column) => column.name);
    for (const word of wordsOf([name, annotation.description, ...names].join(" ")))
      index.tablesWith.set(word, [...(index.tablesWith.get(word) ?? []), at]);
    const withoutUnit = (header: string): string => header.replace(/(?<=\S)\s*[([].*[)\]]\s*$/, "");
    index.headers.set(
      name,
      names.map((header) => ({ name: header, words: wordsOf(withoutUnit(header)) })),
    );
  }
  return index;
}

/**
 * What can be had with no understanding. Tables are ranked by the question's words in their names, descriptions and
 * headers, rare words counting more. A column of the given table is chosen if all its header's words are there.
 */
export function chosenByOverlap(
  tables: readonly Table[],
  question: string,
  table: string,
): { tables: string[]; columns: string[] } {
  const index = indexes.get(tables) ?? indexOf(tables);
  indexes.set(tables, index);
  const asked = wordsOf(question);
  const scored = tables.map(({ name }) => ({ name, score: 0 }));
  for (const places of asked.map((word) => index.tablesWith.get(word) ?? []))
    for (const at of places) (scored[at] as { score: number }).score += Math.log(1 + tables.length / places.length);
  const named = index.headers
    .get(table)
    ?.filter(({ words }) => words.length > 0 && words.every((word) => asked.includes(word)));
  return {
    tables: scored
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_TABLES)
      .map(({ name }) => name),
    columns: named?.map(({ name }) => name) ?? [],
  };
}
