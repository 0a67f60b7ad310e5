import type { Cells } from "../../catalog/cells.ts";
import { type Column, RANGE_SIGN } from "../../catalog/table.ts";
import type { SqlRow } from "../../db/database.ts";
import { joinSql, literal, raw, type Sql, sql } from "../../db/sql.ts";
import { cleanText } from "../../notation/text.ts";
import { numberOf } from "../../notation/values.ts";
import type { Checked, Type } from "../../plan/checked.ts";
import { COARSENING, FALSE, OPEN, TRUE, type Value } from "../../plan/values.ts";

/** The SQL for the value of a column or an expression in each row. */
export interface Field {
  /** A double, cleaned text, an ISO date or a boolean. Null where it is missing, or is not known exactly. */
  value: Sql;
  /** The cell as typed. */
  text?: Sql;
  /** The value even where it means "missing", in a form that lets an engine use its statistics. */
  stored?: Sql;
  /** The test that `stored` is not missing. */
  isKnown?: Sql;
  /** What a date is ordered by, if that is not its value. */
  instant?: Sql;
  /** Only where some cells can be limits, ranges or words. */
  interval?: Ends;
  truth?: Truth;
}

/** The ends are equal for a plain number, infinite where there is none, and null where the cell is missing. */
export interface Ends {
  low: Sql;
  high: Sql;
  isStrict: Sql;
  /** Of a computed one: the same three as one array, and its value where all its cells are plain numbers. */
  packed?: Sql;
  plain?: Sql;
}

/** Tests in which null counts as false. Where no limit or word can leave it open, what may be is what is. */
export interface Truth {
  holds: Sql;
  mayHold: Sql;
  fails: Sql;
  mayFail: Sql;
}

export const [NO_LOW, NO_HIGH] = [raw("CAST('-Infinity' AS DOUBLE)"), raw("CAST('Infinity' AS DOUBLE)")];

export const not = (test: Sql): Sql => sql`NOT coalesce(${test}, false)`;
export const only = (test: Sql, cell: Sql = raw("1")): Sql => sql`CASE WHEN ${test} THEN ${cell} END`;

export function all(tests: readonly Sql[]): Sql {
  return tests.length > 1 ? sql`(${joinSql(tests, " AND ")})` : (tests[0] ?? raw("true"));
}

export function any(tests: readonly Sql[]): Sql {
  return tests.length > 1 ? sql`(${joinSql(tests, " OR ")})` : (tests[0] ?? raw("false"));
}

/** A double in the text itself, for the places where an engine takes no parameter. */
export function double(number: number): Sql {
  if (Number.isNaN(number)) return raw("CAST(NULL AS DOUBLE)");
  return Number.isFinite(number) ? raw(`(${number.toExponential()})`) : number < 0 ? NO_LOW : NO_HIGH;
}

/** Puts SQL in place of $1, $2 and so on in a function's or an aggregate's template. */
export function filled(template: string, parts: readonly Sql[]): Sql {
  return joinSql(
    template.split(/\$(\d)/).map((piece, at) => (at % 2 === 0 ? raw(piece) : (parts[Number(piece) - 1] as Sql))),
    "",
  );
}

/** `isZero` holds in the missing cells that are to be read as zero. */
export function storedField(column: Column, cells: Cells, isZero?: Sql): Field {
  const { type, annotation } = column;
  const marks = (annotation.missing ?? []).flatMap((mark) =>
    type === "number" ? (numberOf(mark) ?? []) : cleanText(mark),
  );
  let value = marks.length > 0 ? only(sql`${cells.value} NOT IN (${joinSql(marks)})`, cells.value) : cells.value;
  let stored = cells.bare ?? cells.value;
  if (isZero)
    [value, stored] = [
      sql`coalesce(${value}, ${only(isZero, double(0))})`,
      sql`coalesce(${cells.value}, ${only(isZero, double(0))})`,
    ];
  const isKnown = marks.length > 0 ? sql`${value} IS NOT NULL` : cells.isKnown;
  const field = { value, text: cells.text, stored, isKnown, instant: cells.instant };
  if (!cells.limit) return field;
  const { sign, bound, upper = raw("NULL") } = cells.limit;
  const end = (signs: string, range: Sql, none: Sql): Sql =>
    sql`coalesce(${value}, CASE WHEN ${sign} IN ${raw(signs)} THEN ${bound} WHEN ${sign} = ${literal(RANGE_SIGN)} THEN ${range} WHEN ${sign} IS NOT NULL THEN ${none} END)`;
  const isStrict = sql`coalesce(${sign} IN ('<', '>'), false)`;
  return {
    ...field,
    interval: { low: end("('>', '>=')", bound, NO_LOW), high: end("('<', '<=')", upper, NO_HIGH), isStrict },
  };
}

export function intervalField(interval: Ends): Field {
  return { value: only(sql`${interval.low} = ${interval.high}`, interval.low), interval };
}

export function truthField(holds: Sql, fails: Sql, mayHold = holds, mayFail = fails): Field {
  return {
    value: sql`CASE WHEN ${holds} THEN true WHEN ${fails} THEN false END`,
    truth: { holds, mayHold, fails, mayFail },
  };
}

/** A boolean that is null where it is open. */
export function booleanField(value: Sql): Field {
  const fails = sql`(NOT ${value})`;
  return { ...truthField(value, fails, not(fails), not(value)), value };
}

export function endsOf({ value, interval }: Field): Ends {
  return interval ?? { low: value, high: value, isStrict: raw("false") };
}

/** The same field, with each of its parts changed. */
export function mapField(
  { value, text, stored, isKnown, instant, interval, truth }: Field,
  change: (part: Sql) => Sql,
): Field {
  return {
    value: change(value),
    text: text && change(text),
    stored: stored && change(stored),
    isKnown: isKnown && change(isKnown),
    instant: instant && change(instant),
    interval: interval && {
      low: change(interval.low),
      high: change(interval.high),
      isStrict: change(interval.isStrict),
    },
    truth: truth && {
      holds: change(truth.holds),
      mayHold: change(truth.mayHold),
      fails: change(truth.fails),
      mayFail: change(truth.mayFail),
    },
  };
}

/** Null where the cell is missing, and not where it is a limit or a word. */
export function presence(field: Field): Sql {
  return endsOf(field).low;
}

export function isWord({ interval }: Field): Sql {
  return interval ? sql`(${interval.low} = ${NO_LOW} AND ${interval.high} = ${NO_HIGH})` : raw("false");
}

/** A limit or a range. */
export function isLimit(field: Field): Sql {
  return field.interval ? sql`(${field.interval.low} < ${field.interval.high} AND NOT ${isWord(field)})` : raw("false");
}

/** A test that no missing cell meets. It is put to the stored value, where an engine can use its statistics. */
export function whereKnown({ value, stored = value, isKnown }: Field, test: (value: Sql) => Sql): Sql {
  return isKnown ? sql`(${test(stored)} AND ${isKnown})` : test(stored);
}

/** Numbers that differ only by noise are one value, in groups, joins and rankings. */
export function coarse(number: Sql): Sql {
  const spread = sql`${number} * ${double(COARSENING)}`;
  return sql`(${spread} - (${spread} - ${number}))`;
}

/** Equal values of a computed number can differ in their last digits, unless it was rounded to steps. */
export function hasNoise(node: Checked): boolean {
  return node.digits !== undefined && !(node.kind === "call" && node.row?.isStepped);
}

/** What tells one value from another, however each was typed. The first part is null where it is missing. */
export function identityOf(field: Field, type: Checked): [Sql, ...Sql[]] {
  const isNoisy = hasNoise(type);
  const { value, interval, text } = field;
  if (!interval) return [isNoisy ? coarse(value) : value];
  const exact = (end: Sql): Sql =>
    isNoisy ? sql`CASE WHEN abs(${end}) < 1e300 THEN ${coarse(end)} ELSE ${end} END` : end;
  return [
    exact(interval.low),
    exact(interval.high),
    interval.isStrict,
    ...(text ? [only(isWord(field), sql`trim(${text})`)] : []),
  ];
}

export function finite(end: Sql): Sql {
  return only(sql`abs(${end}) < ${NO_HIGH}`, end);
}

/** In a ranking, a limit takes part at its bound only if it can be no worse than that. */
export function rankKey({ value, instant, interval }: Field, order: "highest" | "lowest"): Sql {
  return interval ? finite(order === "highest" ? interval.low : interval.high) : (instant ?? value);
}

/** In a sorted list, a limit stands at its bound, and yes before no. */
export function sortKey({ value, instant, interval, truth }: Field): Sql {
  if (truth) return sql`(NOT ${value})`;
  return interval ? sql`coalesce(${finite(interval.low)}, ${finite(interval.high)})` : (instant ?? value);
}

export function withoutNoise(key: Sql, { type, isWhole }: Type): Sql {
  return type === "number" && !isWhole ? coarse(key) : key;
}

/** How to select one column of an answer, and how to read it back. */
export interface Output {
  expressions: Sql[];
  read(values: SqlRow): Value;
}

export function outputOf({ value, text, stored = value, interval }: Field, { type }: Pick<Type, "type">): Output {
  if (type === "truth")
    return { expressions: [value], read: ([truth = null]) => (truth === null ? OPEN : truth ? TRUE : FALSE) };
  if (type !== "number") {
    const isAsTyped = type === "date" || !text || stored.text === text.text;
    const shown = isAsTyped ? value : only(sql`${value} IS NOT NULL`, text);
    return { expressions: [shown], read: ([label = null]) => (label === null ? null : String(label).trim()) };
  }
  return {
    expressions: interval ? [value, interval.low, interval.high, interval.isStrict, ...(text ? [text] : [])] : [value],
    read([number = null, low = null, high, isStrict, typed = null]) {
      if (number !== null || low === null) return number === null ? null : Number(number);
      return {
        low: Number(low),
        high: Number(high),
        isStrict: isStrict === true,
        text: typed === null ? undefined : String(typed).trim(),
      };
    },
  };
}

export function readValues(outputs: readonly Output[], values: SqlRow): Value[] {
  let start = 0;
  return outputs.map(({ expressions, read }) => {
    start += expressions.length;
    return read(values.slice(start - expressions.length, start));
  });
}
