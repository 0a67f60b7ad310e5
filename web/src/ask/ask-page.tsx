import { Search } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { queryClient, useApi } from "../api.ts";
import { Choice } from "../parts/inputs.tsx";
import { useKeys } from "../parts/use-keys.ts";
import { goTo, usePlace } from "../place.ts";
import { ReplyView } from "./reply-view.tsx";
import { Welcome } from "./welcome.tsx";

export function AskPage(): ReactElement {
  const { q: question, table, plan } = usePlace().parameters;
  const isAsked = Boolean(question || plan);
  return (
    <div className={`page ask ${isAsked ? "" : "fresh"}`}>
      <h1 className={isAsked ? "unseen" : ""}>Ask your tables</h1>
      {!isAsked && <p className="lead">Every answer comes with the rows that it rests on.</p>}
      <QuestionBox question={question ?? ""} table={table ?? ""} />
      {isAsked ? <ReplyView key={question} question={question} table={table} planText={plan} /> : <Welcome />}
    </div>
  );
}

function QuestionBox({ question, table }: { question: string; table: string }): ReactElement {
  const [text, setText] = useState(question);
  const box = useRef<HTMLInputElement>(null);
  const tables = useApi("GET /api/tables", {}).data?.tables ?? [];
  useEffect(() => setText(question), [question]);
  useEffect(() => {
    if (!location.hash.includes("?")) box.current?.focus();
  }, []);
  useKeys({
    "/"() {
      box.current?.focus();
      box.current?.select();
    },
  });
  return (
    <search>
      <form
        className="question"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim() === question) queryClient.invalidateQueries({ queryKey: ["POST /api/ask"] });
          goTo("ask", { q: text.trim(), table });
        }}
      >
        <Search />
        <input
          ref={box}
          aria-label="Question"
          placeholder="Ask in plain English"
          autoComplete="off"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <Choice
          label="Where to look"
          value={table}
          options={[["", "All tables"], ...tables.filter(({ hasData }) => hasData).map(({ name }) => name)]}
          onChange={(name) => goTo("ask", { q: text.trim(), table: name })}
        />
        <button type="submit" className="primary">
          Ask
        </button>
      </form>
    </search>
  );
}
