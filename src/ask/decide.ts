import type { Catalog } from "../catalog/catalog.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import { sameAnswer } from "../plan/answer.ts";
import { describePlan } from "../plan/describe.ts";
import type { Plan } from "../plan/plan.ts";
import type { Candidate } from "../reader/reading.ts";
import { CatatqaError } from "../support/errors.ts";
import { absenceWarnings, suggestionsFor } from "./absent-values.ts";
import { type Alternative, declined, type Reply } from "./reply.ts";
import { replyTo } from "./result-reply.ts";

/** A plan leads clearly when no other scores within this of it. */
const CLEAR_LEAD = 0.3;
/** A whole plan is still taken where one that leaves words out scores up to this much more. */
const DOUBTFUL_LEAD = 0.7;
/** A plan further behind than this is not worth offering. */
const RUNNER_UP_REACH = 1.5;
const MOST_RIVALS = 4;
const MOST_RUNNERS_UP = 3;

/** Answers when the best plan explains the whole question and leads clearly, or when the close plans agree. */
export async function decide(
  catalog: Catalog,
  candidates: readonly Candidate[],
  options: RunOptions & { reading?: number },
): Promise<Reply> {
  const [first] = candidates;
  if (!first) return declined("unanswerable", "The question has too many values to read. Split it into shorter ones.");
  const hasData = ({ plan }: Candidate): boolean => catalog.table(plan.table).data !== undefined;
  const usable = candidates.filter((candidate) => candidate.doubts.length === 0 && hasData(candidate));
  const [best] = usable;
  if (!best || first.isBeyondPlans || best.score < first.score - (hasData(first) ? DOUBTFUL_LEAD : CLEAR_LEAD)) {
    const reason = hasData(first) || first.doubts.length > 0 ? first.doubts.join(" ") : noData(first.plan);
    return declined("unanswerable", reason, {
      tables: [first.plan.table],
      plan: first.plan,
      reading: describePlan(first.plan),
    });
  }

  const close = usable.filter(({ score }) => score > best.score - CLEAR_LEAD).slice(0, MOST_RIVALS);
  const picked = options.reading === undefined ? best : close[options.reading - 1];
  if (!picked)
    throw new CatatqaError("usage", `There is no reading ${options.reading}: this question has ${close.length}.`);
  const reply = await run(catalog, picked, options);
  const others = options.reading === undefined ? close.slice(1) : [];
  const rivals = await Promise.all(others.map((rival) => run(catalog, rival, { ...options, evidenceRows: 0 })));
  if (rivals.some((rival) => !sameAnswer(rival.answer, reply.answer))) return ambiguous([reply, ...rivals]);

  const runnersUp = usable
    .filter((candidate) => candidate !== picked && candidate.score > best.score - RUNNER_UP_REACH)
    .slice(0, MOST_RUNNERS_UP);
  const isEmpty = reply.evidence?.matched === 0;
  const suggestions = isEmpty ? await suggestionsFor(catalog, picked) : [];
  const absences = reply.evidence ? await absenceWarnings(catalog, picked) : [];
  return {
    ...reply,
    warnings: [...absences, ...reply.warnings, ...picked.assumptions],
    alternatives:
      reply.status === "no_match"
        ? suggestions
        : [...suggestions, ...runnersUp.map(({ plan }) => ({ plan, reading: describePlan(plan) }))],
  };
}

export function noData({ table }: Plan): string {
  return `The table that fits best, ${table}, has annotations but no data. Add its file with "add".`;
}

/** A plan that the engine refuses, such as a mean of text, makes the question unanswerable and is no failure. */
async function run(catalog: Catalog, { plan }: Candidate, options: RunOptions): Promise<Reply> {
  try {
    return replyTo(plan, await runPlan(catalog, plan, options));
  } catch (error) {
    if (!(error instanceof CatatqaError) || error.code !== "invalid_plan") throw error;
    return declined("unanswerable", error.message, { tables: [plan.table], plan, reading: describePlan(plan) });
  }
}

function ambiguous(replies: Reply[]): Reply {
  const tables = replies.flatMap((reply) => reply.tables);
  const alternatives = replies.flatMap(({ plan, answer }, at): Alternative[] => {
    if (!plan) return [];
    const isOnlyOne = tables.filter((table) => table === plan.table).length === 1;
    const name = /^[\w.-]+$/.test(plan.table) ? plan.table : `'${plan.table.replaceAll("'", "'\\''")}'`;
    const sample = Array.isArray(answer) ? answer.slice(0, 5) : answer;
    return [
      {
        plan,
        reading: describePlan(plan),
        answer: sample,
        option: isOnlyOne ? `--table ${name}` : `--reading ${at + 1}`,
      },
    ];
  });
  const reason = `The question fits ${replies.length} readings equally well, and they disagree.`;
  return declined("ambiguous", reason, {
    tables: [...new Set(tables)],
    plan: replies[0]?.plan,
    reading: replies[0]?.reading,
    alternatives,
  });
}
