import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { numberOf } from "../../notation/values.ts";
import { type Answer, type Result, sameAnswer } from "../../plan/answer.ts";
import type { Condition, FlatPlan } from "../../plan/plan.ts";
import { significantDigits } from "../../support/digits.ts";
import type { BenchmarkRecord } from "../record.ts";
import type { Cause } from "./finding.ts";
import { holdsInFirstRows } from "./first-rows.ts";
import {
  comparisonsOf,
  hasNumberEquality,
  isEmpty,
  isLayoutOnly,
  LABELS_READ_AS_MISSING,
  roundingMargin,
} from "./recorded.ts";

/** A record whose answer the table does not give. */
export interface Mismatch {
  catalog: Catalog;
  record: BenchmarkRecord;
  plan: FlatPlan;
  recorded: Answer | null;
  result: Result;
}

export interface Explanation {
  cause: Cause;
  /** The mistake gives the recorded value from this very table, so the table is the record's. */
  isReproduced: boolean;
}

const QUIET = { evidenceRows: 0 };

/** The known mistake that would give the recorded answer. */
export async function explain({ catalog, record, plan, recorded, result }: Mismatch): Promise<Explanation | undefined> {
  const gives = async (other: FlatPlan): Promise<boolean> =>
    sameAnswer((await runPlan(catalog, other, QUIET)).answer, recorded) || holdsInFirstRows(catalog, other, recorded);
  if (isEmpty(recorded) && hasNumberEquality(record)) return { cause: "number_as_text", isReproduced: false };
  if (plan.tool === "calculate_data" && plan.column && !plan.groupBy) {
    if (Array.isArray(record.json.answer) && !isEmpty(recorded) && !Array.isArray(result.answer)) {
      const { table, conditions, column } = plan;
      return {
        cause: "rows_for_number",
        isReproduced: await gives({ table, conditions, tool: "data_filtering", select: [column] }),
      };
    }
    if (plan.aggregate === "min" && recorded !== null && (await gives({ ...plan, aggregate: "max" }))) {
      return { cause: "min_as_max", isReproduced: true };
    }
  }
  if (Array.isArray(result.answer) && Array.isArray(recorded)) {
    const blanked = result.answer.map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([name, cell]) => [name, LABELS_READ_AS_MISSING.includes(String(cell)) ? null : cell]),
      ),
    );
    if (sameAnswer(blanked, recorded)) return { cause: "label_as_missing", isReproduced: true };
  }
  if (await holdsInFirstRows(catalog, plan, recorded)) {
    return { cause: "partial_read", isReproduced: !isEmpty(recorded) && typeof recorded !== "boolean" };
  }
  if (comparisonsOf(record).some(({ value }) => LABELS_READ_AS_MISSING.includes(String(value))) && !recorded) {
    return { cause: "label_as_missing", isReproduced: false };
  }
  return recorded === false && result.evidence.matched > 0
    ? { cause: "false_claim_holds", isReproduced: false }
    : undefined;
}

export async function hasRow(catalog: Catalog, { table, join }: FlatPlan, conditions: Condition[]): Promise<boolean> {
  return (await runPlan(catalog, { table, join, conditions, tool: "making_judge" }, QUIET)).answer === true;
}

/** Whether rows would match if the record's numbers were the table's, rounded. */
export async function matchesWhenRounded(catalog: Catalog, plan: FlatPlan): Promise<boolean> {
  const { columns } = catalog.table(plan.table);
  const widened = plan.conditions.flatMap((condition): Condition[] => {
    if (!("value" in condition) || condition.op !== "=") return [condition];
    const margin = roundingMargin(condition.value);
    if (!margin || columns.find(({ name }) => name === condition.column)?.type !== "number") return [condition];
    const value = Number(numberOf(condition.value));
    return [
      { ...condition, op: ">=", value: value - margin },
      { ...condition, op: "<=", value: value + margin },
    ];
  });
  return widened.length > plan.conditions.length && hasRow(catalog, plan, widened);
}

/** A value that was copied from a cell, and that its column lacks here. A long threshold counts as copied. */
export async function absentValue({ catalog, record, plan, result }: Mismatch): Promise<string | undefined> {
  // A row that meets all the conditions holds each value that they equal.
  const met = result.evidence.matched > 0 && !("claim" in plan && plan.claim) ? plan.conditions : [];
  for (const comparison of comparisonsOf(record)) {
    const { column, op, value, unit } = comparison;
    if (op === "=" && met.includes(comparison)) continue;
    const isLong = isLayoutOnly(record) && typeof value === "number" && significantDigits(value) >= 5;
    if (unit || !(op === "=" || isLong)) continue;
    if (!(await hasRow(catalog, plan, [{ column, op: "=", value }])))
      return `no row has ${column} = ${String(value).slice(0, 60)}`;
  }
  return undefined;
}
