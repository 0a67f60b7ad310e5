import { Fragment, type ReactElement, useContext } from "react";
import { OPERATOR_WORDS } from "../../../src/plan/describe.ts";
import { OPPOSITE } from "../../../src/plan/parts.ts";
import { ORDER_OPERATORS, TEXT_OPERATORS } from "../../../src/plan/plan.ts";
import { aggregate, call, column, type Expression, scan, summaryOf } from "../../../src/plan/tree.ts";
import { describeExpression } from "../../../src/plan/words.ts";
import { Adder, Remove, replaced } from "../parts/chips.tsx";
import { Choice } from "../parts/inputs.tsx";
import { conditionOn, exampleOf, type Known, namesOf, TablesContext, typeOf } from "./columns.ts";
import { alongWith, type Node, withTested } from "./edits.ts";
import { ExpressionEditor } from "./expression-editor.tsx";
import { ValueEditor } from "./value-editor.tsx";

const PRESENCE = ["missing", "present"] as const;
type Operator = keyof typeof OPERATOR_WORDS;
const OPERATORS: readonly string[] = [...ORDER_OPERATORS, ...TEXT_OPERATORS, ...PRESENCE];

interface Editing<T, Changed = T> {
  value: T;
  columns: Known[];
  onChange(value: Changed): void;
}

/** Conditions that must all hold, after a word such as "where". */
export function ConditionsEditor({ word, ...props }: Editing<Expression[]> & { word: string }): ReactElement {
  const { value, columns, onChange } = props;
  const add = (name: string): void => onChange([...value, conditionOn(typeOf(column(name), columns))]);
  return (
    <>
      {value.length > 0 && <span>{word}</span>}
      <Series {...props} connective="and" />
      <Adder label="condition" names={namesOf(columns)} onAdd={add} />
    </>
  );
}

function Series({
  value,
  columns,
  onChange,
  connective,
}: Editing<Expression[]> & { connective: string }): ReactElement[] {
  return [...value.entries()].map(([place, condition]) => (
    <Fragment key={place}>
      {place > 0 && <span>{connective}</span>}
      <ConditionEditor
        value={condition}
        columns={columns}
        onChange={(changed) => onChange(replaced(value, place, changed))}
        isRemovable
      />
    </Fragment>
  ));
}

export function isCondition(expression: Expression): boolean {
  return expression.kind === "call" && [...OPERATORS, "and", "or", "not"].includes(expression.name);
}

type ConditionProps<T> = Editing<T, Expression | undefined> & { isRemovable?: boolean };

export function ConditionEditor(props: ConditionProps<Expression>): ReactElement {
  const { value, columns, onChange, isRemovable } = props;
  if (value.kind !== "call" || !isCondition(value)) {
    return (
      <span className="group">
        <ExpressionEditor value={value} columns={columns} onChange={onChange} />
        {isRemovable && <Remove what="the condition" onClick={() => onChange(undefined)} />}
      </span>
    );
  }
  const { name, of } = value;
  if (name === "not" && of[0]) {
    return (
      <span className="group">
        <span className="chip words">
          not <Remove what="not" onClick={() => onChange(of[0])} />
        </span>
        <ConditionEditor {...props} value={of[0]} onChange={(inner) => onChange(inner && call("not", inner))} />
      </span>
    );
  }
  if (name !== "and" && name !== "or") return <TestEditor {...props} value={value} />;
  return (
    <span className="group">
      <Series
        value={of}
        columns={columns}
        connective={name}
        onChange={(parts) => onChange(parts.length < 2 ? parts[0] : call(name, ...parts))}
      />
    </span>
  );
}

function TestEditor({ value: test, columns, onChange, isRemovable }: ConditionProps<Node<"call">>): ReactElement {
  const { main } = useContext(TablesContext);
  const [cell = column(""), other] = test.of;
  const tested = typeOf(cell, columns);
  const operators: Operator[] =
    tested.type === "text"
      ? ["=", "!=", ...(other && other.kind !== "value" ? [] : TEXT_OPERATORS)]
      : [...ORDER_OPERATORS];
  const against = (right: Expression): Expression => call(other ? test.name : "=", cell, right);
  const partner = columns.find(
    ({ name, type, unit }) => type === tested.type && unit === tested.unit && name !== tested.name,
  );
  // A table's rows are filtered with no plan around them, and so with no inner value.
  const hasMean = main !== "" && tested.type === "number" && tested.origin?.table === main;
  const changes: Record<string, Expression | false | undefined> = {
    "Compare with a value": other?.kind !== "value" && against(exampleOf(tested)),
    "Compare with another column":
      other?.kind !== "column" && partner && call(test.name in OPPOSITE ? test.name : "=", cell, column(partner.name)),
    "Compare with a calculation":
      hasMean && other?.kind !== "scalar" && against(summaryOf(scan(main), "mean", aggregate("avg", cell))),
    "Add an alternative (or)": call("or", test, test),
    "Turn it round (not)": call("not", test),
  };
  const isNested = test.of.some(({ kind }) => kind !== "column" && kind !== "value");
  const changeOther = (right: Expression): void => onChange(call(test.name, alongWith(cell, other, right), right));
  return (
    <span className={isNested ? "group tests" : "chip tests"}>
      <ExpressionEditor
        label="Condition column"
        value={cell}
        columns={columns}
        onChange={(changed) => onChange(withTested(test, changed, columns))}
      />
      <Choice
        label="Operator"
        className="operator"
        value={test.name as Operator}
        options={[...operators, ...(cell.kind === "column" ? PRESENCE : [])].map(
          (op) => [op, OPERATOR_WORDS[op]] as const,
        )}
        onChange={(op) =>
          onChange(op === "missing" || op === "present" ? call(op, cell) : call(op, cell, other ?? exampleOf(tested)))
        }
      />
      {other?.kind === "value" && (
        <ValueEditor value={other} against={tested.name ? tested : undefined} onChange={changeOther} />
      )}
      {other && other.kind !== "value" && (
        <ExpressionEditor label="Other column" value={other} columns={columns} onChange={changeOther} />
      )}
      <span className="ends">
        {cell.kind === "column" && (
          <Choice
            label="Change the condition"
            className="more"
            value=""
            options={[["", "⋯"], ...Object.keys(changes).filter((words) => changes[words])]}
            onChange={(words) => onChange(changes[words] || test)}
          />
        )}
        {isRemovable && (
          <Remove what={`the condition on ${describeExpression(cell)}`} onClick={() => onChange(undefined)} />
        )}
      </span>
    </span>
  );
}
