// Every function of the algebra. In `words` and `sql`, $1, $2 and so on stand for the arguments.
import { call, type Expression, value } from "./tree.ts";

export type Kind = "number" | "text" | "date" | "truth";

/** How the arguments' units give the result's. `check/units.ts` holds the rules. */
export type UnitRule = "sum" | "difference" | "product" | "quotient" | "power" | "logarithm" | "change" | "same";

export interface FunctionRow {
  /** `any` is a number, text or a date. */
  takes: (Kind | "any")[];
  /** How many of the last arguments may be left out, or "many" where the last may be repeated. */
  rest?: number | "many";
  gives: Kind | "any";
  words: string;
  /** How to write it, where the kinds of its arguments do not say enough. */
  usage?: string;
  /** For one that is written between or before its arguments: how tightly it binds. */
  binds?: number;
  units?: UnitRule;
  /** The same thing in other functions' terms, in place of `plain` and `sql`. */
  means?(...of: Expression[]): Expression;
  /** Its result for cells that are not missing. NaN is no result. */
  plain?(...of: never[]): number | string;
  sql?: string;
  /**
   * For limits: whether it rises with each argument. Without this it is tried at every end of its arguments, and
   * `breaksAtZero` names one that must not reach across zero.
   */
  rises?: boolean[];
  breaksAtZero?: number;
  /** Different arguments can give one result, so a strict limit does not stay strict. */
  isStepped?: boolean;
  /** Why it gives no value in some rows. */
  gap?: string;
}

const comparison = (words: string): FunctionRow => ({ takes: ["any", "any"], gives: "truth", words, binds: 4 });
const search = (words: string): FunctionRow => ({ takes: ["text", "text"], gives: "truth", words });
const unary = { takes: ["number"], gives: "number" } satisfies Partial<FunctionRow>;
const binary = { takes: ["number", "number"], gives: "number" } satisfies Partial<FunctionRow>;

const logarithm = (name: string, words: string, plain: (x: number) => number): FunctionRow => ({
  ...unary,
  words,
  units: "logarithm",
  plain: (x: number) => (x > 0 ? plain(x) : Number.NaN),
  sql: `${name}(nullif(greatest(coalesce($1, 0), 0), 0))`,
  rises: [true],
  gap: "the logarithm of zero or of a negative number",
});

const datePart = (words: string, start: number, length: number, gives: "number" | "date"): FunctionRow => {
  const sql = `nullif(substr($1, ${start + 1}, ${length}), '')`;
  const part = (date: string): string => date.slice(start, start + length);
  return gives === "date"
    ? { takes: ["date"], gives, words, plain: part, sql }
    : {
        takes: ["date"],
        gives,
        words,
        plain: (date: string) => Number.parseInt(part(date), 10),
        sql: `CAST(${sql} AS DOUBLE)`,
      };
};

/** Keeps 0.3 in the bin that starts at 0.3, though 0.3 / 0.1 is just under 3. */
const SLACK = 1e-9;

export const FUNCTIONS: Record<string, FunctionRow> = {
  or: { takes: ["truth"], rest: "many", gives: "truth", words: " or ", binds: 1 },
  and: { takes: ["truth"], rest: "many", gives: "truth", words: " and ", binds: 2 },
  not: { takes: ["truth"], gives: "truth", words: "not ($1)", binds: 3 },
  "=": comparison("$1 is $2"),
  "!=": comparison("$1 is not $2"),
  ">": comparison("$1 is above $2"),
  ">=": comparison("$1 is at least $2"),
  "<": comparison("$1 is below $2"),
  "<=": comparison("$1 is at most $2"),
  contains: search("$1 contains $2"),
  contains_element: search("$1 contains the element $2"),
  same_formula: search("$1 has the composition $2"),
  missing: { takes: ["any"], gives: "truth", words: "$1 is missing" },
  present: { takes: ["any"], gives: "truth", words: "$1 is present" },
  if: {
    takes: ["truth", "any", "any"],
    gives: "any",
    words: "($2 if $1, otherwise $3)",
    usage: "if(condition, then, otherwise)",
  },
  convert: { takes: ["number", "text"], gives: "number", words: "$1 in $2", usage: "convert(x, 'kg')" },

  "+": {
    ...binary,
    words: "$1 + $2",
    binds: 5,
    units: "sum",
    plain: (a: number, b: number) => a + b,
    sql: "($1 + $2)",
    rises: [true, true],
  },
  "-": {
    ...binary,
    words: "$1 − $2",
    binds: 5,
    units: "difference",
    plain: (a: number, b: number) => a - b,
    sql: "($1 - $2)",
    rises: [true, false],
  },
  "*": {
    ...binary,
    words: "$1 × $2",
    binds: 6,
    units: "product",
    plain: (a: number, b: number) => a * b,
    sql: "($1 * $2)",
  },
  "/": {
    ...binary,
    words: "$1 ÷ $2",
    binds: 6,
    units: "quotient",
    plain: (a: number, b: number) => (b === 0 ? Number.NaN : a / b),
    sql: "($1 / nullif($2, 0))",
    breaksAtZero: 1,
    gap: "a division by zero",
  },
  power: {
    ...binary,
    words: "($1) to the power of $2",
    usage: "power(x, exponent)",
    units: "power",
    plain: (a: number, b: number) => (Number.isFinite(a ** b) || !Number.isFinite(a + b) ? a ** b : Number.NaN),
    sql: "CASE WHEN abs(power($1, $2)) < 1.7e308 OR abs($1) + abs($2) > 1.7e308 THEN power($1, $2) END",
    breaksAtZero: 0,
    gap: "a power with no real value",
  },
  sqrt: { ...unary, words: "the square root of ($1)", means: (x) => call("power", x, value(0.5)) },
  exp: { ...unary, words: "exp($1)", means: (x) => call("power", value(Math.E), x) },
  ln: logarithm("ln", "ln($1)", Math.log),
  log10: logarithm("log10", "log10($1)", Math.log10),
  abs: { ...unary, words: "|$1|", units: "same", plain: Math.abs, sql: "abs($1)", breaksAtZero: 0 },
  round: {
    ...binary,
    rest: 1,
    words: "$1 rounded to $2 decimals",
    usage: "round(x, decimals)",
    units: "same",
    plain: (x: number, places: number) =>
      (Math.sign(x) * Math.floor(Math.abs(x) * 10 ** places + 0.5 + SLACK)) / 10 ** places,
    sql: `(sign($1) * floor(abs($1) * power(1e1, $2) + 5e-1 + ${SLACK}) / power(1e1, $2))`,
    rises: [true, true],
    isStepped: true,
  },
  percent_change: {
    ...binary,
    words: "the percent change from $1 to $2",
    usage: "percent_change(from, to)",
    units: "change",
    plain: (from: number, to: number) => (from === 0 ? Number.NaN : ((to - from) / Math.abs(from)) * 100),
    sql: "(($2 - $1) / nullif(abs($1), 0) * 100)",
    breaksAtZero: 0,
    gap: "a percent change from zero",
  },
  bin: {
    ...binary,
    words: "$1 rounded down to steps of $2",
    usage: "bin(x, step) for the lower edge",
    units: "same",
    plain: (x: number, step: number) => Math.floor(x / step + SLACK) * step,
    sql: `(floor($1 / $2 + ${SLACK}) * $2)`,
    rises: [true, true],
    isStepped: true,
  },
  bin_edges: { ...binary, rest: "many", words: "$1 rounded down to the edges $2", usage: "bin_edges(x, 0, 50, 100)" },

  year: datePart("the year of $1", 0, 4, "number"),
  month: datePart("the month of $1", 0, 7, "date"),
  day: datePart("the day of $1", 0, 10, "date"),
  month_of_year: datePart("the month of the year of $1", 5, 2, "number"),
  day_of_month: datePart("the day of the month of $1", 8, 2, "number"),
};

/** What the checker puts in place of a change of unit. No plan names it. */
export const SCALE: FunctionRow = {
  takes: ["number", "number", "number"],
  gives: "number",
  words: "$1",
  plain: (x: number, factor: number, offset: number) => x * factor + offset,
  sql: "($1 * $2 + $3)",
  rises: [true, true, true],
};

export function functionNamed(name: string): FunctionRow | undefined {
  return Object.hasOwn(FUNCTIONS, name) ? FUNCTIONS[name] : undefined;
}

const ARGUMENTS: Record<string, string> = { truth: "condition", percent: "90", date: "date" };

/** How to write a function or an aggregate. */
export function usageOf(name: string, { takes, usage }: { takes: string[]; usage?: string }): string {
  return usage ?? `${name}(${takes.map((kind) => ARGUMENTS[kind] ?? "x").join(", ")})`;
}
