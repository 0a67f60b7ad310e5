import type { Result } from "../plan/answer.ts";
import { describePlan } from "../plan/describe.ts";
import type { Plan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import type { Reply } from "./reply.ts";

/** The reply that a plan's result makes: an answer, or why its rows give none. */
export function replyTo(plan: Plan, { answer, ...result }: Result): Reply {
  const common = { ...result, tables: [plan.table], plan, reading: describePlan(plan), alternatives: [] };
  const isBlank =
    Array.isArray(answer) &&
    !result.truncated &&
    answer.every((row) => Object.values(row).every((cell) => cell === null));
  if (answer !== null && !isBlank) return { status: "answered", answer, ...common };
  const { matched, skipped } = result.evidence;
  const isComparison = plan.tool === "making_judge" && plan.claim?.kind === "compare";
  const unsettled =
    plan.tool === "making_judge" && result.warnings.find((warning) => warning.includes("do not settle"));
  if (unsettled) return { status: "ambiguous", answer: null, reason: unsettled, ...common, warnings: [] };
  const reason =
    matched === 0
      ? "No row meets the conditions."
      : isComparison
        ? "One side of the comparison has no value."
        : `${counted(matched, "row meets", "rows meet")} the conditions, but ${skipped < matched ? "too few have a value" : "the value is missing"}.`;
  return { status: "no_match", answer: null, reason, ...common };
}
