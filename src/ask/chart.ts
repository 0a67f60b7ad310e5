import type { Catalog } from "../catalog/catalog.ts";
import { compileConditions } from "../engine/conditions.ts";
import { type Bin, histogram, type Point, scatter, type ValueCount, valueCounts } from "../engine/plot-data.ts";
import { runPlan } from "../engine/run-plan.ts";
import { Scope } from "../engine/scope.ts";
import { compileRows } from "../engine/select-rows.ts";
import { answerColumns, conditionColumns, planColumns } from "../plan/parts.ts";
import type { FlatPlan } from "../plan/plan.ts";
import { headingOf } from "./export.ts";

const MOST_BARS = 15;

/** The data of a plot. Axis titles carry their units. */
export type Chart =
  | { kind: "distribution"; x: string; bins: Bin[] }
  | { kind: "counts"; x: string; counts: ValueCount[]; isPartial: boolean }
  | { kind: "bars"; x: string; y: string; bars: { label: string; value: number }[]; isPartial: boolean }
  | { kind: "scatter"; x: string; y: string; points: Point[]; rows: number };

/** The plot that best shows a plan's rows among the others of its table, if any does. */
export function chartFor(catalog: Catalog, plan: FlatPlan, signal?: AbortSignal): Promise<Chart | null> {
  return catalog.read(async () => {
    const scope = new Scope(catalog, plan, signal);
    const isMeasure = (name: string): boolean => {
      const { type, annotation } = scope.field(name).column;
      return type === "number" && annotation.holds !== "id";
    };
    const title = (name: string): string => headingOf(name, scope.field(name).column.annotation.unit);
    const bars = await barsOf(catalog, plan, isMeasure, signal);
    if (bars) return bars;

    const claim = plan.tool === "making_judge" ? plan.claim : undefined;
    const chosen = claim?.kind === "compare" ? [{ any: [{ all: plan.conditions }, { all: claim.against }] }] : null;
    let where = await compileConditions(scope, chosen ?? plan.conditions);
    if ("select" in plan) where = compileRows(scope, plan, where).support.where;

    const names = [...new Set([...answerColumns(plan), ...planColumns(plan)])];
    const [y, x] = names.filter(isMeasure);
    if (x !== undefined && y !== undefined && plan.tool !== "calculate_data") {
      const found = await scatter(scope, [x, y], where);
      if (found.rows > 0) return { kind: "scatter", x: title(x), y: title(y), ...found };
    }
    if (y !== undefined) {
      const bins = await histogram(scope, y, where);
      return bins.length > 0 ? { kind: "distribution", x: title(y), bins } : null;
    }
    const label = [...answerColumns(plan), ...conditionColumns(plan.conditions)][0];
    if (label === undefined) return null;
    const counts = await valueCounts(scope, label, where, MOST_BARS + 1);
    // Values that never repeat would give a row of equal bars.
    if (!counts.some(({ rows }) => rows > 1)) return null;
    return { kind: "counts", x: label, counts: counts.slice(0, MOST_BARS), isPartial: counts.length > MOST_BARS };
  });
}

/** Bars for groups, and for a short answer in which each row is one label with one number. */
async function barsOf(
  catalog: Catalog,
  plan: FlatPlan,
  isMeasure: (name: string) => boolean,
  signal?: AbortSignal,
): Promise<Chart | undefined> {
  const isLabelled = "select" in plan && plan.select.length === 2 && plan.select.filter(isMeasure).length === 1;
  const groups = plan.tool === "calculate_data" ? plan.groupBy : undefined;
  const labels = isLabelled ? plan.select.filter((name) => !isMeasure(name)) : groups;
  if (!labels) return undefined;
  const ranked = groups && !("rank" in plan && plan.rank) ? { rank: { order: "highest", top: MOST_BARS + 1 } } : {};
  const options = { limit: MOST_BARS, evidenceRows: 0, signal };
  const { answer, units, truncated } = await runPlan(catalog, { ...plan, ...ranked } as FlatPlan, options);
  if (!Array.isArray(answer) || answer.length < 2 || (truncated && !groups)) return undefined;
  const y = Object.keys(answer[0] ?? {}).find((name) => !labels.includes(name)) ?? "";
  const bars = answer.flatMap(({ [y]: value, ...row }) =>
    typeof value === "number" ? [{ label: labels.map((name) => row[name] ?? "missing").join(", "), value }] : [],
  );
  if (bars.length < 2) return undefined;
  return { kind: "bars", x: labels.join(", "), y: headingOf(y, units[y]), bars, isPartial: truncated };
}
