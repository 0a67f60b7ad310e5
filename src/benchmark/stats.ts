import { stat } from "node:fs/promises";
import type { Catalog } from "../catalog/catalog.ts";
import { storedHash } from "../catalog/layout.ts";
import type { Table } from "../catalog/table.ts";
import { planTables } from "../plan/parts.ts";
import {
  type BenchmarkRecord,
  LEVELS,
  type Level,
  QUESTION_TYPES,
  type QuestionType,
  type RecordKind,
} from "./record.ts";

export interface TypeStats {
  type: QuestionType;
  level: Level;
  count: number;
  /** The mean length of a question in words, or null where there is none. */
  averageWords: number | null;
}

/** The paper's Tables 1 and 2, for any question set. */
export interface Stats {
  questions: number;
  types: TypeStats[];
  /** The tables that the questions name. Bytes, rows and columns count those with data in the catalog. */
  dimensions: { tables: number; withData: number; storedBytes: number; rows: number; columns: number };
  templates: number;
  judgments: { true: number; false: number };
  kinds: Partial<Record<RecordKind, number>>;
  /** Questions by table, and by split where the records have one. */
  tables: Record<string, number>;
  splits: Record<string, number>;
}

export async function statsOf(
  catalog: Catalog,
  records: Iterable<BenchmarkRecord> | AsyncIterable<BenchmarkRecord>,
): Promise<Stats> {
  const tally = (): Map<string, number> => new Map();
  const [counts, words, kinds, tables, splits] = [tally(), tally(), tally(), tally(), tally()];
  const add = (map: Map<string, number>, key: string, amount = 1): void =>
    void map.set(key, (map.get(key) ?? 0) + amount);
  const templates = new Set<string>();
  const judgments = { true: 0, false: 0 };
  for await (const { type, level, question, kind, table, plan, template, answer, json } of records) {
    add(counts, `${type} ${level}`);
    add(words, `${type} ${level}`, question.match(/\S+/g)?.length ?? 0);
    add(kinds, kind);
    add(tables, table);
    for (const other of plan ? planTables(plan).slice(1) : []) add(tables, other, 0);
    if (typeof json.split === "string") add(splits, json.split);
    if (typeof answer === "boolean") judgments[`${answer}`]++;
    templates.add(JSON.stringify([table, template]));
  }
  const types = QUESTION_TYPES.flatMap((type) =>
    LEVELS.map((level): TypeStats => {
      const count = counts.get(`${type} ${level}`) ?? 0;
      return { type, level, count, averageWords: count > 0 ? (words.get(`${type} ${level}`) ?? 0) / count : null };
    }),
  );
  const withData = catalog.tables.filter(({ name, data }) => data && tables.has(name));
  const sorted = (map: Map<string, number>): Record<string, number> =>
    Object.fromEntries([...map].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true })));
  return {
    questions: total(types.map(({ count }) => count)),
    types,
    dimensions: {
      tables: tables.size,
      withData: withData.length,
      storedBytes: total(await Promise.all(withData.map((table) => storedBytes(catalog, table)))),
      rows: total(withData.map(({ rows }) => rows)),
      columns: total(withData.map(({ columns }) => columns.length)),
    },
    templates: templates.size,
    judgments,
    kinds: sorted(kinds),
    tables: sorted(tables),
    splits: sorted(splits),
  };
}

function total(numbers: readonly number[]): number {
  return numbers.reduce((sum, number) => sum + number, 0);
}

async function storedBytes(catalog: Catalog, table: Table): Promise<number> {
  const hash = storedHash(table);
  return hash ? (await stat(catalog.dataPath(hash))).size : 0;
}
