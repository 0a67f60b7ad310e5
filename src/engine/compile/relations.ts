import { columnOf } from "../../catalog/table.ts";
import { raw, type Sql, sql } from "../../db/sql.ts";
import { type Checked, type CheckedRelation, nodesOfStep } from "../../plan/checked.ts";
import { conjunctsOf } from "../../plan/tree.ts";
import { UNDETECTED } from "../../plan/values.ts";
import type { Scope } from "../scope.ts";
import { Expressions } from "./expressions.ts";
import { type Field, mapField, storedField } from "./fields.ts";
import { filterFrame } from "./filters.ts";
import { type Compiling, type Frame, Selection } from "./frame.ts";
import { groupFrame } from "./groups.ts";
import { joinFrame } from "./joins.ts";
import { paretoFrame } from "./pareto.ts";
import { sortFrame, topFrame } from "./ranking.ts";
import { withLimitArithmetic, withResultsNamed } from "./subqueries.ts";

type Options = Partial<Pick<Compiling, "shown" | "evidenceRows" | "isUndetectedZero">>;

export function compilingOf(scope: Scope, relation?: CheckedRelation, options: Options = {}): Compiling {
  const steps = relation ? stepsIn(relation) : [];
  const nodes = steps.flatMap(nodesOfStep);
  const joins = steps.filter((step) => step.kind === "join");
  const { shown = [], evidenceRows = 0, isUndetectedZero = false } = options;
  const used = new Set([
    ...(relation?.columns.keys() ?? []),
    ...shown,
    ...nodes.flatMap((node) => (node.kind === "column" ? node.name : [])),
    ...joins.flatMap(({ on }) => on.flatMap(({ column, equals }) => [column, equals])),
  ]);
  for (const name of used)
    for (const { prefix } of joins) if (name.startsWith(prefix)) used.add(name.slice(prefix.length));
  const needsIds = nodes.some((node) => node.kind === "aggregate" && node.once);
  return { scope, isUsed: (name) => used.has(name), shown, evidenceRows, needsIds, isUndetectedZero, open: 0 };
}

/** A relation's steps, and those of the relations that it joins. */
function stepsIn(step: CheckedRelation): CheckedRelation[] {
  return step.kind === "scan"
    ? [step]
    : [...stepsIn(step.input), ...(step.kind === "join" ? stepsIn(step.other) : []), step];
}

/** The SQL for a relation that holds no inner value. Some steps run queries of their own to find it. */
export async function compileRelation(
  compiling: Compiling,
  step: CheckedRelation,
  conditions: Checked[] = [],
): Promise<Frame> {
  if (step.kind === "scan") return scanFrame(compiling, step.table);
  const next = step.kind === "filter" ? [...conditions, step.where] : [];
  return applyStep(compiling, await compileRelation(compiling, step.input, next), step, conditions);
}

/** `conditions` are those of the filters that come next. */
export async function applyStep(
  compiling: Compiling,
  given: Frame,
  step: CheckedRelation,
  conditions: Checked[] = [],
): Promise<Frame> {
  const input = await withLimitArithmetic(compiling, given, step);
  switch (step.kind) {
    case "scan":
      return input;
    case "filter":
      return filterFrame(compiling, input, step.where);
    case "join":
      return joinFrame(
        compiling,
        input,
        await compileRelation(compiling, step.other),
        step,
        conditions.flatMap(conjunctsOf),
      );
    case "aggregate":
      return withResultsNamed(compiling, await groupFrame(compiling, input, step), step);
    case "sort":
      return sortFrame(compiling, input, step.keys);
    case "top":
      return topFrame(compiling, input, step);
    case "pareto":
      return paretoFrame(compiling, input, step.keys);
    case "project": {
      if (step.distinct) return groupFrame(compiling, input, { keys: step.made, results: [], isDistinct: true });
      const expressions = Expressions.on(compiling.scope, input);
      const fields = await expressions.fields(step.made.map(({ value }) => value));
      const made = new Map(step.made.map(({ name }, at) => [name, fields[at] as Field]));
      return {
        ...input,
        field: (name) => made.get(name) ?? input.field(name),
        tallies: [...input.tallies, ...expressions.tallies],
      };
    }
  }
}

export function isUndetected({ backend }: Scope, text: Sql): Sql {
  return backend.matches(sql`lower(trim(${text}))`, UNDETECTED);
}

export function scanFrame({ scope, isUsed, shown, needsIds, isUndetectedZero }: Compiling, name: string): Frame {
  const { backend, catalog } = scope;
  const table = catalog.table(name);
  const alias = scope.name("t");
  const place = backend.place(alias);
  const stored = (name: string): Field => {
    const column = columnOf(table, name);
    const cells = backend.cells(column, alias);
    return storedField(
      column,
      cells,
      isUndetectedZero && column.type === "number" ? isUndetected(scope, cells.text) : undefined,
    );
  };
  // A remote table's rows are numbered, and its limits read from their text, once in a subquery.
  const added = new Selection(scope, "catatqa");
  const id = place ?? (needsIds ? added.add(raw("row_number() OVER ()")) : undefined);
  const withLimits = table.columns.filter((column) => column.remote && column.profile?.limits && isUsed(column.name));
  const read = new Map(withLimits.map(({ name }) => [name, mapField(stored(name), added.add)]));
  const field = (name: string): Field => read.get(name) ?? stored(name);
  const typed = shown.length > 0 ? table.columns.filter((column) => isUsed(column.name)) : [];
  return {
    from: added.from(sql`${backend.relation(table)} AS ${alias}`, true, alias),
    where: [],
    field,
    order: place ? [[place, "lowest"]] : [],
    ids: [id ? [id] : []],
    position: place && sql`CAST(${place} + 1 AS DOUBLE)`,
    expected: table.rows,
    origin: {
      table,
      rowNumber: backend.sourceRow(alias),
      cells: new Map(typed.map((column) => [column.name, backend.cells(column, alias).text])),
    },
    tallies: [],
  };
}
