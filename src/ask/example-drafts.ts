import { labelOf } from "../benchmark/columns/labels.ts";
import type { Column, Table } from "../catalog/table.ts";
import { type Plan, parsePlan } from "../plan/plan.ts";

export const FORMS = ["lookup", "best", "mean", "groups", "count", "median"] as const;

/** A question, and the plan that it is meant to be read as. */
export interface Draft {
  question: string;
  plan: Plan;
}

/** A question of each form that a table's columns allow. */
export function draftsFor(table: Table): Partial<Record<(typeof FORMS)[number], Draft>> {
  const { name, group, first, second } = partsOf(table);
  if (!table.data || !first || !second) return {};
  const noun = (column: Column): string => labelOf(table, column.name).noun;
  const draft = (question: string, tool: string, rest: object): Draft => ({
    question,
    plan: parsePlan({ table: table.name, tool, ...rest }),
  });
  const where = (column: Column, op: string, value: unknown): object => ({
    conditions: [{ column: column.name, op, value }],
  });
  const [one, kind] = [name?.profile?.examples[0], group?.profile?.examples[0]];
  const middle = Number((Number(second.profile?.min) / 2 + Number(second.profile?.max) / 2).toPrecision(2));
  const mean = { aggregate: "avg", column: first.name };
  const rank = { column: first.name, order: "highest", top: 1 };
  return {
    lookup:
      name && one !== undefined && distinct(name) > table.rows / 2
        ? draft(`What is the ${noun(second)} of ${one}?`, "search_value", {
            select: [second.name],
            ...where(name, "=", one),
          })
        : undefined,
    best:
      name &&
      draft(`Which ${noun(name)} has the highest ${noun(first)}?`, "search_value", { select: [name.name], rank }),
    mean:
      group && kind !== undefined
        ? draft(`What is the mean ${noun(first)} where the ${noun(group)} is ${kind}?`, "calculate_data", {
            ...mean,
            ...where(group, "=", kind),
          })
        : undefined,
    groups:
      group &&
      draft(`What is the mean ${noun(first)} for each ${noun(group)}?`, "calculate_data", {
        ...mean,
        groupBy: [group.name],
      }),
    count: Number.isFinite(middle)
      ? draft(`In how many rows is the ${noun(second)} above ${middle}?`, "calculate_data", {
          aggregate: "count",
          ...where(second, ">", middle),
        })
      : undefined,
    median: draft(`What is the median ${noun(second)}?`, "calculate_data", {
      aggregate: "median",
      column: second.name,
    }),
  };
}

/** The column that best names a row, one that groups rows, and the two most varied measurements. */
function partsOf({ columns, rows }: Table): Record<"name" | "group" | "first" | "second", Column | undefined> {
  const usable = columns.filter(
    ({ name, profile, annotation }) =>
      profile &&
      profile.missing < rows / 2 &&
      Math.max(name.length, profile.longest ?? 0) <= 40 &&
      !["doi", "reference", "atomic_number"].includes(annotation.holds ?? ""),
  );
  const labels = usable.filter((column) => column.type === "text" && distinct(column) > 1);
  const isWhole = (column: Column): number => Number(column.profile?.isInteger ?? false);
  const [first, second = first] = usable
    .filter((column) => column.type === "number" && column.annotation.holds !== "id")
    .sort((a, b) => isWhole(a) - isWhole(b) || distinct(b) - distinct(a));
  return {
    name: labels.toSorted((a, b) => distinct(b) - distinct(a))[0],
    group: labels.find((column) => distinct(column) <= Math.min(rows / 2, 60)),
    first,
    second,
  };
}

function distinct(column: Column): number {
  return column.profile?.distinct ?? 0;
}
