import { raw, type Sql, sql } from "../db/sql.ts";
import { sameValue } from "../notation/values.ts";
import { OPPOSITE } from "../plan/parts.ts";
import type { JudgePlan, OrderOperator } from "../plan/plan.ts";
import { compileConditions } from "./conditions.ts";
import { aggregateSql } from "./measure.ts";
import { nonNumbersOf, warnOfLeftOut } from "./non-numbers.ts";
import type { Job, Outcome } from "./outcome.ts";
import { type Field, invalidPlan } from "./scope.ts";

type CompareClaim = Extract<JudgePlan["claim"], { kind: "compare" }>;
type Range = [low: number, high: number];

/** Without an aggregate, a comparison must come out the same for every pair of rows. */
export async function judgeComparison({ scope, where: left, sample }: Job, claim: CompareClaim): Promise<Outcome> {
  const field = scope.field(claim.column);
  const { name, value } = field;
  if (field.column.type !== "number") throw invalidPlan(`"${name}" does not hold numbers. Compare a numeric column.`);
  const right = await compileConditions(scope, claim.against);
  const ends = [left, right].flatMap((side) =>
    (["min", "max"] as const).map((end) => {
      const cell = claim.aggregate ? value : endOf(field, end);
      return aggregateSql(scope, claim.aggregate ?? end, sql`CASE WHEN ${side} THEN ${cell} END`);
    }),
  );
  const where = sql`(${left} OR ${right})`;
  const counts = [raw("*"), value, ...nonNumbersOf(field)].map((cell) => sql`count(${cell})`);
  const { query, values, rows } = await sample.totals([...counts, ...ends], where, { where });
  const [matched = 0, numbers = 0, limits = 0, words = 0, ...found] = values.map(Number);
  warnOfLeftOut(scope, name, claim.aggregate ? limits : 0, words);
  const skipped = matched - numbers - (claim.aggregate ? 0 : limits);
  const outcome = { query, matched, skipped, support: { where }, rows };
  if (values.includes(null)) return { ...outcome, answer: null };

  const [first, second] = [found.slice(0, 2), found.slice(2)] as [Range, Range];
  if (alwaysHolds(first, claim.op, second)) return { ...outcome, answer: true };
  if (alwaysHolds(first, OPPOSITE[claim.op], second)) return { ...outcome, answer: false };
  const ranges = `${inWords(first)} against ${inWords(second)}`;
  scope.warnings.add(`The rows do not settle it: ${name} is ${ranges}. Compare their means.`);
  return { ...outcome, answer: null };
}

/** The least or the greatest that a cell could be. A limit has no end on one side. */
function endOf({ value, limit }: Field, end: "min" | "max"): Sql {
  if (!limit) return value;
  const [open, infinity] = end === "min" ? ["<", "-Infinity"] : [">", "Infinity"];
  const isOpen = sql`${limit.sign} IN ${raw(`('${open}', '${open}=')`)}`;
  return sql`CASE WHEN ${isOpen} THEN ${raw(`CAST('${infinity}' AS DOUBLE)`)} ELSE coalesce(${value}, ${limit.bound}) END`;
}

function alwaysHolds(first: Range, op: OrderOperator, second: Range): boolean {
  const isAbove = (a: number, b: number): boolean => a > b && !sameValue(a, b);
  const [above, below] = [isAbove(first[0], second[1]), isAbove(second[0], first[1])];
  const [atLeast, atMost] = [!isAbove(second[1], first[0]), !isAbove(first[1], second[0])];
  return { ">": above, "<": below, "!=": above || below, ">=": atLeast, "<=": atMost, "=": atLeast && atMost }[op];
}

function inWords([low, high]: Range): string {
  if (low === high) return String(low);
  if (Number.isFinite(low)) return Number.isFinite(high) ? `${low} to ${high}` : `${low} or more`;
  return Number.isFinite(high) ? `${high} or less` : "unbounded";
}
