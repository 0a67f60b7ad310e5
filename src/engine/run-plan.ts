import type { Catalog } from "../catalog/catalog.ts";
import type { Sql } from "../db/sql.ts";
import type { Result, Row } from "../plan/answer.ts";
import { type Plan, parsePlan, type RowsPlan } from "../plan/plan.ts";
import { calculate } from "./calculate.ts";
import { readRow } from "./cells.ts";
import { compileConditions } from "./conditions.ts";
import { sampleRows, warnOfMultipliedRows } from "./evidence.ts";
import { judge } from "./judge.ts";
import type { Outcome } from "./outcome.ts";
import { Scope } from "./scope.ts";
import { compileRows, selectRows } from "./select-rows.ts";

export interface RunOptions {
  /** The most rows in an answer. The default is 10,000. */
  limit?: number;
  /** The most source rows in the evidence. The default is 20, and 0 saves their query. */
  evidenceRows?: number;
  signal?: AbortSignal;
}

/** Runs a plan. This is the only way that an answer comes from a table. */
export async function runPlan(catalog: Catalog, unchecked: Plan, options: RunOptions = {}): Promise<Result> {
  const plan = parsePlan(unchecked);
  const { limit = 10_000, evidenceRows = 20, signal } = options;
  return catalog.read(async () => {
    const scope = new Scope(catalog, plan, signal);
    const where = await compileConditions(scope, plan.conditions);
    const {
      answer,
      unit,
      units = {},
      truncated = false,
      ...found
    } = await runTool(scope, plan, where, Math.floor(limit));
    await warnOfMultipliedRows(scope, plan, where);
    const needsRows = evidenceRows > 0 && found.matched > 0;
    const evidence = {
      sql: found.query.text.replace(/\s*\n\s*/g, " "),
      parameters: [...found.query.parameters],
      matched: found.matched,
      skipped: found.skipped,
      source: scope.backend.source(scope.table),
      rows: needsRows ? await sampleRows(scope, plan, found.support, Math.floor(evidenceRows)) : [],
    };
    return { answer, truncated, unit, units, evidence, warnings: [...scope.warnings] };
  });
}

function runTool(scope: Scope, plan: Plan, where: Sql, limit: number): Promise<Outcome> {
  if (plan.tool === "making_judge") return judge(scope, plan, where);
  return plan.tool === "calculate_data" ? calculate(scope, plan, where, limit) : selectRows(scope, plan, where, limit);
}

/** Every row of a lookup or filter, in batches. */
export async function* streamRows(catalog: Catalog, plan: RowsPlan, signal?: AbortSignal): AsyncGenerator<Row[]> {
  parsePlan(plan);
  const scope = new Scope(catalog, plan, signal);
  const { outputs, query } = compileRows(scope, plan, await compileConditions(scope, plan.conditions));
  for await (const batch of scope.backend.database.batches(query, signal)) {
    yield batch.map((values) => readRow(outputs, values));
  }
}
