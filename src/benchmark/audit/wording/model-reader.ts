import { z } from "zod";
import type { Model } from "../../../models/model.ts";
import { ModelError } from "../../../models/model-error.ts";
import { parseJsonReply } from "../../../models/parse-reply.ts";
import { AGGREGATES, ORDER_OPERATORS, TEXT_OPERATORS } from "../../../plan/plan.ts";
import type { ReadBack } from "./check.ts";

const OPERATORS = [...ORDER_OPERATORS, ...TEXT_OPERATORS] as const;

const SYSTEM = `You read a question about a table, and write down the query that its words ask for.
Go by the words alone. Give each value to the column that the wording attaches it to, even where the value would suit another.
Reply with JSON only: {"conditions": [{"column": "...", "op": "=", "value": "..."}], "aggregate": null}
- conditions: every condition that the wording states or claims, with its value as written, without a unit.
- op: one of ${OPERATORS.join(" ")}
- aggregate: one of ${AGGREGATES.join(" ")} if the question asks for a calculation, else null.`;

const replySchema = z.object({
  conditions: z.array(
    z.object({
      column: z.string(),
      op: z.preprocess((op) => (op === "==" ? "=" : op), z.enum(OPERATORS)),
      value: z.union([z.string(), z.number()]),
    }),
  ),
  aggregate: z.enum(AGGREGATES).nullish(),
});

/** Reads questions back with a model, which never sees the record's query. `onUnread` hears of each unusable reply. */
export function modelReader(model: Model, onUnread?: (question: string) => void): ReadBack {
  return async (question, table, names) => {
    // The table's own order, since a record's order would give its query away.
    const columns = table.columns.filter(({ name }) => names.includes(name));
    const lines = columns.map(({ name, annotation: { meaning, unit } }) => JSON.stringify({ name, meaning, unit }));
    const content = `Table: ${table.annotation.description ?? table.name}\nColumns:\n${lines.join("\n")}\nQuestion: ${question}`;
    const completion = await model
      .complete({ system: SYSTEM, messages: [{ role: "user", content }] })
      .catch((error) => {
        if (!(error instanceof ModelError) || error.kind === "fatal" || error.kind === "transient") throw error;
        return undefined;
      });
    const reply = completion && parseJsonReply(completion.text, replySchema);
    if (!reply?.conditions.every(({ column }) => names.includes(column))) {
      onUnread?.(question);
      return undefined;
    }
    const common = { table: table.name, conditions: reply.conditions };
    return reply.aggregate
      ? { ...common, tool: "calculate_data", aggregate: reply.aggregate }
      : { ...common, tool: "making_judge" };
  };
}
