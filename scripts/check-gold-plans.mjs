// Runs each check's gold conditions through the engine, and fails unless every expected answer comes back.
// Usage: node scripts/check-gold-plans.mjs CHECKS.jsonl CATALOG
import { readFileSync } from "node:fs";
import { Catalog } from "../dist/catalog/catalog.js";
import { runPlan } from "../dist/engine/run-plan.js";
import { sameAnswer } from "../dist/plan/answer.js";

// The checks give cells as typed, with the files' own marks for a missing one.
const MISSING = [null, "", "nan", "NaN", "n.a.", "na", "-"];

function planOf({ table, tool, conditions, answer_columns: columns, aggregate }) {
  if (tool === "making_judge") return { table, tool, conditions };
  if (tool === "calculate_data") return { table, tool, conditions, aggregate, column: columns[0] };
  return { table, tool, conditions, select: columns };
}

function comparable(answer) {
  if (!Array.isArray(answer)) return answer;
  const rows = answer.map((row) => Object.values(row).map((cell) => (MISSING.includes(cell) ? null : cell)));
  return rows.filter((row) => row.some((cell) => cell !== null));
}

const [file, folder] = process.argv.slice(2);
const checks = readFileSync(file, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const catalog = await Catalog.open(folder);
let right = 0;
for (const [at, check] of checks.entries()) {
  const { answer } = await runPlan(catalog, planOf(check)).catch((error) => ({ answer: [{ error: error.message }] }));
  const expected = check.expect.boolean ?? check.expect.number ?? check.expect.rows;
  if (sameAnswer(comparable(answer), comparable(expected))) right++;
  else console.error(`Line ${at + 1}: ${JSON.stringify({ expected, answer }).slice(0, 400)}`);
}
await catalog.close();
console.log(`The engine reproduces ${right} of ${checks.length} answers from their gold conditions.`);
process.exitCode = right === checks.length ? 0 : 1;
