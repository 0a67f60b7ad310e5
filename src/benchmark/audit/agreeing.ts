import type { Catalog } from "../../catalog/catalog.ts";
import { runMany } from "../../engine/run-many.ts";
import type { Tally } from "../../engine/shared-scan.ts";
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
  const run = (some: BenchmarkRecord[]): Promise<Tally[] | undefined> =>
    runMany(
      catalog,
      some.map(({ plan }) => plan as Plan),
      { mostRows: MOST_ROWS },
    ).catch((error) => (isPlanFault(error) ? undefined : Promise.reject(error)));
  let plain = records.filter((record) => isPlain(catalog, record));
  let tallies = await run(plain);
  // Running checks each plan, so they are checked beforehand only once one has failed.
  if (!tallies) {
    plain = plain.filter(({ plan }) => isValid(catalog, plan as Plan));
    tallies = await run(plain);
  }
  return new Set(
    plain.filter((record, at) => {
      const { answer = null, matched = 0 } = tallies?.[at] ?? {};
      const recorded = recordedAnswer(record, catalog.table(record.table));
      if (isEmpty(answer) || (matched === 0 && recorded !== false) || !sameAnswer(answer, recorded)) return false;
      return checkWithoutTable({ ...record, answer: recorded }).every(({ kind }) => kind !== "missing_value");
    }),
  );
}

function isPlain(catalog: Catalog, record: BenchmarkRecord): boolean {
  const { plan } = record;
  if (!plan || !isFlat(plan) || plan.join || columnsTestedForNan(record).length > 0) return false;
  return catalog.tables.some(({ name, data }) => name === plan.table && data);
}

function isValid(catalog: Catalog, plan: Plan): boolean {
  try {
    return Boolean(checkPlan(plan, catalog));
  } catch (error) {
    if (isPlanFault(error)) return false;
    throw error;
  }
}
