import type { Catalog } from "../catalog/catalog.ts";
import { labelsIn, valuesStartingWith } from "../engine/find-values.ts";
import { runPlan } from "../engine/run-plan.ts";
import { numberOf } from "../notation/values.ts";
import { expressionsOf, partsOf, relationsOf, stepsOf, tableOf } from "../plan/folds.ts";
import { type Plan, planOf, queryOf } from "../plan/plan.ts";
import { aggregate, call, type Expression, filtered, type Query, scan, summaryOf, value } from "../plan/tree.ts";
import { nearest } from "../support/errors.ts";

const MOST_TESTS = 10;
const MOST_NEAR = 3;
const MOST_NEIGHBOURS = 400;

/** A value that a plan looks for and its column lacks, and the same plan with each value that is near it. */
export interface AbsentValue {
  column: string;
  value: string | number;
  near: { value: string | number; plan: Plan }[];
}

interface Test {
  table: string;
  cell: Expression & { kind: "column" };
  sought: Expression & { kind: "value" };
}

export async function absentValuesIn(catalog: Catalog, plan: Plan, signal?: AbortSignal): Promise<AbsentValue[]> {
  const query = queryOf(plan);
  const run = async (probe: Query, limits?: Plan["limits"]): Promise<unknown> =>
    (await runPlan(catalog, { ...planOf(probe), limits }, { evidenceRows: 0, signal })).answer;
  const absent = new Map<string, AbsentValue>();
  for (const test of testsIn(query).slice(0, MOST_TESTS)) {
    const { table, cell, sought } = test;
    const type = catalog.table(table).columns.find(({ name }) => name === cell.name)?.type;
    if (type !== "number" && type !== "text") continue;
    const relation = filtered(scan(table), [call("=", cell, sought)]);
    if ((await run({ kind: "truth", value: { kind: "exists", relation } })) !== false) continue;
    const values =
      type === "text" ? await nearLabels(catalog, test) : await nearNumbers(test, (probe) => run(probe, "skip"));
    const near = values.map((one) => ({
      value: one,
      plan: { ...planOf(withValue(query, test, one)), limits: plan.limits },
    }));
    absent.set(JSON.stringify(test), { column: cell.name, value: sought.value, near });
  }
  return [...absent.values()];
}

function testsIn(query: Query): Test[] {
  return relationsOf(query).flatMap((relation) =>
    stepsOf(relation)
      .flatMap(expressionsOf)
      .flatMap(partsOf)
      .flatMap((part) => {
        const [cell, sought] = part.kind === "call" && (part.name === "=" || part.name === "!=") ? part.of : [];
        return cell?.kind === "column" && sought?.kind === "value" ? { table: tableOf(relation), cell, sought } : [];
      }),
  );
}

async function nearLabels(catalog: Catalog, { table: name, cell, sought }: Test): Promise<string[]> {
  const [table, text] = [catalog.table(name), String(sought.value)];
  const starts = [text.slice(0, -1), text.slice(0, 3), text.slice(0, 1)];
  const hits = await Promise.all([
    labelsIn(catalog, table),
    ...starts.map((start) => valuesStartingWith(catalog, table, start, MOST_NEIGHBOURS)),
  ]);
  const labels = hits.flat().flatMap(({ column, value }) => (column === cell.name ? String(value) : []));
  return nearest(text, [...new Set(labels)], MOST_NEAR);
}

/** The next number below and the next above, in the unit that was asked in. */
async function nearNumbers({ table, cell, sought }: Test, run: (probe: Query) => Promise<unknown>): Promise<number[]> {
  if (numberOf(sought.value) === undefined) return [];
  const next = (name: string, op: string): Promise<unknown> => {
    const end = aggregate(name, cell);
    const rows = filtered(scan(table), [call(op, cell, sought)]);
    const result = sought.unit ? call("convert", end, value(sought.unit)) : end;
    return run({ kind: "number", value: summaryOf(rows, cell.name, result) });
  };
  return [await next("max", "<"), await next("min", ">")].filter((one) => typeof one === "number");
}

function withValue(query: Query, { cell, sought }: Test, near: string | number): Query {
  const operands = JSON.stringify([cell, sought]);
  const replaced = (key: string, part: unknown): unknown =>
    key === "of" && JSON.stringify(part) === operands ? [cell, value(near, sought.unit)] : part;
  return JSON.parse(JSON.stringify(query, replaced));
}
