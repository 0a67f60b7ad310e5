import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { sameValue } from "../../notation/values.ts";
import { type Answer, sameAnswer } from "../../plan/answer.ts";
import { planTables } from "../../plan/parts.ts";
import { type FlatPlan, isFlat, type Plan } from "../../plan/plan.ts";
import { CatatqaError } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import type { BenchmarkRecord } from "../record.ts";
import { absentValue, type Explanation, explain, hasRow, type Mismatch, matchesWhenRounded } from "./causes.ts";
import { CAUSES, type Defect } from "./finding.ts";
import { holdsInFirstRows } from "./first-rows.ts";
import { checkWithoutTable, columnsTestedForNan, nanCondition } from "./record-checks.ts";
import { differByRounding, isEmpty, isLayoutOnly, LABELS_READ_AS_MISSING, recordedAnswer, shown } from "./recorded.ts";

const MOST_ROWS = 10_000;

/** What the table says of one record, before it is known whether the table is the record's own release. */
export type Recomputed =
  /** The table has no data here, or the query cannot be run. */
  | { outcome: "unchecked" }
  | { outcome: "agrees" }
  /** The question is unsound whatever its answer. */
  | { outcome: "flawed"; defect: Defect; repair?: Answer }
  /** The record cannot have come from this table as it is. */
  | { outcome: "foreign"; sign: string; isColumn?: boolean }
  | { outcome: "differs"; detail: string; repair?: Answer; sign?: string; explanation?: Explanation };

const NO_ANSWER: Recomputed = {
  outcome: "flawed",
  defect: { kind: "empty_answer", detail: "The answer is empty, and the table gives none either." },
};

export async function recompute(catalog: Catalog, record: BenchmarkRecord): Promise<Recomputed> {
  const { plan } = record;
  const hasData = (name: string): boolean => catalog.tables.some((table) => table.name === name && table.data);
  if (!plan || !planTables(plan).every(hasData)) return { outcome: "unchecked" };
  try {
    if (!isFlat(plan)) return await compareNested(catalog, record, plan);
    return (await nanDefect(catalog, record, plan)) ?? (await compare(catalog, record, plan));
  } catch (error) {
    if (!(error instanceof CatatqaError)) throw error;
    if (error.code === "unknown_column") {
      const column = /"(.*)" in table/s.exec(error.message)?.[1];
      return { outcome: "foreign", sign: `it has no column ${column}`, isColumn: true };
    }
    if (error.code !== "invalid_plan") throw error;
    return { outcome: "flawed", defect: { kind: "invalid_query", detail: error.message } };
  }
}

/** The known mistakes of the published records are all in flat plans, so any other is only run again. */
async function compareNested(catalog: Catalog, { answer: recorded }: BenchmarkRecord, plan: Plan): Promise<Recomputed> {
  const limit = MOST_ROWS + (Array.isArray(recorded) ? recorded.length : 0);
  const { answer, truncated } = await runPlan(catalog, plan, { evidenceRows: 0, limit });
  if (!truncated && sameAnswer(answer, recorded)) return isEmpty(answer) ? NO_ANSWER : { outcome: "agrees" };
  const detail = `The record says ${shown(recorded)}, and the table gives ${shown(answer)}.`;
  return { outcome: "differs", detail, repair: answer === null || truncated || isEmpty(answer) ? undefined : answer };
}

async function nanDefect(catalog: Catalog, record: BenchmarkRecord, plan: FlatPlan): Promise<Recomputed | undefined> {
  for (const column of columnsTestedForNan(record)) {
    const isText = catalog.table(plan.table).columns.some(({ name, type }) => name === column && type === "text");
    const holds = async (labels: string[]): Promise<boolean> =>
      isText && hasRow(catalog, plan, [{ any: labels.map((value) => ({ column, op: "=", value })) }]);
    if (!isLayoutOnly(record) && (await holds(["nan", "NaN"]))) continue;
    const defect = nanCondition(column);
    if (!(await holds(LABELS_READ_AS_MISSING))) return { outcome: "flawed", defect };
    const detail = `${defect.detail} ${CAUSES.label_as_missing}`;
    return { outcome: "flawed", defect: { ...defect, detail, cause: "label_as_missing" } };
  }
  return undefined;
}

async function compare(catalog: Catalog, record: BenchmarkRecord, plan: FlatPlan): Promise<Recomputed> {
  const recorded = recordedAnswer(record, catalog.table(plan.table));
  const limit = MOST_ROWS + (Array.isArray(recorded) ? recorded.length : 0);
  const evidenceRows = "select" in plan && Array.isArray(record.answer) ? record.answer.length : 0;
  const result = await runPlan(catalog, plan, { evidenceRows, limit });
  const { answer, evidence } = result;
  const mismatch = { catalog, record, plan, recorded, result };
  if (evidence.matched === 0 && recorded !== false && (await matchesWhenRounded(catalog, plan))) {
    return { outcome: "foreign", sign: "the conditions match a row only after rounding" };
  }
  if (!result.truncated && (sameAnswer(answer, recorded) || matchesAsTyped(mismatch))) {
    if (isEmpty(answer)) return NO_ANSWER;
    const defect = checkWithoutTable({ ...record, answer: recorded }).find(
      ({ kind }) => kind === "missing_value" && !columnsTestedForNan(record).length,
    );
    return defect
      ? { outcome: "flawed", defect: { ...defect, detail: "The answer is a missing cell." } }
      : { outcome: "agrees" };
  }
  return (await otherThanWrong(mismatch)) ?? differs(mismatch);
}

/** A record may hold a cell as it was typed, such as 1.2(3) or a date in another style. */
function matchesAsTyped({ record, plan, result }: Mismatch): boolean {
  const rows = record.answer;
  if (
    !("select" in plan) ||
    plan.units ||
    !Array.isArray(rows) ||
    rows.length !== result.evidence.matched ||
    rows.length === 0
  )
    return false;
  const typed = result.evidence.rows;
  return rows.every((row, at) =>
    plan.select.every((name) => sameValue(row[name] ?? null, typed[at]?.cells[name] ?? null)),
  );
}

/** The ways to differ from the table that do not prove an answer wrong. */
async function otherThanWrong(mismatch: Mismatch): Promise<Recomputed | undefined> {
  const { catalog, record, plan, recorded, result } = mismatch;
  const { answer, evidence } = result;
  if (differByRounding(recorded, answer)) {
    return { outcome: "foreign", sign: `it gives ${shown(answer)}, which is ${shown(recorded)} only after rounding` };
  }
  if ("select" in plan && evidence.matched === 0) {
    return { outcome: "foreign", sign: (await absentValue(mismatch)) ?? "no row meets the conditions" };
  }
  if (
    plan.tool === "search_value" &&
    Array.isArray(answer) &&
    (result.truncated || answer.some((row) => sameAnswer([row], recorded)))
  ) {
    const isPartial = await holdsInFirstRows(catalog, plan, recorded);
    const detail = `${counted(evidence.matched, "row")} match, with different answers.${isPartial ? ` ${CAUSES.partial_read}` : ""}`;
    return { outcome: "flawed", defect: { kind: "not_unique", detail, ...(isPartial && { cause: "partial_read" }) } };
  }
  if (recorded === null && answer === 0 && evidence.matched === 0 && !(await absentValue(mismatch))) {
    return {
      outcome: "flawed",
      defect: { kind: "empty_answer", detail: "The answer is empty where the count is 0." },
      repair: 0,
    };
  }
  const isCount = plan.tool === "calculate_data" && plan.aggregate === "count";
  if (isCount && isLayoutOnly(record) && recorded === evidence.matched && answer !== null) {
    const detail = `The count of ${recorded} includes ${counted(evidence.skipped, "missing cell")}.`;
    return { outcome: "flawed", defect: { kind: "missing_value", detail }, repair: answer };
  }
  return undefined;
}

async function differs(mismatch: Mismatch): Promise<Recomputed> {
  const { record, plan, recorded, result } = mismatch;
  const { answer, evidence } = result;
  const explanation = await explain(mismatch);
  // A false claim holds an absent value by design, and so does one of ours whose label was turned.
  const isInvented = plan.tool === "making_judge" && !(isLayoutOnly(record) && recorded === true);
  const sign = isInvented || explanation?.isReproduced ? undefined : await absentValue(mismatch);
  const from = `from ${counted(evidence.matched, "matching row")}`;
  const detail = `The record says ${shown(recorded)}, and the table gives ${shown(answer)} ${from}.`;
  const rows = Array.isArray(answer) ? answer : undefined;
  const isUnsound =
    plan.tool === "search_value" &&
    rows &&
    (!sameAnswer(rows, rows.slice(0, 1)) || rows.flatMap(Object.values).every((cell) => cell === null));
  if (answer === null || isEmpty(answer) || result.truncated || isUnsound)
    return { outcome: "differs", detail, sign, explanation };
  return {
    outcome: "differs",
    detail,
    sign,
    explanation,
    repair: plan.tool === "search_value" && rows ? rows.slice(0, 1) : answer,
  };
}
