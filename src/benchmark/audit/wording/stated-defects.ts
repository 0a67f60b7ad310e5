import { numberOf } from "../../../notation/values.ts";
import { planColumns } from "../../../plan/parts.ts";
import { AGGREGATES, type Comparison, type FlatPlan, type Operator } from "../../../plan/plan.ts";
import type { Stated } from "../../../reader/stated/stated.ts";
import type { BenchmarkRecord } from "../../record.ts";
import {
  aggregateDefect,
  eitherDefect,
  operatorDefect,
  placeDefect,
  swapDefect,
  unstatedDefect,
  untestedDefect,
  type WordingDefect,
} from "./defects.ts";
import type { Slotted } from "./slots.ts";
import { type Move, type Place, swapIn } from "./swaps.ts";

/** Where the words by themselves say something other than the plan does. */
export function statedDefects(
  record: BenchmarkRecord,
  plan: FlatPlan,
  { slots, unplaced }: Slotted,
  stated: Stated,
): WordingDefect[] {
  const defects = unplaced.map(({ column }) => unstatedDefect(column));
  for (const [at, slot] of slots.entries()) {
    const { operator, followsOr } = stated.blanks[at] ?? {};
    const earlier = slots[at - 1];
    // Under a denial or among alternatives, the words beside a value are not its whole test.
    if (!record.conditions.includes(slot)) continue;
    if (operator && contradicts(operator, slot)) defects.push(operatorDefect(slot, operator));
    if (followsOr && earlier && record.conditions.includes(earlier))
      defects.push(eitherDefect(earlier.column, slot.column));
  }
  if (plan.tool === "calculate_data") {
    const { possible, sure } = stated.statistics;
    const other = AGGREGATES.find((name) => name === sure[0]);
    if (other && !possible.includes(plan.aggregate)) defects.push(aggregateDefect(plan.aggregate, other));
    if (stated.laterPlace && !plan.rank) defects.push(placeDefect(plan.aggregate, stated.laterPlace));
  }
  const moves = movesIn(plan, slots, stated);
  if (moves.length > 0) defects.push(swapDefect(moves));
  const used = planColumns(plan);
  for (const column of record.columns) if (!used.includes(column)) defects.push(untestedDefect(column));
  if (unplaced.length > 0) return defects;
  // Where a column goes unnamed, such a word may be its name.
  const judges =
    plan.tool === "making_judge" && !plan.claim && slots.every(({ column }) => stated.named.includes(column));
  // A person may know that a test holds for the whole table, or that the values define a quality.
  for (const words of [...stated.tests, ...(judges ? stated.qualities : [])])
    defects.push({ ...untestedDefect(`"${words}"`), isArguable: true });
  return defects;
}

/** A number, a date, or text such as "[12]" or "20 nm". */
export function isOrdered({ value }: Comparison): boolean {
  return numberOf(value) !== undefined || /^\W?\d/.test(String(value));
}

function contradicts(stated: Operator, slot: Comparison): boolean {
  if (stated === "contains") return slot.op === "=";
  return stated !== slot.op && !/^[a-z]/.test(slot.op) && (isOrdered(slot) || !/^[<>]/.test(stated));
}

/** The plan's columns in other places, or else a column of the table in the place of one that no word names. */
function movesIn(plan: FlatPlan, slots: readonly Comparison[], { blanks, asked, named, statistics }: Stated): Move[] {
  const places = blanks.map((blank, at): Place => ({ ...blank, column: slots[at]?.column ?? "" }));
  const [column, ...more] = askedColumns(plan);
  // "How many atoms" may ask for a column that counts them.
  const other = statistics.possible.includes("count_distinct") ? undefined : asked.other;
  if (column !== undefined && more.length === 0) places.push({ column, fits: asked.fits, other });
  const moves = swapIn(places);
  if (moves.length > 0) return moves;
  return places.flatMap(({ column, fits, other }) =>
    other && !named.includes(column) && (fits.get(column) ?? 0) < 0.3 ? { from: column, to: other } : [],
  );
}

function askedColumns(plan: FlatPlan): string[] {
  if (plan.join || ("rank" in plan && plan.rank) || ("groupBy" in plan && plan.groupBy)) return [];
  if ("select" in plan) return plan.select;
  return plan.tool === "calculate_data" && plan.column && !plan.aggregate.startsWith("count") ? [plan.column] : [];
}
