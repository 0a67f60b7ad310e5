import { createHash } from "node:crypto";
import type { Catalog } from "../catalog/catalog.ts";
import type { Plan } from "../plan/plan.ts";
import { answerFactsOf, type ColumnFacts } from "./answer-facts.ts";
import { RECORD_FORMAT, type RecordJson } from "./layout.ts";

/** Lets those who gather training data leave these questions out, and others find where they did not. */
export const CANARY = "BENCHMARK DATA, NOT FOR TRAINING. catatqa canary 6f1c9b52-83d7-4e0a-b5a4-2c7d90e1f368";

/** Generated records with the keys that every profile gives them. An id says nothing of its answer. */
export function withCommonKeys(catalog: Catalog, records: readonly RecordJson[], variant?: number): RecordJson[] {
  // The questions of one template differ only in their values.
  const known = new Map<unknown, ColumnFacts[]>();
  const factsOf = ({ plan, template_id: template }: RecordJson): ColumnFacts[] => {
    const facts = known.get(template) ?? answerFactsOf(catalog, plan as Plan);
    if (template) known.set(template, facts);
    return facts;
  };
  return records.map((record) => {
    const { question, refer_dataset: table, plan } = record;
    const id = `q${createHash("sha256")
      .update(JSON.stringify([question, table, variant]))
      .digest("hex")
      .slice(0, 14)}`;
    const facts = plan && record.tool !== "making_judge" ? { answer_facts: factsOf(record) } : {};
    return {
      id,
      ...record,
      ...facts,
      ...(variant !== undefined && { variant }),
      canary: CANARY,
      format: RECORD_FORMAT,
    };
  });
}
