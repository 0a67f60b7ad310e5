import { Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useMemo } from "react";
import { planColumns } from "../../../src/plan/parts.ts";
import { isFlat, type Plan, parsePlan } from "../../../src/plan/plan.ts";
import { parseJson } from "../../../src/support/validate.ts";
import { call, queryClient, useApi } from "../api.ts";
import { Failure, Loading, Notice } from "../parts/states.tsx";
import { goTo, linkTo } from "../place.ts";
import { Alternatives } from "./alternatives.tsx";
import { AnswerCard } from "./answer-card.tsx";
import { ChartCard } from "./chart-card.tsx";
import { PlanEditor } from "./plan-editor.tsx";
import { countOfRows } from "./plan-edits.ts";
import { Sharing } from "./sharing.tsx";
import { SourceRows } from "./source-rows.tsx";
import { StepsEditor } from "./steps-editor.tsx";

interface ReplyProps {
  question?: string;
  table?: string;
  /** A plan from the address, which takes the place of the question's own reading. */
  planText?: string;
}

export function ReplyView({ question, table, planText }: ReplyProps): ReactNode {
  const given = useMemo(() => readPlan(planText), [planText]);
  const asked = useApi("POST /api/ask", question ? { question, table } : undefined);
  const isEdited = planText !== undefined && planText !== JSON.stringify(asked.data?.evidence && asked.data.plan);
  const rerun = useApi("POST /api/plan", isEdited && given.plan ? { plan: given.plan } : undefined);
  if (given.error) return <Failure error={given.error} />;

  const query = isEdited ? rerun : asked;
  const reply = query.error ? undefined : query.data;
  const plan = isEdited ? given.plan : (reply?.plan ?? undefined);
  const edit = (changed: Plan): void => goTo("ask", { q: question, table, plan: JSON.stringify(changed) });
  // A plan moves to another table only if every column exists there. Otherwise the question is read again for it.
  const move = async (from: Plan, name: string): Promise<void> => {
    const columns = await call("GET /api/table", { name }).then(
      (found) => found.columns,
      () => [],
    );
    if (planColumns(from).every((used) => columns.some((column) => column.name === used)))
      edit({ ...from, table: name });
    else if (question) goTo("ask", { q: question, table: name });
    else edit(countOfRows(name));
  };
  const start = table ?? reply?.tables[0];
  const title = reply && !reply.evidence ? "Closest reading, not used" : "Read as";
  const back = isEdited && question && asked.isFetched && (
    <a className="edited" href={linkTo("ask", { q: question, table })}>
      <Undo2 /> Edited. Back to the question as asked
    </a>
  );
  return (
    <div className="reply" aria-busy={query.isFetching}>
      {plan &&
        (isFlat(plan) ? (
          <PlanEditor title={title} plan={plan} onChange={edit} onMove={(name) => move(plan, name)}>
            {back}
          </PlanEditor>
        ) : (
          <StepsEditor key={JSON.stringify(plan)} title={title} plan={plan} onChange={edit}>
            {back}
          </StepsEditor>
        ))}
      <Failure error={query.error} />
      {!reply && !query.error && <Waiting isFetching={query.isFetching} onRetry={query.refetch} />}
      {reply && (
        <div className="side-by-side">
          <AnswerCard
            reply={reply}
            actions={
              reply.plan &&
              reply.evidence && (
                <Sharing question={question} table={table} plan={reply.plan} isAnswered={reply.status === "answered"} />
              )
            }
          >
            {reply.status !== "answered" && <Alternatives alternatives={reply.alternatives} onPick={edit} />}
            {!plan && start && (
              <button type="button" onClick={() => edit(countOfRows(start))}>
                Build the reading yourself
              </button>
            )}
          </AnswerCard>
          {reply.plan && reply.evidence && <ChartCard plan={reply.plan} reply={reply} />}
        </div>
      )}
      {reply?.plan && reply.evidence && <SourceRows plan={reply.plan} evidence={reply.evidence} />}
      {reply?.status === "answered" && <Alternatives alternatives={reply.alternatives} onPick={edit} />}
    </div>
  );
}

function Waiting({ isFetching, onRetry }: { isFetching: boolean; onRetry(): void }): ReactElement {
  const button = (
    <button type="button" className="link" onClick={isFetching ? () => queryClient.cancelQueries() : () => onRetry()}>
      {isFetching ? "Cancel" : "Run it again"}
    </button>
  );
  return isFetching ? <Loading>Answering… {button}</Loading> : <Notice kind="info">Cancelled. {button}</Notice>;
}

function readPlan(text: string | undefined): { plan?: Plan; error?: Error } {
  const what = "The plan in this link";
  try {
    return text === undefined ? {} : { plan: parsePlan(parseJson(text, what), what) };
  } catch (error) {
    return { error: error as Error };
  }
}
