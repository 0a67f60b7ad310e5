import type { Catalog } from "../../catalog/catalog.ts";
import { streamRows } from "../../engine/run-plan.ts";
import type { Row } from "../../plan/answer.ts";
import type { Printable } from "../../support/table-formats.ts";
import { withDetails } from "../details.ts";
import { headingOf } from "../heading.ts";
import { withOwnDetails } from "../quoted.ts";
import type { Reply } from "../reply.ts";

export interface AnswerTable {
  header: string[];
  batches: Iterable<Printable[][]> | AsyncIterable<Printable[][]>;
}

/** Every row of a row answer with its details, even of one that was cut short. */
export function everyRow(
  catalog: Catalog,
  { answer, plan, truncated, details }: Reply,
): Iterable<Row[]> | AsyncIterable<Row[]> {
  if (truncated && plan) return streamRows(catalog, (details && withDetails(catalog, plan)) ?? plan);
  return [withOwnDetails(Array.isArray(answer) ? answer : [], details)];
}

/** Any answer as a table, with its details beside it and every digit. */
export function answerTable(catalog: Catalog, reply: Reply): AnswerTable {
  const { answer, unit, columns = [], units, details } = reply;
  const names = [...columns, ...(details?.columns ?? [])];
  const unitOf = new Map(Object.entries({ ...units, ...details?.units }));
  const header = names.map((name) => headingOf(name, unitOf.get(name)));
  const cellsOf = (row: Row): Printable[] => names.map((name) => row[name]);
  if (!Array.isArray(answer))
    return {
      header: [headingOf("answer", unit), ...header],
      batches: [(details?.rows ?? [{}]).map((row) => [answer, ...cellsOf(row)])],
    };
  async function* batches(): AsyncGenerator<Printable[][]> {
    for await (const rows of everyRow(catalog, reply)) yield rows.map(cellsOf);
  }
  return { header, batches: batches() };
}
