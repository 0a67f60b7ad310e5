import type { Metric } from "../../evaluate/metrics.ts";
import type { ScoredQuestion } from "../../evaluate/read-run.ts";
import type { CallEntry, GoldChoice, Solved } from "../../evaluate/run-format.ts";
import { goldAnswerOf } from "../../evaluate/score-question.ts";
import type { Answer } from "../../plan/answer.ts";
import { describeCondition, describePlan } from "../../plan/describe.ts";
import type { Condition } from "../../plan/plan.ts";
import type { Attempt } from "../../solvers/attempt.ts";
import { counted, shortened } from "../../support/words.ts";
import type { ReportRun } from "../runs.ts";
import { inWords } from "../words.ts";

export interface DetailCell {
  text: string;
  isRight?: boolean;
  isCode?: boolean;
}

export interface QuestionDetail {
  source: string;
  /** The first cell of a row is the gold, and then comes one for each run. */
  rows: { name: string; cells: (DetailCell | null)[] }[];
  /** For each run. */
  calls: { heading: string; prompt: string; reply: string }[][];
}

const [MOST_ROWS, MOST_PROMPT_CHARACTERS, MOST_REPLY_CHARACTERS] = [10, 1500, 20_000];

/** One question's gold and predicted plans side by side, and its raw replies, all as plain text. */
export function detailOf(
  first: ScoredQuestion,
  results: (ScoredQuestion | undefined)[],
  runs: readonly ReportRun[],
): QuestionDetail {
  const { gold } = first;
  const row = (name: string, wanted: string | undefined, of: (result: ScoredQuestion) => DetailCell | null) => ({
    name,
    cells: [wanted === undefined ? null : { text: wanted }, ...results.map((result) => (result ? of(result) : null))],
  });
  const rows = [
    row("Plan", gold.plan && describePlan(gold.plan), ({ predicted }) => planCell(predicted.code ?? predicted.answer)),
    row("Answer", goldAnswerText(first, runs[0]?.summary.gold.choice), (result) =>
      cellOf(result, "answer_acc", result.predicted.code ?? result.predicted.answer, solvedText),
    ),
    row("Tables ranked", gold.table, (result) =>
      cellOf(result, "table_acc", result.predicted.tables, (tables) => tables.slice(0, 5).join(", ")),
    ),
    row("Columns alone", gold.columns.join(", "), (result) =>
      cellOf(result, "column_acc", result.predicted.columns, (columns) => columns.join(", ")),
    ),
    row("Conditions alone", conditionsText(gold.conditions), (result) =>
      cellOf(result, "condition_acc", result.predicted.conditions, conditionsText),
    ),
    row("Tool alone", gold.tool, (result) => cellOf(result, "tool_acc", result.predicted.tool, String)),
  ];
  return {
    source: `${first.file.split(/[\\/]/).at(-1)}, line ${first.line}`,
    rows: rows.filter(({ cells }, at) => cells.slice(at < 2 ? 0 : 1).some(Boolean)),
    calls: results.map((result) => result?.calls.map(callOf) ?? []),
  };
}

function cellOf<T>(
  result: ScoredQuestion,
  metric: Metric,
  attempt: Attempt<T> | undefined,
  describe: (value: T) => string,
): DetailCell | null {
  if (!attempt) return null;
  const text = attempt.status === "ok" ? describe(attempt.value) : `${inWords(attempt.status)}: ${attempt.detail}`;
  const score = result.scores[metric];
  return { text: shortened(text, 2000) || "(none)", isRight: score === undefined ? undefined : score === 1 };
}

function planCell(attempt: Attempt<Solved> | undefined): DetailCell | null {
  if (!attempt) return null;
  if (attempt.status !== "ok") {
    const { step, table, columns, conditions } = attempt.reached ?? {};
    const reached = [
      table && `table ${table}`,
      columns && `columns ${columns.join(", ")}`,
      conditions && conditionsText(conditions),
    ];
    return step ? { text: [`Stopped at the ${step} stage`, ...reached].filter(Boolean).join("; ") } : null;
  }
  const { plan, code } = attempt.value;
  if (code !== undefined) return { text: shortened(code, MOST_REPLY_CHARACTERS), isCode: true };
  return plan ? { text: describePlan(plan) } : null;
}

function goldAnswerText(question: ScoredQuestion, choice: GoldChoice = "published"): string {
  const wanted = goldAnswerOf(question, choice);
  if (question.kind === "unanswerable") return "None: the question should be declined.";
  if (wanted === undefined) return `Not scored (${inWords(question.gap ?? "no_data").toLowerCase()}).`;
  const { answer, recomputed } = question.gold;
  const [text, other] = [answerText(wanted), answerText(choice === "published" ? (recomputed ?? answer) : answer)];
  const isBlamed = question.failedStage === "gold" && other !== text;
  return isBlamed ? `${text}\n(${choice === "published" ? "the table gives" : "the record says"} ${other})` : text;
}

function solvedText({ answer, error }: Solved): string {
  return answer === undefined ? `Did not run: ${error}` : answerText(answer);
}

function answerText(answer: Answer | null): string {
  if (!Array.isArray(answer)) return String(answer ?? "(no value)");
  const lines = answer.slice(0, MOST_ROWS).map((row) =>
    shortened(
      Object.values(row)
        .map((cell) => cell ?? "(missing)")
        .join(", "),
      180,
    ),
  );
  if (answer.length > MOST_ROWS) lines.push(`and ${counted(answer.length - MOST_ROWS, "more row")}`);
  return lines.join("\n") || "(no rows)";
}

function conditionsText(conditions: readonly Condition[]): string {
  return conditions.map(describeCondition).join("\n");
}

function callOf({
  purpose,
  outcome,
  prompt,
  text,
  usage,
  ms,
  reused,
  details,
}: CallEntry): QuestionDetail["calls"][0][0] {
  const facts = [
    inWords(outcome).toLowerCase(),
    counted(usage.input + usage.output, "token"),
    reused ? "cached" : `${Math.round(ms)} ms`,
  ];
  const toolCalls = Array.isArray(details.toolCalls) ? details.toolCalls : [];
  const reply = [text, ...toolCalls.map((call) => `${call?.name}(${JSON.stringify(call?.input)})`)]
    .filter(Boolean)
    .join("\n");
  return {
    heading: `${inWords(purpose)} · ${facts.join(" · ")}`,
    prompt: withoutMiddle(
      typeof prompt === "string" ? prompt : JSON.stringify(prompt, null, 1),
      MOST_PROMPT_CHARACTERS,
    ),
    reply: withoutMiddle(reply, MOST_REPLY_CHARACTERS),
  };
}

function withoutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const gap = `[… ${counted(text.length - length, "character")} more in the run's log …]`;
  return `${text.slice(0, length / 2)}\n${gap}\n${text.slice(-length / 2)}`;
}
