// The short written form: the paper's four tools, each on one table or a pair.
import { z } from "zod";

export const TOOLS = ["search_value", "making_judge", "data_filtering", "calculate_data"] as const;
export const AGGREGATES = ["avg", "median", "sum", "min", "max", "count", "count_distinct", "stddev"] as const;
export const ORDER_OPERATORS = ["=", "!=", ">", ">=", "<", "<="] as const;
/** `contains` finds text, `contains_element` an element in a formula, and `same_formula` an equal composition. */
export const TEXT_OPERATORS = ["contains", "contains_element", "same_formula"] as const;

export type Tool = (typeof TOOLS)[number];
export type Aggregate = (typeof AGGREGATES)[number];
export type OrderOperator = (typeof ORDER_OPERATORS)[number];
export type Operator = OrderOperator | (typeof TEXT_OPERATORS)[number];

/** A column against a value. A value in another `unit` is converted to the column's. */
export interface Comparison {
  column: string;
  op: Operator;
  value: string | number;
  unit?: string;
}

export interface Presence {
  column: string;
  op: "missing" | "present";
}

/** Two columns of the same row against each other. */
export interface ColumnComparison {
  column: string;
  op: OrderOperator;
  other: string;
}

export type ColumnCondition = Comparison | Presence | ColumnComparison;

/** A missing cell meets no comparison, `!=` included. `not` holds wherever its condition does not. */
export type Condition = ColumnCondition | { any: Condition[] } | { all: Condition[] } | { not: Condition };

const name = z.string().max(2000);
const orderOperator = z.enum(ORDER_OPERATORS);

export const conditionSchema: z.ZodType<Condition> = z.lazy(() =>
  z.union(
    [
      z.strictObject({
        column: name,
        op: z.enum([...ORDER_OPERATORS, ...TEXT_OPERATORS]),
        value: z.union([z.string().max(100_000), z.number()]),
        unit: name.optional(),
      }),
      z.strictObject({ column: name, op: z.enum(["missing", "present"]) }),
      z.strictObject({ column: name, op: orderOperator, other: name }),
      z.strictObject({ any: conditions.min(1) }),
      z.strictObject({ all: conditions.min(1) }),
      z.strictObject({ not: conditionSchema }),
    ],
    `expected {column, op, value} with op one of ${[...ORDER_OPERATORS, ...TEXT_OPERATORS].join(" ")}, ` +
      "{column, op: missing or present}, {column, op, other}, {any}, {all} or {not}",
  ),
);
const conditions = z.array(conditionSchema).max(200);

const rank = { order: z.enum(["highest", "lowest"]), top: z.number().int().positive().max(1_000_000) };

export const limitsSchema = z
  .literal("skip")
  .optional()
  .describe("Answers from the exact values, where limits such as <0.1 would leave the answer open.");

const common = {
  table: name,
  /** Pairs rows where `column` equals the joined table's `equals`. Its columns are then named `table.column`. */
  join: z.strictObject({ table: name, column: name, equals: name }).optional(),
  /** All must hold. */
  conditions: conditions.default([]),
  limits: limitsSchema,
};

const rowsPlanSchema = z.strictObject({
  ...common,
  tool: z.enum(["search_value", "data_filtering"]),
  select: z.array(name).min(1).max(10_000),
  distinct: z.boolean().optional(),
  /** Keeps the best rows, with all that tie for the last place. */
  rank: z.strictObject({ column: name, ...rank }).optional(),
  /** The unit to give a selected column in. */
  units: z.record(name, name).optional(),
});

const judgePlanSchema = z.strictObject({
  ...common,
  tool: z.literal("making_judge"),
  /** Without a claim, the judgment is whether any row meets the conditions. */
  claim: z
    .discriminatedUnion("kind", [
      z.strictObject({ kind: z.literal("none") }),
      /** `negated` claims "not every", which is left open wherever "every" is. */
      z.strictObject({ kind: z.literal("every"), conditions: conditions.min(1), negated: z.boolean().optional() }),
      /** The matching rows' `column` against that of the rows that meet `against`. */
      z.strictObject({
        kind: z.literal("compare"),
        column: name,
        op: orderOperator,
        against: conditions,
        aggregate: z.enum(["avg", "median", "sum", "min", "max"]).optional(),
      }),
    ])
    .optional(),
});

const calculationPlanSchema = z.strictObject({
  ...common,
  tool: z.literal("calculate_data"),
  aggregate: z.enum(AGGREGATES),
  /** `count` without a column counts rows. */
  column: name.optional(),
  unit: name.optional(),
  groupBy: z.array(name).min(1).max(10).optional(),
  /** Keeps the best groups, with ties. */
  rank: z.strictObject(rank).optional(),
});

export const flatPlanSchema = z.discriminatedUnion("tool", [rowsPlanSchema, judgePlanSchema, calculationPlanSchema]);

export type RowsPlan = z.infer<typeof rowsPlanSchema>;
export type JudgePlan = z.infer<typeof judgePlanSchema>;
export type CalculationPlan = z.infer<typeof calculationPlanSchema>;
export type FlatPlan = RowsPlan | JudgePlan | CalculationPlan;
