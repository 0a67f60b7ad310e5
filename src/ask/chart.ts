import type { Catalog } from "../catalog/catalog.ts";
import {
  type Bin,
  histogram,
  type Point,
  plotted,
  scatter,
  type ValueCount,
  valueCounts,
} from "../engine/plot-data.ts";
import { runPlan } from "../engine/run-plan.ts";
import { checkPlan } from "../plan/check/check.ts";
import type { CheckedRelation } from "../plan/checked.ts";
import { orderingStep, outerRelationsOf, stepsOf } from "../plan/folds.ts";
import { answerColumns, planColumns } from "../plan/parts.ts";
import { type Plan, planOf, queryOf } from "../plan/plan.ts";
import { column, type Relation } from "../plan/tree.ts";
import { isMeasure } from "./figures/choose.ts";
import { headingOf } from "./heading.ts";

const MOST_BARS = 15;

/** The data of a plot. Axis titles carry their units. */
export type Chart =
  | { kind: "distribution"; x: string; bins: Bin[] }
  | { kind: "counts"; x: string; counts: ValueCount[]; isPartial: boolean }
  | { kind: "bars"; x: string; y: string; bars: { label: string; value: number }[]; isPartial: boolean }
  | { kind: "scatter"; x: string; y: string; points: Point[]; rows: number };

/** The plot that best shows a plan's rows among the others of its table, if any does. */
export function chartFor(catalog: Catalog, plan: Plan, signal?: AbortSignal): Promise<Chart | null> {
  return catalog.read(async () => {
    const query = checkPlan(plan, catalog);
    const bars = query.kind === "rows" ? await barsOf(catalog, query.relation, signal) : undefined;
    if (bars) return bars;

    const relations = outerRelationsOf(queryOf(plan));
    const rows = await plotted(catalog, relations, signal);
    if (!rows) return null;
    const title = (name: string): string => headingOf(name, rows.columns.get(name)?.unit);
    const names = [...new Set([...answerColumns(plan), ...planColumns(plan)])].filter((name) => rows.columns.has(name));
    const [y, x] = names.filter((name) => isMeasure(rows.columns.get(name)));
    const isOfOneColumn =
      relations.flatMap(stepsOf).some((step) => step.kind === "aggregate") &&
      answerColumns(plan).filter((name) => isMeasure(rows.columns.get(name))).length < 2;
    const isClaim = query.kind === "value" && query.value.type === "truth";
    if (x !== undefined && y !== undefined && (isClaim || !isOfOneColumn)) {
      const found = await scatter(rows, [x, y]);
      if (found.rows > 0) return { kind: "scatter", x: title(x), y: title(y), ...found };
    }
    if (y !== undefined) {
      const bins = await histogram(rows, y);
      return bins.length > 0 ? { kind: "distribution", x: title(y), bins } : null;
    }
    const [label] = names;
    if (label === undefined) return null;
    const counts = await valueCounts(rows, label, MOST_BARS + 1);
    // Values that never repeat would give a row of equal bars.
    if (!counts.some(({ rows }) => rows > 1)) return null;
    return { kind: "counts", x: label, counts: counts.slice(0, MOST_BARS), isPartial: counts.length > MOST_BARS };
  });
}

/** Bars for groups, and for a short answer in which each row is one label with one number. */
async function barsOf(
  catalog: Catalog,
  { columns, source }: CheckedRelation,
  signal?: AbortSignal,
): Promise<Chart | undefined> {
  const names = [...columns.keys()];
  const groups = stepsOf(source).findLast((step) => step.kind === "aggregate");
  const labels = groups
    ? groups.keys.map(({ name }) => name).filter((name) => columns.has(name))
    : names.filter((name) => !isMeasure(columns.get(name)));
  const y = names.find((name) => !labels.includes(name) && columns.get(name)?.type === "number");
  if (y === undefined || labels.length === 0 || (!groups && names.length !== 2)) return undefined;
  // Numbers, bins and periods keep their order. Of other groups, the highest are shown.
  const isOrdered =
    !groups ||
    orderingStep({ kind: "rows", relation: source }) ||
    groups.keys.some(({ value }) => value.kind !== "column") ||
    labels.some((name) => columns.get(name)?.type !== "text");
  const relation: Relation = isOrdered
    ? source
    : { kind: "sort", input: source, keys: [{ by: column(y), order: "highest" }] };
  const options = { limit: MOST_BARS, evidenceRows: 0, signal };
  const { answer, units, truncated } = await runPlan(catalog, planOf({ kind: "rows", relation }), options);
  if (!Array.isArray(answer) || (truncated && !groups)) return undefined;
  const bars = answer.flatMap(({ [y]: value, ...row }) =>
    typeof value === "number" ? [{ label: labels.map((name) => row[name] ?? "missing").join(", "), value }] : [],
  );
  if (bars.length < 2) return undefined;
  return { kind: "bars", x: labels.join(", "), y: headingOf(y, units[y]), bars, isPartial: truncated };
}
