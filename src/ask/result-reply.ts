import type { Result } from "../plan/answer.ts";
import { describePlan } from "../plan/describe.ts";
import { type Plan, shortestForm, skippingLimits } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { type Reply, SHOWN_ROWS } from "./reply.ts";

/** The reply that a plan's result makes: an answer, or why its rows give none. */
export function replyTo(given: Plan, { answer, unsettled, lacking, passedOver, ...result }: Result): Reply {
  const plan = shortestForm(given);
  const reading = describePlan(plan, result.evidence.innerValues);
  const common = { ...result, tables: [plan.table], plan, reading, alternatives: [] };
  const isBlank =
    Array.isArray(answer) &&
    !result.truncated &&
    answer.every((row) => Object.values(row).every((cell) => cell === null));
  if (passedOver && !plan.limits && !unsettled) {
    const exact = skippingLimits(plan);
    const alternative = {
      plan: exact,
      reading: describePlan(exact, result.evidence.innerValues),
      answer: Array.isArray(answer) ? answer.slice(0, SHOWN_ROWS) : answer,
      option: "--reading 1",
    };
    const reason = `The cells do not settle it. ${passedOver.replace("stayed out of the result", "would stay out of the result")}`;
    const alternatives = isBlank || answer === null ? [] : [alternative];
    return { status: "ambiguous", answer: null, reason, ...common, columns: undefined, warnings: [], alternatives };
  }
  if (answer !== null && !isBlank) return { status: "answered", answer, ...common };
  const { matched, skipped } = result.evidence;
  if (unsettled) return { status: "ambiguous", answer: null, reason: unsettled, ...common, warnings: [] };
  if (lacking) return { status: "no_match", answer: null, reason: lacking, ...common };
  const reason =
    matched === 0
      ? "No row meets the conditions."
      : `${counted(matched, "row meets", "rows meet")} the conditions, but ${skipped < matched ? "too few have a value" : "the value is missing"}.`;
  return { status: "no_match", answer: null, reason, ...common };
}
