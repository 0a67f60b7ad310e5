import { useMutation } from "@tanstack/react-query";
import { Plus, Search } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { queryClient, useApi } from "../api.ts";
import { Choice } from "../parts/inputs.tsx";
import { Notice } from "../parts/states.tsx";
import { useKept } from "../parts/use-kept.ts";
import { useKeys } from "../parts/use-keys.ts";
import { linkTo, offsetIn, usePlace } from "../place.ts";
import { addressOf, replyQuery, type Turn, turnsIn } from "./conversation.ts";
import { ClosedTurn, OpenTurn } from "./turn-view.tsx";
import { Welcome } from "./welcome.tsx";

export function AskPage(): ReactElement {
  const { parameters, goTo, adjust } = usePlace();
  const { turns, isDamaged } = turnsIn(parameters);
  const open = Math.min(offsetIn(parameters.open) || turns.length, turns.length) - 1;
  const last = turns.at(-1);
  const ask = useMutation({
    // A follow-up builds on the last reply, so it waits for it.
    mutationFn: async (_: Turn) => last && queryClient.ensureQueryData(replyQuery(last)).catch(() => undefined),
  });
  const submit = (turn: Turn, onAsked: () => void): void =>
    ask.mutate(turn, {
      onSuccess(reply) {
        const context = reply?.plan ? { after: reply.plan, isAfterDeclined: reply.evidence === null } : undefined;
        goTo("ask", addressOf([...turns, { ...turn, context }]));
        onAsked();
      },
    });
  return (
    <div className={`page ask ${last ? "" : "fresh"}`}>
      <h1 className={last ? "unseen" : ""}>Ask your tables</h1>
      {!last && <p className="lead">Every answer comes with the rows that it rests on.</p>}
      {[...turns.entries()].map(([at, turn]) =>
        at === open ? (
          <OpenTurn
            key={`${at} ${turn.question}`}
            turn={turn}
            onChange={(changed) => goTo("ask", { ...addressOf(turns.with(at, changed)), open: parameters.open })}
          />
        ) : (
          <ClosedTurn key={at} turn={turn} onOpen={() => adjust({ open: at + 1 })} />
        ),
      )}
      {isDamaged && <Notice kind="error">The plan in this link is damaged. Copy the whole link again.</Notice>}
      <QuestionBox table={parameters.table ?? ""} isFirst={!last} isWaiting={ask.isPending} onAsk={submit} />
      {!last && <Welcome />}
    </div>
  );
}

interface BoxProps {
  table: string;
  isFirst: boolean;
  isWaiting: boolean;
  onAsk(turn: Turn, onAsked: () => void): void;
}

function QuestionBox({ table: given, isFirst, isWaiting, onAsk }: BoxProps): ReactElement {
  const [text = "", setText] = useKept("question");
  const [table, setTable] = useState(given);
  const box = useRef<HTMLInputElement>(null);
  const tables = useApi("GET /api/tables", {}).data?.tables ?? [];
  useEffect(() => setTable(given), [given]);
  useEffect(() => {
    if (isFirst) box.current?.focus();
  }, [isFirst]);
  useKeys({ "/": () => box.current?.focus() });
  return (
    <search>
      <form
        className="question"
        onSubmit={(event) => {
          event.preventDefault();
          const turn = { question: text.trim(), table: table || undefined };
          // What was typed while it waited is kept.
          if (turn.question && !isWaiting) onAsk(turn, () => box.current?.value === text && setText(undefined));
        }}
      >
        <Search />
        <input
          ref={box}
          aria-label="Question"
          placeholder={isFirst ? "Ask in plain English" : "Follow up, or ask something else"}
          autoComplete="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Choice
          label="Where to look"
          value={table}
          options={[["", "All tables"], ...tables.filter(({ hasData }) => hasData).map(({ name }) => name)]}
          onChange={setTable}
        />
        <button type="submit" className="primary">
          {isWaiting ? "Waiting…" : "Ask"}
        </button>
        {!isFirst && (
          <a className="button icon" href={linkTo("ask")} aria-label="New conversation" title="New conversation">
            <Plus />
          </a>
        )}
      </form>
    </search>
  );
}
