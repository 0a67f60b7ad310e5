import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import type { Chart } from "../../../src/ask/chart.ts";
import type { Reply } from "../../../src/ask/reply.ts";
import { AGGREGATE_WORDS } from "../../../src/plan/describe.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { grouped } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Loaded } from "../parts/states.tsx";
import type { Marker } from "./plots.ts";

const TITLES = { distribution: "Distribution", counts: "Rows by value", bars: "Comparison", scatter: "Scatter" };

export function ChartCard({ plan, reply }: { plan: Plan; reply: Reply }): ReactNode {
  const query = useApi("POST /api/chart", { plan });
  const chart = query.data?.chart;
  if (chart === null) return null;
  const isSelective = plan.conditions.length > 0 || ("select" in plan && plan.rank !== undefined);
  return (
    <section className="card chart" aria-label="Plot">
      <header>
        <h2>{chart ? TITLES[chart.kind] : "Plot"}</h2>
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
  if (plan.tool === "calculate_data") {
    const isOnAxis = ["avg", "median", "min", "max"].includes(plan.aggregate) && !plan.unit;
    return isOnAxis && typeof answer === "number" ? { value: answer, label: AGGREGATE_WORDS[plan.aggregate] } : {};
  }
  const cells =
    Array.isArray(answer) && answer.length === 1 && "select" in plan && !plan.units
      ? Object.values(answer[0] ?? {})
      : [];
  return cells.length === 1 && typeof cells[0] === "number" ? { value: cells[0], label: "answer" } : {};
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
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [chart, value, label]);
  const about = "y" in chart ? `${chart.y} against ${chart.x}` : `${TITLES[chart.kind]}: ${chart.x}`;
  return <div className="drawing" ref={frame} role="img" aria-label={about} />;
}
