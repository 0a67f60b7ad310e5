import { z } from "zod";
import { withoutThinking } from "../models/parse-reply.ts";
import type { Answer, Cell, Row } from "../plan/answer.ts";
import {
  AGGREGATES,
  type Condition,
  type FlatPlan,
  ORDER_OPERATORS,
  type Plan,
  parsePlan,
  TEXT_OPERATORS,
  TOOLS,
} from "../plan/plan.ts";
import { shortened } from "../support/words.ts";
import { isPlanFault, NoResult } from "./attempt.ts";

const SYNONYMS = new Map(
  Object.entries({ "==": "=", "<>": "!=", "≠": "!=", "≥": ">=", "≤": "<=", mean: "avg", average: "avg" }),
);

/** One of these words, whatever its case, or a usual synonym. */
function wordOf<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const respelt = (text: string): string => SYNONYMS.get(text) ?? text;
  return z.preprocess((word) => (typeof word === "string" ? respelt(word.trim().toLowerCase()) : word), z.enum(words));
}

/** `{"key": [...]}`, or the bare list. */
export function listUnder<T>(key: string, item: z.ZodType<T>): z.ZodType<T[]> {
  const list = z.array(item).max(200);
  return z.union([z.object({ [key]: list }).transform((reply) => reply[key] as T[]), list]);
}

const name = z.string().max(2000);

/** A condition without nesting, which every provider's tool schemas can express. */
export const comparisonSchema: z.ZodType<Condition> = z
  .object({
    column: name,
    op: wordOf([...ORDER_OPERATORS, ...TEXT_OPERATORS]),
    value: z.union([z.string().max(100_000), z.number(), z.boolean()]),
    unit: name.nullish().describe("The value's unit, where it is not the column's"),
  })
  .transform(({ column, op, value, unit }) => ({
    column,
    op,
    value: typeof value === "boolean" ? String(value) : value,
    ...(unit ? { unit } : {}),
  }));

export const aggregateSchema = wordOf(AGGREGATES);

/** A tool, with what the chain needs to call it. Only the tool's name has to be well formed. */
export const toolChoiceSchema = z.object({
  tool: wordOf(TOOLS),
  columns: z.union([z.array(name), name.transform((one) => [one])]).catch([]),
  aggregate: aggregateSchema.optional().catch(undefined),
  unit: name.min(1).optional().catch(undefined),
});

export type ToolChoice = z.infer<typeof toolChoiceSchema>;

/** The plan that the four stages' outputs make. */
export function planOf(rows: Pick<FlatPlan, "table" | "conditions" | "join">, choice: ToolChoice): Plan {
  const { tool, columns, aggregate, unit } = choice;
  const units = unit && Object.fromEntries(columns.slice(-1).map((column) => [column, unit]));
  const calculation = { aggregate, column: columns[0], unit };
  const rest = tool === "making_judge" ? {} : tool === "calculate_data" ? calculation : { select: columns, units };
  try {
    return parsePlan(JSON.parse(JSON.stringify({ ...rows, tool, ...rest })));
  } catch (error) {
    throw isPlanFault(error) ? new NoResult("invalid", error.message) : error;
  }
}

export function malformed(reply: string, wanted: string): NoResult {
  return new NoResult("malformed", `The reply holds no ${wanted}: ${shortened(withoutThinking(reply), 120)}`);
}

/** Whatever a model or its code gave, as an answer. An object of equally long lists is read as columns. */
export function toAnswer(value: unknown): Answer | null {
  if (value === null || value === undefined) return null;
  if (typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value))) return value;
  if (Array.isArray(value)) return value.map(toRow);
  const entries = typeof value === "object" ? Object.entries(value) : [];
  const length = entries[0]?.[1]?.length;
  if (entries.length === 0 || !entries.every(([, list]) => Array.isArray(list) && list.length === length)) {
    return [toRow(value)];
  }
  return Array.from({ length }, (_, at) => toRow(Object.fromEntries(entries.map(([key, list]) => [key, list[at]]))));
}

function toRow(item: unknown): Row {
  const entries = typeof item === "object" && item !== null ? Object.entries(item) : [["value", item]];
  return Object.fromEntries(entries.map(([key, cell]) => [key, toCell(cell)]));
}

function toCell(value: unknown): Cell {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  return value === null || value === undefined ? null : typeof value === "string" ? value : JSON.stringify(value);
}
