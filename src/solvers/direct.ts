import { attempt, NoResult, type Reached } from "./attempt.ts";
import type { Prompts } from "./prompts.ts";
import { planOf } from "./replies.ts";
import type { OnTable, Solution, Solver } from "./solver.ts";
import { extractConditions, type Prompting, rankTables, selectColumns, selectTool } from "./tools/prompted.ts";

/** The paper's four prompted stages, each alone and all in a chain. */
export function directSolver(prompts: Prompts): Solver {
  return {
    rankTables: (given, context) => rankTables(given, { ...context, prompts }),
    async solve({ question }, context) {
      const using = { ...context, prompts };
      const [table] = await step({ step: "table" }, () => rankTables({ question }, using));
      if (table === undefined) throw new NoResult("declined", "The model named no table.", { step: "table" });
      if (context.catalog.tables.some(({ name }) => name === table)) return chainOn({ question, table }, using);
      throw new NoResult("invalid", `There is no table "${table}".`, { step: "table", table });
    },
    solveOnTable: (given, context) => chainOn(given, { ...context, prompts }),
    selectColumns: (given, context) => selectColumns(given, { ...context, prompts }),
    extractConditions: (given, context) => extractConditions(given, { ...context, prompts }),
    selectTool: async (given, context) => (await selectTool(given, { ...context, prompts })).tool,
  };
}

async function chainOn({ question, table }: OnTable, using: Prompting): Promise<Solution> {
  const columns = await step({ step: "columns", table }, () => selectColumns({ question, table }, using));
  const conditions = await step({ step: "conditions", table, columns }, () =>
    extractConditions({ question, table, columns }, using),
  );
  const plan = await step({ step: "tool", table, columns, conditions }, async () =>
    planOf({ table, conditions }, await selectTool({ question, table, columns, conditions }, using)),
  );
  return { plan, columns };
}

/** Runs a step of the chain, noting how far it had come if the step gives nothing. */
async function step<T>(reached: Reached, work: () => Promise<T>): Promise<T> {
  const attempted = await attempt(work);
  if (attempted.status === "ok") return attempted.value;
  throw new NoResult(attempted.status, attempted.detail, reached);
}
