import { Fragment, type ReactElement, useId, useState } from "react";
import type { ColumnSummary } from "../../../src/catalog/summary.ts";
import { OPERATOR_WORDS } from "../../../src/plan/describe.ts";
import { type ColumnCondition, type Comparison, type Condition, ORDER_OPERATORS } from "../../../src/plan/plan.ts";
import { useApi } from "../api.ts";
import { Adder, Remove, replaced } from "../parts/chips.tsx";
import { Choice, Entry } from "../parts/inputs.tsx";
import { conditionOn, operatorsFor, withColumn, withOperator } from "./plan-edits.ts";

export interface Context {
  table: string;
  columns: ColumnSummary[];
}

interface Editing<T, Changed = T> extends Context {
  value: T;
  onChange(value: Changed): void;
}

/** Conditions that must all hold, after a word such as "where". */
export function ConditionsEditor({ word, ...props }: Editing<Condition[]> & { word: string }): ReactElement {
  const { value, columns, onChange } = props;
  const add = (name: string): void =>
    onChange([...value, ...columns.filter((one) => one.name === name).map(conditionOn)]);
  return (
    <>
      {value.length > 0 && <span>{word}</span>}
      <Series {...props} connective="and" />
      <Adder label="condition" names={columns.map(({ name }) => name)} onAdd={add} />
    </>
  );
}

function Series({
  value,
  onChange,
  connective,
  ...context
}: Editing<Condition[]> & { connective: string }): ReactElement[] {
  return [...value.entries()].map(([place, condition]) => (
    <Fragment key={place}>
      {place > 0 && <span>{connective}</span>}
      <ConditionEditor
        {...context}
        value={condition}
        onChange={(changed) => onChange(replaced(value, place, changed))}
      />
    </Fragment>
  ));
}

function ConditionEditor({ value, onChange, ...context }: Editing<Condition, Condition | undefined>): ReactElement {
  if ("column" in value) return <LeafEditor {...context} value={value} onChange={onChange} />;
  if ("not" in value) {
    return (
      <span className="group">
        not <ConditionEditor {...context} value={value.not} onChange={(not) => onChange(not && { not })} />
      </span>
    );
  }
  const isAny = "any" in value;
  const change = (parts: Condition[]): void =>
    onChange(parts.length < 2 ? parts[0] : isAny ? { any: parts } : { all: parts });
  return (
    <span className="group">
      <Series {...context} value={isAny ? value.any : value.all} connective={isAny ? "or" : "and"} onChange={change} />
    </span>
  );
}

function LeafEditor({
  value,
  onChange,
  table,
  columns,
}: Editing<ColumnCondition, ColumnCondition | undefined>): ReactElement {
  const find = (name: string): ColumnSummary | undefined => columns.find((one) => one.name === name);
  const column = find(value.column);
  const names = columns.map(({ name }) => name);
  const operators = "other" in value ? ORDER_OPERATORS : operatorsFor(column);
  const move = (name: string): void => {
    const to = find(name);
    if (to) onChange(withColumn(value, column, to));
  };
  return (
    <span className="chip tests">
      <Choice label="Condition column" value={value.column} options={names} onChange={move} />
      <Choice
        label="Operator"
        className="operator"
        value={value.op}
        options={operators.map((op) => [op, OPERATOR_WORDS[op]] as const)}
        onChange={(op) => onChange(withOperator(value, op, column))}
      />
      {"other" in value && (
        <Choice
          label="Other column"
          value={value.other}
          options={names}
          onChange={(other) => onChange({ ...value, other })}
        />
      )}
      {"value" in value && <ValueEditor table={table} column={column} condition={value} onChange={onChange} />}
      <Remove what={`the condition on ${value.column}`} onClick={() => onChange(undefined)} />
    </span>
  );
}

interface ValueProps {
  table: string;
  column: ColumnSummary | undefined;
  condition: Comparison;
  onChange(condition: Comparison): void;
}

function ValueEditor({ table, column, condition, onChange }: ValueProps): ReactElement {
  const id = useId();
  const [text, setText] = useState("");
  const search = text && column?.type === "text" ? { text, table, column: column.name } : undefined;
  const found = useApi("POST /api/values", search, { keepsLast: true }).data?.values.map(({ value }) => value);
  const suggestions = new Set(found ?? (column?.type === "text" ? column.profile?.examples : []));
  const unit = condition.unit ?? (condition.column.includes(`(${column?.unit})`) ? "" : column?.unit);
  return (
    <>
      <Entry
        label="Value"
        list={id}
        value={String(condition.value)}
        onType={setText}
        onCommit={(value) => onChange({ ...condition, value })}
      />
      <datalist id={id}>
        {[...suggestions].map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      {unit && <span className="unit">{unit}</span>}
    </>
  );
}
