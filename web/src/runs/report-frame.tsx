import { type ReactElement, useEffect, useRef, useState } from "react";
import { Loading } from "../parts/states.tsx";

interface ReportProps {
  runs: string;
  /** Changes whenever a run has grown. */
  version: string;
  isLive: boolean;
}

/** The report. A newer one loads out of sight and takes over at the same place on the page. */
export function ReportFrame({ runs, version, isLive }: ReportProps): ReactElement {
  const [shown, setShown] = useState<string>();
  const [loading, setLoading] = useState<string | undefined>(version);
  const scrolled = useRef(0);
  useEffect(() => {
    if (isLive && loading === undefined && version !== shown) setLoading(version);
  }, [isLive, loading, version, shown]);
  useEffect(() => {
    const onMessage = ({ data }: MessageEvent): void => {
      if (typeof data?.scrolled === "number") scrolled.current = data.scrolled;
    };
    addEventListener("message", onMessage);
    return () => removeEventListener("message", onMessage);
  }, []);
  return (
    <div className="report">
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
                currentTarget.contentWindow?.postMessage({ scrollTo: scrolled.current }, "*");
                setShown(one);
                setLoading(undefined);
              }}
            />
          ),
      )}
    </div>
  );
}
