import { answerFactsOf, type ColumnFacts } from "../benchmark/answer-facts.ts";
import type { BenchmarkRecord } from "../benchmark/record.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Column } from "../catalog/table.ts";
import { planColumns, planTables } from "../plan/parts.ts";
import { isFlat } from "../plan/plan.ts";
import { isPlanFault } from "../solvers/attempt.ts";
import type { Gap, QuestionResult } from "./run-format.ts";

function columnNamed(catalog: Catalog, { table, plan }: BenchmarkRecord, name: string): Column | undefined {
  const within = (tableName: string | undefined, prefix: string): Column | undefined =>
    catalog.tables.find((one) => one.name === tableName)?.columns.find((column) => prefix + column.name === name);
  return (
    within(table, "") ??
    (plan &&
      planTables(plan)
        .map((other) => within(other, `${other}.`))
        .find(Boolean))
  );
}

/** Why the catalog cannot give a record's answer, if it cannot. */
export function gapOf(catalog: Catalog, record: BenchmarkRecord): Gap | undefined {
  if (record.kind === "unanswerable") return undefined;
  const names = [record.table, ...(record.plan ? planTables(record.plan) : [])];
  const tables = names.map((name) => catalog.tables.find((table) => table.name === name));
  if (tables.includes(undefined)) return "unknown_table";
  if (tables.some((table) => !table?.data)) return "no_data";
  // Steps give columns new names, so only running such a plan tells whether it has them all.
  if (record.plan && !isFlat(record.plan)) return undefined;
  const named = [...record.columns, ...(record.plan ? planColumns(record.plan) : [])];
  return named.every((name) => columnNamed(catalog, record, name)) ? undefined : "missing_column";
}

/** A record's gold, with what scoring needs to know of the catalog. */
export function goldOf(catalog: Catalog, record: BenchmarkRecord): QuestionResult["gold"] {
  const { table, columns, conditions, tool, plan, answer } = record;
  const units = columns.flatMap((name) => {
    const unit = columnNamed(catalog, record, name)?.annotation.unit;
    return unit ? [[name, unit]] : [];
  });
  return {
    table,
    columns,
    conditions,
    tool,
    plan,
    units: Object.fromEntries(units),
    facts: factsOf(catalog, record),
    answer,
  };
}

function factsOf(catalog: Catalog, { json, plan }: BenchmarkRecord): ColumnFacts[] | undefined {
  try {
    return json.answer_facts ?? (plan && answerFactsOf(catalog, plan));
  } catch (error) {
    if (isPlanFault(error)) return undefined;
    throw error;
  }
}
