import type { Catalog } from "../catalog/catalog.ts";
import { checkPlan } from "../plan/check/check.ts";
import { type Checked, type CheckedQuery, type CheckedRelation, nodesOf, nodesOfStep } from "../plan/checked.ts";
import type { Plan } from "../plan/plan.ts";
import { Expressions } from "./compile/expressions.ts";
import { all } from "./compile/fields.ts";
import type { Frame } from "./compile/frame.ts";
import { hasLargePercentiles } from "./compile/measures.ts";
import { openRows } from "./open-rows.ts";
import { runPlan } from "./run-plan.ts";
import { allDone, type Scope } from "./scope.ts";
import { chunksOf, type Job, SHARED_AGGREGATES, scan, type Tally, type Task, VALUES_PER_SCAN } from "./shared-scan.ts";
import { hasUndetected } from "./undetected.ts";

export interface RunManyOptions {
  mostRows: number;
  signal?: AbortSignal;
}

// Each plan takes one bit of a 32-bit integer.
const PLANS_PER_SCAN = 31;
const SCANS_AT_ONCE = 3;

/** Runs many plans, dozens to a scan of their table. The answers are `runPlan`'s, and do not depend on threads. */
export async function runMany(catalog: Catalog, plans: readonly Plan[], options: RunManyOptions): Promise<Tally[]> {
  return catalog.read(async () => {
    const groups = new Map<string, { scope: Scope; frame: Frame; jobs: Job[] }>();
    const tallies: Tally[] = [];
    const shared = async (query: CheckedQuery): Promise<Job | undefined> => {
      const last = lastStepOf(query);
      const rows =
        query.kind === "value" && query.value.kind === "exists"
          ? last
          : last?.kind === "scan"
            ? undefined
            : last?.input;
      const base = rows?.kind === "filter" ? rows.input : rows;
      if (!last || !rows || !base || !isWholeTables(base) || [last, rows].some(hasInnerValues)) return undefined;
      const key = JSON.stringify(base.source);
      const group = groups.get(key) ?? { ...(await openRows(catalog, base.source, options.signal)), jobs: [] };
      groups.set(key, group);
      const expressions = Expressions.on(group.scope, group.frame);
      const truth = rows.kind === "filter" ? await expressions.truth(rows.where) : undefined;
      const isClaim = query.kind === "value" && query.value.kind === "exists";
      if (isClaim && (truth?.holds !== truth?.mayHold || (await hasUndetected(group.scope, query)))) return undefined;
      const task = isClaim
        ? ({ kind: "claim" } as const)
        : await taskOf(query, last, expressions, hasLargePercentiles(group.scope, group.frame));
      const job = task && { ...task, where: truth?.holds ?? all([]), tally: { answer: null, matched: 0 } };
      if (job) group.jobs.push(job);
      return job;
    };
    for (const plan of plans) {
      const query = checkPlan(plan, catalog);
      const job = await shared(query);
      if (job) tallies.push(job.tally);
      else {
        const { answer, truncated, evidence } = await runPlan(catalog, plan, {
          ...options,
          limit: options.mostRows,
          evidenceRows: 0,
        });
        const isCalculation =
          query.kind === "rows"
            ? query.relation.kind !== "project" && query.relation.isGrouped
            : query.value.type !== "truth";
        tallies.push({
          answer: truncated ? null : answer,
          matched: evidence.matched - (isCalculation ? evidence.skipped : 0),
        });
      }
    }
    for (const { scope, frame, jobs } of groups.values()) {
      // Each kind of job takes queries of its own, so a mixed chunk would fill none of them.
      const kinds = [...new Set(jobs.map(({ kind }) => kind))];
      const chunks = kinds
        .flatMap((kind) =>
          chunksOf(
            jobs.filter((job) => job.kind === kind),
            PLANS_PER_SCAN,
          ),
        )
        .values();
      const work = async (): Promise<void> => {
        for (const chunk of chunks) await scan(scope, frame, chunk, options.mostRows);
      };
      await allDone(
        Array.from({ length: frame.expected * PLANS_PER_SCAN > VALUES_PER_SCAN ? 1 : SCANS_AT_ONCE }, work),
      );
    }
    return tallies;
  });
}

function lastStepOf(query: CheckedQuery): CheckedRelation | undefined {
  return query.kind === "rows" ? query.relation : "relation" in query.value ? query.value.relation : undefined;
}

function isWholeTables(step: CheckedRelation): boolean {
  return (
    step.kind === "scan" ||
    (step.kind === "join" && step.type === "inner" && step.input.kind === "scan" && step.other.kind === "scan")
  );
}

function hasInnerValues(step: CheckedRelation): boolean {
  return nodesOfStep(step).some((node) => "relation" in node);
}

/** What a plan's last step takes from its rows, if a shared scan can give that. */
async function taskOf(
  query: CheckedQuery,
  last: CheckedRelation,
  expressions: Expressions,
  isLarge: boolean,
): Promise<Task | undefined> {
  if (query.kind === "rows") {
    if (last.kind !== "project" || last.distinct || last.keepsOthers) return undefined;
    return {
      kind: "rows",
      columns: last.columns,
      fields: await expressions.fields(last.made.map(({ value }) => value)),
    };
  }
  const result: Checked | undefined =
    last.kind === "aggregate" && last.keys.length === 0 ? last.results[0]?.value : undefined;
  const [node, ...others] = result ? nodesOf(result).filter((part) => part.kind === "aggregate") : [];
  if (!result || node?.kind !== "aggregate" || others.length > 0 || node.where || node.once) return undefined;
  if (!SHARED_AGGREGATES.includes(node.name) || node.type !== "number" || (node.percent !== undefined && isLarge))
    return undefined;
  const [field] = await expressions.fields(node.of);
  return field?.interval && node.name !== "count" ? undefined : { kind: "number", result, node, field };
}
