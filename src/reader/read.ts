import type { Catalog } from "../catalog/catalog.ts";
import type { Reading, ReadOptions } from "./reading.ts";

/** Reads a question into ranked plans, with no model. */
export async function readQuestion(catalog: Catalog, question: string, options: ReadOptions = {}): Promise<Reading> {
  const words = question.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  const scored = (options.table ? [catalog.table(options.table)] : catalog.tables).map((table) => {
    const text = JSON.stringify([table.annotation, table.columns.map(({ name }) => name)]).toLowerCase();
    return { name: table.name, score: words.filter((word) => text.includes(word)).length };
  });
  return { tables: scored.sort((a, b) => b.score - a.score).map(({ name }) => name), candidates: [] };
}
