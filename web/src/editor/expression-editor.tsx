import { Fragment, type ReactElement } from "react";
import { AGGREGATE_TABLE, aggregateNamed } from "../../../src/plan/aggregates.ts";
import { functionNamed } from "../../../src/plan/functions.ts";
import { allOf, column, conjunctsOf, type Expression } from "../../../src/plan/tree.ts";
import { describeExpression } from "../../../src/plan/words.ts";
import { Remove } from "../parts/chips.tsx";
import { Choice } from "../parts/inputs.tsx";
import { type Known, namesOf } from "./columns.ts";
import { ConditionEditor, ConditionsEditor, isCondition } from "./conditions-editor.tsx";
import { type Node, withAggregate, withConverted } from "./edits.ts";
import { RelationEditor } from "./relation-editor.tsx";
import { ValueEditor } from "./value-editor.tsx";

const ARITHMETIC: [string, string][] = [
  ["+", "+"],
  ["-", "−"],
  ["*", "×"],
  ["/", "÷"],
];

interface ExpressionProps<T = Expression> {
  value: T;
  /** The columns of the rows that it is worked out on. */
  columns: Known[];
  /** What a column in this place is called. */
  label?: string;
  /** The types of column that fit here. By default all do. */
  types?: Known["type"][];
  onChange(value: Expression): void;
}

/** Any expression of the algebra, as words with a control for each part. */
export function ExpressionEditor(props: ExpressionProps): ReactElement {
  const { value, columns, label = "Column", types = [], onChange } = props;
  switch (value.kind) {
    case "column":
      return (
        <Choice
          label={label}
          value={value.name}
          options={namesOf(columns, ...types)}
          onChange={(name) => onChange(column(name))}
        />
      );
    case "position":
      return <span>{describeExpression(value)}</span>;
    case "value":
      return <ValueEditor value={value} onChange={onChange} />;
    case "aggregate":
      return <AggregateEditor {...props} value={value} />;
    case "call":
      if (!isCondition(value)) return <CallEditor {...props} value={value} />;
      return <ConditionEditor value={value} columns={columns} onChange={(changed) => changed && onChange(changed)} />;
    default:
      return (
        <span className="group inner">
          {value.kind === "exists" && <span>there is a row</span>}
          <RelationEditor value={value.relation} onChange={(relation) => onChange({ ...value, relation })} />
        </span>
      );
  }
}

function AggregateEditor({ value, columns, label, onChange }: ExpressionProps<Node<"aggregate">>): ReactElement {
  const row = aggregateNamed(value.name);
  const isClaim = (name: string): boolean => name === "every" || name === "some";
  const options = Object.entries(AGGREGATE_TABLE)
    .filter(
      ([name]) =>
        isClaim(name) === isClaim(value.name) && (name === value.name || !/^count_(numbers|values)$/.test(name)),
    )
    .map(([name, { noun }]) => [name, isClaim(name) ? `in ${noun} row` : `the ${noun} of`] as const);
  const typesOf = (kind: string | undefined): Known["type"][] =>
    kind === "number" ? ["number"] : kind === "ordered" ? ["number", "date"] : [];
  return (
    <>
      <Choice
        label="Calculation"
        className="operator"
        value={value.name}
        options={options}
        onChange={(name) => onChange(withAggregate(value, name, columns))}
      />
      {value.name === "share" && <span>rows in which</span>}
      {value.name === "count" && value.of.every(({ kind }) => kind === "column") ? (
        <Choice
          label={label ?? "Column"}
          value={value.of[0]?.kind === "column" ? value.of[0].name : ""}
          options={[["", "rows"], ...namesOf(columns)]}
          onChange={(name) => onChange({ ...value, of: name ? [column(name)] : [] })}
        />
      ) : (
        [...value.of.entries()].map(([place, part]) => (
          <Fragment key={place}>
            {place > 0 && <span>{/\$1(.+)\$2/.exec(row?.words ?? "")?.[1] ?? "at"}</span>}
            <ExpressionEditor
              label={label}
              types={typesOf(row?.takes[place])}
              value={part}
              columns={columns}
              onChange={(changed) => onChange({ ...value, of: value.of.with(place, changed) })}
            />
          </Fragment>
        ))
      )}
      {value.where && (
        <span className="group">
          <ConditionsEditor
            word="where"
            value={conjunctsOf(value.where)}
            columns={columns}
            onChange={(all) => onChange({ ...value, where: all.length > 0 ? allOf(all) : undefined })}
          />
        </span>
      )}
    </>
  );
}

/** A function in its own words, with an editor where each argument stands. */
function CallEditor({ value, columns, label, onChange }: ExpressionProps<Node<"call">>): ReactElement {
  const { name, of } = value;
  const row = functionNamed(name);
  const operand = (place: number): ReactElement | string => {
    const part = of[place];
    if (!part) return "0";
    const change = (changed: Expression): void =>
      onChange(
        name === "convert" && place === 0
          ? withConverted(value, changed, columns)
          : { ...value, of: of.with(place, changed) },
      );
    if (name === "convert" && part.kind === "value" && place === 1)
      return <ValueEditor label="Unit" value={part} onChange={change} />;
    const types = row?.takes[place] === "number" || row?.takes[place] === "date" ? [row.takes[place]] : [];
    const editor = <ExpressionEditor label={label} types={types} value={part} columns={columns} onChange={change} />;
    return part.kind === "call" && row?.binds ? <span className="group">{editor}</span> : editor;
  };
  if (ARITHMETIC.some(([sign]) => sign === name)) {
    return (
      <>
        {operand(0)}
        <Choice
          label="Arithmetic"
          value={name}
          options={ARITHMETIC}
          onChange={(sign) => onChange({ ...value, name: sign })}
        />
        {operand(1)}
      </>
    );
  }
  const further = of.slice(row?.takes.length ?? 0).map((_, at) => ` $${(row?.takes.length ?? 0) + at + 1}`);
  const pieces = `${row?.words ?? name}${further.join("")}`.split(/\$(\d+)/);
  return (
    <>
      {[...pieces.entries()].map(([at, piece]) => (
        <Fragment key={at}>{at % 2 === 1 ? operand(Number(piece) - 1) : piece.trim() && <span>{piece}</span>}</Fragment>
      ))}
      {name === "convert" && of[0] && <Remove what="the change of unit" onClick={() => onChange(of[0] ?? value)} />}
    </>
  );
}
