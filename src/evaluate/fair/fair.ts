import type { Answer, Row } from "../../plan/answer.ts";
import { toAnswer } from "../../solvers/to-answer.ts";
import { type Expected, gridOf } from "./expected.ts";
import { readingsOf } from "./prose.ts";
import { areGoldRows, givenRows } from "./rows.ts";
import { declines, jsonIn, statementOf, tableIn, verdictOf } from "./statement.ts";

/** No right answer takes more words than this, and reading them would be slow. */
const LONGEST_STATEMENT = 20_000;

/** The one fair judgment of an answer, in JSON or in words: right however it is spelt, and wrong if it hedges. */
export function isFairlyRight(given: Answer | null, expected: Expected): boolean {
  const rows: Row[] = Array.isArray(given)
    ? given
    : given === null
      ? []
      : [{ value: typeof given === "number" ? given : String(given) }];
  const wrapped = rows.length === 1 && !namesAnswerColumn(expected) ? rows[0]?.answer : undefined;
  const cells = wrapped === undefined ? rows.flatMap((row) => Object.values(row)) : [wrapped];
  const statement = cells.length === 1 && typeof cells[0] === "string" ? statementOf(cells[0]) : undefined;
  if (statement !== undefined && statement.length > LONGEST_STATEMENT) return false;
  const { answer } = expected;
  if (typeof answer !== "boolean" && answer !== null && areGold(rows, expected)) return true;
  if (wrapped !== undefined && statement === undefined) return isFairlyRight(toAnswer(wrapped), expected);
  const structured = statement === undefined ? undefined : (jsonIn(statement) ?? tableIn(statement));
  if (structured !== undefined) return isFairlyRight(toAnswer(structured), expected);
  if (answer === null)
    return statement === undefined ? cells.every((cell) => cell === null) : declines(statement, expected.question);
  if (statement === undefined) return false;
  if (typeof answer === "boolean") return verdictOf(statement, expected.question) === answer;
  const gold = gridOf(expected);
  return gold.rows.length > 0 && readingsOf(statement, gold).some((reading) => areGoldRows(reading, gold));
}

/** Whether rows, in their own words, name a number as one column's while it stands in the place of another. */
export function isMislabelled(given: Answer | null, expected: Expected): boolean {
  if (!Array.isArray(given) || !Array.isArray(expected.answer)) return false;
  const gold = gridOf(expected);
  return givenRows(given, gold).some((cells) =>
    cells.some(({ name, column }, at) => column && column !== gold.columns[at] && column.name.toLowerCase() !== name),
  );
}

function namesAnswerColumn({ answer }: Expected): boolean {
  return Array.isArray(answer) && answer.some((row) => "answer" in row);
}

function areGold(rows: Row[], expected: Expected): boolean {
  const gold = gridOf(expected);
  const [only] = rows.length === 1 ? rows : [];
  const shapes = [
    rows,
    // {"Pt": 49.2, "Pd": 30} is a row for each key, and [3.1, 0.2] may be the two cells of one row.
    ...(only && gold.columns.length === 2 ? [Object.entries(only).map(([key, cell]) => ({ 0: key, 1: cell }))] : []),
    ...(gold.rows.length === 1 &&
    rows.length > 1 &&
    rows.length === gold.columns.length &&
    rows.every((row) => Object.keys(row).length === 1)
      ? [[Object.fromEntries(rows.map((row, at) => [at, Object.values(row)[0] ?? null]))]]
      : []),
  ];
  return shapes.some((shape) => areGoldRows(givenRows(shape, gold), gold));
}
