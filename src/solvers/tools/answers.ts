import type { Catalog } from "../../catalog/catalog.ts";
import { type RunOptions, runPlan } from "../../engine/run-plan.ts";
import type { Result } from "../../plan/answer.ts";
import type { CalculationPlan, Plan, RowsPlan } from "../../plan/plan.ts";

/** Tool: the answer that a plan gives, whichever of the four tools it names. */
export function retrieveAnswer(catalog: Catalog, plan: Plan, options: RunOptions = {}): Promise<Result> {
  return runPlan(catalog, plan, { evidenceRows: 0, ...options });
}

/** Tool: the cells of the rows that meet some conditions. */
export function filterData(catalog: Catalog, request: Omit<RowsPlan, "tool">, options?: RunOptions): Promise<Result> {
  return retrieveAnswer(catalog, { ...request, tool: "data_filtering" }, options);
}

/** Tool: an aggregate over the rows that meet some conditions. */
export function calculate(
  catalog: Catalog,
  request: Omit<CalculationPlan, "tool">,
  options?: RunOptions,
): Promise<Result> {
  return retrieveAnswer(catalog, { ...request, tool: "calculate_data" }, options);
}
