import { useMutation } from "@tanstack/react-query";
import { ChartColumn, Download } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { counted, grouped } from "../../../src/support/words.ts";
import { type Output, send, useApi } from "../api.ts";
import { saveFile } from "../format.ts";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { goTo, usePlace } from "../place.ts";
import { ReportFrame } from "./report-frame.tsx";

type Run = Output<"GET /api/runs">["runs"][number];

export function RunsPage(): ReactElement {
  return (
    <Loaded query={useApi("GET /api/runs", {}, { everyMs: 2000 })}>
      {({ runs }) =>
        runs.length > 0 ? (
          <Runs runs={runs} />
        ) : (
          <Empty Icon={ChartColumn} title="No runs yet">
            <p>Start one from this folder. Its report appears here, and grows as the run goes on.</p>
            <pre>{"catatqa generate --out questions.jsonl\ncatatqa eval questions.jsonl --out runs/first"}</pre>
            <p>
              For runs that are elsewhere, restart with <code>--runs FOLDER</code>.
            </p>
          </Empty>
        )
      }
    </Loaded>
  );
}

function Runs({ runs }: { runs: Run[] }): ReactElement {
  const named = usePlace().parameters.runs?.split("\n") ?? [];
  const picked = named.flatMap((name) => runs.filter((run) => run.name === name));
  const chosen = picked.length > 0 ? picked : runs.slice(0, 1);
  const names = chosen.map(({ name }) => name).join("\n");
  const [isLive, setLive] = useState(true);
  const download = useMutation({
    mutationFn: async () => saveFile("report.html", await (await send("GET /api/report", { runs: names })).blob()),
  });
  const choose = (some: Run[]): void => goTo("runs", { runs: some.map(({ name }) => name).join("\n") });
  return (
    <div className="split">
      <aside className="rail">
        <h1 className="eyebrow">Runs · tick several to compare</h1>
        <ul className="entries runs" aria-label="Runs">
          {runs.map((run) => {
            const isChosen = chosen.includes(run);
            return (
              <li key={run.name}>
                <input
                  type="checkbox"
                  aria-label={`Compare ${run.name}`}
                  checked={isChosen}
                  onChange={() => choose(isChosen ? chosen.filter((one) => one !== run) : [...chosen, run])}
                />
                <button type="button" aria-current={isChosen} onClick={() => choose([run])}>
                  <span>{run.name}</span>
                  <small>{[run.solver, run.model].filter(Boolean).join(" · ")}</small>
                  {isChosen ? <Progress run={run} /> : <small>{counted(run.questions, "question")}</small>}
                </button>
              </li>
            );
          })}
        </ul>
        <footer className="stack">
          <Failure error={download.error} />
          <label className="check">
            <input type="checkbox" checked={isLive} onChange={({ target }) => setLive(target.checked)} /> Update while a
            run goes on
          </label>
          <button type="button" disabled={download.isPending} onClick={() => download.mutate()}>
            <Download /> Download the report
          </button>
        </footer>
      </aside>
      <ReportFrame key={names} runs={names} version={chosen.map(({ logBytes }) => logBytes).join()} isLive={isLive} />
    </div>
  );
}

function Progress({ run: { name, logBytes } }: { run: Run }): ReactElement {
  const { data, error, refetch } = useApi("GET /api/run", { name });
  useEffect(() => {
    if (logBytes > 0) refetch({ cancelRefetch: false });
  }, [logBytes, refetch]);
  if (!data) return <small title={error?.message}>{error ? "Cannot be read" : "Scoring…"}</small>;
  if (data.complete) return <small>{counted(data.questions, "question")}, complete</small>;
  return (
    <>
      <small>{`${grouped(data.scored)} of ${counted(data.questions, "question")}`}</small>
      <progress aria-label="Questions scored" value={data.scored} max={data.questions} />
    </>
  );
}
