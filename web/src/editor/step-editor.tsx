import { Fragment, type ReactElement, type ReactNode, useContext } from "react";
import { partsOf } from "../../../src/plan/folds.ts";
import {
  aggregate,
  allOf,
  column,
  conjunctsOf,
  type Expression,
  type Named,
  type Ordering,
  type Relation,
} from "../../../src/plan/tree.ts";
import { Adder, Remove, replaced } from "../parts/chips.tsx";
import { Choice, Entry } from "../parts/inputs.tsx";
import { columnsAfter, type Known, namesOf, TablesContext } from "./columns.ts";
import { ConditionsEditor } from "./conditions-editor.tsx";
import { nameOf, type Step, shownResults, withResults } from "./edits.ts";
import { ExpressionEditor } from "./expression-editor.tsx";
import { RelationEditor } from "./relation-editor.tsx";

const JOINS = { inner: "joined to", semi: "with a partner in", anti: "with no partner in" };

interface StepProps<T = Relation> {
  value: T;
  /** Whether its rows are the answer, which may then gain columns and groups. */
  isOuter?: boolean;
  /** Undefined removes the step. */
  onChange(step: Relation | undefined): void;
}

/** One step of a relation, without the steps before it. */
export function StepEditor({ value: step, isOuter, onChange }: StepProps): ReactNode {
  const tables = useContext(TablesContext);
  if (step.kind === "scan") {
    return (
      step.table !== tables.main && (
        <span className="chip words">
          in{" "}
          <Choice
            label="Inner table"
            value={step.table}
            options={tables.names}
            onChange={(table) => onChange({ ...step, table })}
          />
        </span>
      )
    );
  }
  const columns = columnsAfter(step.input, tables);
  switch (step.kind) {
    case "filter":
      return (
        <ConditionsEditor
          word="where"
          value={conjunctsOf(step.where)}
          columns={columns}
          onChange={(all) => onChange({ ...step, where: allOf(all) })}
        />
      );
    case "project":
      return (
        <>
          {step.keepsOthers && <span>with</span>}
          {step.distinct && (
            <span className="chip words">
              each distinct <Remove what="distinct" onClick={() => onChange({ ...step, distinct: undefined })} />
            </span>
          )}
          <Items
            label="Answer column"
            items={step.columns}
            columns={columns}
            least={1}
            keepsNames={step.keepsOthers}
            adds={isOuter && !step.keepsOthers ? "column" : undefined}
            onChange={(items) => onChange({ ...step, columns: items })}
          />
        </>
      );
    case "aggregate":
      return (
        <>
          <Items
            label="Answer column"
            items={shownResults(step)}
            showsNames={step.keys.length + step.results.length > 1}
            columns={columns}
            least={Math.min(1, step.results.length)}
            adds={isOuter ? "result" : undefined}
            onChange={(results) => onChange(withResults(step, results))}
          />
          {step.keys.length > 0 && <span>for each</span>}
          <Items
            label="Group column"
            items={step.keys}
            columns={columns}
            least={step.results.length > 0 ? 0 : 1}
            adds={isOuter ? "group" : undefined}
            onChange={(keys) => onChange({ ...step, keys })}
          />
        </>
      );
    case "join":
      return <JoinEditor value={step} columns={columns} onChange={onChange} />;
    default:
      return <OrderEditor value={step} columns={columns} onChange={onChange} />;
  }
}

interface ItemsProps {
  label: string;
  items: Named[];
  columns: Known[];
  least: number;
  /** Their names were chosen by someone, and are shown. */
  keepsNames?: boolean;
  /** They head columns, so a name that the words do not say is shown. */
  showsNames?: boolean;
  adds?: "column" | "group" | "result";
  onChange(items: Named[]): void;
}

function Items({ label, items, columns, least, keepsNames, showsNames, adds, onChange }: ItemsProps): ReactElement {
  const change = (all: Named[]): void => onChange([...new Map(all.map((item) => [item.name, item])).values()]);
  const named = (value: Expression): Named => ({ name: nameOf(value), value });
  const add = (name: string): void => {
    const mean = named(aggregate("avg", column(name)));
    const result = items.some((item) => nameOf(item.value) === mean.name)
      ? named(aggregate("stddev", column(name)))
      : mean;
    change([...items, adds === "result" ? result : named(column(name))]);
  };
  const unused =
    adds === "result"
      ? namesOf(columns, "number")
      : namesOf(columns).filter((name) => !items.some((item) => item.name === name));
  const isNested = (value: Expression): boolean =>
    partsOf(value).some((part) => "relation" in part || (part.kind === "call" && part.name !== "convert"));
  return (
    <>
      {[...items.entries()].map(([place, { name, value }]) => (
        <span key={place} className={isNested(value) ? "group gives" : "chip gives"}>
          {keepsNames && <span>{name} =</span>}
          <ExpressionEditor
            label={label}
            value={value}
            columns={columns}
            onChange={(changed) =>
              change(replaced(items, place, keepsNames ? { name, value: changed } : named(changed)))
            }
          />
          {showsNames && !nameOf(value).includes(name) && <span>as {name}</span>}
          {items.length > least && <Remove what={name} onClick={() => change(replaced(items, place, undefined))} />}
        </span>
      ))}
      {adds && unused.length > 0 && <Adder label={adds} names={unused} onAdd={add} />}
    </>
  );
}

function OrderEditor({
  value: step,
  columns,
  onChange,
}: StepProps<Step<"top" | "sort" | "pareto">> & { columns: Known[] }): ReactElement {
  const changeKey = (place: number, part: Partial<Ordering>): void =>
    onChange({ ...step, keys: step.keys.map((key, at) => (at === place ? { ...key, ...part } : key)) });
  const place = (label: string, field: "count" | "from", value: number): ReactElement => (
    <Entry
      label={label}
      inputMode="numeric"
      value={String(value)}
      onCommit={(text) => onChange({ ...step, [field]: Math.min(1e6, Math.max(1, Math.round(Number(text)) || 1)) })}
    />
  );
  return (
    <>
      <span>{{ top: "keeping the", sort: "sorted from the", pareto: "on the Pareto front of" }[step.kind]}</span>
      <span className="chip">
        {step.kind === "top" && place("How many", "count", step.count)}
        {[...step.keys.entries()].map(([at, { by, order }]) => (
          <Fragment key={at}>
            {at > 0 && <span>{step.kind === "pareto" ? "and" : "then"}</span>}
            <Choice
              label="Order"
              className="operator"
              value={order}
              options={["highest", "lowest"]}
              onChange={(order) => changeKey(at, { order })}
            />
            <ExpressionEditor
              label="Ranking column"
              types={step.kind === "sort" ? [] : ["number", "date"]}
              value={by}
              columns={columns}
              onChange={(by) => changeKey(at, { by })}
            />
          </Fragment>
        ))}
        {step.kind === "top" && step.from !== undefined && (
          <span>from place {place("First place", "from", step.from)}</span>
        )}
        {step.kind === "top" &&
          [...(step.per ?? []).entries()].map(([at, group]) => (
            <Fragment key={at}>
              <span>{at === 0 ? "within each" : "and"}</span>
              <ExpressionEditor
                label="Group column"
                value={group}
                columns={columns}
                onChange={(changed) => onChange({ ...step, per: step.per?.with(at, changed) })}
              />
            </Fragment>
          ))}
        <Remove what={step.kind === "sort" ? "the order" : "the ranking"} onClick={() => onChange(undefined)} />
      </span>
    </>
  );
}

function JoinEditor({ value: step, columns, onChange }: StepProps<Step<"join">> & { columns: Known[] }): ReactElement {
  const others = namesOf(columnsAfter(step.other, useContext(TablesContext)));
  const changePair = (place: number, part: object): void =>
    onChange({ ...step, on: step.on.map((pair, at) => (at === place ? { ...pair, ...part } : pair)) });
  return (
    <span className="group">
      <Choice
        label="Kind of join"
        value={step.type}
        options={Object.entries(JOINS) as [typeof step.type, string][]}
        onChange={(type) => onChange({ ...step, type })}
      />
      {step.other.kind === "scan" ? (
        <b>{step.other.table}</b>
      ) : (
        <span className="group inner">
          <span>the rows</span>
          <RelationEditor value={step.other} onChange={(other) => onChange({ ...step, other })} />
        </span>
      )}
      {[...step.on.entries()].map(([at, { column, equals }]) => (
        <span key={at} className="chip words">
          on{" "}
          <Choice
            label="Own key"
            value={column}
            options={namesOf(columns)}
            onChange={(column) => changePair(at, { column })}
          />
          ={" "}
          <Choice label="Other key" value={equals} options={others} onChange={(equals) => changePair(at, { equals })} />
        </span>
      ))}
      <Remove what="the join" onClick={() => onChange(undefined)} />
    </span>
  );
}
