import { readQuestion } from "../reader/read.ts";
import { attempt } from "./attempt.ts";
import { knownColumns, plannerSolver } from "./planner.ts";
import type { Prompts } from "./prompts.ts";
import { proposeFromReading } from "./propose-plan.ts";
import type { Solver } from "./solver.ts";

/** The reader's best plan, with no model. It gives no answer from a plan that it doubts. */
export function readerSolver(): Solver {
  return plannerSolver(async (given, context) => {
    const options = { table: given.table, columns: knownColumns(given, context), signal: context.signal };
    const { tables, candidates } = await readQuestion(context.catalog, given.question, options);
    const [best] = candidates;
    const miss = best?.doubts.length ? { status: "declined" as const, detail: best.doubts.join(" ") } : undefined;
    return { tables, plan: best?.plan, miss };
  });
}

/** The reader narrows the tables and links the values, and a model writes the plan, as in `ask --model`. */
export function assistedSolver(prompts: Prompts): Solver {
  return plannerSolver(async (given, context) => {
    const { catalog, signal } = context;
    const options = { table: given.table, columns: knownColumns(given, context), prompts, signal };
    const reading = await readQuestion(catalog, given.question, options);
    const tried = await attempt(() =>
      proposeFromReading(catalog, given.question, reading, context.model("plan"), options),
    );
    if (tried.status !== "ok") return { tables: reading.tables, miss: tried };
    const proposal = tried.value;
    if (proposal.status === "planned") return proposal;
    return { tables: proposal.tables, miss: { status: proposal.status, detail: proposal.reason } };
  });
}
