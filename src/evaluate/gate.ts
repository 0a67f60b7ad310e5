import { counted } from "../support/words.ts";
import type { Metric } from "./metrics.ts";
import { needsNoCatalog } from "./run-format.ts";
import type { RunSummary } from "./summary.ts";

/** The least score that passes, for each metric that is held to one. */
export type Minimums = Partial<Record<Metric, number>>;

/** Why a run fails its gate. An incomplete run never passes, nor one on the wrong catalog, nor a metric that was not measured. */
export function gateFailures({ complete, overall, gaps, solver }: RunSummary, minimums: Minimums): string[] {
  const held = Object.entries(minimums) as [Metric, number][];
  if (held.length > 0 && !complete) return ["The run is incomplete, so it cannot pass --min-accuracy."];
  if (held.length > 0 && gaps.unknown_table && !needsNoCatalog(solver)) {
    const records = counted(gaps.unknown_table, "record");
    return [
      `The catalog lacks the tables of ${records}, so the run cannot pass --min-accuracy. Add them, or give --with-data.`,
    ];
  }
  return held.flatMap(([metric, least]) => {
    const value = overall[metric];
    if (value === null) return `${metric} was not measured, so it cannot reach ${least}.`;
    return value < least ? `${metric} is ${Number(value.toFixed(4))}, below the minimum of ${least}.` : [];
  });
}
