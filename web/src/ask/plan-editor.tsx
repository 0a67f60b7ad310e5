import type { ReactElement, ReactNode } from "react";
import { AGGREGATE_WORDS } from "../../../src/plan/describe.ts";
import { AGGREGATES, type FlatPlan, type Plan, queryOf } from "../../../src/plan/plan.ts";
import { stepsPlanOf } from "../../../src/plan/written/steps-codec.ts";
import { useApi } from "../api.ts";
import { Choice } from "../parts/inputs.tsx";
import { ConditionsEditor } from "./conditions-editor.tsx";
import { type Task, taskOf, withTask } from "./plan-edits.ts";
import { CalculationParts, ClaimParts, RankParts, RowsParts } from "./task-parts.tsx";

const TASKS: [Task, string][] = [
  ["list", "give"],
  ["judge", "check whether"],
  ...AGGREGATES.map((aggregate): [Task, string] => [aggregate, `the ${AGGREGATE_WORDS[aggregate]} of`]),
];

interface PlanEditorProps {
  title: string;
  plan: FlatPlan;
  onChange(plan: Plan): void;
  onMove(table: string): void;
  children: ReactNode;
}

/** The reading as a sentence whose every part can be changed. */
export function PlanEditor({ title, plan, onChange, onMove, children }: PlanEditorProps): ReactElement {
  const { table, join } = plan;
  const tables = useApi("GET /api/tables", {}).data?.tables ?? [];
  const own = useApi("GET /api/table", { name: table }).data?.columns ?? [];
  const joined = useApi("GET /api/table", join && { name: join.table }).data?.columns ?? [];
  const columns = [...own, ...joined.map((column) => ({ ...column, name: `${join?.table}.${column.name}` }))];
  const context = { table, columns, onChange };
  return (
    <section className="card reading" aria-label="Reading">
      <header>
        <h2>{title}</h2>
        {children}
        <button type="button" className="quiet" onClick={() => onChange(stepsPlanOf(queryOf(plan)))}>
          Edit as steps
        </button>
      </header>
      <div className="sentence">
        <span>In</span>
        <span className="chip">
          <Choice
            label="Table"
            value={table}
            options={tables.filter(({ hasData }) => hasData).map(({ name }) => name)}
            onChange={onMove}
          />
        </span>
        {join && <span>{`joined to ${join.table} on ${join.column} = ${join.equals}`}</span>}
        <span className="chip">
          <Choice
            label="Task"
            value={taskOf(plan)}
            options={TASKS}
            onChange={(task) => onChange(withTask(plan, task, columns))}
          />
        </span>
        {"select" in plan && <RowsParts {...context} plan={plan} />}
        {plan.tool === "calculate_data" && <CalculationParts {...context} plan={plan} />}
        {plan.tool === "making_judge" ? (
          <ClaimParts {...context} plan={plan} />
        ) : (
          <>
            <ConditionsEditor
              {...context}
              word="where"
              value={plan.conditions}
              onChange={(conditions) => onChange({ ...plan, conditions })}
            />
            <RankParts {...context} plan={plan} />
          </>
        )}
      </div>
    </section>
  );
}
