import type { Catalog } from "../../catalog/catalog.ts";
import { runMany } from "../../engine/run-many.ts";
import { sameAnswer } from "../../plan/answer.ts";
import { checkPlan } from "../../plan/check/check.ts";
import { isFlat, type Plan } from "../../plan/plan.ts";
import { isPlanFault } from "../../solvers/attempt.ts";
import type { BenchmarkRecord } from "../record.ts";
import { checkWithoutTable, columnsTestedForNan } from "./record-checks.ts";
import { isEmpty, recordedAnswer } from "./recorded.ts";

const MOST_ROWS = 20;

/** The records that are simply right, found dozens to a scan. Only the others need a query of their own, and a diagnosis. */
export async function plainlyAgreeing(
  catalog: Catalog,
  records: readonly BenchmarkRecord[],
): Promise<Set<BenchmarkRecord>> {
  const plain = records.filter((record) => isPlain(catalog, record));
  const plans = plain.map(({ plan }) => plan as Plan);
  const tallies = await runMany(catalog, plans, { mostRows: MOST_ROWS }).catch((error) =>
    isPlanFault(error) ? [] : Promise.reject(error),
  );
  return new Set(
    plain.filter((record, at) => {
      const { answer = null, matched = 0 } = tallies[at] ?? {};
      const recorded = recordedAnswer(record, catalog.table(record.table));
      if (isEmpty(answer) || (matched === 0 && recorded !== false) || !sameAnswer(answer, recorded)) return false;
      return checkWithoutTable({ ...record, answer: recorded }).every(({ kind }) => kind !== "missing_value");
    }),
  );
}

function isPlain(catalog: Catalog, record: BenchmarkRecord): boolean {
  const { plan } = record;
  if (!plan || !isFlat(plan) || plan.join || columnsTestedForNan(record).length > 0) return false;
  try {
    return catalog.table(plan.table).data !== undefined && Boolean(checkPlan(plan, catalog));
  } catch (error) {
    if (isPlanFault(error)) return false;
    throw error;
  }
}
