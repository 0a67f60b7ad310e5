import type { BenchmarkRecord } from "../benchmark/record.ts";
import { spansTables } from "../plan/parts.ts";
import { type Attempt, attempt, NoResult, resultOf } from "../solvers/attempt.ts";
import type { Solution, Solver, SolverContext, WithColumns, WithConditions } from "../solvers/solver.ts";
import type { Gap, QuestionResult, Solved, Stage } from "./run-format.ts";

/** ACC@5 is the widest that is reported. */
const MOST_TABLES = 5;

export interface Trial {
  solver: Solver;
  stages: readonly Stage[];
  context: SolverContext;
  /** Runs a solution's plan, and bounds its answer. */
  settle(solution: Exclude<Solution, { declined: string }>): Promise<Solved>;
}

/** The stages that a solver can be measured on. */
export function stagesOf(solver: Solver): Stage[] {
  const steps: Record<Stage, unknown> = {
    table: solver.rankTables,
    columns: solver.selectColumns,
    conditions: solver.extractConditions,
    tool: solver.selectTool,
    answer: solver.solve ?? solver.solveWithCode,
  };
  return (Object.keys(steps) as Stage[]).filter((stage) => steps[stage]);
}

/** The only place where gold meets a solver. Each stage gets a copy of its share, and those given least go first. */
export async function predict(
  record: BenchmarkRecord,
  gap: Gap | undefined,
  { solver, stages, context, settle }: Trial,
): Promise<QuestionResult["predicted"]> {
  const { question, table, kind } = record;
  const predicted: QuestionResult["predicted"] = {};
  const solved = (work: () => Solution | Promise<Solution>): Promise<Attempt<Solved>> =>
    attempt(async () => {
      const solution = await work();
      if ("declined" in solution) throw new NoResult("declined", solution.declined);
      return settle(solution);
    });
  const { rankTables, solve, solveOnTable, selectColumns, extractConditions, selectTool, solveWithCode } = solver;
  const hasTable = gap !== "unknown_table" && kind !== "unanswerable";
  const wantsAnswer = stages.includes("answer") && (gap === undefined || solver.isClosedBook);

  if (rankTables && hasTable && (stages.includes("table") || wantsAnswer)) {
    predicted.tables = await attempt(async () => (await rankTables({ question }, context)).slice(0, MOST_TABLES));
  }
  if (solve && wantsAnswer) predicted.answer = await solved(() => solve({ question }, context));
  // The later stages are given one table, so they cannot be set a question that spans two.
  if (!hasTable || (record.plan && spansTables(record.plan))) return predicted;

  const ranking = resultOf(predicted.tables) ?? [];
  const tried = resultOf(predicted.answer)?.plan?.table ?? ranking[0];
  if (solveOnTable && predicted.answer && ranking.includes(table) && tried !== table) {
    predicted.onGoldTable = await solved(() => solveOnTable({ question, table }, context));
  }
  if (selectColumns && stages.includes("columns")) {
    predicted.columns = await attempt(() => selectColumns({ question, table }, context));
  }
  const withColumns = (): WithColumns => ({ question, table, columns: record.columns.toSorted() });
  if (extractConditions && stages.includes("conditions")) {
    predicted.conditions = await attempt(() => extractConditions(withColumns(), context));
  }
  const withConditions = (): WithConditions => ({ ...withColumns(), conditions: structuredClone(record.conditions) });
  if (selectTool && stages.includes("tool"))
    predicted.tool = await attempt(() => selectTool(withConditions(), context));
  if (solveWithCode && !solve && wantsAnswer) {
    predicted.code = await solved(() => solveWithCode(withConditions(), context));
  }
  return predicted;
}
