import type { Catalog } from "../catalog/catalog.ts";
import { runPlan } from "../engine/run-plan.ts";
import type { Row } from "../plan/answer.ts";
import { orderingStep } from "../plan/folds.ts";
import { type Plan, planOf, queryOf } from "../plan/plan.ts";
import { type Named, namedColumns, type Relation } from "../plan/tree.ts";

/** How many rows a plan ranks, apart from ties. Undefined where their order means nothing. */
export function rankedCount(plan: Plan | undefined): number | undefined {
  const step = plan && orderingStep(queryOf(plan));
  return step && (step.kind === "top" ? step.count : Number.POSITIVE_INFINITY);
}

/** The place of each row that a ranking plan gave, from 0. Rows that tie share one. */
export async function placesOf(catalog: Catalog, plan: Plan, rows: Row[], signal: AbortSignal): Promise<number[]> {
  const query = queryOf(plan);
  const step = orderingStep(query);
  if (!step || query.kind !== "rows") return [];
  const names = Object.keys(rows[0] ?? {});
  const unused = (name: string): string => (names.includes(name) ? unused(`${name}_`) : name);
  const keys = step.keys.map(({ by }, at): Named => ({ name: unused(`key ${at}`), value: by }));
  // The same plan, with the ranking's keys carried to its end.
  const keyed = (last: Relation): Relation => {
    if (last === step) return { kind: "project", input: step, columns: keys, keepsOthers: true };
    if (last.kind === "scan") return last;
    const carried = last.kind === "project" && {
      columns: [...last.columns, ...namedColumns(keys.map(({ name }) => name))],
    };
    return { ...last, input: keyed(last.input), ...carried };
  };
  const { answer } = await runPlan(catalog, planOf({ kind: "rows", relation: keyed(query.relation) }), {
    evidenceRows: 0,
    signal,
  });
  const cellsIn = (row: Row | undefined, columns: string[]): string =>
    JSON.stringify(columns.map((name) => row?.[name]));
  const found = Array.isArray(answer) ? answer : [];
  // Distinct rows come again for each key that they have, and the first is their place.
  const firsts = new Map(found.toReversed().map((row) => [cellsIn(row, names), row]));
  const ranks = rows.map((row, at) =>
    cellsIn(
      found.length === rows.length ? found[at] : firsts.get(cellsIn(row, names)),
      keys.map(({ name }) => name),
    ),
  );
  return ranks.map((rank) => ranks.indexOf(rank));
}
