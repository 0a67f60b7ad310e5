import { type QuestionType, TYPE_NAMES } from "../benchmark/record.ts";
import { BASELINE_NAMES, BASELINES } from "../evaluate/baselines.ts";
import type { Comparison } from "../evaluate/compare.ts";
import type { Bounds, RunEstimate } from "../evaluate/dry-run.ts";
import type { RunProgress } from "../evaluate/evaluate.ts";
import type { Standing } from "../evaluate/leaderboard.ts";
import { FAILED_STAGES, HEADLINE_METRICS, METRIC_NAMES, METRICS } from "../evaluate/metrics.ts";
import type { Estimate } from "../evaluate/statistics.ts";
import type { Counts, RunSummary } from "../evaluate/summary.ts";
import type { Breakdown, ByMetric, Cluster } from "../evaluate/tally.ts";
import { counted, grouped } from "../support/words.ts";
import { textTable } from "./text-table.ts";

const share = (value: number | null | undefined): string => value?.toFixed(3) ?? "";
const signed = (value: number): string => `${value > 0 ? "+" : ""}${share(value)}`;
const interval = ({ low, high }: Estimate, format: typeof signed = share): string =>
  `${format(low)} to ${format(high)}`;

/** A run's scores for a terminal: every metric overall, then the main ones for each group of questions. */
export function summaryText(summary: RunSummary): string {
  const { solver, model, questions, scored, scores, gold, usage } = summary;
  const measured = METRICS.flatMap((metric) => {
    const score = scores.overall[metric];
    return score ? [{ name: METRIC_NAMES[metric], ...score }] : [];
  });
  const hasUnusable = measured.some(({ unusable }) => unusable > 0);
  const overall = textTable(
    ["metric", "score", "95% interval", "questions", ...(hasUnusable ? ["unusable replies", "without them"] : [])],
    measured.map((one) => [
      one.name,
      share(one.value),
      interval(one),
      grouped(one.n),
      one.unusable,
      share(one.withoutUnusable),
    ]),
  );
  const stages = Object.entries(summary.attempts).map(([stage, { ok: _, ...misses }]) => [stage, countsText(misses)]);
  const facts = [
    ["Wrong answers by the first stage that failed", countsText(summary.failedStages, FAILED_STAGES)],
    ...stages.map(([stage = "", text]) => [
      `No result for ${stage === "onGoldTable" ? "the gold table's chain" : stage}`,
      text,
    ]),
    ["Requests", countsText(summary.requests)],
    ["Retries", countsText(summary.retries)],
    ["Tokens", usage.input > 0 ? `${grouped(usage.input)} in, ${grouped(usage.output)} out` : ""],
    ["Cost", summary.cost?.toFixed(summary.cost < 1 ? 4 : 2) ?? ""],
  ];
  const extent =
    scored < questions ? `${grouped(scored)} of ${counted(questions, "question")}` : counted(scored, "question");
  const parts = [
    `${solver}${model ? ` with ${model}` : ""}: ${extent}, against the ${gold.choice} answers${summary.complete ? "" : " (incomplete)"}`,
    ...(measured.length > 0 ? [overall, worthText(summary), groupsText(scores, ({ value }) => share(value))] : []),
    facts.flatMap(([name, text]) => (text ? `${name}: ${text}` : [])).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function countsText(counts: Counts, order: readonly string[] = Object.keys(counts)): string {
  return order
    .flatMap((name) => (counts[name] ? `${name.replaceAll("_", " ")} ${grouped(counts[name])}` : []))
    .join(", ");
}

function groupsText<T extends Estimate>(scores: Breakdown<ByMetric<T>>, cell: (score: T) => string): string {
  const kinds = Object.entries(scores.byKind);
  const groups: [name: string, scores: ByMetric<T>][] = [
    ...Object.entries(scores.byType).flatMap(([type, all]): [string, ByMetric<T>][] => [
      [TYPE_NAMES[type as QuestionType], all],
      ...Object.entries(scores.byTypeAndLevel[type as QuestionType] ?? {}).map(
        ([level, some]): [string, ByMetric<T>] => [`· ${level}`, some],
      ),
    ]),
    ...Object.entries(scores.byLevel).map(([level, some]): [string, ByMetric<T>] => [`All ${level}`, some]),
    ...(kinds.length > 1 ? kinds : []).map(([kind, some]): [string, ByMetric<T>] => [
      `All ${kind.replace("_", " ")}`,
      some,
    ]),
  ];
  const shown = HEADLINE_METRICS.filter((metric) => scores.overall[metric]);
  return textTable(
    ["", "questions", ...shown.map((metric) => METRIC_NAMES[metric].replace(" ACC", "").toLowerCase())],
    groups.map(([name, some]) => [
      name,
      grouped(Math.max(0, ...Object.values(some).map(({ n }) => n))),
      ...shown.map((metric) => (some[metric] ? cell(some[metric]) : "")),
    ]),
  );
}

export function comparisonText(
  { paired, a, b, differences }: Comparison,
  first: string,
  second: string,
  cluster: Cluster = "template",
): string {
  const rows = METRICS.flatMap((metric) => {
    const difference = differences.overall[metric];
    if (!difference) return [];
    const { value, n, isClear } = difference;
    const scores = [share(a.overall[metric]?.value), share(b.overall[metric]?.value)];
    return [
      [METRIC_NAMES[metric], ...scores, signed(value), interval(difference, signed), grouped(n), isClear ? "*" : ""],
    ];
  });
  return [
    `A is ${first}, B is ${second}: ${counted(paired, "question")} in common`,
    textTable(["metric", "A", "B", "B - A", "95% interval", "questions", ""], rows),
    groupsText(differences, ({ value, isClear }) => `${signed(value)}${isClear ? " *" : ""}`),
    `* The interval, which is paired and clustered by ${cluster}, leaves out zero.`,
  ].join("\n\n");
}

export function leaderboardText(standings: readonly Standing[], cluster: Cluster = "template"): string {
  const rows = standings.map(({ rank, name, answer, strict, beats }) => [
    rank,
    name,
    share(answer.value),
    interval(answer),
    share(strict?.value),
    grouped(answer.n),
    beats.join(", "),
  ]);
  return [
    textTable(["rank", "run", "answer", "95% interval", "strict", "questions", "clearly better than"], rows),
    `Runs share a rank unless a paired interval, clustered by ${cluster} and widened for all the pairs, leaves out zero.`,
  ].join("\n\n");
}

/** What each score is worth: its interval over tables, its spread over epochs, and the baselines. */
function worthText({ scores, clusteredByTable, baselines, epochs }: RunSummary): string {
  const rows = HEADLINE_METRICS.flatMap((metric) => {
    const estimate = clusteredByTable[metric];
    if (!estimate) return [];
    const figures = BASELINES.map((name) => share(baselines[name][metric]));
    return [
      [
        METRIC_NAMES[metric],
        share(scores.overall[metric]?.value),
        ...figures,
        interval(estimate),
        ...(epochs ? [share(epochs[metric]?.deviation)] : []),
      ],
    ];
  });
  const names = BASELINES.map((name) => BASELINE_NAMES[name].toLowerCase());
  return textTable(
    ["baselines", "score", ...names, "95% interval by table", ...(epochs ? ["SD of epochs"] : [])],
    rows,
  );
}

export function estimateText({ solver, questions, requests, inputTokens, outputTokens, cost }: RunEstimate): string {
  const row = (name: string, { least, most }: Bounds, format = grouped): string[] => {
    return [name, format(least), most === null ? "" : format(most)];
  };
  const rows = [row("requests", requests), row("input tokens", inputTokens), row("output tokens", outputTokens)];
  if (cost) rows.push(row("cost", cost, (amount) => amount.toFixed(2)));
  const head = `${solver}: ${counted(questions, "question")}. Nothing was sent or written.`;
  if (requests.least === 0) return `${head} It makes no requests.`;
  const note = "Tokens are rough, and a model that reasons writes many more.";
  return [head, textTable(["", "at least", "at most"], rows), note].join("\n\n");
}

export function progressText({ finished, questions, failed, secondsLeft }: RunProgress): string {
  const [amount, unit] =
    secondsLeft < 90 ? [secondsLeft, "s"] : secondsLeft < 5400 ? [secondsLeft / 60, "min"] : [secondsLeft / 3600, "h"];
  const failures = failed > 0 ? `, ${grouped(failed)} failed` : "";
  return `${grouped(finished)} of ${counted(questions, "question")}${failures}, about ${Math.round(amount)} ${unit} left`;
}
