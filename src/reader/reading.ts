import type { FlatPlan } from "../plan/plan.ts";
import type { Features } from "./rank.ts";

/** One way to understand a question. */
export interface Candidate {
  plan: FlatPlan;
  /** Higher is better. Only differences within one reading mean anything. */
  score: number;
  /** What the score is made of, in parts that add up. */
  features: Features[];
  /** Why this plan may not be what was asked, such as words that it leaves unexplained. Empty when it is whole. */
  doubts: string[];
  /** It understands the question as one that no plan can say, so no lesser reading should answer in its place. */
  isBeyondPlans: boolean;
  /** What was taken for granted, which a reply should say. */
  assumptions: string[];
  /** Values of its conditions that their columns do not hold. */
  absent: { columns: string[]; value: string | number }[];
}

export interface Reading {
  /** Every table considered, best first. */
  tables: string[];
  /** Best first. */
  candidates: Candidate[];
  /** Tables that may hold a value of the question, and could not be searched for it. */
  unsearched: string[];
}

export interface ReadOptions {
  /** Reads the question against this table alone. */
  table?: string;
  /** Uses only these columns of `table`. */
  columns?: readonly string[];
  signal?: AbortSignal;
}
