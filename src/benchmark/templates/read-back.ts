import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { sameValue } from "../../notation/values.ts";
import { sameAnswer } from "../../plan/answer.ts";
import { describePlan } from "../../plan/describe.ts";
import { answerColumns } from "../../plan/parts.ts";
import { isFlat, type Plan } from "../../plan/plan.ts";
import { readQuestion } from "../../reader/read.ts";
import { WordingChecker } from "../audit/wording/check.ts";
import { planDifferences } from "../audit/wording/compare-plans.ts";
import { recordJsonOf } from "../layout.ts";
import { recordFrom } from "../record-file.ts";
import type { CheckedTemplate, Example } from "./examples.ts";

const CONTRADICTIONS = ["wrong_operator", "wrong_aggregate", "swapped_slots"];

/**
 * How a template's words ask for something other than it computes, if most of its examples show that they do.
 * A misreading that its `earlier` wording got too is the reader's, and is not held against the new one.
 */
export async function contradictionIn(
  catalog: Catalog,
  { examples }: CheckedTemplate,
  earlier?: CheckedTemplate,
): Promise<string | undefined> {
  const known = await Promise.all((earlier?.examples ?? []).map((example) => misreading(catalog, example)));
  const found: string[] = [];
  for (const example of examples) {
    const [stated, misread] = [await statedAgainst(catalog, example), await misreading(catalog, example)];
    if (stated) found.push(stated);
    else if (misread && !known.includes(misread)) found.push(`"${example.question}" ${misread}`);
  }
  return found.length * 2 > examples.length ? found[0] : undefined;
}

/** The words next to a value can contradict it even in a sentence that the reader declines. */
async function statedAgainst(catalog: Catalog, { question, plan }: Example): Promise<string | undefined> {
  const record = recordFrom(recordJsonOf({ question, plan, answer: null, template: "" }), plan, "The template", 1);
  const defects = await new WordingChecker(catalog, async () => undefined).check(record);
  return defects.find(({ kind }) => CONTRADICTIONS.includes(kind))?.detail;
}

async function misreading(catalog: Catalog, example: Example): Promise<string | undefined> {
  const { question, plan } = example;
  if (plan.join || example.answer === null) return undefined;
  const [best] = (await readQuestion(catalog, question, { table: plan.table })).candidates;
  if (!best || best.doubts.length > 0 || (await agrees(catalog, example, best.plan))) return undefined;
  return `reads as "${describePlan(best.plan)}", and the template computes "${describePlan(plan)}".`;
}

async function agrees(catalog: Catalog, { plan, answer }: Example, read: Plan): Promise<boolean> {
  if (isFlat(read) && planDifferences(plan, read).length > 0) return false;
  const given = (await runPlan(catalog, read, { evidenceRows: 0 })).answer;
  // The highest value may be read as the row that has it.
  if (typeof answer === "number" && Array.isArray(given)) {
    return given.length > 0 && given.every((row) => Object.values(row).some((cell) => sameValue(cell, answer)));
  }
  if (!Array.isArray(answer)) return sameAnswer(given, answer);
  // A reading may add a column that says which row is meant.
  return Array.isArray(given) && answerColumns(plan).every((name) => answerColumns(read).includes(name));
}
