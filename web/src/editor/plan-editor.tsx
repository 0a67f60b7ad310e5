import { useQueries } from "@tanstack/react-query";
import { type ReactElement, type ReactNode, useState } from "react";
import { tablesOf } from "../../../src/plan/folds.ts";
import { type Plan, planOf, queryOf } from "../../../src/plan/plan.ts";
import { call, type Query } from "../../../src/plan/tree.ts";
import { stepsPlanOf } from "../../../src/plan/written/steps-codec.ts";
import { apiQuery, useApi } from "../api.ts";
import { Remove } from "../parts/chips.tsx";
import { Choice } from "../parts/inputs.tsx";
import { knownColumns, type Tables, TablesContext } from "./columns.ts";
import { queryGiving, type Task, taskOf, withTask } from "./edits.ts";
import { ExpressionEditor } from "./expression-editor.tsx";
import { RelationEditor } from "./relation-editor.tsx";
import { TextEditor } from "./text-editor.tsx";

const TASKS: [Task, string][] = [
  ["list", "give"],
  ["calculate", "calculate"],
  ["check", "check whether"],
];

interface PlanEditorProps {
  title: string;
  plan: Plan;
  onChange(plan: Plan): void;
  onMove(table: string): void;
  children: ReactNode;
}

/** The reading as a sentence whose every part can be changed, at any depth. */
export function PlanEditor({ title, plan, onChange, onMove, children }: PlanEditorProps): ReactElement {
  const [isText, setText] = useState(false);
  const query = queryOf(plan);
  const tables = useTables(plan.table, tablesOf(query));
  const { limits, ...exact } = plan;
  const change = (changed: Query): void => onChange({ ...planOf(changed), limits });
  return (
    <section className="card reading" aria-label="Reading">
      <header>
        <h3>{title}</h3>
        {children}
        <button type="button" className="quiet actions" onClick={() => setText(!isText)}>
          {isText ? "Edit as a sentence" : "Edit as text"}
        </button>
      </header>
      {isText ? (
        <TextEditor key={JSON.stringify(plan)} plan={{ ...stepsPlanOf(query), limits }} onChange={onChange} />
      ) : (
        <TablesContext value={tables}>
          <div className="sentence">
            <span>In</span>
            <span className="chip">
              <Choice label="Table" value={plan.table} options={tables.names} onChange={onMove} />
            </span>
            <span className="chip">
              <Choice
                label="Task"
                value={taskOf(query)}
                options={TASKS}
                onChange={(task) => change(withTask(query, task, tables))}
              />
            </span>
            <QueryEditor query={query} onChange={change} />
            {limits && (
              <span className="chip words">
                from exact values only <Remove what="exact values only" onClick={() => onChange(exact)} />
              </span>
            )}
          </div>
        </TablesContext>
      )}
    </section>
  );
}

function QueryEditor({ query, onChange }: { query: Query; onChange(query: Query): void }): ReactElement {
  const outer =
    query.kind === "rows" ? query : query.kind === "number" && query.value.kind === "scalar" ? query.value : undefined;
  if (outer || query.kind === "rows") {
    const isLookup = query.kind === "rows" && query.isLookup;
    return (
      <RelationEditor
        isOuter
        value={(outer ?? (query as Query & { kind: "rows" })).relation}
        onChange={(relation) => onChange(isLookup ? { ...query, relation } : queryGiving(relation))}
      />
    );
  }
  const { value } = query;
  const claimed = value.kind === "call" && value.name === "not" ? value.of[0] : value;
  if (claimed?.kind !== "exists") {
    return (
      <ExpressionEditor value={value} columns={[]} onChange={(changed) => onChange({ ...query, value: changed })} />
    );
  }
  const claim = (isSome: boolean, relation = claimed.relation): void =>
    onChange({ ...query, value: isSome ? { ...claimed, relation } : call("not", { ...claimed, relation }) });
  return (
    <>
      <span className="chip">
        <Choice
          label="Claim"
          value={claimed === value ? "some" : "none"}
          options={[
            ["some", "there is a row"],
            ["none", "there is no row"],
          ]}
          onChange={(kind) => claim(kind === "some")}
        />
      </span>
      <RelationEditor value={claimed.relation} onChange={(relation) => claim(claimed === value, relation)} />
    </>
  );
}

function useTables(main: string, used: string[]): Tables {
  const all = useApi("GET /api/tables", {}).data?.tables ?? [];
  const described = useQueries({ queries: used.map((name) => apiQuery("GET /api/table", { name })) });
  return {
    main,
    names: all.filter(({ hasData }) => hasData).map(({ name }) => name),
    columnsOf: (table) => knownColumns(table, described[used.indexOf(table)]?.data?.columns ?? []),
  };
}
