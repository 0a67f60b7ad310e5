import type { JudgePlan } from "../../plan/plan.ts";
import { STATISTICS } from "../mentions/cues.ts";
import { isCopula } from "../mentions/tokens.ts";
import { EXISTENTIALS } from "../vocabulary/claims.ts";
import type { Clause } from "./conditions.ts";
import type { Draft } from "./draft.ts";
import { readExclusive } from "./exclusive.ts";
import { measureOf, runsDownward } from "./request.ts";

type Comparison = Omit<Extract<JudgePlan["claim"], { kind: "compare" }>, "against"> & { splitAt: number };

const conditionsOf = (clauses: readonly Clause[]): JudgePlan["conditions"] =>
  clauses.flatMap(({ conditions }) => conditions);

/** The two-sided comparison in "is Pt denser than Au?", if there is one. */
export function readComparison(draft: Draft): Comparison | undefined {
  const { tokens } = draft.context;
  const cue = draft
    .cues("higher", "lower")
    .find(({ from }) => !draft.bindings.some(({ phrase }) => phrase?.words.has(from)));
  if (!cue) return undefined;
  const than = tokens.findIndex(({ lower }, at) => at >= cue.to && lower === "than");
  const splitAt = than < 0 ? cue.to : than;
  const sides = [true, false].map((isLeft) => draft.bindings.some(({ value }) => value.from < splitAt === isLeft));
  if (sides.includes(false)) return undefined;
  const [statistic] = draft.cues(...STATISTICS.filter((kind) => kind !== "stddev"));
  const unused = draft.freePhrases.filter(
    ({ field, cover }) =>
      field.column.type === "number" && !field.flag && cover > 0.2 && !field.column.annotation.holds,
  );
  const measure = measureOf(draft, statistic ?? cue) ?? (unused.length === 1 ? unused[0] : undefined);
  if (!measure) return undefined;
  for (const same of draft.phrases.filter(({ field }) => field === measure.field)) draft.use(same, "answer");
  for (const span of [cue, ...draft.cues(...STATISTICS).filter(({ kind }) => kind === statistic?.kind)])
    draft.take(span);
  const aggregate = statistic?.kind as Comparison["aggregate"];
  return {
    kind: "compare",
    column: measure.field.names[0] ?? "",
    op: (cue.kind === "higher") !== runsDownward(draft, cue, measure) ? ">" : "<",
    ...(aggregate && { aggregate }),
    splitAt,
  };
}

export function judgePlan(draft: Draft, clauses: readonly Clause[], comparison: Comparison | undefined): JudgePlan {
  const { tokens, lexicon } = draft.context;
  const common = { table: lexicon.table.name, tool: "making_judge" } as const;
  for (const cue of draft.cues("verify", "ask")) draft.take(cue);
  if (clauses.length === 0) draft.doubts.push(`The question states nothing that ${lexicon.table.name} can check.`);
  else draft.add({ hasAnswer: 1 });
  const every = draft
    .cues("every")
    .find(({ from }) => !draft.explained.has(from) && clauses.some(({ to }) => to > from));
  const claimOfAll = (claimed: readonly Clause[]): JudgePlan => ({
    ...common,
    conditions: conditionsOf(clauses.filter((clause) => !claimed.includes(clause))),
    claim: { kind: "every", conditions: conditionsOf(claimed) },
  });
  const exclusive = readExclusive(draft, clauses, !comparison && !every);
  if (exclusive) return claimOfAll(exclusive);

  if (comparison) {
    const { splitAt, ...claim } = comparison;
    const [left, right] = [clauses.filter(({ from }) => from < splitAt), clauses.filter(({ from }) => from >= splitAt)];
    // What one side says and the other does not contradict holds for both: "an O vacancy in MgO than in TiO2".
    const shared = (side: Clause[], other: Clause[]): Clause[] =>
      side.filter(({ field }) => !other.some((one) => one.field === field));
    if (shared(left, right).length === left.length) draft.doubts.push("It is not clear which two things are compared.");
    return {
      ...common,
      conditions: conditionsOf([...left, ...shared(right, left)]),
      claim: { ...claim, against: conditionsOf([...shared(left, right), ...right]) },
    };
  }

  if (!every) {
    reviewSubject(draft, clauses);
    return { ...common, conditions: conditionsOf(clauses) };
  }
  draft.take(every);
  const isAdverb = tokens[every.from]?.lower === "always";
  const verb = isAdverb
    ? every.from
    : tokens.findIndex(
        ({ lower }, at) =>
          at > every.from &&
          /^(have|has|reach|show|give|use|contain)$/.test(lower) &&
          !/^(that|which)$/.test(tokens[at - 1]?.lower ?? ""),
      );
  const afterVerb = verb < 0 ? [] : clauses.filter(({ to }) => to > verb);
  // A closing "when ..." or "on ..." narrows the rows, and is no part of the claim.
  const narrowing = afterVerb.findIndex(
    (clause, at) => at > 0 && !tokens.slice(afterVerb[at - 1]?.to, clause.from).some(({ lower }) => lower === "and"),
  );
  return claimOfAll(
    afterVerb.length > 0 ? afterVerb.slice(0, narrowing < 0 ? undefined : narrowing) : clauses.slice(-1),
  );
}

/** "Is the overall mass above 10 g?" picks no row, and does not ask whether there is one. */
function reviewSubject(draft: Draft, clauses: readonly Clause[]): void {
  const { tokens, lexicon } = draft.context;
  const [clause] = clauses;
  if (clauses.length !== 1 || clause?.field.column.type !== "number" || lexicon.table.rows < 2) return;
  const isDefinite = isCopula(tokens[0]) && tokens[1]?.lower === "the" && draft.distance(2, clause.from) < 0.4;
  const isBound = clause.conditions.every((one) => "value" in one && one.op !== "=");
  if (isDefinite && isBound && !tokens.some(({ lower }) => EXISTENTIALS.includes(lower) || lower === "never"))
    draft.refuse(`${clause.field.column.name} has many values. Ask about any row, all rows or a statistic.`);
}
