import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { checkPlan } from "../plan/check/check.ts";
import type { Type } from "../plan/checked.ts";
import type { Plan } from "../plan/plan.ts";
import { roleOf } from "./columns/roles.ts";

/** What fair scoring must know of one column of an answer. */
const columnFactsSchema = z.object({
  /** Empty for a pure number, and absent where it is not known. */
  unit: z.string().optional(),
  /** A difference or a deviation of temperatures converts with no offset. */
  isSpread: z.boolean().optional(),
  /** A count, an id or a year is never rounded. */
  isExact: z.boolean().optional(),
});

/** The facts of an answer's columns, in their order. A single number has one. */
export const answerFactsSchema = z.array(columnFactsSchema);

export type ColumnFacts = z.infer<typeof columnFactsSchema>;

/** Reads no rows. It throws where the plan does not fit the catalog. */
export function answerFactsOf(catalog: Catalog, plan: Plan): ColumnFacts[] {
  const query = checkPlan(plan, catalog);
  const factsOf = ({ type, unit, scale, isWhole, origin }: Type): ColumnFacts => {
    if (type !== "number") return type === "text" ? { isExact: true } : {};
    const table = origin && catalog.table(origin.table);
    const column = table?.columns.find(({ name }) => name === origin?.column.name);
    const isExact = table && column ? roleOf(table, column) !== "measure" : isWhole && unit === "";
    return { ...(unit !== undefined && { unit }), ...(scale && { isSpread: true }), ...(isExact && { isExact }) };
  };
  if (query.kind === "value") return [factsOf(query.value)];
  // An answer's rows are objects, which put names such as 2020 first.
  return Object.values(Object.fromEntries(query.relation.columns)).map(factsOf);
}
