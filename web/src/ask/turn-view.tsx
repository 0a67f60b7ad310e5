import { useMutation, useQuery } from "@tanstack/react-query";
import { Undo2 } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import type { Reply } from "../../../src/ask/reply.ts";
import { planColumns } from "../../../src/plan/parts.ts";
import { type Plan, planOf, queryOf } from "../../../src/plan/plan.ts";
import { shortened } from "../../../src/support/words.ts";
import { apiQuery, call, queryClient } from "../api.ts";
import { countOfRows, inTable } from "../editor/edits.ts";
import { PlanEditor } from "../editor/plan-editor.tsx";
import { Failure, Loading, Notice } from "../parts/states.tsx";
import { Alternatives, KeepAliases, NearValues } from "./alternatives.tsx";
import { AnswerCard, briefAnswer, headline } from "./answer-card.tsx";
import { askedIn, replyQuery, type Turn, useLabel } from "./conversation.ts";
import { FigureCard, figureFor } from "./figure-card.tsx";
import { Sharing } from "./sharing.tsx";
import { SourceRows } from "./source-rows.tsx";

const UNASKED = "A plan with no question";

/** An earlier question, with its answer in a line. */
export function ClosedTurn({ turn, onOpen }: { turn: Turn; onOpen(): void }): ReactElement {
  const { data: reply, error } = useQuery(replyQuery(turn));
  const answer = reply && (reply.status === "answered" ? answerLine(reply) : headline(reply));
  return (
    <button type="button" className="tile closed-turn" aria-expanded={false} onClick={onOpen}>
      <span>{turn.question ?? UNASKED}</span>
      <b>{error ? "It could not be answered" : (answer ?? "…")}</b>
      <small>
        {error ? error.message : reply?.evidence && `${turn.plan && turn.question ? "Edited. " : ""}${reply.reading}`}
      </small>
    </button>
  );
}

function answerLine({ answer, unit, units = {}, columns = [], truncated }: Reply): string {
  const own = Array.isArray(answer) ? columns.length === 1 && answer.length === 1 && units[columns[0] ?? ""] : unit;
  return answer === null ? "" : `${shortened(briefAnswer(answer, truncated), 160)} ${own || ""}`;
}

/** A question with its reading, its answer and all that the answer rests on. */
export function OpenTurn({ turn, onChange }: { turn: Turn; onChange(turn: Turn): void }): ReactElement {
  const { question, table } = turn;
  const query = useQuery(replyQuery(turn));
  const reply = query.error ? undefined : query.data;
  const plan = turn.plan ?? reply?.plan ?? undefined;
  const label = useLabel(turn);
  const figure = reply && figureFor(reply, turn.figure);
  const edit = (changed: Plan): void =>
    onChange({ ...turn, plan: changed, figure: turn.figure ?? reply?.figure ?? reply?.alternatives[0]?.figure });
  const article = useRef<HTMLElement>(null);
  const hasReply = query.isFetched;
  const isPlaced = useRef(false);
  useEffect(() => {
    // Until its first reply, the turn is too short to reach the top.
    if (!isPlaced.current) article.current?.scrollIntoView({ block: "start" });
    isPlaced.current ||= hasReply;
  }, [hasReply]);

  // A picked reading shows what the question's loose words mean.
  const picked = useMutation({
    mutationFn: (reading: number) => call("POST /api/ask", { ...askedIn(turn), reading, limit: 1 }),
  });
  const pick = (chosen: Plan, place: number): void => {
    if (!turn.plan) picked.mutate(place + 1);
    edit(chosen);
  };
  const aliases = JSON.stringify(picked.data?.plan) === JSON.stringify(reply?.plan) ? picked.data?.aliases : undefined;

  // A plan moves to another table only if every column exists there. Otherwise the question is read again for it.
  const move = useMutation({
    async mutationFn({ from, name }: { from: Plan; name: string }) {
      const { columns } = await queryClient.fetchQuery(apiQuery("GET /api/table", { name }));
      if (planColumns(from).every((used) => columns.some((column) => column.name === used))) {
        edit({ ...planOf(inTable(queryOf(from), from.table, name)), limits: from.limits });
      } else onChange(question ? { question, table: name } : { plan: planOf(countOfRows(name)) });
    },
  });
  const start = table ?? reply?.tables[0];
  const isUnused = reply && !reply.evidence && !reply.alternatives.some(({ settles }) => settles);
  const alternatives = reply && (
    <Alternatives alternatives={reply.alternatives} isChoice={reply.status !== "answered"} onPick={pick} />
  );
  return (
    <article ref={article} className="reply" aria-busy={query.isFetching}>
      {/* The actions stand outside the answer, so that a click on one is not lost while an edit runs. */}
      <header className="heading">
        <h2>{question ?? UNASKED}</h2>
        {plan && !isUnused && reply?.status !== "ambiguous" && (
          <Sharing
            question={question}
            label={label}
            table={table}
            plan={plan}
            figure={figure && Object.keys(figure).length > 0 ? figure : undefined}
          />
        )}
      </header>
      {plan && (
        <PlanEditor
          title={isUnused ? "Closest reading, not used" : "Read as"}
          plan={plan}
          onChange={edit}
          onMove={(name) => move.mutate({ from: plan, name })}
        >
          {turn.plan && question && (
            <button type="button" className="link edited" onClick={() => onChange({ ...turn, plan: undefined })}>
              <Undo2 /> Back to the question as asked
            </button>
          )}
        </PlanEditor>
      )}
      {turn.context && !turn.plan && reply && <OnItsOwn turn={turn} reply={reply} onChange={onChange} />}
      <Failure error={move.error} />
      <Failure error={query.error} onRetry={query.refetch} />
      {!reply && !query.error && (
        <Waiting
          isFetching={query.isFetching}
          onCancel={() => queryClient.cancelQueries({ queryKey: replyQuery(turn).queryKey })}
          onRetry={query.refetch}
        />
      )}
      {reply && (
        <div className="side-by-side">
          <AnswerCard reply={reply}>
            {reply.plan && reply.evidence && <NearValues plan={reply.plan} warnings={reply.warnings} onPick={edit} />}
            {aliases && <KeepAliases aliases={aliases} />}
            {reply.status !== "answered" && alternatives}
            {!plan && start && (
              <button type="button" onClick={() => edit(planOf(countOfRows(start)))}>
                Build the reading yourself
              </button>
            )}
          </AnswerCard>
          {reply.plan && reply.evidence && figure && reply.status !== "ambiguous" && (
            <FigureCard
              plan={reply.plan}
              question={label}
              figure={figure}
              onChange={(changed) => onChange({ ...turn, figure: changed })}
            />
          )}
        </div>
      )}
      {reply?.plan && reply.evidence && <SourceRows plan={reply.plan} evidence={reply.evidence} />}
      {reply?.status === "answered" && alternatives}
    </article>
  );
}

/** Where a question that can stand alone was read as a follow-up, this says so, and offers the other reading. */
function OnItsOwn({ turn, reply, onChange }: { turn: Turn; reply: Reply; onChange(turn: Turn): void }): ReactNode {
  const alone = { ...turn, context: undefined };
  const own = useQuery(replyQuery(alone)).data;
  if (own?.status !== "answered" || own.reading === reply.reading) return null;
  return (
    <Notice kind="info">
      {`This was read as a follow-up. On its own it gives ${answerLine(own).trim()}. `}
      <button type="button" className="link" onClick={() => onChange(alone)}>
        Ask it on its own
      </button>
    </Notice>
  );
}

function Waiting({
  isFetching,
  onCancel,
  onRetry,
}: {
  isFetching: boolean;
  onCancel(): void;
  onRetry(): void;
}): ReactElement {
  const button = (
    <button type="button" className="link" onClick={() => (isFetching ? onCancel() : onRetry())}>
      {isFetching ? "Cancel" : "Run it again"}
    </button>
  );
  return isFetching ? <Loading>Answering… {button}</Loading> : <Notice kind="info">Cancelled. {button}</Notice>;
}
