import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import type { ValueHit } from "../catalog/value-index.ts";
import { planColumns, planTables } from "../plan/parts.ts";
import type { Reading } from "../reader/reading.ts";
import { shortened } from "../support/words.ts";
import { type ColumnDescription, getColumnDescriptions } from "./tools/annotations.ts";
import { analyseEntities } from "./tools/entities.ts";

/** The most characters about the catalog that a model is sent, however wide its tables. */
export const BRIEF_BUDGET = 12_000;
const MOST_TABLES = 5;
const DRAFT_BUDGET = 1500;
const VALUES_A_COLUMN = 5;

export interface Brief {
  /** The tables that the text describes. */
  tables: string[];
  /** JSON, so that no cell or header can pass for a part of the prompt. */
  text: string;
}

/** All that a model learns of the catalog: the reader's best tables, their likeliest columns and the linked values. */
export async function briefOf(
  catalog: Catalog,
  question: string,
  reading: Reading,
  only?: readonly string[],
): Promise<Brief> {
  const best = reading.candidates[0]?.plan;
  const names = [...new Set([...(best ? planTables(best) : []), ...reading.tables])];
  const tables = names.slice(0, MOST_TABLES).map((name) => catalog.table(name));
  const { values } = await analyseEntities(catalog, question, tables);
  const draft = best && JSON.stringify(best).length <= DRAFT_BUDGET ? best : undefined;
  let left = BRIEF_BUDGET - JSON.stringify({ tables: [], draft }).length;
  const described = tables.flatMap((table, at) => {
    const hits = values.filter((hit) => hit.table === table.name);
    const columns = likeliestColumns(table, question, reading, hits, only);
    // Each table may take half of what is left, and the last one all of it.
    const fitted = withinBudget(table, columns, at === tables.length - 1 ? left : left / 2);
    if (fitted) left -= JSON.stringify(fitted).length + 1;
    return fitted ?? [];
  });
  return { tables: described.map(({ name }) => name), text: JSON.stringify({ tables: described, draft }) };
}

type LinkedColumn = ColumnDescription & { values?: ValueHit["value"][] };

function likeliestColumns(
  table: Table,
  question: string,
  { candidates }: Reading,
  hits: ValueHit[],
  only?: readonly string[],
): LinkedColumn[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const asked = new Set(wordsOf(question));
  const shareAsked = (text = ""): number => {
    const words = wordsOf(text);
    return words.filter((word) => asked.has(word)).length / Math.max(1, words.length);
  };
  const used = new Set(candidates.flatMap(({ plan }) => (plan.table === table.name ? planColumns(plan) : [])));
  const scored = getColumnDescriptions(table, only).map((column) => {
    const linked = hits.filter((hit) => hit.column === column.name).map(({ value }) => value);
    const values = linked.filter((value) => String(value).length <= 200).slice(0, VALUES_A_COLUMN);
    const byValue = values.some((value) => typeof value === "string") ? 2 : values.length > 0 ? 0.1 : 0;
    const score =
      4 * Number(used.has(column.name)) + byValue + 2 * shareAsked(column.name) + shareAsked(column.meaning);
    const meaning = column.meaning && shortened(column.meaning, 160);
    return { score, column: { ...column, meaning, ...(values.length > 0 && { values }) } };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ column }) => column);
}

function withinBudget(table: Table, columns: LinkedColumn[], budget: number): { name: string } | undefined {
  const { name, annotation, data } = table;
  const description = annotation.description && shortened(annotation.description, 400);
  const head = { name, description, hasData: data !== undefined, columnsLeftOut: columns.length };
  let left = budget - JSON.stringify({ ...head, columns: [] }).length - 1;
  if (left < 0) return undefined;
  const kept = columns.filter((column) => {
    const size = JSON.stringify(column).length + 1;
    if (size > left) return false;
    left -= size;
    return true;
  });
  const described = { ...head, columnsLeftOut: columns.length - kept.length || undefined, columns: kept };
  return described;
}
