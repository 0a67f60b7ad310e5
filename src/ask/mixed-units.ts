// Where a column gives each row's unit, numbers in different units must not be pooled or ranked as if they were alike.
import type { Catalog } from "../catalog/catalog.ts";
import { unitColumnOf } from "../catalog/unit-columns.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import { looksLikeUnit } from "../notation/stated-unit.ts";
import { aggregateNamed } from "../plan/aggregates.ts";
import { columnsIn, partsOf, relationsOf, stepsOf, tableOf } from "../plan/folds.ts";
import { type Plan, planOf, queryOf } from "../plan/plan.ts";
import { aggregate, call, column, type Expression, filtered, type Relation } from "../plan/tree.ts";
import { listed } from "../support/words.ts";

/** A value that is set beside that of other rows, within each group. */
interface Pooling {
  value: Expression;
  rows: Relation;
  groups: Expression[];
}

const takesNumbers = (name: string): boolean => ["number", "ordered"].includes(aggregateNamed(name)?.takes[0] ?? "");

function poolingsIn(step: Relation): Pooling[] {
  if (step.kind === "top" || step.kind === "sort" || step.kind === "pareto")
    return step.keys.map(({ by }) => ({ value: by, rows: step.input, groups: ("per" in step && step.per) || [] }));
  if (step.kind !== "aggregate") return [];
  const groups = step.keys.map(({ value }) => value);
  return step.results
    .flatMap(({ value }) => partsOf(value))
    .flatMap((part) =>
      part.kind === "aggregate" && takesNumbers(part.name)
        ? part.of.map((value) => ({ value, rows: filtered(step.input, part.where ? [part.where] : []), groups }))
        : [],
    );
}

const hasOwnColumns = (rows: Relation): boolean =>
  stepsOf(rows).every((step) => step.kind !== "aggregate" && (step.kind !== "project" || step.keepsOthers));

/** The units of the first group that has several. */
async function unitsMixedIn(catalog: Catalog, pooling: Pooling, units: string, options: RunOptions): Promise<string[]> {
  const keys = [column(units), ...pooling.groups].map((value, at) => ({ name: `key ${at}`, value }));
  const input = filtered(pooling.rows, [call("present", pooling.value)]);
  const relation: Relation = { kind: "aggregate", input, keys, results: [{ name: "rows", value: aggregate("count") }] };
  const { answer } = await runPlan(catalog, planOf({ kind: "rows", relation }), { signal: options.signal });
  const unitsOfGroup = new Map<string, string[]>();
  for (const row of Array.isArray(answer) ? answer : []) {
    const [unit, ...group] = keys.map(({ name }) => row[name]);
    const key = JSON.stringify(group);
    unitsOfGroup.set(key, [...(unitsOfGroup.get(key) ?? []), String(unit)]);
  }
  // A column `Unit` may also name wards, reactors or strata.
  return [...unitsOfGroup.values()].find((found) => found.length > 1 && found.some(looksLikeUnit)) ?? [];
}

/** Why a plan's answer would mean nothing, if it pools numbers of different units. */
export async function mixedUnits(catalog: Catalog, plan: Plan, options: RunOptions): Promise<string | undefined> {
  const poolings = relationsOf(queryOf(plan)).flatMap(stepsOf).flatMap(poolingsIn);
  for (const pooling of poolings.filter(({ rows }) => hasOwnColumns(rows))) {
    const { columns } = catalog.table(tableOf(pooling.rows));
    const names = columnsIn(pooling.value);
    for (const measured of columns.filter(({ name, type }) => type === "number" && names.includes(name))) {
      const units = unitColumnOf(columns, measured);
      const found = units && !measured.annotation.unit ? await unitsMixedIn(catalog, pooling, units.name, options) : [];
      if (found.length > 0)
        return `These rows give ${measured.name} in ${listed(found.sort().slice(0, 5))}. Ask for one of those, or by ${units?.name}.`;
    }
  }
  return undefined;
}
