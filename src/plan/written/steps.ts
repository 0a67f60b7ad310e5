// The written form that can say the whole algebra: a table, and steps that each work on the rows of the last.
import { z } from "zod";
import { problemsWith } from "../../support/validate.ts";
import { listed } from "../../support/words.ts";
import { limitsSchema } from "./flat.ts";

const name = z.string().max(2000);
const formula = z.string().min(1).max(100_000);
const formulas = z.record(name, formula).describe("New column name to formula.");
const item = z.union([name, formulas], 'expected a column\'s name, or {"new name": "formula"}');
const items = z
  .array(item)
  .max(10_000)
  .describe('Each is a column\'s name, without backticks, or {"new name": "formula"}.');
const order = z.enum(["highest", "lowest"]).describe("Which comes first.");
const ordering = z.union(
  [z.strictObject({ column: name, order }), z.strictObject({ formula, order })],
  'expected {"column": NAME, "order": "highest" or "lowest"}, or the same with "formula" in place of "column"',
);
const orderings = z.array(ordering).min(1).max(10);
const place = z.number().int().positive().max(1_000_000);

/** Each step is told by its first field. */
const STEP_SCHEMAS = {
  filter: z.strictObject({ filter: formula.describe("Keeps the rows, or the groups, where this condition holds.") }),
  derive: z.strictObject({ derive: formulas.describe("Adds columns: new name to formula.") }),
  select: z.strictObject({ select: items.min(1), distinct: z.boolean().optional() }),
  summarize: z.strictObject({
    summarize: formulas.describe("Result name to a formula over aggregates. Only these and `by` remain afterwards."),
    by: items.optional(),
  }),
  sort: z.strictObject({ sort: orderings }),
  top: z.strictObject({
    top: place.describe("How many places to keep, with their ties."),
    by: orderings,
    from: place.optional().describe("The first place to keep: 2 for the second best."),
    per: items.optional().describe("Ranks within each group of these columns."),
  }),
  pareto: z.strictObject({ pareto: orderings.describe("Keeps the rows that no other beats on all of two or three.") }),
  join: z.strictObject({
    join: name.describe("A table, or $name from `let`. Its columns are then named `table.column`."),
    on: z
      .array(z.strictObject({ column: name, equals: name }))
      .min(1)
      .max(10),
    keep: z
      .enum(["pairs", "matched", "unmatched"])
      .optional()
      .describe("`matched` and `unmatched` only keep or drop rows."),
    as: name.optional().describe("In place of the table's name before its columns."),
  }),
};

/** Holds a step to the schema of its own kind, so that the error names the field. */
function problemWithStep({ input }: { input?: unknown }): string {
  const [only, ...others] = Object.entries(STEP_SCHEMAS).filter(([kind]) => kind in Object(input));
  if (only && others.length === 0) return problemsWith(only[1], input);
  return `a step has exactly one of ${listed(Object.keys(STEP_SCHEMAS), "or")}`;
}

const pipeline = {
  steps: z
    .array(z.union(Object.values(STEP_SCHEMAS), { error: problemWithStep }))
    .max(100)
    .optional(),
  value: formula
    .optional()
    .describe("Gives one number, text or truth from the rows. Without it, the rows are the answer."),
};

export const innerPlanSchema = z.strictObject({
  table: name.optional().describe("The plan's table by default."),
  ...pipeline,
});

export const stepsPlanSchema = z.strictObject({
  table: name,
  let: z
    .record(z.string().regex(/^\w+$/), innerPlanSchema)
    .optional()
    .describe("Inner plans, which formulas and joins use as $name."),
  ...pipeline,
  limits: limitsSchema,
});

export type InnerPlan = z.infer<typeof innerPlanSchema>;
export type StepsPlan = z.infer<typeof stepsPlanSchema> & { tool?: undefined };
export type WrittenStep = NonNullable<InnerPlan["steps"]>[number];
export type Item = z.infer<typeof item>;
export type WrittenOrdering = z.infer<typeof ordering>;
