import { isDeepStrictEqual } from "node:util";
import { planColumns } from "../plan/parts.ts";
import { readQuestion } from "../reader/read.ts";
import { weigh } from "../reader/weigh.ts";
import { attempt } from "./attempt.ts";
import { knownColumns, type Planned, plannerSolver, type Scoped } from "./planner.ts";
import type { Prompts } from "./prompts.ts";
import { proposeFromReading } from "./propose-plan.ts";
import type { Solver, SolverContext } from "./solver.ts";

/** The reader's best plan, with no model. It gives no answer from a plan that it doubts. */
export function readerSolver(): Solver {
  return plannerSolver(read);
}

/** A plan that the reader found with less help stands where it fits what is now given, which saves a reading. */
async function read(given: Scoped, context: SolverContext): Promise<Planned> {
  const { question, table } = given;
  const columns = knownColumns(given, context);
  return context.once(JSON.stringify(["reading", table, columns]), async () => {
    const earlier = table === undefined ? undefined : await read(columns ? { question, table } : { question }, context);
    if (earlier?.plan && earlier.plan.table === table && !earlier.miss) {
      if (!columns || isDeepStrictEqual(planColumns(earlier.plan).sort(), columns)) return earlier;
    }
    const { tables, candidates } = await readQuestion(context.catalog, question, {
      table,
      columns,
      signal: context.signal,
    });
    const [best, ...others] = candidates;
    if (!best) return { tables };
    const { objection } = await weigh(context.catalog, [best, ...others], { evidenceRows: 0, signal: context.signal });
    return {
      tables,
      plan: best.plan,
      miss: objection ? { status: "declined" as const, detail: objection } : undefined,
    };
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
