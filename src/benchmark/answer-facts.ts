import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { Column } from "../catalog/table.ts";
import { checkPlan } from "../plan/check/check.ts";
import type { Type } from "../plan/checked.ts";
import type { Plan } from "../plan/plan.ts";
import { labelOf } from "./columns/labels.ts";
import { roleOf } from "./columns/roles.ts";

/** A number is right when it is given to so many significant digits, or more. */
export const FEWEST_DIGITS = 3;

/** What fair scoring must know of one column of an answer. */
const columnFactsSchema = z.object({
  /** Empty for a pure number, and absent where it is not known. */
  unit: z.string().optional(),
  /** A difference or a deviation of temperatures converts with no offset. */
  isSpread: z.boolean().optional(),
  /** A count, an id or a year is never rounded. */
  isExact: z.boolean().optional(),
  /** What questions call it, where an answer has several numbers to tell apart. */
  noun: z.string().optional(),
  /** The parts of a label that fit no other in its column, as `Steel` and `drawn` of `Steel bar (drawn)`. */
  shortForms: z.record(z.string(), z.array(z.string())).optional(),
});

/** The facts of an answer's columns, in their order. A single number has one. */
export const answerFactsSchema = z.array(columnFactsSchema);

export type ColumnFacts = z.infer<typeof columnFactsSchema>;

/** Reads no rows. It throws where the plan does not fit the catalog. */
export function answerFactsOf(catalog: Catalog, plan: Plan): ColumnFacts[] {
  const query = checkPlan(plan, catalog);
  const numbers =
    query.kind === "value" ? [] : [...query.relation.columns.values()].filter(({ type }) => type === "number");
  const factsOf = ({ type, unit, scale, isWhole, origin }: Type): ColumnFacts => {
    const table = origin && catalog.table(origin.table);
    const column = table?.columns.find(({ name }) => name === origin?.column.name);
    if (type !== "number") return type === "text" ? { isExact: true, ...(column && shortFormsIn(column)) } : {};
    const isExact = table && column ? roleOf(table, column) !== "measure" : isWhole && unit === "";
    return {
      ...(unit !== undefined && { unit }),
      ...(scale && { isSpread: true }),
      ...(isExact && { isExact }),
      ...(numbers.length > 1 && table && column && { noun: labelOf(table, column.name).noun }),
    };
  };
  if (query.kind === "value") return [factsOf(query.value)];
  // An answer's rows are objects, which put names such as 2020 first.
  return Object.values(Object.fromEntries(query.relation.columns)).map(factsOf);
}

/** Only where all of the column's labels are known, since a part could otherwise fit one that is not. */
function shortFormsIn({ profile }: Column): Pick<ColumnFacts, "shortForms"> {
  const labels = profile && profile.distinct <= profile.examples.length ? profile.examples.map(String) : [];
  const fitsOne = (form: string): boolean =>
    labels.filter((label) => label.toLowerCase().includes(form.toLowerCase())).length === 1;
  const entries = labels.flatMap((label) => {
    const [, name, gloss = ""] = /^(.+) \(([^()]+)\)$/.exec(label) ?? [];
    const first = /^\p{Lu}\p{Ll}{3,}(?= )/u.exec(label) ?? [];
    const forms = name ? [name, ...first, gloss].filter((form) => /\p{L}{2}/u.test(form) && fitsOne(form)) : [];
    return forms.length > 0 ? [[label, forms]] : [];
  });
  return entries.length > 0 ? { shortForms: Object.fromEntries(entries) } : {};
}
