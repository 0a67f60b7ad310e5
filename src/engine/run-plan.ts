import type { Catalog } from "../catalog/catalog.ts";
import type { Result, Row } from "../plan/answer.ts";
import { type FlatPlan, isFlat, type Plan, parsePlan } from "../plan/plan.ts";
import { CatatqaError } from "../support/errors.ts";
import { calculate } from "./calculate.ts";
import { readRow } from "./cells.ts";
import { compileConditions } from "./conditions.ts";
import { judge } from "./judge.ts";
import type { Job, Outcome } from "./outcome.ts";
import { Sample } from "./sample.ts";
import { invalidPlan, Scope } from "./scope.ts";
import { compileRows, selectRows } from "./select-rows.ts";
import { warnOfMultipliedRows, warnOfUnsettledCells } from "./warnings.ts";

/** More rows than memory holds, and few enough for every engine's LIMIT. */
const MOST_ROWS = 2 ** 31 - 2;

export interface RunOptions {
  /** The most rows in an answer. The default is 10,000. */
  limit?: number;
  /** The most source rows in the evidence. The default is 20, and 0 saves the work of finding them. */
  evidenceRows?: number;
  signal?: AbortSignal;
}

/** Runs a plan. This is the only way that an answer comes from a table. */
export async function runPlan(catalog: Catalog, unchecked: Plan, options: RunOptions = {}): Promise<Result> {
  const plan = flatOnly(unchecked);
  const limit = rowCount("limit", options.limit ?? 10_000);
  const evidenceRows = rowCount("evidenceRows", options.evidenceRows ?? 20);
  return catalog.read(async () => {
    const scope = new Scope(catalog, plan, options.signal);
    const sample = new Sample(scope, plan, evidenceRows);
    const where = await compileConditions(scope, plan.conditions);
    const found = await runTool({ scope, where, limit, sample }, plan);
    await warnOfMultipliedRows(scope, plan, where);
    await warnOfUnsettledCells(scope, plan);
    const { answer, columns, unit, units = {}, truncated = false, query, matched, skipped } = found;
    const evidence = {
      sql: query.text.replace(/\s*\n\s*/g, " "),
      parameters: [...query.parameters],
      matched,
      skipped,
      source: scope.backend.source(scope.table),
      columns: sample.names,
      rows: found.rows ?? (matched > 0 ? await sample.fetch(found.support) : []),
    };
    return { answer, columns, truncated, unit, units, evidence, warnings: [...scope.warnings] };
  });
}

function flatOnly(unchecked: Plan): FlatPlan {
  const plan = parsePlan(unchecked);
  if (isFlat(plan)) return plan;
  throw invalidPlan("Only a flat plan can be run.");
}

function rowCount(option: string, count: number): number {
  if (count >= 0) return Math.min(Math.floor(count), MOST_ROWS);
  throw new CatatqaError("usage", `${option} is ${count}. Give a number of rows, from 0 up.`);
}

/** Answers a plan from the rows that the job selects. */
export function runTool(job: Job, plan: FlatPlan): Promise<Outcome> {
  if (plan.tool === "making_judge") return judge(job, plan);
  return plan.tool === "calculate_data" ? calculate(job, plan) : selectRows(job, plan);
}

/** Every row or group of an answer, in batches. */
export async function* streamRows(catalog: Catalog, unchecked: Plan, signal?: AbortSignal): AsyncGenerator<Row[]> {
  const plan = flatOnly(unchecked);
  if (!("select" in plan)) {
    const { answer } = await runPlan(catalog, plan, { limit: MOST_ROWS, evidenceRows: 0, signal });
    return yield Array.isArray(answer) ? answer : [];
  }
  catalog.refresh();
  const scope = new Scope(catalog, plan, signal);
  const { outputs, query } = compileRows(scope, plan, await compileConditions(scope, plan.conditions));
  for await (const batch of scope.backend.database.batches(query, signal)) {
    yield batch.map((values) => readRow(outputs, values));
  }
}
