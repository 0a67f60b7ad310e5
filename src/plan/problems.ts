import { CatatqaError } from "../support/errors.ts";

/** Past these a plan is refused before any row is read. */
export const PLAN_LIMITS = {
  depth: 40,
  steps: 30,
  innerValues: 30,
  joinedTables: 3,
  expressionSize: 5000,
  nodes: 30_000,
};

/** Where in a written plan a node of the tree came from, such as `steps[2].filter`. */
export const places = new WeakMap<object, string>();

export function invalidPlan(message: string): CatatqaError {
  return new CatatqaError("invalid_plan", message);
}

/** Starts the message of any failure with its place in the plan, unless a place further in has done so. */
export function inPlace<T>(place: string | undefined, work: () => T): T {
  if (place === undefined) return work();
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CatatqaError) || error.problems) throw error;
    const { code, message } = error;
    throw new CatatqaError(code, `In ${place}: ${message}`, { problems: [{ place, message }] });
  }
}
