import { type FailureKind, ModelError } from "../models/model-error.ts";
import type { Condition } from "../plan/plan.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";

/** The model replied, and nothing could be read from it. The paper leaves these out of its scores. */
export const UNUSABLE = ["malformed", "cut_off", "refused", "empty"] as const;
export const MISSES = [...UNUSABLE, "declined", "invalid", "step_limit", "too_long"] as const;
/** The steps from a question to its plan, in order. */
export const CHAIN_STEPS = ["table", "columns", "conditions", "tool"] as const;

/** Why a stage gave nothing. `too_long` is a request that the model never saw, so it is not scored. */
export type Miss = (typeof MISSES)[number];
export type ChainStep = (typeof CHAIN_STEPS)[number];

/** How far a chain of steps got before one gave nothing. */
export interface Reached {
  step: ChainStep;
  table?: string;
  columns?: string[];
  conditions?: Condition[];
}

export type Attempt<T> = { status: "ok"; value: T } | { status: Miss; detail: string; reached?: Reached };

/** Thrown by a stage that has no result for this question. Any other error stops the run. */
export class NoResult extends Error {
  override readonly name: string = "NoResult";

  constructor(
    readonly status: Miss,
    detail: string,
    readonly reached?: Reached,
  ) {
    super(detail);
  }
}

const MISS_OF_FAILURE: Partial<Record<FailureKind, Miss>> = {
  too_large: "too_long",
  cut_off: "cut_off",
  refused: "refused",
  empty: "empty",
  malformed: "malformed",
};

/** Runs a stage. A request that failed in passing, or for the whole run, is no attempt, and is thrown on. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<Attempt<T>> {
  try {
    return { status: "ok", value: await work() };
  } catch (error) {
    if (error instanceof NoResult) return { status: error.status, detail: error.message, reached: error.reached };
    const status = error instanceof ModelError ? MISS_OF_FAILURE[error.kind] : undefined;
    if (!status) throw error;
    return { status, detail: messageOf(error) };
  }
}

export function resultOf<T>(attempted: Attempt<T> | undefined): T | undefined {
  return attempted?.status === "ok" ? attempted.value : undefined;
}

const PLAN_FAULTS = new Set(["invalid_input", "invalid_plan", "unknown_table", "unknown_column", "no_data"]);

/** Whether an error is the fault of a plan, and not of the machine or the catalog. */
export function isPlanFault(error: unknown): error is CatatqaError {
  return error instanceof CatatqaError && PLAN_FAULTS.has(error.code);
}
