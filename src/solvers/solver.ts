import type { Catalog } from "../catalog/catalog.ts";
import type { Model } from "../models/model.ts";
import type { Answer } from "../plan/answer.ts";
import type { Condition, Plan, Tool } from "../plan/plan.ts";

// What each stage is given. These are built afresh for each call, and no record is reachable from them.
export interface Asked {
  readonly question: string;
}

export interface OnTable extends Asked {
  readonly table: string;
}

export interface WithColumns extends OnTable {
  /** In alphabetical order, which does not tell the conditions' columns from the answer's. */
  readonly columns: readonly string[];
}

export interface WithConditions extends WithColumns {
  readonly conditions: readonly Condition[];
}

/** What a solver may use while it works on one question. It holds no gold. */
export interface SolverContext {
  /** The question's id in its file. */
  readonly id: string;
  readonly catalog: Catalog;
  readonly signal: AbortSignal;
  /** The run's model. Its requests are logged under `purpose`, and a repeated one is sent once. */
  model(purpose: string): Model;
  /** Does work once for this question, however many stages ask for it. */
  once<T>(key: string, work: () => Promise<T>): Promise<T>;
}

/** A plan to run (with the columns that a chain chose on its way), a ready answer, code that failed, or a refusal. */
export type Solution =
  | { plan: Plan; columns?: string[] }
  | { answer: Answer | null; code?: string }
  | { error: string; code: string }
  | { declined: string };

type Step<Given, Result> = (given: Given, context: SolverContext) => Result | Promise<Result>;

/**
 * A way to answer questions. It is measured on the stages that it has.
 * They are called in this order, so nothing that one remembers can help another that is given less.
 */
export interface Solver {
  /** Table positioning: the likeliest tables first. */
  rankTables?: Step<Asked, string[]>;
  /** Question answering, from the question alone. */
  solve?: Step<Asked, Solution>;
  /** The same on a lower-ranked table, for ACC@3 and ACC@5. */
  solveOnTable?: Step<OnTable, Solution>;
  selectColumns?: Step<OnTable, string[]>;
  extractConditions?: Step<WithColumns, Condition[]>;
  selectTool?: Step<WithConditions, Tool>;
  /** Code generation. A solver has this or `solve`. */
  solveWithCode?: Step<WithConditions, Solution>;
  /** It answers without the catalog's tables, so records whose table has no data are scored too. */
  isClosedBook?: boolean;
  /** Frees what it holds, when the run ends. */
  close?(): void | Promise<void>;
}
