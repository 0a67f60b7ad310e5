// What belongs beside an answer for it to be quoted: whose value it is, its SD and n, its ± and its reference.
// They stay out of `answer`, which is only what was asked for.
import type { Catalog } from "../catalog/catalog.ts";
import type { Column, Table } from "../catalog/table.ts";
import { checkedRows } from "../engine/open-rows.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import type { Row } from "../plan/answer.ts";
import { columnsUsedBy, outerRelationsOf, statisticOf, stepsOf } from "../plan/folds.ts";
import { type Plan, planOf, queryOf } from "../plan/plan.ts";
import {
  aggregate,
  call,
  conjunctsOf,
  type Expression,
  type Named,
  namedColumns,
  type Relation,
} from "../plan/tree.ts";
import { stepsPlanOf } from "../plan/written/steps-codec.ts";
import { CatatqaError } from "../support/errors.ts";
import type { Details, Reply } from "./reply.ts";

const MOST_HOLDERS = 5;
const LONGEST_NAME = 80;

/** The same rows with a column for the spread of each mean, and for the ± of each cell. `spreads` has their names. */
export function withSpreads(
  catalog: Catalog,
  relation: Relation,
): { relation: Relation; spreads: Map<string, string> } {
  const spreads = new Map<string, string>();
  const shown = checkedRows(catalog, relation).columns;
  const extended = (step: Relation): Relation => {
    if (step.kind === "aggregate") {
      const means = step.results.filter(({ name, value }) => shown.has(name) && sdOf(value));
      const added = means.flatMap(({ name, value }): Named[] => {
        const sd = sdOf(value) as Expression;
        const own = step.results.find((one) => JSON.stringify(one.value) === JSON.stringify(sd))?.name;
        const fresh =
          means.length > 1 || shown.has("SD") || step.keys.some((key) => key.name === "SD") ? `SD of ${name}` : "SD";
        spreads.set(name, own ?? fresh);
        return own ? [] : [{ name: fresh, value: sd }];
      });
      return { ...step, results: [...step.results, ...added] };
    }
    if (step.kind === "scan" || step.kind === "join") {
      const { columns } = checkedRows(catalog, step);
      for (const name of columns.keys())
        if (shown.has(name) && columns.has(`${name} uncertainty`)) spreads.set(name, `${name} uncertainty`);
      return step;
    }
    const input = extended(step.input);
    if (step.kind !== "project" || step.keepsOthers) return { ...step, input };
    const isKept = (name: string): boolean =>
      !step.distinct &&
      step.columns.some((one) => one.name === name && one.value.kind === "column" && one.value.name === name);
    for (const name of spreads.keys()) if (!isKept(name)) spreads.delete(name);
    const added = [...spreads.values()].filter((name) => !step.columns.some((one) => one.name === name));
    return { ...step, input, columns: [...step.columns, ...namedColumns(added)] };
  };
  return { relation: extended(relation), spreads };
}

function sdOf(mean: Expression): Expression | undefined {
  if (mean.kind === "aggregate") return mean.name === "avg" ? { ...mean, name: "stddev" } : undefined;
  const [inner, unit] = mean.kind === "call" && mean.name === "convert" ? mean.of : [];
  const sd = inner && sdOf(inner);
  return sd && unit && call("convert", sd, unit);
}

function referencesOf({ columns }: Table): Column[] {
  return ["doi", "reference"].flatMap((kind) => columns.find(({ annotation }) => annotation.holds === kind) ?? []);
}

/** The plan of a row answer with the columns that belong beside it, if there are any. */
export function withDetails(catalog: Catalog, plan: Plan): Plan | undefined {
  const query = queryOf(plan);
  if (query.kind !== "rows") return undefined;
  const table = catalog.table(plan.table);
  const isGrouped = stepsOf(query.relation).some(
    (step) => step.kind === "aggregate" || (step.kind === "project" && step.distinct),
  );
  const references = isGrouped ? [] : referencesOf(table).map(({ name }) => name);
  if (!isGrouped && references.length === 0 && !table.columns.some(({ stored }) => stored?.uncertainty))
    return undefined;
  let { relation } = withSpreads(catalog, query.relation);
  if (relation.kind === "project" && !relation.keepsOthers) {
    const [available, { columns }] = [checkedRows(catalog, relation.input).columns, relation];
    const added = references.filter((name) => available.has(name) && !columns.some((one) => one.name === name));
    relation = { ...relation, columns: [...columns, ...namedColumns(added)] };
  }
  const names = (rows: Relation): string[] => [...checkedRows(catalog, rows).columns.keys()];
  if (names(relation).length === names(query.relation).length) return undefined;
  // The flat form would name a group's results in its own way.
  return { ...stepsPlanOf({ kind: "rows", relation }), limits: plan.limits };
}

/** The columns that tell a person which row is meant. */
function namesOf(table: Table, taken: readonly string[]): string[] {
  const isLabel = ({ type, profile, annotation: { holds } }: Column): boolean =>
    holds === "id" ||
    (type === "text" &&
      holds !== "doi" &&
      holds !== "reference" &&
      (profile?.longest ?? 0) <= LONGEST_NAME &&
      (profile?.distinct ?? 2) > 1);
  const isTelling = ({ profile, annotation: { holds } }: Column): boolean =>
    holds === "id" || holds === "formula" || 2 * (profile?.distinct ?? 0) > table.rows;
  const labels = table.columns.filter((one) => isLabel(one) && !taken.includes(one.name));
  const chosen = [...labels.filter(isTelling), ...labels.filter((one) => !isTelling(one))].slice(0, 2);
  const others = table.columns.filter(({ name }) => !taken.includes(name)).slice(0, 1);
  return (chosen.length > 0 ? table.columns.filter((one) => chosen.includes(one)) : others).map(({ name }) => name);
}

/** The plan for what stands beside one number: the rows that have an extreme, or the spread of a mean. */
function besideNumber(catalog: Catalog, plan: Plan): { about: Details["about"]; plan: Plan } | undefined {
  const query = queryOf(plan);
  const [statistic, [outer]] = [statisticOf(query), outerRelationsOf(query)];
  const [of] = statistic?.of ?? [];
  if (!statistic || !of || outer?.kind !== "aggregate") return undefined;
  const sd = outer.results[0] && sdOf(outer.results[0].value);
  if (sd) {
    const results = [
      { name: "SD", value: sd },
      { name: "n", value: aggregate("count_numbers", of) },
    ];
    return { about: "spread", plan: stepsPlanOf({ kind: "rows", relation: { ...outer, results } }) };
  }
  if (statistic.name !== "max" && statistic.name !== "min") return undefined;
  const [table, steps] = [catalog.table(plan.table), stepsOf(outer.input)];
  const fixed = steps
    .flatMap((step) => (step.kind === "filter" ? conjunctsOf(step.where) : []))
    .flatMap((test) =>
      test.kind === "call" && test.name === "=" && test.of[0]?.kind === "column" ? test.of[0].name : [],
    );
  const measured = columnsUsedBy(outer, ({ kind }) => kind === "aggregate");
  const keys = steps.findLast((step) => step.kind === "aggregate")?.keys.map(({ name }) => name);
  const wanted = keys ?? [
    ...namesOf(table, [...fixed, ...measured]),
    ...(of.kind === "column" ? [`${of.name} uncertainty`] : []),
    ...referencesOf(table).map(({ name }) => name),
  ];
  const available = checkedRows(catalog, outer.input).columns;
  const columns = namedColumns(wanted.filter((name) => available.has(name)));
  const best: Relation = {
    kind: "top",
    input: outer.input,
    keys: [{ by: of, order: statistic.name === "max" ? "highest" : "lowest" }],
    count: 1,
  };
  return columns.length > 0
    ? { about: "holders", plan: planOf({ kind: "rows", relation: { kind: "project", input: best, columns } }) }
    : undefined;
}

/** The reply with its `details`. A column in doubt gives none, since the answer was not tested against that doubt. */
export async function detailed(catalog: Catalog, reply: Reply, { signal, limit }: RunOptions): Promise<Reply> {
  const { plan, answer, columns = [] } = reply;
  if (!plan || answer === null || typeof answer === "boolean") return reply;
  try {
    const rows = Array.isArray(answer) ? withDetails(catalog, plan) : undefined;
    const wanted = rows
      ? { about: "rows" as const, plan: rows }
      : typeof answer === "number"
        ? besideNumber(catalog, plan)
        : undefined;
    if (!wanted) return reply;
    const run = { signal, evidenceRows: 0, limit: rows ? limit : MOST_HOLDERS };
    const result = await runPlan(catalog, { ...wanted.plan, limits: plan.limits }, run);
    const doubts = catalog.table(plan.table).doubts ?? [];
    const isInDoubt = (name: string): boolean =>
      doubts.some((doubt) => doubt.columns?.includes(name) || (!doubt.columns && wanted.about === "spread"));
    const added = (result.columns ?? []).filter((name) => !columns.includes(name) && !isInDoubt(name));
    const found = Array.isArray(result.answer) ? result.answer : [];
    const isAligned = (row: Row, at: number): boolean => columns.every((name) => row[name] === found[at]?.[name]);
    const filled = added.filter((name) => found.some((row) => row[name] !== null));
    if (filled.length === 0 || (Array.isArray(answer) && !answer.every(isAligned))) return reply;
    const only = <T>(record: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries(record).filter(([name]) => filled.includes(name)));
    const query = queryOf(plan);
    const pairs = query.kind === "rows" ? [...withSpreads(catalog, query.relation).spreads] : [];
    const spreads = pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
    const hasMore = result.truncated && !rows;
    return {
      ...reply,
      details: {
        about: wanted.about,
        columns: filled,
        units: only(result.units),
        rows: found.map(only),
        spreads,
        ...(hasMore && { truncated: true }),
      },
    };
  } catch (error) {
    // An answer that is at the limits of a plan's size stands without its details.
    if (error instanceof CatatqaError && error.code === "invalid_plan") return reply;
    throw error;
  }
}
