import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import type { Chart } from "../../../src/ask/chart.ts";
import type { Reply } from "../../../src/ask/reply.ts";
import { aggregateNamed } from "../../../src/plan/aggregates.ts";
import { expressionsOf, outerRelationsOf, statisticOf, stepsOf } from "../../../src/plan/folds.ts";
import { type Plan, queryOf } from "../../../src/plan/plan.ts";
import type { Relation } from "../../../src/plan/tree.ts";
import { grouped } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Loaded } from "../parts/states.tsx";
import type { Marker } from "./plots.ts";

const TITLES = { distribution: "Distribution", counts: "Rows by value", bars: "Comparison", scatter: "Scatter" };

export function ChartCard({ plan, reply }: { plan: Plan; reply: Reply }): ReactNode {
  const query = useApi("POST /api/chart", { plan });
  const chart = query.data?.chart;
  if (chart === null) return null;
  const isSelective = outerRelationsOf(queryOf(plan))
    .flatMap(stepsOf)
    .some(({ kind }) => ["filter", "top", "pareto"].includes(kind));
  return (
    <section className="card chart" aria-label="Plot">
      <header>
        <h3>{chart ? TITLES[chart.kind] : "Plot"}</h3>
        {chart && <span className="muted">{caveatOf(chart)}</span>}
        {chart && chart.kind !== "bars" && isSelective && (
          <p className="legend">
            <span className="key matched">Matching rows</span>
            <span className="key">Other rows</span>
          </p>
        )}
      </header>
      <Loaded query={query}>{({ chart }) => chart && <Drawing chart={chart} {...markerOf(plan, reply)} />}</Loaded>
    </section>
  );
}

function caveatOf(chart: Chart): string {
  if (chart.kind === "scatter" && chart.points.length < chart.rows) {
    return `${grouped(chart.points.length)} of ${grouped(chart.rows)} rows`;
  }
  if (chart.kind === "bars" && chart.isPartial) return `${chart.bars.length} of the groups`;
  return chart.kind === "counts" && chart.isPartial ? `${chart.counts.length} of the values` : "";
}

/** Where the answer lies on the axis of its column, if it is a value of that column in that unit. */
function markerOf(plan: Plan, { answer }: Reply): Partial<Marker> {
  const query = queryOf(plan);
  const last = outerRelationsOf(query)[0];
  const [result, ...others] = last?.kind === "project" || last?.kind === "aggregate" ? expressionsOf(last) : [];
  const [cell] = Array.isArray(answer) && answer.length === 1 ? Object.values(answer[0] ?? {}) : [answer];
  if (typeof cell !== "number" || others.length > 0) return {};
  if (query.kind === "rows")
    return result?.kind === "column" && !stepsOf(query.relation).slice(0, -1).some(isCalculation)
      ? { value: cell, label: "answer" }
      : {};
  const statistic = statisticOf(query);
  const row =
    statistic && statistic === result && statistic.of[0]?.kind === "column"
      ? aggregateNamed(statistic.name)
      : undefined;
  return row && /^(avg|median|min|max|percentile|mode)$/.test(statistic?.name ?? "")
    ? { value: cell, label: row.noun }
    : {};
}

function isCalculation({ kind }: Relation): boolean {
  return kind === "aggregate" || kind === "project";
}

export function Drawing({ chart, value, label = "" }: { chart: Chart } & Partial<Marker>): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(async () => {
      const { plotOf } = await import("./plots.ts");
      element.replaceChildren(
        plotOf(chart, element.clientWidth, element.clientHeight, value === undefined ? undefined : { value, label }),
      );
      // The frame has the label. Those of the drawing's parts are only the names of its marks.
      element.firstElementChild?.setAttribute("aria-hidden", "true");
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [chart, value, label]);
  const about = "y" in chart ? `${chart.y} against ${chart.x}` : `${TITLES[chart.kind]}: ${chart.x}`;
  return <div className="drawing" ref={frame} role="img" aria-label={about} />;
}
