import { useMutation } from "@tanstack/react-query";
import { ChartColumn, Download } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import type { Task } from "../../../src/server/tasks.ts";
import { counted, grouped } from "../../../src/support/words.ts";
import { type Output, send, useApi } from "../api.ts";
import { fileNameFor, saveFile } from "../format.ts";
import { Empty, Failure, Loaded, Notice } from "../parts/states.tsx";
import { linkTo, usePlace } from "../place.ts";
import { TaskCard, useTasks } from "../questions/tasks.tsx";
import { useChange } from "../saves.ts";
import { ReportFrame } from "./report-frame.tsx";

type Run = Output<"GET /api/runs">["runs"][number];

export function RunsPage(): ReactElement {
  const { tasks, version } = useTasks("run");
  const named = usePlace().parameters.runs?.split("\n") ?? [];
  return (
    <Loaded query={useApi("GET /api/runs", {}, { everyMs: 2000, version, keepsLast: true })}>
      {({ runs }) =>
        runs.length + named.length > 0 ? (
          <Runs runs={runs} named={named} tasks={tasks} />
        ) : (
          <Empty Icon={ChartColumn} title="No runs yet" isPage>
            <p>
              A run measures a solver on a question set. Its report appears here, and grows as the run goes on. So do
              the runs under the folder that the workbench was started in.
            </p>
            <a className="button primary" href={linkTo("questions")}>
              Make a question set, and run it
            </a>
          </Empty>
        )
      }
    </Loaded>
  );
}

function Runs({ runs, named, tasks }: { runs: Run[]; named: string[]; tasks: Task[] }): ReactElement {
  const { goTo, adjust } = usePlace();
  const newest = named.length === 0 ? runs[0]?.name : undefined;
  // The address names the run on show, so that a newer one does not take its place.
  useEffect(() => {
    if (newest !== undefined) adjust({ runs: newest });
  });
  const chosen = named.flatMap((name) => runs.filter((run) => run.name === name));
  const names = chosen.map(({ name }) => name).join("\n");
  const shownTasks = tasks.filter(
    ({ name, state }) =>
      named.includes(name) && state !== "done" && (state !== "cancelled" || !chosen.some((run) => run.name === name)),
  );
  const gone = named.filter((name) => ![...runs, ...shownTasks].some((one) => one.name === name));
  const [isLive, setLive] = useState(true);
  const download = useMutation({
    mutationFn: async () =>
      saveFile(`report-${fileNameFor(names)}.html`, await (await send("GET /api/report", { runs: names })).blob()),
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
                  {isChosen ? (
                    <Progress run={run} />
                  ) : (
                    <small>{`${run.state === "finished" ? "" : "Some of "}${counted(run.questions, "question")}, ${STATES[run.state]}`}</small>
                  )}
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
          <button type="button" disabled={download.isPending || !names} onClick={() => download.mutate()}>
            <Download /> Download the report
          </button>
        </footer>
      </aside>
      <div className="run-pane">
        <div className="stack run-notices">
          {gone.map((name) => (
            <Notice key={name} kind="error">{`There is no run “${name}”. It may have been moved or deleted.`}</Notice>
          ))}
          {shownTasks.map((task) => (
            <TaskCard key={task.id} task={task} />
          ))}
          {chosen.map(
            (run) =>
              run.state === "stopped" &&
              !tasks.some(({ name, state }) => name === run.name && state === "running") && (
                <Stopped key={run.name} run={run} />
              ),
          )}
        </div>
        {names && (
          <ReportFrame
            key={names}
            runs={names}
            version={chosen.map(({ logBytes }) => logBytes).join()}
            isLive={isLive}
          />
        )}
      </div>
    </div>
  );
}

const STATES = { running: "running", finished: "complete", stopped: "stopped early" };

function Stopped({ run: { name, set } }: { run: Run }): ReactElement {
  const resume = useChange("POST /api/runs");
  return (
    <>
      <Notice kind="warning">
        {`${name} stopped before its end, and nothing is working on it. Its scores cover only what it answered. `}
        {set === undefined ? (
          "The command that began it resumes it."
        ) : (
          <button
            type="button"
            className="link"
            onClick={() => resume.isPending || resume.mutate({ set, resume: name })}
          >
            Resume
          </button>
        )}
      </Notice>
      <Failure error={resume.error} />
    </>
  );
}

function Progress({ run: { name, logBytes, state } }: { run: Run }): ReactElement {
  const { data, error } = useApi("GET /api/run", { name }, { version: logBytes, keepsLast: true });
  if (!data) return <small title={error?.message}>{error ? "Cannot be read" : "Scoring…"}</small>;
  if (data.complete) return <small>{counted(data.questions, "question")}, complete</small>;
  return (
    <>
      <small>{`${grouped(data.scored)} of ${counted(data.questions, "question")}${state === "finished" ? "" : `, ${STATES[state]}`}`}</small>
      <progress aria-label="Questions scored" value={data.scored} max={data.questions} />
    </>
  );
}
