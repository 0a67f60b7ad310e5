import type { Answer } from "../../plan/answer.ts";
import type { StepsPlan } from "../../plan/plan.ts";
import { printFormula } from "../../plan/written/formula-printer.ts";
import type { UNANSWERABLE_REASONS } from "../templates/template.ts";

/** What a question takes, and how much each adds to its difficulty. */
export const SKILLS = {
  lookup: 0,
  filter: 0,
  count: 1,
  distinct: 1,
  share: 2,
  aggregate: 1,
  spread: 2,
  rank: 1,
  group: 2,
  group_filter: 2,
  bins: 2,
  arithmetic: 2,
  two_step: 3,
  correlation: 3,
  fit: 4,
  pareto: 5,
  claim: 1,
  join: 4,
  unit_conversion: 1,
  formula: 1,
  logic: 1,
  table_choice: 1,
  abstain: 3,
} as const;

export type Skill = keyof typeof SKILLS;
export type Step = NonNullable<StepsPlan["steps"]>[number];

/** One condition, as a formula and in words. */
export interface Filter {
  formula: string;
  /** To follow a noun: "supported on MgO", "with a yield above 5%". */
  tail: string;
  /** To go before it instead: "MgO-supported". */
  adjective?: string;
  /** Whether the tail is a name, which stands in place of the noun. */
  isName?: boolean;
  /** Whether it is said of what was studied, and not of the test. */
  isOfMaterial?: boolean;
  /** Whether a sampled row meets it. */
  holds(row: number): boolean;
}

/** A question before the engine has answered it. Its values stand between the marks of `slot`. */
export interface Draft {
  /** One sentence, and any that follow it. */
  text: string;
  remark?: string;
  /** The conditions that must each change the answer. */
  filters: Filter[];
  /** The plan, given the steps that apply some of the filters. */
  plan(narrowing: Step[]): Omit<StepsPlan, "table"> & { table?: string };
  /** Whether letting in a sampled row is sure to change the answer, which then needs no second run. */
  changedBy?(row: number, answer: Answer): boolean;
  /** Whether the answer is the only defensible one, and worth asking for. */
  accepts?(answer: Answer, matched: number): boolean;
  namesItsTable?: boolean;
  /** The property that no table records. */
  lacking?: string;
  /** The plan must then find nothing. For `no_column` it is that of the rows alone, and must find some. */
  unanswerable?: (typeof UNANSWERABLE_REASONS)[number];
}

export const slot = (value: string | number): string => `\uE000${value}\uE001`;
export const withValues = (text: string): string => text.replace(/[\uE000\uE001]/g, "");
export const withSlots = (text: string): string => text.replace(/\uE000[^\uE001]*\uE001/g, "{}");

export const named = (name: string): string => printFormula({ kind: "column", name }, String);
export const literal = (value: string | number, unit?: string): string =>
  printFormula({ kind: "value", value, unit }, String);

export function narrowingBy(filters: readonly Filter[]): Step[] {
  return filters.length > 0 ? [{ filter: filters.map(({ formula }) => formula).join(" and ") }] : [];
}

export function hasRows(least: number, most = least): (answer: Answer) => boolean {
  return (answer) => Array.isArray(answer) && answer.length >= least && answer.length <= most;
}

/** Whether no two rows agree in any column, so that neither a name nor a place is open to argument. */
export function hasNoTies(answer: Answer): boolean {
  if (!Array.isArray(answer)) return false;
  return Object.keys(answer[0] ?? {}).every((name) => new Set(answer.map((row) => row[name])).size === answer.length);
}
