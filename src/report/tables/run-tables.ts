import { FAILED_STAGES } from "../../evaluate/metrics.ts";
import type { Counts } from "../../evaluate/summary.ts";
import type { ReportRun } from "../runs.ts";
import { inWords, LOSS_NAMES } from "../words.ts";
import { type ReportTable, type TableCell, trimmed } from "./table.ts";

/** How many of a run's answers were right. */
export function rightAnswers({ summary }: ReportRun): number | undefined {
  const score = summary.scores.overall.answer_acc;
  return score && Math.round(score.value * score.n);
}

/** The counts and settings behind the scores. */
export function runTables(runs: readonly ReportRun[]): ReportTable[] {
  const perRun = (cells: (run: ReportRun) => TableCell[]): Pick<ReportTable, "labels" | "rows"> => ({
    labels: ["Run"],
    rows: runs.map((run) => ({ labels: [run.name], run: run.place, cells: cells(run) })),
  });
  const outcomes = namesIn(runs.map(({ summary }) => summary.requests));
  const endings = namesIn(runs.flatMap(({ summary }) => Object.values(summary.attempts)));
  const tables: ReportTable[] = [
    {
      id: "losses",
      title: "Wrong answers by the first stage that failed",
      caption:
        '"Answer only" has no plan to blame. "Gold differs" is the gold plan with another answer than the gold one.',
      columns: ["Right", ...Object.values(LOSS_NAMES)].map((name) => ({ name })),
      ...perRun((run) => [rightAnswers(run), ...FAILED_STAGES.map((stage) => run.summary.failedStages[stage])]),
    },
    {
      id: "requests",
      title: "Requests and tokens",
      caption: "Requests by outcome, over every sitting of a run. One that the model never answered is not scored.",
      columns: [
        ...outcomes.map((outcome) => ({ group: "Requests", name: inWords(outcome).toLowerCase() })),
        ...["input", "output"].map((name) => ({ group: "Tokens", name })),
        { name: "Cost" },
      ],
      ...perRun(({ summary: { requests, usage, cost } }) =>
        Object.keys(requests).length > 0
          ? [...outcomes.map((name) => requests[name]), usage.input, usage.output, cost?.toFixed(cost < 1 ? 4 : 2)]
          : [],
      ),
    },
    {
      id: "stage-endings",
      title: "How the stages ended",
      caption: '"Ok" means that the stage gave a result, right or wrong.',
      labels: ["Run", "Stage"],
      columns: endings.map((ending) => ({ name: inWords(ending) })),
      rows: runs.flatMap(({ name, summary }) =>
        Object.entries(summary.attempts).map(([stage, counts]) => ({
          labels: [name, stage === "onGoldTable" ? "Answer on the gold table" : inWords(stage)],
          cells: endings.map((ending) => counts[ending]),
        })),
      ),
    },
    {
      id: "settings",
      title: "Settings",
      caption: "From each run's manifest. Equal hashes mean the same questions.",
      columns: ["Solver", "Model", "Parameters sent", "Questions' hash", "Started (UTC)", "Version"].map((name) => ({
        name,
      })),
      ...perRun(({ manifest: { settings, sent, startedAt, version } }) => [
        settings.solver,
        settings.model,
        sent.map(describeParameters).join("; ") || undefined,
        settings.questions.slice(0, 10),
        startedAt.slice(0, 16).replace("T", " "),
        version,
      ]),
    },
  ];
  return tables.flatMap(trimmed);
}

/** Every name that has a count, the most frequent first. */
function namesIn(counts: Counts[]): string[] {
  const total = (name: string): number => counts.reduce((sum, some) => sum + (some[name] ?? 0), 0);
  return [...new Set(counts.flatMap(Object.keys))].sort((a, b) => total(b) - total(a));
}

/** The endpoint is left out, since a report is passed around and its address may be private. */
function describeParameters(parameters: Record<string, unknown>): string {
  return Object.entries(parameters)
    .filter(([name]) => name !== "endpoint" && name !== "model")
    .map(([name, value]) => `${name} ${JSON.stringify(value)}`)
    .join(", ");
}
