import { joinSql, type Sql, sql } from "../db/sql.ts";
import { sameValue } from "../notation/values.ts";
import { leavesOf } from "../plan/parts.ts";
import type { Condition, JudgePlan, OrderOperator } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { aggregateSql } from "./calculate.ts";
import { compileConditions } from "./conditions.ts";
import type { Outcome } from "./outcome.ts";
import { invalidPlan, type Scope } from "./scope.ts";

type CompareClaim = Extract<JudgePlan["claim"], { kind: "compare" }>;
type Range = [low: number, high: number];

const OPPOSITE = { "=": "!=", "!=": "=", ">": "<=", "<=": ">", "<": ">=", ">=": "<" } as const;

export async function judge(scope: Scope, { claim }: JudgePlan, where: Sql): Promise<Outcome> {
  if (claim?.kind === "every") return judgeEvery(scope, claim.conditions, where);
  if (claim?.kind === "compare") return judgeComparison(scope, claim, where);
  const query = sql`SELECT count(*) FROM ${scope.from} WHERE ${where}`;
  const matched = (await scope.numbers(query))[0] ?? 0;
  return { answer: claim ? matched === 0 : matched > 0, query, matched, skipped: 0, support: { where } };
}

/** A row that lacks the claimed cells is skipped, and is no counter-example. */
async function judgeEvery(scope: Scope, conditions: Condition[], where: Sql): Promise<Outcome> {
  const holds = await compileConditions(scope, conditions);
  const refutations: Sql[] = [];
  for (const condition of conditions) refutations.push(await refutation(scope, condition));
  const fails = sql`(${joinSql(refutations, " OR ")})`;
  const query = sql`SELECT count(*), count(CASE WHEN ${holds} THEN 1 END), count(CASE WHEN ${fails} THEN 1 END)
    FROM ${scope.from} WHERE ${where}`;
  const [matched = 0, holding = 0, failing = 0] = (await scope.numbers(query)).map(Number);
  if (failing > 0) scope.warnings.add(`The claim fails in ${counted(failing, "row")}.`);
  return {
    answer: failing > 0 ? false : holding > 0 ? true : null,
    query,
    matched,
    skipped: matched - holding - failing,
    support: { where: failing > 0 ? sql`${where} AND ${fails}` : where },
  };
}

async function refutation(scope: Scope, condition: Condition): Promise<Sql> {
  if ("all" in condition) {
    return sql`(${joinSql(await Promise.all(condition.all.map((part) => refutation(scope, part))), " OR ")})`;
  }
  const unmet = await compileConditions(scope, [{ not: condition }]);
  if ("value" in condition && condition.op in OPPOSITE) {
    const opposite = await compileConditions(scope, [{ ...condition, op: OPPOSITE[condition.op as OrderOperator] }]);
    return sql`(${unmet} AND ${opposite})`;
  }
  const leaves = leavesOf([condition]);
  if ("not" in condition || leaves.some(({ op }) => op === "missing" || op === "present")) return unmet;
  const known = leaves.map((leaf) => {
    const names = "other" in leaf ? [leaf.column, leaf.other] : [leaf.column];
    return joinSql(
      names.map((name) => sql`${scope.field(name).value} IS NOT NULL`),
      " AND ",
    );
  });
  return sql`(${unmet} AND (${joinSql(known, " OR ")}))`;
}

/** Without an aggregate, a comparison must come out the same for every pair of rows. */
async function judgeComparison(scope: Scope, claim: CompareClaim, left: Sql): Promise<Outcome> {
  const { name, value, column } = scope.field(claim.column);
  if (column.type !== "number") throw invalidPlan(`"${name}" does not hold numbers. Compare a numeric column.`);
  const right = await compileConditions(scope, claim.against);
  const ends = [left, right].flatMap((side) => {
    const cells = sql`CASE WHEN ${side} THEN ${value} END`;
    return [aggregateSql(scope, claim.aggregate ?? "min", cells), aggregateSql(scope, claim.aggregate ?? "max", cells)];
  });
  const where = sql`(${left} OR ${right})`;
  const query = sql`SELECT count(*), count(${value}), ${joinSql(ends)} FROM ${scope.from} WHERE ${where}`;
  const [matched, used, ...found] = await scope.numbers(query);
  const [first, second] = [found.slice(0, 2), found.slice(2)] as [Range, Range];
  let answer: boolean | null = null;
  if (!found.includes(null)) {
    answer = alwaysHolds(first, claim.op, second)
      ? true
      : alwaysHolds(first, OPPOSITE[claim.op], second)
        ? false
        : null;
    const ranges = `${first.join(" to ")} against ${second.join(" to ")}`;
    if (answer === null) scope.warnings.add(`The rows do not settle it: ${name} is ${ranges}. Compare their means.`);
  }
  return { answer, query, matched: matched ?? 0, skipped: (matched ?? 0) - (used ?? 0), support: { where } };
}

function alwaysHolds(first: Range, op: OrderOperator, second: Range): boolean {
  const isAbove = (a: number, b: number): boolean => a > b && !sameValue(a, b);
  const [above, below] = [isAbove(first[0], second[1]), isAbove(second[0], first[1])];
  const [atLeast, atMost] = [!isAbove(second[1], first[0]), !isAbove(first[1], second[0])];
  return { ">": above, "<": below, "!=": above || below, ">=": atLeast, "<=": atMost, "=": atLeast && atMost }[op];
}
