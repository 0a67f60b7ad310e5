import type { Catalog } from "../catalog/catalog.ts";
import { inOwnFiles } from "../catalog/stacked-rows.ts";
import { joinSql, type Sql, sql } from "../db/sql.ts";
import type { Evidence, Result, Row } from "../plan/answer.ts";
import { rowOf } from "../plan/answer-rows.ts";
import { checkPlan } from "../plan/check/check.ts";
import type { CheckedRelation } from "../plan/checked.ts";
import { columnsOf, columnsUsedBy, partsOf, relationsOf, stepsOf, tableOf } from "../plan/folds.ts";
import { planTables } from "../plan/parts.ts";
import { type Plan, parsePlan, queryOf } from "../plan/plan.ts";
import { invalidPlan } from "../plan/problems.ts";
import { type Request, type Settling, settle, withInnerValues } from "../plan/settle.ts";
import type { Expression, Query, Relation } from "../plan/tree.ts";
import { CatatqaError } from "../support/errors.ts";
import { counted } from "../support/words.ts";
import { withCitation } from "./citation.ts";
import { readValues } from "./compile/fields.ts";
import { orderBy, rowsOf, selectList } from "./compile/frame.ts";
import { compileRelation, compilingOf } from "./compile/relations.ts";
import { inEqualShares, shownColumns } from "./evidence.ts";
import { outputsOf, type Ran, runRelation } from "./run-relation.ts";
import { Scope } from "./scope.ts";
import { hasUndetected } from "./undetected.ts";

/** More rows than memory holds, and few enough for every engine's LIMIT. */
const MOST_ROWS = 2 ** 31 - 2;
const MOST_UNNAMED_COLUMNS = 30;
const MOST_INNER_ROWS = 5;

export interface RunOptions {
  /** The most rows in an answer. The default is 10,000. */
  limit?: number;
  /** The most source rows in the evidence. The default is 20, and 0 saves the work of finding them. */
  evidenceRows?: number;
  signal?: AbortSignal;
}

type Run = Request & Ran;

/** Runs a plan. This is the only way that an answer comes from a table. */
export async function runPlan(catalog: Catalog, unchecked: Plan, options: RunOptions = {}): Promise<Result> {
  const plan = parsePlan(unchecked);
  const limit = rowCount("limit", options.limit ?? 10_000);
  const evidenceRows = rowCount("evidenceRows", options.evidenceRows ?? 20);
  return catalog.read(async () => {
    const scope = new Scope(catalog, planTables(plan), options.signal);
    const query = checkPlan(plan, catalog);
    for (const note of query.notes) scope.warnings.add(note);
    const used = columnsOf(queryOf(plan));
    const unnamed = query.kind === "rows" ? [...query.relation.columns.keys()].slice(0, MOST_UNNAMED_COLUMNS) : [];
    const runs: Run[] = [];
    let table: string | undefined;
    const steps = settle(query, { limit, hasUndetected: await hasUndetected(scope, query) });
    const { innerValues, ...settled } = await drive(steps, async (request) => {
      const { relation, most, isOuter, isUndetectedZero } = request;
      const own = tableOf(relation.source);
      if (isOuter) table ??= own;
      const hasEvidence = isOuter && !isUndetectedZero && own === table && evidenceRows > 0;
      const names = [
        ...(own === plan.table ? used : columnsUsedBy(relation.source)),
        ...(relation.isGrouped ? [] : unnamed),
      ];
      // An inner value that is some rows' own cell is shown with their numbers.
      const isCell = !isOuter && relation.kind === "project";
      const evidence = hasEvidence
        ? { shown: shownColumns(catalog.table(own), names), evidenceRows }
        : { evidenceRows: isCell ? Math.min(evidenceRows, MOST_INNER_ROWS) : 0 };
      // The other reading of a claim only tests the first, and has nothing to say.
      const inScope = isUndetectedZero ? new Scope(catalog, planTables(plan), options.signal) : scope;
      const ran = await runRelation(compilingOf(inScope, relation, { ...evidence, isUndetectedZero }), relation, most);
      if (!isUndetectedZero) runs.push({ ...request, ...ran });
      return {
        ...ran,
        rowNumbers:
          relation.kind === "project"
            ? inOwnFiles(ran.sourceRows, catalog.table(own).data)
                .flatMap(({ row }) => row ?? [])
                .slice(0, MOST_INNER_ROWS)
            : [],
      };
    });
    const cited = catalog.table(table ?? plan.table);
    const evidence = withCitation(evidenceOf(runs, evidenceRows, scope.backend.source(cited)), cited, evidenceRows);
    if (innerValues.length > 0) evidence.innerValues = innerValues;
    if (
      query.kind === "rows" &&
      query.isLookup &&
      evidence.matched > 1 &&
      !query.relation.isGrouped &&
      !isRanked(query.relation)
    ) {
      scope.warnings.add(
        `${counted(evidence.matched, "row")} match, not one.${settled.truncated ? "" : " All of them are shown."}`,
      );
    }
    const isUnexplained = settled.answer === null && !settled.unsettled && !settled.lacking;
    const { inResult, inFilter } = scope.passedOver;
    const passedOver = inResult ?? (inFilter && restsOnEveryMatch(queryOf(plan)) ? inFilter : undefined);
    const result = { ...settled, ...(isUnexplained && scope.gaps), ...(passedOver && { passedOver }) };
    return { ...result, evidence, warnings: [...(result.unsettled ? [result.unsettled] : []), ...scope.warnings] };
  });
}

/** Whether one more row through a filter could change the answer, and not just lengthen it. A claim weighs such rows itself. */
function restsOnEveryMatch(query: Query): boolean {
  const isWeighed = (part: Expression): boolean =>
    part.kind !== "aggregate" || (query.kind === "truth" && ["count", "every", "some"].includes(part.name));
  const isSummary = (step: Relation): boolean =>
    step.kind === "aggregate"
      ? !step.results.flatMap(({ value }) => partsOf(value)).every(isWeighed)
      : step.kind === "top" || step.kind === "pareto";
  const filters = (step: Relation): boolean =>
    step.kind === "filter" || (step.kind === "join" && stepsOf(step.other).some(filters));
  return relationsOf(query)
    .flatMap(stepsOf)
    .some((step) => isSummary(step) && stepsOf(step).some(filters));
}

function isRanked(step: CheckedRelation): boolean {
  return step.kind === "top" || (step.kind !== "scan" && isRanked(step.input));
}

function rowCount(option: string, count: number): number {
  if (count >= 0) return Math.min(Math.floor(count), MOST_ROWS);
  throw new CatatqaError("usage", `${option} is ${count}. Give a number of rows, from 0 up.`);
}

async function drive<T>(steps: Settling<T>, run: (request: Request) => Promise<Ran>): Promise<T> {
  let next = steps.next();
  while (!next.done) next = steps.next(await run(next.value));
  return next.value;
}

/** Where an answer rests on several relations, as a comparison does, each has its share of the evidence. */
function evidenceOf(all: readonly Run[], mostRows: number, source: string): Evidence {
  const outer = all.filter(({ isOuter }) => isOuter);
  const runs = outer.length > 0 ? outer : all.slice(-1);
  // Rows that several results are taken from count once.
  const inputs = new Map(
    runs.map((run) => [
      JSON.stringify(
        "input" in run.relation.source && run.most === 1 ? run.relation.source.input : run.relation.source,
      ),
      run,
    ]),
  );
  const total = (count: "matched" | "skipped"): number =>
    [...inputs.values()].reduce((sum, run) => sum + run[count], 0);
  const [first] = runs;
  const sides = runs.map(({ query }, at): Sql => sql`(${query}) AS ${{ text: `side_${at + 1}`, parameters: [] }}`);
  const query = runs.length === 1 && first ? first.query : sql`SELECT * FROM ${joinSql(sides)}`;
  const rows =
    runs.length > 1
      ? inEqualShares(
          runs.map(({ sourceRows }) => sourceRows),
          mostRows,
        )
      : (first?.sourceRows ?? []);
  return {
    sql: query.text.replace(/\s*\n\s*/g, " "),
    parameters: [...query.parameters],
    matched: total("matched"),
    skipped: total("skipped"),
    source,
    columns: [...new Set(runs.flatMap(({ columns }) => columns))],
    rows,
  };
}

/** A relation with its inner values in place, unless one of them has none. */
export function resolved(scope: Scope, relation: CheckedRelation): Promise<CheckedRelation | undefined> {
  return drive(withInnerValues(relation), (request) =>
    runRelation(compilingOf(scope, request.relation), request.relation, request.most),
  );
}

/** Every row or group of an answer, in batches. */
export async function* streamRows(catalog: Catalog, unchecked: Plan, signal?: AbortSignal): AsyncGenerator<Row[]> {
  const plan = parsePlan(unchecked);
  catalog.refresh();
  const scope = new Scope(catalog, planTables(plan), signal);
  const query = checkPlan(plan, catalog);
  if (query.kind !== "rows") throw invalidPlan("This plan gives one value, and has no rows to stream. Run it instead.");
  const relation = await resolved(scope, query.relation);
  if (!relation) return;
  const frame = await compileRelation(compilingOf(scope, relation), relation);
  const outputs = outputsOf(frame, relation);
  const cells = selectList(outputs.flatMap(({ expressions }) => expressions));
  for await (const batch of scope.backend.database.batches(
    sql`SELECT ${cells} FROM ${rowsOf(frame)}${orderBy(frame.order)}`,
    signal,
  )) {
    yield batch.map((values) => rowOf(readValues(outputs, values), relation.columns));
  }
}
