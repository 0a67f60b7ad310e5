import { columnOf } from "../../catalog/table.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../../db/sql.ts";
import { compositionKey, elementPattern, parseFormula } from "../../notation/formula.ts";
import { sameText, spellingsOf } from "../../notation/text.ts";
import { numberOf } from "../../notation/values.ts";
import type { Type } from "../../plan/checked.ts";
import { DIGITS, periodOf } from "../../plan/labels.ts";
import { invalidPlan } from "../../plan/problems.ts";
import { counted } from "../../support/words.ts";
import { indexedLabels } from "../indexes.ts";
import type { Scope } from "../scope.ts";
import { testOf } from "./comparisons.ts";
import { all, type Field, only, storedField, truthField, whereKnown } from "./fields.ts";

const MOST_CANDIDATES = 100_000;

type Origin = NonNullable<Type["origin"]>;

/** Text or dates against fixed text. */
export async function compareText(
  scope: Scope,
  op: string,
  field: Field,
  { type, origin }: Type,
  text: string,
): Promise<Field> {
  const { value, stored = value } = field;
  if (op === "contains") return testOf(field, contains(value, text));
  if (op === "contains_element") return testOf(field, scope.backend.matches(value, elementPattern(text)));
  if (op === "same_formula") {
    const formulas = origin ? await formulasLike(scope, origin, text) : [];
    return testOf(
      field,
      whereKnown(field, (cell) => isAmong(cell, formulas)),
    );
  }
  if (type === "date") return testOf(field, compareDate(value, op, text));
  const labels = origin ? await labelsLike(scope, origin, text) : spellingsOf(text);
  const equal = isAmong(stored, labels);
  const unequal = whereKnown(field, (cell) => sql`(${cell} IS NOT NULL AND NOT ${isAmong(cell, labels)})`);
  return op === "=" ? truthField(equal, unequal) : truthField(unequal, equal);
}

function isAmong(value: Sql, texts: readonly string[]): Sql {
  return texts.length === 0 ? raw("false") : sql`(${value} IN (${joinSql(texts)}))`;
}

function contains(value: Sql, text: string): Sql {
  const couldBeChemistry = spellingsOf(text).length === 1;
  return couldBeChemistry
    ? sql`strpos(${value}, ${text}) > 0`
    : sql`strpos(lower(${value}), ${text.toLowerCase()}) > 0`;
}

function compareDate(value: Sql, op: string, text: string): Sql {
  const [start, end] = periodOf(text);
  if (op === "=" || op === "!=")
    return sql`(${value} ${raw(op === "=" ? "BETWEEN" : "NOT BETWEEN")} ${start} AND ${end})`;
  return sql`${value} ${raw(op)} ${op === ">" || op === "<=" ? end : start}`;
}

/** A table's whole column, apart from the plan that uses it. */
export function wholeColumn(scope: Scope, origin: Origin): { from: Sql; field: Field; stored: Sql } {
  const table = scope.catalog.table(origin.table);
  const column = columnOf(table, origin.column.name);
  const field = storedField(column, scope.backend.cells(column, raw("t")));
  return { from: sql`${scope.backend.relation(table)} AS t`, field, stored: field.stored ?? field.value };
}

/** Labels have an order only where they are numbers, such as the id 000007. */
export async function orderLabels(
  scope: Scope,
  op: string,
  { value }: Field,
  origin: Origin,
  text: string,
): Promise<Field> {
  const digitsOf = (cell: Sql): Sql => only(scope.backend.matches(cell, DIGITS.source), cell);
  const { from, field: whole } = wholeColumn(scope, origin);
  const [others] = await scope.numbers(
    sql`SELECT count(${whole.value}) - count(${digitsOf(whole.value)}) FROM ${from}`,
  );
  if (others) {
    scope.warnings.add(
      `${origin.column.name} is text, and the comparison left out ${counted(others, "cell")} with no plain number.`,
    );
  }
  const number = Number(numberOf(text));
  const isLongId = /^-?\d{1,38}$/.test(text) && !Number.isSafeInteger(number);
  const holds = isLongId
    ? sql`TRY_CAST(${digitsOf(value)} AS DECIMAL(38, 0)) ${raw(op)} CAST(${text} AS DECIMAL(38, 0))`
    : sql`TRY_CAST(${digitsOf(value)} AS DOUBLE) ${raw(op)} ${number}`;
  return truthField(holds, sql`(NOT (${holds}))`);
}

/** The stored labels that equal some text. One of digits matches the same text first, and otherwise by value. */
async function labelsLike(scope: Scope, origin: Origin, text: string): Promise<string[]> {
  if (text === "") return [];
  const isDigits = DIGITS.test(text);
  const spellings = spellingsOf(text);
  if (!isDigits && spellings.length === 1) return spellings;
  // The index knows spellings that no rule gives, such as "Sol-gel Method", and spares a scan for most ids.
  const indexed = await indexedLabels(scope.catalog, scope.catalog.table(origin.table), origin.column.name, text);
  if (!isDigits) return [...new Set([...spellings, ...indexed.filter((label) => sameText(label, text))])];
  if (indexed.includes(text) || Math.abs(Number(text)) > Number.MAX_SAFE_INTEGER) return [text];
  const labels = await distinct(scope, origin, (cell) => [
    sql`TRY_CAST(${cell} AS DOUBLE) = ${Number(text)}`,
    scope.backend.matches(cell, DIGITS.source),
  ]);
  return labels.length === 0 || labels.includes(text) ? [text] : labels;
}

async function formulasLike(scope: Scope, origin: Origin, formula: string): Promise<string[]> {
  const symbols = [...(parseFormula(formula) ?? [])].flatMap(([symbol, amount]) => (amount > 0 ? [symbol] : []));
  const key = compositionKey(formula);
  if (key === undefined) return [];
  const candidates = await distinct(scope, origin, (cell) => [
    ...symbols.map((symbol) => sql`strpos(${cell}, ${symbol}) > 0`),
    scope.backend.matches(cell, `^(${symbols.join("|")}|[A-Z][a-z]?0|[^A-Za-z])+$`),
  ]);
  return candidates.filter((text) => compositionKey(text) === key);
}

async function distinct(scope: Scope, origin: Origin, tests: (cell: Sql) => Sql[]): Promise<string[]> {
  const { from, stored } = wholeColumn(scope, origin);
  const limit = wholeNumber(MOST_CANDIDATES + 1);
  const rows = await scope.query(
    sql`SELECT DISTINCT ${stored} FROM ${from} WHERE ${all(tests(stored))} LIMIT ${limit}`,
  );
  if (rows.length > MOST_CANDIDATES)
    throw invalidPlan(`Too many values of "${origin.column.name}" are alike. Use = instead.`);
  return rows.map(([text]) => String(text)).sort();
}
