import { quotedNumber, quotedRows, withOwnDetails } from "../ask/quoted.ts";
import type { Reply } from "../ask/reply.ts";
import type { Answer, Evidence } from "../plan/answer.ts";
import { statisticOf } from "../plan/folds.ts";
import { queryOf } from "../plan/plan.ts";
import { counted, grouped, listed, shellWord, shortened } from "../support/words.ts";
import { textTable } from "./text-table.ts";

const SHOWN_ANSWER_ROWS = 50;
const SHOWN_SOURCE_ROWS = 5;
const HEADLINES = { no_match: "No match", ambiguous: "Ambiguous", unanswerable: "Cannot answer" };

/** A reply for the terminal: the answer, how the question was read, and the rows behind it. */
export function formatReply(reply: Reply, { explain = false, isConversation = false } = {}): string {
  const { status, answer, plan, evidence } = reply;
  const parts = [status === "answered" && answer !== null ? answerText(answer, reply) : refusal(reply)];
  const facts = [
    ...(reply.reading && (evidence || reply.alternatives.length === 0 || reply.alternatives[0]?.settles)
      ? [`${status === "answered" || status === "no_match" ? "Read as" : "Nearest"}  ${reply.reading}`]
      : []),
    ...(evidence ? [`Rows     ${tally(evidence)}`] : []),
    ...reply.warnings.map((warning) => `Note     ${warning}`),
    ...(isConversation ? [] : (reply.aliases ?? []).map(aliasOffer)),
  ];
  if (facts.length > 0) parts.push(facts.join("\n"));
  if (evidence?.rows.length) parts.push(sourceRows(evidence, explain ? evidence.rows.length : SHOWN_SOURCE_ROWS));
  if (reply.alternatives.length > 0 && (explain || status !== "answered"))
    parts.push(alternatives(reply, isConversation));
  if (explain) {
    const details = [
      ...(evidence ? [`SQL      ${evidence.sql}`, `Values   ${JSON.stringify(evidence.parameters)}`] : []),
      ...(plan ? [`Plan     ${JSON.stringify(plan)}`] : []),
      ...(reply.confidence === undefined ? [] : [`Sure     ${reply.confidence}`]),
      `Tables   ${reply.tables.slice(0, 5).join(", ")}`,
    ];
    parts.push(details.join("\n"));
  }
  return parts.join("\n\n");
}

function refusal({ status, reason }: Reply): string {
  return `${status === "answered" ? "" : HEADLINES[status]}. ${reason ?? ""}`;
}

function answerText(answer: Answer, reply: Reply): string {
  const { plan, evidence, truncated, details } = reply;
  if (typeof answer === "boolean") return answer ? "Yes" : "No";
  if (typeof answer === "number") {
    const { value, beside } = quotedNumber(answer, reply);
    const needsCount = plan && !/^(count|sum|min|max)/.test(statisticOf(queryOf(plan))?.name ?? "count");
    const remark = beside || (needsCount && evidence ? `n = ${grouped(evidence.matched - evidence.skipped)}` : "");
    return remark ? `${value}  (${remark})` : value;
  }
  const { header, cellsOf } = quotedRows(reply);
  const rows = withOwnDetails(answer.slice(0, SHOWN_ANSWER_ROWS), details).map(cellsOf);
  const isOneCell = answer.length === 1 && header.length === 1;
  const table = isOneCell ? `${header[0]}: ${rows[0]?.[0]}` : textTable(header, rows, answer.length === 1 ? 200 : 60);
  const hidden = answer.length - rows.length;
  if (hidden === 0 && !truncated) return table;
  return `${table}\n… and ${truncated ? "many more rows" : counted(hidden, "more row")}. Add --format csv for all of them.`;
}

function tally({ matched, skipped }: Evidence): string {
  return `${grouped(matched)} matched, ${grouped(skipped)} skipped for want of an exact value`;
}

function sourceRows({ rows, columns = [], source, footnotes = [] }: Evidence, most: number): string {
  const shown = rows.slice(0, most);
  const hasFiles = shown.some(({ file }) => file);
  const names = columns.filter((name) => !shown.every(({ file, cells }) => file && cells[name] === file));
  const table = textTable(
    [...(hasFiles ? ["file"] : []), "row", ...names],
    shown.map(({ file, row, cells }) => [...(hasFiles ? [file] : []), row, ...names.map((name) => cells[name])]),
    40,
  );
  const notes = footnotes.map(({ mark, text }) => `\n${mark}: ${text}`).join("");
  return `${rows.length > most ? "First source rows" : "Source rows"}, from ${source}:\n${table}${notes}`;
}

function alternatives({ status, alternatives }: Reply, isConversation: boolean): string {
  const titles = {
    answered: "Other readings",
    no_match: "Did you mean",
    ambiguous: "The readings",
    unanswerable: "The nearest readings",
  };
  const items = alternatives.map(({ reading, answer, option, leavesOut, settles }, at) => {
    const lines = [
      `${at + 1}. ${reading}`,
      leavesOut && `leaves out ${listed(leavesOut.map((words) => `"${words}"`))}`,
      answer !== undefined && `gives ${shortened(answer === null ? "nothing" : JSON.stringify(answer), 100)}`,
      option && (settles || !isConversation) && `${settles ? "settle" : "pick"} it with ${option}`,
    ];
    return `  ${lines.filter(Boolean).join("\n     ")}`;
  });
  return `${titles[status]}:\n${items.join("\n")}`;
}

function aliasOffer({ table, column, alias }: NonNullable<Reply["aliases"]>[number]): string {
  return `Keep it  catatqa annotate ${shellWord(table)} --column ${shellWord(column)} --alias ${shellWord(alias)}`;
}
