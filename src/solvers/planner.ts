import { allConditions, planColumns, toolOf } from "../plan/parts.ts";
import type { Plan } from "../plan/plan.ts";
import { type Miss, NoResult } from "./attempt.ts";
import type { Asked, Solution, Solver, SolverContext, WithColumns } from "./solver.ts";

/** A question, with the table and columns that its plan must keep to where those are given. */
export type Scoped = Asked & Partial<WithColumns>;

export interface Planned {
  /** Best first. */
  tables: string[];
  plan?: Plan;
  /** Why there is no plan, or why this one is not to be trusted as an answer. */
  miss?: { status: Miss; detail: string };
}

/** A solver for something that makes whole plans. Each stage is read off the plan made from what that stage is given. */
export function plannerSolver(makePlan: (given: Scoped, context: SolverContext) => Promise<Planned>): Solver {
  const planned = ({ question, table, columns }: Scoped, context: SolverContext): Promise<Planned> =>
    context.once(JSON.stringify([table, columns]), () => makePlan({ question, table, columns }, context));
  const planFor = async (given: Scoped, context: SolverContext): Promise<Plan> => {
    const { plan, miss } = await planned(given, context);
    if (!plan) throw noResult(miss);
    return plan;
  };
  const solve = async (given: Scoped, context: SolverContext): Promise<Solution> => {
    const { plan, miss } = await planned(given, context);
    if (!plan || miss) throw noResult(miss);
    return { plan };
  };
  return {
    async rankTables(given, context) {
      const { tables, miss } = await planned(given, context);
      if (tables.length === 0 && miss) throw noResult(miss);
      return tables;
    },
    solve,
    solveOnTable: solve,
    selectColumns: async (given, context) => planColumns(await planFor(given, context)),
    extractConditions: async (given, context) => allConditions(await planFor(given, context)),
    selectTool: async (given, context) => toolOf(await planFor(given, context)),
  };
}

function noResult(miss: Planned["miss"]): NoResult {
  return new NoResult(miss?.status ?? "declined", miss?.detail ?? "No plan fits the question.");
}

/** The given columns that the table has. A published record may name others. */
export function knownColumns({ table, columns }: Scoped, { catalog }: SolverContext): string[] | undefined {
  if (table === undefined) return undefined;
  return columns?.filter((name) => catalog.table(table).columns.some((column) => column.name === name));
}
