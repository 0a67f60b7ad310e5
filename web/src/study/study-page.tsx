import { Bookmark, Download, Play, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { describePlan } from "../../../src/plan/describe.ts";
import { counted } from "../../../src/support/words.ts";
import { type Output, useApi } from "../api.ts";
import { saveFile } from "../format.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Empty, Failure, Loaded, Loading } from "../parts/states.tsx";
import { linkTo } from "../place.ts";
import { useChange } from "../saves.ts";
import { RefreshReport } from "../tables/source.tsx";

export function StudyPage(): ReactElement {
  return (
    <div className="page study">
      <Loaded query={useApi("GET /api/study", {})}>
        {(study) =>
          study.questions.length > 0 ? (
            <Study {...study} />
          ) : (
            <Empty Icon={Bookmark} title="No questions are kept yet" isPage>
              <p>
                <a href={linkTo("ask")}>Ask a question</a>, and choose “Keep in the study”. This page runs them all
                again, and shows which answers have changed.
              </p>
            </Empty>
          )
        }
      </Loaded>
    </div>
  );
}

function Study({ file, questions }: Output<"GET /api/study">): ReactElement {
  const [refresh, setRefresh] = useState(true);
  const [leaving, setLeaving] = useState<string>();
  const run = useChange("POST /api/study/run");
  const remove = useChange("POST /api/study/remove", () => setLeaving(undefined));
  const { html, refreshed } = run.data ?? {};
  return (
    <>
      <div className="heading">
        <h1>Study</h1>
        <span className="muted" title={file}>
          {counted(questions.length, "question")}
        </span>
        <div className="actions">
          <label className="check">
            <input type="checkbox" checked={refresh} onChange={({ target }) => setRefresh(target.checked)} />
            Refresh the sources first
          </label>
          {html && (
            <button type="button" onClick={() => saveFile("study.html", new Blob([html], { type: "text/html" }))}>
              <Download /> Save the report
            </button>
          )}
          <button
            type="button"
            className="primary"
            aria-disabled={run.isPending}
            onClick={() => run.isPending || run.mutate({ refresh })}
          >
            <Play /> Run again
          </button>
        </div>
      </div>
      <ul className="card kept" aria-label="Kept questions">
        {questions.map(({ name, question, plan, figure, last }) => {
          const status = run.data?.answers.find((one) => one.name === name)?.status;
          return (
            <li key={name}>
              <div>
                <a href={linkTo("ask", { q: question, plan, figure })}>{name}</a>
                {last && (
                  <p>
                    <b>{last.answer}</b>
                    <span className="muted">{`, on ${last.on}`}</span>
                  </p>
                )}
                {name !== describePlan(plan) && <small>{describePlan(plan)}</small>}
              </div>
              {status && <span className={`badge ${status === "same" ? "" : "open"}`}>{status}</span>}
              <button
                type="button"
                className="icon quiet"
                aria-label={`Remove ${name}`}
                onClick={() => setLeaving(name)}
              >
                <Trash2 />
              </button>
            </li>
          );
        })}
      </ul>
      <Failure error={run.error} />
      {run.isPending && <Loading>Running the study…</Loading>}
      {refreshed && (
        <RefreshReport
          result={{
            ...refreshed,
            tables: refreshed.tables.filter(({ status }) => status === "refreshed" || status === "gone"),
          }}
        />
      )}
      {/* In a frame with no address of its own, a link to a section would load this page. */}
      {html && (
        <iframe title="The study's report" sandbox="" srcDoc={html.replaceAll(' href="#', ' href="about:srcdoc#')} />
      )}
      {leaving !== undefined && (
        <Dialog
          title={`Remove ${leaving}?`}
          action="Remove"
          isDangerous
          work={remove}
          onClose={() => setLeaving(undefined)}
          onSubmit={() => remove.mutate({ name: leaving })}
        >
          <p>The question and its last answer leave the study. Its table stays.</p>
        </Dialog>
      )}
    </>
  );
}
