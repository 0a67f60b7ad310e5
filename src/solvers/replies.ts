import { z } from "zod";
import { withoutThinking } from "../models/parse-reply.ts";
import { readNumber } from "../notation/cell-number.ts";
import { isUnit } from "../notation/units.ts";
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
  Object.entries({
    "==": "=",
    "<>": "!=",
    "≠": "!=",
    "≥": ">=",
    "≤": "<=",
    mean: "avg",
    average: "avg",
    minimum: "min",
    lowest: "min",
    maximum: "max",
    highest: "max",
    total: "sum",
    std: "stddev",
    "standard deviation": "stddev",
  }),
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

/** The paper's layout: each column with its condition, such as "<50" or "Pt", and "" where it has none. */
export const conditionsByColumnSchema: z.ZodType<Condition[]> = z
  .record(name, z.union([z.string().max(100_000), z.number(), z.boolean(), z.null(), z.array(z.string())]))
  .refine((reply) => !("conditions" in reply || "op" in reply) && Object.keys(reply).length <= 200)
  .transform((reply) =>
    Object.entries(reply).flatMap(([column, given]) =>
      [given ?? ""].flat().flatMap((one) => conditionsIn(column, typeof one === "number" ? one : String(one).trim())),
    ),
  );

function conditionsIn(column: string, given: string | number): Condition[] {
  if (typeof given === "number") return [{ column, op: "=", value: given }];
  const parts = /^[<>≤≥]/.test(given) ? given.split(/\s*(?:,|\band\b|&+)\s*(?=[<>≤≥])/) : given === "" ? [] : [given];
  return parts.map((part) => {
    const [, sign = "=", rest = ""] = /^(==?|!=|<>|[<>]=?|[≠≤≥])?\s*(.*)$/s.exec(part) ?? [];
    const op = wordOf(ORDER_OPERATORS).parse(sign);
    const value = /^(['"])(.*)\1$/s.exec(rest)?.[2] ?? rest;
    // A label such as 4H could pass for a quantity, so only a bound, or a number with a space after it, has a unit.
    const number = op !== "=" || /\d[ %]/.test(value) ? readNumber(value, ".") : undefined;
    return number?.unit && isUnit(number.unit)
      ? { column, op, value: number.value, unit: number.unit }
      : { column, op, value };
  });
}

export const aggregateSchema = wordOf(AGGREGATES);

/** A tool, with what the chain needs to call it. Only the tool's name has to be well formed. */
export const toolChoiceSchema = z.preprocess(
  withOwnKeys,
  z.object({
    tool: wordOf(TOOLS),
    columns: z.union([z.array(name), name.transform((one) => [one])]).catch([]),
    aggregate: aggregateSchema.optional().catch(undefined),
    unit: name.min(1).optional().catch(undefined),
  }),
);

/** The paper's reply has "colnum name" for the columns, and its records write a calculation as {column: aggregate}. */
function withOwnKeys(reply: unknown): unknown {
  if (typeof reply !== "object" || reply === null) return reply;
  const under = (pattern: RegExp): unknown => Object.entries(reply).find(([key]) => pattern.test(key))?.[1];
  const columns = under(/^columns$/) ?? under(/^(answer.)?col(umn|num)s?(.names?)?$/i);
  const pairs =
    typeof columns === "object" && columns !== null && !Array.isArray(columns) ? Object.entries(columns) : undefined;
  const aggregate = under(/^(aggregat|operation|calculation|function)/i) ?? pairs?.[0]?.[1];
  return { ...reply, columns: pairs?.map(([column]) => column) ?? (columns || []), aggregate };
}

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
