import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { elementWithSymbol } from "../notation/elements.ts";
import { compositionKey, elementPattern, parseFormula } from "../notation/formula.ts";
import { cleanText, sameText, spellingsOf } from "../notation/text.ts";
import { numberOf } from "../notation/values.ts";
import type { Comparison, OrderOperator } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { indexedLabels } from "./indexes.ts";
import { type Field, invalidPlan, type Scope, whereKnown } from "./scope.ts";

const MOST_CANDIDATES = 100_000;
const DIGITS = /^-?[0-9]+([.][0-9]+)?$/;
const ISO_DATE = /^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01])([T ]\d\d(:\d\d(:\d\d(\.\d+)?)?)?)?)?)?$/;

/** A comparison on a column of text or dates. */
export async function compareText(scope: Scope, field: Field, { op, value, unit }: Comparison): Promise<Sql> {
  if (unit) throw invalidPlan(`"${field.name}" does not hold numbers, so it has no unit. Leave ${unit} out.`);
  const text = cleanText(String(value));
  if (op === "contains") return contains(field, text);
  if (op === "contains_element") {
    if (!elementWithSymbol(text)) throw invalidPlan(`"${text}" is not an element. Give a symbol, such as Co.`);
    return scope.backend.matches(field.value, elementPattern(text));
  }
  if (op === "same_formula") {
    const formulas = await formulasLike(scope, field, text);
    return whereKnown(field, (cell) => isAmong(cell, formulas));
  }
  if (field.column.type === "date") return compareDate(field, op, text);
  if (op !== "=" && op !== "!=") return compareLabel(scope, field, op, text);
  const labels = await labelsLike(scope, field, text);
  return op === "="
    ? isAmong(field.storedValue, labels)
    : whereKnown(field, (cell) => sql`(${cell} IS NOT NULL AND NOT ${isAmong(cell, labels)})`);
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
  if (!ISO_DATE.test(text)) {
    throw invalidPlan(`"${name}" holds dates, and "${text}" is not one. Write it as 2024-03-31, 2024-03 or 2024.`);
  }
  // ISO text sorts as time does. A stored moment may leave out its closing zeros, and "~" sorts after any digit.
  const end = `${text.replace(" ", "T")}~`;
  const start = end.replace(/(T00)?(:00)*(\.0+)?~$/, "");
  if (op === "=" || op === "!=")
    return sql`${value} ${raw(op === "=" ? "BETWEEN" : "NOT BETWEEN")} ${start} AND ${end}`;
  return sql`${value} ${raw(op)} ${op === ">" || op === "<=" ? end : start}`;
}

/** Labels have an order only where they are numbers, such as the id 000007. */
async function compareLabel(scope: Scope, field: Field, op: OrderOperator, text: string): Promise<Sql> {
  const { name, value, column, from } = field;
  const number = numberOf(text);
  if (number === undefined || !column.profile?.examples.some((label) => numberOf(label) !== undefined)) {
    throw invalidPlan(`"${name}" holds text, so "${op}" does not apply. Compare it with = or contains.`);
  }
  const digits = sql`CASE WHEN ${scope.backend.matches(value, DIGITS.source)} THEN ${value} END`;
  const [others] = await scope.numbers(sql`SELECT count(${value}) - count(${digits}) FROM ${from}`);
  if (others) {
    scope.warnings.add(`${name} is text, and the comparison left out ${counted(others, "cell")} with no plain number.`);
  }
  const isLongId = /^-?\d{1,38}$/.test(text) && !Number.isSafeInteger(number);
  if (!isLongId) return sql`TRY_CAST(${digits} AS DOUBLE) ${raw(op)} ${number}`;
  return sql`TRY_CAST(${digits} AS DECIMAL(38, 0)) ${raw(op)} CAST(${text} AS DECIMAL(38, 0))`;
}

/** The stored labels that equal some text. One of digits matches the same text first, and otherwise by value. */
async function labelsLike(scope: Scope, field: Field, text: string): Promise<string[]> {
  if (text === "") return [];
  const isDigits = DIGITS.test(text);
  const spellings = spellingsOf(text);
  if (!isDigits && spellings.length === 1) return spellings;
  // The index knows spellings that no rule gives, such as "Sol-gel Method", and spares a scan for most ids.
  const indexed = await indexedLabels(scope.catalog, field.table, field.column.name, text);
  if (!isDigits) return [...new Set([...spellings, ...indexed.filter((label) => sameText(label, text))])];
  if (indexed.includes(text) || Math.abs(Number(text)) > Number.MAX_SAFE_INTEGER) return [text];
  const hasValue = sql`TRY_CAST(${field.storedValue} AS DOUBLE) = ${Number(text)}`;
  const labels = await distinct(
    scope,
    field,
    sql`${hasValue} AND ${scope.backend.matches(field.storedValue, DIGITS.source)}`,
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
  const limit = wholeNumber(MOST_CANDIDATES + 1);
  const rows = await scope.query(
    sql`SELECT DISTINCT ${field.storedValue} FROM ${field.from} WHERE ${test} LIMIT ${limit}`,
  );
  if (rows.length > MOST_CANDIDATES) throw invalidPlan(`Too many values of "${field.name}" are alike. Use = instead.`);
  return rows.map(([text]) => String(text)).sort();
}
