import { createHash } from "node:crypto";
import { z } from "zod";
import { TOOLS } from "../../plan/plan.ts";
import { type Level, levelOf, type RecordKind } from "../record.ts";
import { slotsOf } from "./slots.ts";

export const TEMPLATE_AGGREGATES = ["avg", "median", "sum", "min", "max", "count"] as const;
export const STATUSES = ["draft", "approved", "rejected"] as const;
/** Why a question has no answer: no row fits, the row's cell is empty, or no table records the property. */
export const UNANSWERABLE_REASONS = ["no_row", "empty_cell", "no_column"] as const;

// YAML reads a column named 0 as a number.
const name = z.union([z.string().max(2000), z.number().transform(String)]);

/** What a template asks, apart from its review. */
const templateBodySchema = z.strictObject({
  table: name,
  tool: z.enum(TOOLS),
  /** The question, with slots such as `{Temperature >}`. */
  text: z.string().min(1).max(5000),
  /** The columns to return, or the one to calculate over. Judgments and counts have none. */
  answer: z.array(name).max(20).default([]),
  aggregate: z.enum(TEMPLATE_AGGREGATES).optional(),
  /** The unit to convert the answer to. */
  unit: z.string().optional(),
  join: z.strictObject({ table: name, column: name, equals: name }).optional(),
  unanswerable: z.enum(UNANSWERABLE_REASONS).optional(),
});

export const templateSchema = z.strictObject({
  id: name.optional(),
  status: z.enum(STATUSES).default("draft"),
  ...templateBodySchema.shape,
  origin: z.enum(["built-in", "model", "imported", "edited"]).default("edited"),
  note: z.string().optional(),
});

export type TemplateBody = z.infer<typeof templateBodySchema>;
export type Template = z.infer<typeof templateSchema> & { id: string };
export type Status = Template["status"];

/** A new draft, named by its content so that drafting it again adds nothing. */
export function draftOf(body: TemplateBody, origin: Template["origin"], note?: string): Template {
  return { id: idOf(body), status: "draft", ...body, origin, ...(note ? { note } : {}) };
}

export function idOf({ table, tool, text, answer, aggregate, unit, join, unanswerable }: TemplateBody): string {
  const content = JSON.stringify([table, tool, text, answer, aggregate, unit, join, unanswerable]);
  return `t${createHash("sha256").update(content).digest("hex").slice(0, 10)}`;
}

export function templateLevel(template: TemplateBody): Level {
  return levelOf(slotsOf(template.text).length);
}

export function templateKind({ text, unit, join, unanswerable }: TemplateBody): RecordKind {
  if (unanswerable) return "unanswerable";
  if (join) return "cross_table";
  return unit || slotsOf(text).some((slot) => slot.unit) ? "unit_conversion" : "standard";
}

/** The columns of its own table that a template uses. */
export function ownColumns({ text, answer, join, unanswerable }: TemplateBody): string[] {
  const asked = join ? [join.column] : unanswerable === "no_column" ? [] : answer;
  return [...new Set([...slotsOf(text).map((slot) => slot.column), ...asked])];
}

/** Whether its questions must need every condition. What a person or a model wrote, or a person approved, is filled as it is. */
export function isHeldToSense({ origin, status }: Template): boolean {
  return origin === "built-in" && status !== "approved";
}
