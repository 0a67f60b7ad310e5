import { EXTRA_KINDS, LEVELS, QUESTION_TYPES, type QuestionType, TYPE_NAMES } from "../../benchmark/record.ts";
import { BASELINE_NAMES, BASELINES } from "../../evaluate/baselines.ts";
import { compareQuestions } from "../../evaluate/compare.ts";
import { leaderboardOf } from "../../evaluate/leaderboard.ts";
import { HEADLINE_METRICS, METRICS, type Metric } from "../../evaluate/metrics.ts";
import type { Breakdown, ByMetric, Cluster } from "../../evaluate/tally.ts";
import type { ReportOptions, ReportRun } from "../runs.ts";
import { inWords } from "../words.ts";
import { PAPER_CLOSED_BOOK, PAPER_CODE, PAPER_MODELS, PAPER_STAGES, type PaperTable } from "./paper-scores.ts";
import { type Column, type Figure, type ReportTable, type TableRow, trimmed } from "./table.ts";

const COLUMNS: Record<Metric, Column> = {
  table_acc: { group: "Table", name: "ACC" },
  table_acc_at_3: { group: "Table", name: "ACC@3" },
  table_acc_at_5: { group: "Table", name: "ACC@5" },
  column_acc: { group: "Columns", name: "ACC" },
  column_f1: { group: "Columns", name: "F1" },
  condition_acc: { group: "Conditions", name: "ACC" },
  condition_f1: { group: "Conditions", name: "F1" },
  tool_acc: { group: "Tool", name: "ACC" },
  answer_acc_at_1: { group: "Answer", name: "ACC@1" },
  answer_acc_at_3: { group: "Answer", name: "ACC@3" },
  answer_acc_at_5: { group: "Answer", name: "ACC@5" },
  code_runs: { group: "Code", name: "runs" },
  answer_acc: { group: "Answer", name: "final" },
  answer_strict: { group: "Answer", name: "strict" },
};
const INTERVALS = "Brackets hold 95% intervals, clustered by template.";

/** Each question type, and then all of them together. */
const GROUPS = [...QUESTION_TYPES, undefined];
const groupName = (type?: QuestionType): string => (type ? TYPE_NAMES[type] : "All types");
const inGroup = <T>(of: Breakdown<T>, type?: QuestionType): T | undefined => (type ? of.byType[type] : of.overall);

function rowOf(labels: string[], run: ReportRun, metrics: Metric[], scores?: ByMetric<Figure>): TableRow {
  return { labels, run: run.place, cells: metrics.map((metric) => scores?.[metric]) };
}

/** The paper's Tables 3, 4 and 5 for these runs, after an overview and before their differences. */
export function scoreTables(
  runs: readonly ReportRun[],
  { paper: withPaper = false, cluster = "template" }: ReportOptions,
): ReportTable[] {
  const isCode = (run: ReportRun): boolean => run.summary.overall.code_runs !== null;
  const isClosedBook = (run: ReportRun): boolean => run.summary.solver === "closed-book";
  const staged = runs.filter((run) => !isCode(run) && !isClosedBook(run));
  const stageMetrics = METRICS.filter((metric) => metric !== "code_runs");
  const tables: ReportTable[] = [
    {
      id: "overview",
      title: "Overview",
      caption: `The final answer is that of the top plan, whatever its table. ${INTERVALS}`,
      labels: ["Run"],
      columns: HEADLINE_METRICS.map((metric) => COLUMNS[metric]),
      rows: runs.map((run) => rowOf([run.name], run, HEADLINE_METRICS, run.summary.scores.overall)),
    },
    ...(runs.length > 1 ? [leaderboardTable(runs, cluster)] : []),
    baselinesTable(runs),
    {
      id: "stages",
      title: "Abilities by question type",
      caption:
        "After the paper's Table 3. Columns, conditions and tool are each measured from the gold output of the stages " +
        `before. Answer ACC@k needs the gold table among the first k, and the right answer on it. ${INTERVALS}`,
      ...byType(staged, stageMetrics, withPaper ? PAPER_STAGES : undefined),
    },
    {
      id: "code",
      title: "Code generation",
      caption: `After the paper's Table 4: the share of programs that run, and that give the right answer. ${INTERVALS}`,
      ...byType(runs.filter(isCode), PAPER_CODE.metrics, withPaper ? PAPER_CODE : undefined),
    },
    closedBookTable(runs.filter(isClosedBook), withPaper),
    extraKindsTable(runs),
    differencesTable(runs, cluster),
  ];
  return tables.flatMap(trimmed);
}

function leaderboardTable(runs: readonly ReportRun[], cluster: Cluster): ReportTable {
  return {
    id: "leaderboard",
    title: "Leaderboard",
    caption: `Runs share a rank unless a paired 95% interval, clustered by ${cluster} and widened for all the pairs, leaves out zero.`,
    labels: ["Run"],
    columns: [{ name: "Rank" }, COLUMNS.answer_acc, COLUMNS.answer_strict, { name: "Clearly better than" }],
    rows: leaderboardOf(runs, cluster).map(({ name, place, rank, answer, strict, beats }) => ({
      labels: [name],
      run: place,
      cells: [rank, answer, strict, beats.join(", ") || "none"],
    })),
  };
}

function baselinesTable(runs: readonly ReportRun[]): ReportTable {
  const metrics: Metric[] = [...HEADLINE_METRICS, "answer_strict"];
  const rows = runs.flatMap((run): TableRow[] => {
    const { clusteredByTable, baselines, epochs } = run.summary;
    const plain = (name: string, of: (metric: Metric) => number | undefined): TableRow => ({
      labels: [run.name, name],
      cells: metrics.map((metric) => of(metric)?.toFixed(3)),
    });
    return [
      rowOf([run.name, "Score"], run, metrics, clusteredByTable),
      plain("SD of epochs", (metric) => epochs?.[metric]?.deviation),
      ...BASELINES.map((name) => plain(BASELINE_NAMES[name], (metric) => baselines[name][metric])),
    ];
  });
  return {
    id: "baselines",
    title: "What the scores are worth",
    caption:
      "Each run beside a random guess, the commonest gold value, and matching the question's words to the tables. " +
      "The strict answer allows no rounding, unit or further column. Brackets hold 95% intervals, clustered by table.",
    labels: ["Run", "Of"],
    columns: metrics.map((metric) => COLUMNS[metric]),
    rows,
  };
}

function byType(
  runs: ReportRun[],
  metrics: Metric[],
  paper?: PaperTable,
): Pick<ReportTable, "labels" | "columns" | "rows"> {
  const paperRows = (type: QuestionType): TableRow[] =>
    (paper?.scores[type] ?? []).map((values, model) => ({
      labels: [groupName(type), `${PAPER_MODELS[model]} (paper)`],
      cells: metrics.map((metric) => values[paper?.metrics.indexOf(metric) ?? -1]).map(paperFigure),
      isPaper: true,
    }));
  const rows = GROUPS.flatMap((type) => [
    ...runs.map((run) => rowOf([groupName(type), run.name], run, metrics, inGroup(run.summary.scores, type))),
    ...(type ? paperRows(type) : []),
  ]);
  return { labels: ["Question type", "Run"], columns: metrics.map((metric) => COLUMNS[metric]), rows };
}

function paperFigure(value: number | undefined): Figure | undefined {
  return value === undefined ? undefined : { value };
}

function closedBookTable(runs: ReportRun[], withPaper: boolean): ReportTable {
  const rows = GROUPS.flatMap((type): TableRow[] => {
    const ours = runs.map(({ name, place, summary: { scores } }) => {
      const levels = type ? scores.byTypeAndLevel[type] : scores.byLevel;
      const groups = [...LEVELS.map((level) => levels?.[level]), inGroup(scores, type)];
      return { labels: [groupName(type), name], run: place, cells: groups.map((group) => group?.answer_acc) };
    });
    if (!type || !withPaper) return ours;
    const { simple, complex, all } = PAPER_CLOSED_BOOK[type];
    const cells = [simple, complex, all].map(paperFigure);
    return [...ours, { labels: [groupName(type), `${PAPER_MODELS[0]} (paper)`], cells, isPaper: true }];
  });
  return {
    id: "closed-book",
    title: "Closed book",
    caption: `After the paper's Table 5: right answers from the question alone, with no table. ${INTERVALS}`,
    labels: ["Question type", "Run"],
    columns: [...LEVELS.map(inWords), "Both"].map((name) => ({ name })),
    rows,
  };
}

function extraKindsTable(runs: readonly ReportRun[]): ReportTable {
  return {
    id: "extra-kinds",
    title: "Questions beyond the paper's",
    caption: `They are part of the other tables too. An unanswerable question is right when declined. ${INTERVALS}`,
    labels: ["Kind", "Run"],
    columns: HEADLINE_METRICS.map((metric) => COLUMNS[metric]),
    rows: EXTRA_KINDS.flatMap((kind) =>
      runs.map((run) => rowOf([inWords(kind), run.name], run, HEADLINE_METRICS, run.summary.scores.byKind[kind])),
    ),
  };
}

function differencesTable([first, ...others]: readonly ReportRun[], cluster: Cluster): ReportTable {
  const compared = others.map((run) => ({ run, ...compareQuestions(first?.questions ?? [], run.questions, cluster) }));
  const rows = GROUPS.flatMap((type) =>
    compared.map(({ run, differences }) =>
      rowOf([groupName(type), run.name], run, HEADLINE_METRICS, inGroup(differences, type)),
    ),
  );
  return {
    id: "differences",
    title: `Paired differences from ${first?.name}`,
    caption: `Each run minus the first, on the questions that both have. Bold where the interval leaves out zero. Brackets hold 95% intervals, clustered by ${cluster}.`,
    labels: ["Question type", "Run"],
    columns: HEADLINE_METRICS.map((metric) => COLUMNS[metric]),
    rows,
  };
}
