import type { Plan } from "../plan/plan.ts";
import type { Query } from "../plan/tree.ts";
import type { Derivation } from "./chart/derive.ts";
import type { Remarks } from "./grammar/rule.ts";

/** One way to understand a question. */
export interface Candidate extends Required<Remarks> {
  query: Query;
  readonly plan: Plan;
  table: string;
  /** Its share of the belief among the readings of the question. */
  probability: number;
  /** Words that no rule took, though they may mean something. */
  unplaced: string[];
  /** It builds on the earlier question. */
  followsUp: boolean;
  derivation: Derivation;
}

export interface Reading {
  /** Every table considered, best first. */
  tables: string[];
  /** Best first. */
  candidates: Candidate[];
  /** Why there are none. */
  problem?: string;
  /** Other tables that the best reading fits just as well. */
  twins: string[];
  /** Tables that may hold a value of the question, and could not be searched for it. */
  unsearched: string[];
  /** All that the chart made, best first, which fitting learns from. */
  derivations: Derivation[];
}

export interface ReadOptions {
  /** Reads the question against this table alone. */
  table?: string;
  /** Uses only these columns of `table`. */
  columns?: readonly string[];
  /** The plan of the question that this one may follow up. */
  after?: Plan | null;
  signal?: AbortSignal;
}
