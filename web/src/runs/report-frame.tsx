import { type ReactElement, useEffect, useRef, useState } from "react";
import { z } from "zod";
import { Loading } from "../parts/states.tsx";
import { useTheme } from "../parts/theme-switch.tsx";
import { parsed, usePlace } from "../place.ts";

const filtersSchema = z.record(z.string(), z.string());

interface ReportProps {
  runs: string;
  /** Changes whenever a run has grown. */
  version: string;
  isLive: boolean;
}

/** The report. A newer one loads out of sight and takes over with the same place, filters and open rows. */
export function ReportFrame({ runs, version, isLive }: ReportProps): ReactElement {
  const [shown, setShown] = useState<string>();
  const [loading, setLoading] = useState<string | undefined>(version);
  const { parameters, adjust } = usePlace();
  const filters = parsed(filtersSchema, parameters.filters);
  const [view, frames] = [useRef<unknown>(filters && { filters }), useRef<HTMLDivElement>(null)];
  const theme = useTheme();
  useEffect(() => {
    for (const frame of frames.current?.querySelectorAll("iframe") ?? [])
      frame.contentWindow?.postMessage({ theme }, "*");
  }, [theme, frames]);
  useEffect(() => {
    if (isLive && loading === undefined && version !== shown) setLoading(version);
  }, [isLive, loading, version, shown]);
  useEffect(() => {
    const onMessage = ({ data }: MessageEvent): void => {
      if (!data?.view) return;
      view.current = data.view;
      const set = Object.entries(filtersSchema.safeParse(data.view.filters).data ?? {}).filter(([, value]) => value);
      const text = set.length > 0 ? JSON.stringify(Object.fromEntries(set)) : undefined;
      if (text !== parameters.filters) adjust({ filters: text });
    };
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  });
  return (
    <div ref={frames} className="report">
      {shown === undefined && <Loading>Drawing the report…</Loading>}
      {[shown, loading].map(
        (one) =>
          one !== undefined && (
            <iframe
              key={one}
              title={one === shown ? "Report" : "Newer report"}
              className={one === shown ? "" : "waiting"}
              sandbox="allow-scripts allow-downloads"
              src={`/api/report?${new URLSearchParams({ runs, framed: "true" })}`}
              onLoad={({ currentTarget }) => {
                if (one === shown) return;
                currentTarget.className = "";
                const hasFocus = frames.current?.contains(document.activeElement);
                if (hasFocus) currentTarget.focus({ preventScroll: true });
                currentTarget.contentWindow?.postMessage({ view: view.current, theme, hasFocus }, "*");
                setShown(one);
                setLoading(undefined);
              }}
            />
          ),
      )}
    </div>
  );
}
