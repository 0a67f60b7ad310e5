import type { Catalog } from "../catalog/catalog.ts";
import type { RunOptions } from "../engine/run-plan.ts";
import { sameAnswer } from "../plan/answer.ts";
import { describePlan } from "../plan/describe.ts";
import { skippingLimits } from "../plan/plan.ts";
import { inTable } from "../reader/candidates.ts";
import { holds } from "../reader/ranker/confidence.ts";
import type { Candidate, Reading } from "../reader/reading.ts";
import { isAnswer, type Run, tryReading, weigh } from "../reader/weigh.ts";
import { CatatqaError } from "../support/errors.ts";
import { counted, listed, shellWord } from "../support/words.ts";
import { absentLabelWarnings } from "./absent-labels.ts";
import { absenceWarnings, suggestionsFor } from "./absent-values.ts";
import { asksForExactValues } from "./limits.ts";
import { mixedUnits } from "./mixed-units.ts";
import { type Alternative, declined, type Reply, SHOWN_ROWS } from "./reply.ts";
import { replyTo } from "./result-reply.ts";

const MOST_OFFERED = 3;
/** A rival with less belief than this does not make a question ambiguous, though it is still offered. */
const LEAST_RIVAL = 0.15;
/** A reading with less belief than this is not offered beside two better ones. */
const LEAST_THIRD = 0.005;

export interface DecideOptions extends RunOptions {
  reading?: number;
  /** The question before was declined, so one that builds on it is only offered. */
  isAfterDeclined?: boolean;
  /** As it was asked, since it may say to leave limits out. */
  question?: string;
}

/** A reply with the readings behind its alternatives. */
interface Decision {
  reply: Reply;
  offered: Candidate[];
}

/** Answers where the reader is sure enough, and otherwise offers its best readings. `reading` runs one of those. */
export async function decide(catalog: Catalog, reading: Reading, options: DecideOptions): Promise<Reply> {
  const { reply, offered } = await decision(catalog, reading, options);
  if (options.reading === undefined) return reply;
  const picked = offered[options.reading - 1];
  if (!picked)
    throw new CatatqaError(
      "usage",
      `There is no reading ${options.reading}: this question has ${counted(offered.length, "reading")} to pick from.`,
    );
  const own = await replyFrom(catalog, await tryReading(catalog, picked, options));
  const aliases = picked.loose.flatMap(({ words, column, value }) =>
    value === undefined && catalog.table(picked.table).columns.some(({ name }) => name === column)
      ? { table: picked.table, column, alias: words }
      : [],
  );
  return aliases.length > 0 ? { ...own, aliases } : own;
}

async function decision(catalog: Catalog, reading: Reading, options: DecideOptions): Promise<Decision> {
  const [first, ...others] = reading.candidates;
  if (!first) return { reply: declined("unanswerable", reading.problem ?? ""), offered: [] };
  const { best, rivals, objection: unsure, confidence: exact } = await weigh(catalog, [first, ...others], options);
  const confidence = Number(exact.toFixed(2));
  const isAdrift = options.isAfterDeclined && first.followsUp;
  const mixed = best.result && !unsure ? await mixedUnits(catalog, best.candidate.plan, options) : undefined;
  const objection = isAdrift ? "This builds on a question that was not answered." : (unsure ?? mixed);
  const quiet = { ...options, evidenceRows: 0 };

  const twin = objection && !rivals.length ? undefined : await disagreeingTwin(catalog, best, reading, quiet);
  if (objection || twin) {
    const tried = [best, ...(twin ? [twin] : []), ...rivals];
    const choices = (await choicesAmong(catalog, tried, others, quiet)).map(offerable);
    const { runs, warnings } = await withNearValues(catalog, choices, quiet);
    const isTorn = twin || rivals.some(({ candidate, result }) => result && candidate.probability >= LEAST_RIVAL);
    const isAmbiguous = isTorn && !isAdrift && !mixed && runs.length > 1 && (!objection || first.unplaced.length === 0);
    const reason = twin
      ? `The question fits ${counted(reading.twins.length + 1, "table")} alike, and their answers differ.`
      : "The question can be read in several ways, which give different answers.";
    const alternatives = runs.map((run, at) => alternativeOf(run, at, isAmbiguous ? runs : []));
    const rest = {
      tables: [first.table],
      plan: first.plan,
      reading: describePlan(first.plan),
      confidence,
      warnings,
      alternatives,
    };
    const reply = isAmbiguous
      ? declined("ambiguous", reason, rest)
      : declined("unanswerable", objection ?? reason, rest);
    return { reply, offered: runs.map(({ candidate }) => candidate) };
  }

  const isOpen = best.result?.passedOver !== undefined;
  const wantsExactValues = isOpen && asksForExactValues(catalog, options.question ?? "", best.candidate.plan);
  const reply = await replyFrom(catalog, wantsExactValues ? offerable(best) : best);
  if (isOpen && reply.alternatives.length > 0)
    return { reply: { ...reply, confidence }, offered: [offerable(best).candidate] };
  const suggestions = reply.evidence?.matched === 0 ? await suggestionsFor(catalog, best.candidate) : [];
  const runnersUp = others.filter(
    ({ doubts, table }) => reply.status !== "no_match" && doubts.length === 0 && catalog.table(table).data,
  );
  const offered = [...suggestions, ...runnersUp].slice(0, MOST_OFFERED);
  return {
    reply: { ...reply, confidence, alternatives: offered.map((candidate, at) => alternativeOf({ candidate }, at, [])) },
    offered,
  };
}

/** Where a whole reading tests a label that occurs nowhere, the labels near it help more than readings that drop words. */
async function withNearValues(
  catalog: Catalog,
  runs: Run[],
  options: RunOptions,
): Promise<{ runs: Run[]; warnings: string[] }> {
  const whole = runs.filter(({ candidate }) => candidate.unplaced.length === 0);
  const lacking = whole[0]?.candidate;
  if (!lacking?.absent.some(({ value }) => typeof value === "string")) return { runs, warnings: [] };
  const near = await Promise.all(
    (await suggestionsFor(catalog, lacking)).map((one) => tryReading(catalog, one, options)),
  );
  const offered = new Set([...runs.slice(0, 1), ...whole, ...near.filter(({ result }) => result), ...runs]);
  return { runs: [...offered].slice(0, MOST_OFFERED), warnings: await absentLabelWarnings(catalog, lacking.plan, {}) };
}

/** A reading whose answer passes over limits says so. */
function offerable(run: Run): Run {
  const { candidate, result } = run;
  return result?.passedOver ? { ...run, candidate: { ...candidate, plan: skippingLimits(candidate.plan) } } : run;
}

/** The same reading in a table that fits alike, if one gives another answer. */
async function disagreeingTwin(
  catalog: Catalog,
  { candidate, result, answer = null }: Run,
  { twins }: Reading,
  options: RunOptions,
): Promise<Run | undefined> {
  for (const table of result ? twins : []) {
    const twin = await tryReading(catalog, inTable(candidate, table), options);
    if (isAnswer(twin.answer) && !sameAnswer(twin.answer ?? null, answer)) return twin;
  }
  return undefined;
}

/** The likeliest readings that run, no two with the same answer. The first stays even if it finds no rows. */
async function choicesAmong(
  catalog: Catalog,
  tried: Run[],
  candidates: Candidate[],
  options: RunOptions,
): Promise<Run[]> {
  const chosen: Run[] = [];
  for (const candidate of new Set([...tried.map((run) => run.candidate), ...candidates])) {
    if (chosen.length === MOST_OFFERED || (chosen.length > 1 && candidate.probability < LEAST_THIRD)) break;
    const run =
      tried.find((one) => one.candidate === candidate && one.result) ?? (await tryReading(catalog, candidate, options));
    const isNew = !chosen.some(({ answer }) => holds(answer, run.answer));
    if (run.result && isNew && (isAnswer(run.answer) || candidate === tried[0]?.candidate)) chosen.push(run);
  }
  return chosen;
}

function alternativeOf({ candidate, answer }: Run, at: number, among: Run[]): Alternative {
  const { plan, table, unplaced } = candidate;
  const differsByTable = among.length > 0 && new Set(among.map((other) => other.candidate.table)).size === among.length;
  return {
    plan,
    reading: withLooseWords(describePlan(plan), candidate),
    answer: Array.isArray(answer) ? answer.slice(0, SHOWN_ROWS) : answer,
    ...(unplaced.length > 0 && { leavesOut: unplaced }),
    option: differsByTable ? `--table ${shellWord(table)}` : `--reading ${at + 1}`,
  };
}

async function replyFrom(catalog: Catalog, { candidate, result, problem = "" }: Run): Promise<Reply> {
  const { plan, table, unplaced, assumptions } = candidate;
  if (!result) return declined("unanswerable", problem, { tables: [table], plan, reading: describePlan(plan) });
  const reply = replyTo(plan, result);
  const passed = unplaced.length > 0 ? [`Passed over: ${listed(unplaced.map((words) => `"${words}"`))}.`] : [];
  const warnings = [
    ...(await absenceWarnings(catalog, candidate, result.evidence.matched)),
    ...reply.warnings,
    ...assumptions,
    ...passed,
  ];
  return { ...reply, reading: withLooseWords(reply.reading ?? "", candidate), warnings };
}

function withLooseWords(reading: string, { loose, derivation }: Candidate): string {
  const links = new Set([
    ...derivation.lattice.slips.map(({ typed, meant }) => `"${typed}" as "${meant}"`),
    ...loose.map(({ words, column, value }) => `"${words}" as ${value ?? column}`),
  ]);
  return links.size > 0 ? `${reading} (taking ${listed([...links])})` : reading;
}
