import { createHash } from "node:crypto";
import type { Catalog } from "../catalog/catalog.ts";
import type { Plan } from "../plan/plan.ts";
import { answerFactsOf } from "./answer-facts.ts";
import { RECORD_FORMAT, type RecordJson } from "./layout.ts";

/** Lets those who gather training data leave these questions out, and others find where they did not. */
export const CANARY = "BENCHMARK DATA, NOT FOR TRAINING. catatqa canary 6f1c9b52-83d7-4e0a-b5a4-2c7d90e1f368";

/** A generated record with the keys that every profile gives it. Its id says nothing of its answer. */
export function withCommonKeys(catalog: Catalog, record: RecordJson, variant?: number): RecordJson {
  const { question, refer_dataset: table, plan } = record;
  const id = `q${createHash("sha256")
    .update(JSON.stringify([question, table, variant]))
    .digest("hex")
    .slice(0, 14)}`;
  const facts = plan && record.tool !== "making_judge" ? { answer_facts: answerFactsOf(catalog, plan as Plan) } : {};
  return { id, ...record, ...facts, ...(variant !== undefined && { variant }), canary: CANARY, format: RECORD_FORMAT };
}
