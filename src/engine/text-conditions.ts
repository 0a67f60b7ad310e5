import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import { elementWithSymbol } from "../notation/elements.ts";
import { compositionKey, elementPattern, parseFormula } from "../notation/formula.ts";
import { cleanText, spellingsOf } from "../notation/text.ts";
import { numberOf } from "../notation/values.ts";
import type { Comparison, OrderOperator } from "../plan/plan.ts";
import { type Field, invalidPlan, type Scope } from "./scope.ts";

const MOST_CANDIDATES = 100_000;

/** A comparison on a column of text or dates. */
export async function compareText(scope: Scope, field: Field, { op, value, unit }: Comparison): Promise<Sql> {
  if (unit) throw invalidPlan(`"${field.name}" does not hold numbers, so it has no unit. Leave ${unit} out.`);
  const text = cleanText(String(value));
  if (op === "contains") return contains(field, text);
  if (op === "contains_element") {
    if (!elementWithSymbol(text)) throw invalidPlan(`"${text}" is not an element. Give a symbol, such as Co.`);
    return scope.backend.matches(field.value, elementPattern(text));
  }
  if (op === "same_formula") return isAmong(field.value, await formulasLike(scope, field, text));
  if (field.column.type === "date") return compareDate(field, op, text);
  if (op !== "=" && op !== "!=") return compareLabel(field, op, value);
  const labels = await labelsLike(scope, field, text);
  return op === "=" ? isAmong(field.storedValue, labels) : sql`NOT ${isAmong(field.value, labels)}`;
}

function isAmong(value: Sql, texts: readonly string[]): Sql {
  return texts.length === 0 ? raw("false") : sql`(${value} IN (${joinSql(texts)}))`;
}

function contains({ value }: Field, text: string): Sql {
  const couldBeChemistry = spellingsOf(text).length === 1;
  return couldBeChemistry
    ? sql`strpos(${value}, ${text}) > 0`
    : sql`strpos(lower(${value}), ${text.toLowerCase()}) > 0`;
}

/** A year, month or day stands for all the moments in it. */
function compareDate({ name, value }: Field, op: OrderOperator, text: string): Sql {
  if (!/^\d{4}(-\d\d(-\d\d([T ][\d:.]+)?)?)?$/.test(text)) {
    throw invalidPlan(`"${name}" holds dates, and "${text}" is not one. Write it as 2024-03-31, 2024-03 or 2024.`);
  }
  const start = text.replace(" ", "T").replace(/T00:00(:00)?$/, "");
  const end = `${start}~`;
  return {
    "=": sql`${value} BETWEEN ${start} AND ${end}`,
    "!=": sql`${value} NOT BETWEEN ${start} AND ${end}`,
    ">": sql`${value} > ${end}`,
    ">=": sql`${value} >= ${start}`,
    "<": sql`${value} < ${start}`,
    "<=": sql`${value} <= ${end}`,
  }[op];
}

/** Labels have an order only where they are numbers, such as the id 000007. */
function compareLabel({ name, value, column }: Field, op: OrderOperator, given: string | number): Sql {
  const number = numberOf(given);
  if (number === undefined || !column.profile?.examples.some((label) => numberOf(label) !== undefined)) {
    throw invalidPlan(`"${name}" holds text, so "${op}" does not apply. Compare it with = or contains.`);
  }
  return sql`TRY_CAST(${value} AS DOUBLE) ${raw(op)} ${number}`;
}

/** The stored labels that equal some text. One of digits matches the same text first, and otherwise by value. */
async function labelsLike(scope: Scope, field: Field, text: string): Promise<string[]> {
  const number = /^-?\d+(\.\d+)?$/.test(text) ? numberOf(text) : undefined;
  if (number === undefined || Math.abs(number) > Number.MAX_SAFE_INTEGER) return spellingsOf(text);
  const isDigits = scope.backend.matches(field.storedValue, "^-?[0-9]+([.][0-9]+)?$");
  const labels = await distinct(
    scope,
    field,
    sql`TRY_CAST(${field.storedValue} AS DOUBLE) = ${number} AND ${isDigits}`,
  );
  return labels.length === 0 || labels.includes(text) ? [text] : labels;
}

async function formulasLike(scope: Scope, field: Field, formula: string): Promise<string[]> {
  const composition = parseFormula(formula);
  if (!composition) throw invalidPlan(`"${formula}" is not a chemical formula. Compare it with = instead.`);
  const symbols = [...composition].flatMap(([symbol, amount]) => (amount > 0 ? [symbol] : []));
  const tests = [
    ...symbols.map((symbol) => sql`strpos(${field.storedValue}, ${symbol}) > 0`),
    scope.backend.matches(field.storedValue, `^(${symbols.join("|")}|[A-Z][a-z]?0|[^A-Za-z])+$`),
  ];
  const key = compositionKey(formula);
  return (await distinct(scope, field, joinSql(tests, " AND "))).filter((text) => compositionKey(text) === key);
}

async function distinct(scope: Scope, field: Field, test: Sql): Promise<string[]> {
  const limit = raw(String(MOST_CANDIDATES + 1));
  const rows = await scope.query(
    sql`SELECT DISTINCT ${field.storedValue} FROM ${scope.from} WHERE ${test} LIMIT ${limit}`,
  );
  if (rows.length > MOST_CANDIDATES) throw invalidPlan(`Too many values of "${field.name}" are alike. Use = instead.`);
  return rows.map(([text]) => String(text)).sort();
}
