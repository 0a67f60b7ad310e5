import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { conditionSchema, planSchema, TOOLS } from "../plan/plan.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import { NoResult } from "./attempt.ts";
import type { Solver } from "./solver.ts";
import { toAnswer } from "./to-answer.ts";

const solution = z.union(
  [
    z.object({ plan: planSchema, columns: z.array(z.string()).optional() }),
    z.object({ declined: z.string() }),
    z.object({ error: z.string(), code: z.string() }),
    z.object({ answer: z.json().transform(toAnswer), code: z.string().optional() }),
  ],
  "expected {plan} with a valid plan, {answer} or {declined}",
);

const RESULTS = {
  rankTables: z.array(z.string()),
  solve: solution,
  solveOnTable: solution,
  selectColumns: z.array(z.string()),
  extractConditions: z.array(conditionSchema),
  selectTool: z.enum(TOOLS),
  solveWithCode: solution,
};

/** Loads a module whose default export is a solver, or a function that gives one. */
export async function loadSolver(path: string, content: Record<string, string>): Promise<Solver> {
  // Node keeps a module by its address, so one that was edited since this process loaded it needs another.
  const version = createHash("sha256").update(JSON.stringify(content)).digest("hex");
  try {
    const { default: exported } = await import(`${pathToFileURL(resolve(path)).href}?${version}`);
    return checkedSolver(typeof exported === "function" ? await exported() : exported, path);
  } catch (error) {
    if (error instanceof CatatqaError) throw error;
    throw new CatatqaError("solver", `Cannot load the solver ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** A user's solver, whose results are validated: one of the wrong shape counts as malformed. */
export function checkedSolver(own: Solver | undefined, name: string): Solver {
  const stages = Object.entries(RESULTS).flatMap(([stage, schema]) => {
    const step: unknown = own?.[stage as keyof typeof RESULTS];
    if (typeof step !== "function") return [];
    const checked = async (...args: unknown[]): Promise<unknown> => {
      const result = await (async () => step.apply(own, args))().catch((error) => {
        if (error instanceof CatatqaError || error instanceof NoResult) throw error;
        throw new CatatqaError("solver", `${stage} of ${name} failed: ${messageOf(error)}`, { cause: error });
      });
      const parsed = schema.safeParse(result);
      if (parsed.success) return parsed.data;
      throw new NoResult("malformed", `${stage} gave a result of the wrong shape: ${parsed.error.issues[0]?.message}`);
    };
    return [[stage, checked] as const];
  });
  if (stages.length === 0) {
    const wanted = listed(Object.keys(RESULTS), "or");
    throw new CatatqaError("solver", `${name} is no solver. Its default export needs one of ${wanted}.`);
  }
  return { ...Object.fromEntries(stages), isClosedBook: own?.isClosedBook === true, close: () => own?.close?.() };
}
