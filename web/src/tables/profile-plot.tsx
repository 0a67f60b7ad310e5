import { type ReactElement, useEffect, useRef } from "react";
import type { ProfileChart } from "./profile-plots.ts";

/** A column's values at a glance, at whatever size its card has. */
export function ProfilePlot({ chart }: { chart: ProfileChart }): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const observer = new ResizeObserver(async () => {
      const { plotOf } = await import("./profile-plots.ts");
      element.replaceChildren(plotOf(chart, element.clientWidth, element.clientHeight));
      // The frame has the label. Those of the drawing's parts are only the names of its marks.
      element.firstElementChild?.setAttribute("aria-hidden", "true");
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [chart]);
  const about = `${chart.kind === "counts" ? "Rows by value" : "Distribution"}: ${chart.x}`;
  return <div className="drawing" ref={frame} role="img" aria-label={about} />;
}
