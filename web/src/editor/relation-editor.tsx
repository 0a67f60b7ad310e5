import { Fragment, type ReactElement, useContext } from "react";
import { stepsOf } from "../../../src/plan/folds.ts";
import { allOf, column, type Relation } from "../../../src/plan/tree.ts";
import { Adder } from "../parts/chips.tsx";
import { columnsAfter, conditionOn, namesOf, TablesContext } from "./columns.ts";
import { chained, isHead, withStep } from "./edits.ts";
import { StepEditor } from "./step-editor.tsx";

interface RelationProps {
  value: Relation;
  /** Whether its rows are the answer, and no inner value. */
  isOuter?: boolean;
  onChange(value: Relation): void;
}

/** As in the reading, what is given comes first, then the rows that it is taken from, then each later step. */
export function RelationEditor({ value, isOuter, onChange }: RelationProps): ReactElement {
  const tables = useContext(TablesContext);
  const steps = withFilter(stepsOf(value));
  const head = steps.findIndex(isHead);
  const places = head < 0 ? [...steps.keys()] : [head, ...[...steps.keys()].filter((at) => at !== head)];

  // A new step goes before a last choice of columns, so that it can use the others.
  const end = value.kind === "project" && !value.keepsOthers ? steps.length - 1 : steps.length;
  const input = chained(steps.slice(0, end));
  const columns = columnsAfter(input, tables);
  const groups = steps.findLast((step) => step.kind === "aggregate");
  const measures = namesOf(groups ? columns.slice(groups.keys.length) : columns, "number", "date");
  const measure = columns.find(({ name }) => name === measures[0]);
  const additions: Record<string, Relation> = {};
  if (isOuter && measure && groups?.keys.length !== 0) {
    const keys = [{ by: column(measure.name), order: "highest" as const }];
    if (!steps.some(({ kind }) => kind === "top"))
      additions["Keep the highest or lowest"] = { kind: "top", input, keys, count: 1 };
    if (!steps.some(({ kind }) => kind === "sort")) additions.Sort = { kind: "sort", input, keys };
    if (groups) additions["Keep some of the groups"] = { kind: "filter", input, where: conditionOn(measure) };
  }
  const add = (words: string): void => onChange(chained(steps.toSpliced(end, 0, additions[words] as Relation)));
  return (
    <>
      {places.map((at) => (
        <Fragment key={at}>
          {head >= 0 && at > head && (
            <span>
              {steps[at]?.kind === "filter"
                ? "then keeping those"
                : isHead(steps[at] as Relation)
                  ? "then giving"
                  : "then"}
            </span>
          )}
          <StepEditor
            value={steps[at] as Relation}
            isOuter={isOuter}
            onChange={(step) => onChange(withStep(steps, at, step))}
          />
        </Fragment>
      ))}
      {Object.keys(additions).length > 0 && <Adder label="step" names={Object.keys(additions)} onAdd={add} />}
    </>
  );
}

/** The steps, with an empty filter where the rows have none, as the place to add a condition. */
function withFilter(steps: Relation[]): Relation[] {
  const end = steps.findIndex(({ kind }) => kind !== "scan" && kind !== "join");
  const at = end < 0 ? steps.length : end;
  if (steps[at]?.kind === "filter") return steps;
  return steps.toSpliced(at, 0, { kind: "filter", input: steps[at - 1] as Relation, where: allOf([]) });
}
