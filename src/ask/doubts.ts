import type { Catalog } from "../catalog/catalog.ts";
import { otherReading, settleCommand } from "../catalog/doubts.ts";
import type { StoredDoubt, Table } from "../catalog/table.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import { type Answer, sameAnswer } from "../plan/answer.ts";
import { allConditions, conditionColumns, planTables } from "../plan/parts.ts";
import { type Plan, parsePlan } from "../plan/plan.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { type Alternative, declined, type Reply, SHOWN_ROWS } from "./reply.ts";

const MOST_COMPARED_ROWS = 1_000_000;

/** The reply as it is, unless another reading of its table's file would give another. Then it is `ambiguous`. */
export async function heedingDoubts(catalog: Catalog, reply: Reply, options: RunOptions = {}): Promise<Reply> {
  const { plan, status } = reply;
  if (!plan || (status !== "answered" && status !== "no_match")) return reply;
  const run = { signal: options.signal, evidenceRows: 0, limit: MOST_COMPARED_ROWS };
  let own = reply.truncated ? undefined : reply.answer;
  const isTested = (name: string): boolean => conditionColumns(allConditions(parsePlan(plan))).includes(name);
  const testedDoubts = new Set<StoredDoubt>();
  for (const table of planTables(plan).map((name) => catalog.table(name))) {
    for (const doubt of table.doubts ?? []) {
      // A plan that runs without a doubt's columns does not touch them, unless it gives all columns.
      const without = { ...table, columns: table.columns.filter(({ name }) => !doubt.columns?.includes(name)) };
      const names = doubt.columns?.flatMap((own) => [own, `${table.name}.${own}`]) ?? [];
      const isShown = reply.columns?.some((name) => names.includes(name));
      if (doubt.columns && !isShown && (await answerFrom(catalog, without, plan, { ...run, limit: 1 })) !== undefined)
        continue;
      const other = otherReading(table, doubt);
      if (!other) return ambiguous(reply, plan, table, doubt, [reply.answer]);
      // A reading in which the question means nothing is not the asker's.
      const answer = await answerFrom(catalog, other, plan, run);
      own ??= (await runPlan(catalog, plan, run)).answer;
      if (answer !== undefined && !sameAnswer(answer, own)) return ambiguous(reply, plan, table, doubt, [own, answer]);
      // A row may meet two conditions only if both their columns are read the other way, and that table is not stored.
      if (answer !== undefined && names.some(isTested) && testedDoubts.add(doubt).size > 1)
        return ambiguous(reply, plan, table, doubt, [own]);
    }
  }
  return reply;
}

/** Undefined where the plan does not fit the table. */
async function answerFrom(
  catalog: Catalog,
  table: Table,
  plan: Plan,
  options: RunOptions,
): Promise<Answer | null | undefined> {
  try {
    return (await runPlan(catalog.withTable(table), plan, options)).answer;
  } catch (error) {
    if (error instanceof CatatqaError && ["unknown_column", "invalid_plan"].includes(error.code)) return undefined;
    throw error;
  }
}

function ambiguous(
  { tables, reading }: Reply,
  plan: Plan,
  { name: table }: Table,
  { id, why, readings }: StoredDoubt,
  answers: (Answer | null)[],
): Reply {
  const alternatives = readings.map(({ name, text }, at): Alternative => {
    const answer = answers[at];
    return {
      plan,
      reading: text,
      answer: Array.isArray(answer) ? answer.slice(0, SHOWN_ROWS) : answer,
      option: settleCommand(table, id, name),
      settles: { table, doubt: id, reading: name },
    };
  });
  const reason = `${why} The answer depends on it. Choose the right reading to settle it for good ${hint("catatqa settle")}.`;
  return declined("ambiguous", reason, { tables, plan, reading, alternatives });
}
