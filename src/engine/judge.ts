import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import { conditionColumns, leavesOf } from "../plan/parts.ts";
import type { Condition, JudgePlan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { compileConditions, oppositeOf } from "./conditions.ts";
import { judgeComparison } from "./judge-comparison.ts";
import type { Job, Outcome } from "./outcome.ts";
import type { Scope } from "./scope.ts";

export async function judge(job: Job, { claim }: JudgePlan): Promise<Outcome> {
  if (claim?.kind === "every") {
    const outcome = await judgeEvery(job, claim.conditions);
    return claim.negated && outcome.answer !== null ? { ...outcome, answer: !outcome.answer } : outcome;
  }
  if (claim?.kind === "compare") return judgeComparison(job, claim);
  const { where, sample } = job;
  const { query, values, rows } = await sample.totals([raw("count(*)")], where, { where });
  const matched = Number(values[0]);
  return {
    answer: claim ? matched === 0 : matched > 0,
    query,
    matched,
    skipped: 0,
    support: { where, count: matched },
    rows,
  };
}

/** A row that lacks the claimed cells is skipped, and is no counter-example. One that a limit leaves open could be. */
async function judgeEvery({ scope, where, sample }: Job, conditions: Condition[]): Promise<Outcome> {
  const holds = await compileConditions(scope, conditions);
  const fails = await refutation(scope, { all: conditions });
  const isOpen = await unsettled(scope, conditions);
  const counts = [raw("true"), holds, fails, isOpen].map((test) => sql`count(CASE WHEN ${test} THEN 1 END)`);
  const { query, values, rows } = await sample.totals(counts, where, {
    rank: sql`CASE WHEN ${fails} THEN 0 ELSE 1 END`,
  });
  const [matched = 0, holding = 0, failing = 0, open = 0] = values.map(Number);
  if (failing > 0) scope.warnings.add(`The condition on every row fails in ${counted(failing, "row")}.`);
  else if (open > 0)
    scope.warnings.add(
      `The rows do not settle it: the claim is left open in ${counted(open, "row")} by a limit or a word in place of a number.`,
    );
  return {
    answer: failing > 0 ? false : holding > 0 && open === 0 ? true : null,
    query,
    matched,
    skipped: matched - holding - failing,
    support: { where: failing > 0 ? sql`${where} AND ${fails}` : where, count: failing || matched },
    rows,
  };
}

/** SQL that is true where some condition is not met, and a limit or a word stands in place of one of its numbers. */
async function unsettled(scope: Scope, conditions: Condition[]): Promise<Sql> {
  const parts = [raw("false")];
  for (const condition of conditions) {
    const signs = conditionColumns([condition]).flatMap((name) => scope.field(name).limit?.sign ?? []);
    if (signs.length === 0) continue;
    const unmet = await compileConditions(scope, [{ not: condition }]);
    parts.push(sql`(${unmet} AND coalesce(${joinSql([...signs, raw("NULL")])}) IS NOT NULL)`);
  }
  return joinSql(parts, " OR ");
}

/** SQL that is true where a row's cells show that the condition does not hold. */
async function refutation(scope: Scope, condition: Condition): Promise<Sql> {
  if ("all" in condition) {
    const parts: Sql[] = [];
    for (const part of condition.all) parts.push(await refutation(scope, part));
    return sql`(${joinSql(parts, " OR ")})`;
  }
  const opposite = "column" in condition && oppositeOf(condition);
  const unmet = await compileConditions(scope, opposite ? [{ not: condition }, opposite] : [{ not: condition }]);
  const leaves = leavesOf([condition]);
  const needsNoCell = "not" in condition || leaves.some(({ op }) => op === "missing" || op === "present");
  if (opposite || needsNoCell) return sql`(${unmet})`;
  // "Pt is in M1, M2 or M3" fails in a row that has only an M1.
  const isKnown = (name: string): Sql => sql`${scope.field(name).value} IS NOT NULL`;
  const known = leaves.map((leaf) => joinSql(conditionColumns([leaf]).map(isKnown), " AND "));
  return sql`(${unmet} AND (${joinSql(known, " OR ")}))`;
}
