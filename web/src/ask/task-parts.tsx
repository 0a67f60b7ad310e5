import type { ReactElement, ReactNode } from "react";
import { AGGREGATE_WORDS, OPERATOR_WORDS } from "../../../src/plan/describe.ts";
import {
  type CalculationPlan,
  type FlatPlan,
  type JudgePlan,
  ORDER_OPERATORS,
  type RowsPlan,
} from "../../../src/plan/plan.ts";
import { Adder, ColumnList, Remove } from "../parts/chips.tsx";
import { Choice, Entry } from "../parts/inputs.tsx";
import { ConditionsEditor, type Context } from "./conditions-editor.tsx";

type Parts<P extends FlatPlan> = Context & { plan: P; onChange(plan: FlatPlan): void };

const namesOf = ({ columns }: Context, ...types: string[]): string[] =>
  columns.filter(({ type }) => types.length === 0 || types.includes(type)).map(({ name }) => name);

export function RowsParts({ plan, onChange, ...context }: Parts<RowsPlan>): ReactElement {
  const units = Object.entries(plan.units ?? {}).filter(([name]) => plan.select.includes(name));
  return (
    <>
      {plan.distinct && (
        <span className="chip words">
          each distinct <Remove what="distinct" onClick={() => onChange({ ...plan, distinct: undefined })} />
        </span>
      )}
      <ColumnList
        label="Answer column"
        chosen={plan.select}
        names={namesOf(context)}
        least={1}
        onChange={(select) => onChange({ ...plan, select })}
      />
      {units.map(([name, unit]) => (
        <span key={name} className="chip words">
          in{" "}
          <Entry
            label={`Unit of ${name}`}
            value={unit}
            onCommit={(other) =>
              onChange({
                ...plan,
                units: Object.fromEntries([...units, [name, other]].filter(([one]) => other || one !== name)),
              })
            }
          />
        </span>
      ))}
    </>
  );
}

export function CalculationParts({ plan, onChange, ...context }: Parts<CalculationPlan>): ReactElement {
  const names = plan.aggregate.startsWith("count") ? namesOf(context) : namesOf(context, "number", "date");
  const group = (chosen: string[]): void =>
    onChange(chosen.length > 0 ? { ...plan, groupBy: chosen } : { ...plan, groupBy: undefined, rank: undefined });
  return (
    <>
      <span className="chip gives">
        <Choice
          label="Answer column"
          value={plan.column ?? ""}
          options={plan.aggregate === "count" ? [["", "rows"], ...names] : names}
          onChange={(column) => onChange({ ...plan, column: column || undefined, unit: undefined })}
        />
      </span>
      {plan.unit && (
        <span className="chip words">
          in{" "}
          <Entry
            label="Unit of the answer"
            value={plan.unit}
            onCommit={(unit) => onChange({ ...plan, unit: unit || undefined })}
          />
        </span>
      )}
      {plan.groupBy && <span>for each</span>}
      <ColumnList
        label="Group column"
        chosen={plan.groupBy ?? []}
        names={namesOf(context)}
        least={0}
        onChange={group}
      />
    </>
  );
}

export function RankParts({ plan, onChange, ...context }: Parts<RowsPlan | CalculationPlan>): ReactNode {
  const names = namesOf(context, "number", "date");
  const { rank } = plan;
  const change = (part: object | undefined): void =>
    onChange({ ...plan, rank: part && { order: "highest", top: 1, ...rank, ...part } } as FlatPlan);
  if (!rank)
    return (
      "select" in plan &&
      names.length > 0 && <Adder label="ranking" names={names} onAdd={(column) => change({ column })} />
    );
  return (
    <>
      <span>keeping the</span>
      <span className="chip">
        <Entry
          label="How many"
          inputMode="numeric"
          value={String(rank.top)}
          onCommit={(top) => change({ top: Math.min(1e6, Math.max(1, Math.round(Number(top)) || 1)) })}
        />
        <Choice
          label="Order"
          value={rank.order}
          options={["highest", "lowest"]}
          onChange={(order) => change({ order })}
        />
        {"column" in rank && (
          <Choice
            label="Ranking column"
            value={rank.column}
            options={names}
            onChange={(column) => change({ column })}
          />
        )}
        <Remove what="the ranking" onClick={() => change(undefined)} />
      </span>
    </>
  );
}

export function ClaimParts({ plan, onChange, ...context }: Parts<JudgePlan>): ReactElement {
  const { claim } = plan;
  const where = (
    <ConditionsEditor
      {...context}
      word="where"
      value={plan.conditions}
      onChange={(conditions) => onChange({ ...plan, conditions })}
    />
  );
  if (claim?.kind === "every") {
    return (
      <>
        <span className="chip">
          <Choice
            label="Claim"
            value={claim.negated ? "not" : "every"}
            options={[
              ["every", "in every row"],
              ["not", "not in every row"],
            ]}
            onChange={(kind) => onChange({ ...plan, claim: { ...claim, negated: kind === "not" || undefined } })}
          />
        </span>
        {where}
        <ConditionsEditor
          {...context}
          word="it holds that"
          value={claim.conditions}
          onChange={(conditions) => conditions.length > 0 && onChange({ ...plan, claim: { ...claim, conditions } })}
        />
      </>
    );
  }
  if (claim?.kind === "compare") {
    const change = (part: Partial<typeof claim>): void => onChange({ ...plan, claim: { ...claim, ...part } });
    const aggregates = (["avg", "median", "sum", "min", "max"] as const).map(
      (one) => [one, `the ${AGGREGATE_WORDS[one]} of`] as const,
    );
    return (
      <>
        <span className="chip gives">
          <Choice
            label="Aggregate"
            value={claim.aggregate ?? ""}
            options={[["", "each"], ...aggregates]}
            onChange={(aggregate) => change({ aggregate: aggregate || undefined })}
          />
          <Choice
            label="Answer column"
            value={claim.column}
            options={namesOf(context, "number")}
            onChange={(column) => change({ column })}
          />
        </span>
        {where}
        <span className="chip">
          <Choice
            label="Comparison"
            value={claim.op}
            options={ORDER_OPERATORS.map((op) => [op, OPERATOR_WORDS[op]] as const)}
            onChange={(op) => change({ op })}
          />
        </span>
        <span>{claim.against.length > 0 ? "that" : "that of all rows"}</span>
        <ConditionsEditor {...context} word="where" value={claim.against} onChange={(against) => change({ against })} />
      </>
    );
  }
  return (
    <>
      <span className="chip">
        <Choice
          label="Claim"
          value={claim ? "none" : "some"}
          options={[
            ["some", "there is a row"],
            ["none", "there is no row"],
          ]}
          onChange={(kind) => onChange({ ...plan, claim: kind === "none" ? { kind } : undefined })}
        />
      </span>
      {where}
    </>
  );
}
