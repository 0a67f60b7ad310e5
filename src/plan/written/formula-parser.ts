// Formulas are how a plan in steps writes its expressions: mean(`Body mass (g)` where Sex = 'MALE') > 4 kg.
import { shortened } from "../../support/words.ts";
import { AGGREGATE_TABLE, aggregateNamed } from "../aggregates.ts";
import { FUNCTIONS, functionNamed } from "../functions.ts";
import { invalidPlan, PLAN_LIMITS } from "../problems.ts";
import { call, column, type Expression, value } from "../tree.ts";

/** What the names in `let` stand for. */
export type Resolve = (name: string, as: "scalar" | "exists") => Expression;

interface Token {
  kind: "number" | "word" | "column" | "text" | "unit" | "reference" | "symbol" | "end";
  text: string;
  at: number;
}

const TOKEN =
  /\s*(?:(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|(?<word>[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}\p{N}_]+)*)|`(?<column>(?:[^`]|``)*)`|'(?<text>(?:[^']|'')*)'|\[(?<unit>[^\]]+)\]|\$(?<reference>\w+)|(?<symbol>[<>!=]=|<>|\*\*|[-+*/^(),<>=%]|°\p{L}?)|(?<end>$))/uy;

export const KEYWORDS = new Set([
  "and",
  "or",
  "not",
  "in",
  "is",
  "between",
  "where",
  "contains",
  "contains_element",
  "same_formula",
]);
const SPELLINGS = new Map(
  Object.entries({
    "==": "=",
    "<>": "!=",
    "**": "^",
    mean: "avg",
    average: "avg",
    sd: "stddev",
    std: "stddev",
    stdev: "stddev",
    corr: "pearson",
    pow: "power",
    any: "some",
    all: "every",
  }),
);
const SEARCHES = ["contains", "contains_element", "same_formula"];

function tokensOf(formula: string, fail: (problem: string, at: number) => never): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; tokens.at(-1)?.kind !== "end"; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const groups = TOKEN.exec(formula)?.groups;
    const [kind, text] = Object.entries(groups ?? {}).find(([, found]) => found !== undefined) ?? [];
    if (text === undefined)
      fail("Write columns in backticks, as in `Yield (%)`, and text in single quotes, as in 'Pt'.", at);
    const plain = kind === "column" ? text.replaceAll("``", "`") : kind === "text" ? text.replaceAll("''", "'") : text;
    tokens.push({ kind: kind as Token["kind"], text: kind === "symbol" ? (SPELLINGS.get(text) ?? text) : plain, at });
  }
  return tokens;
}

export function parseFormula(formula: string, resolve: Resolve): Expression {
  return new Parser(formula, resolve).whole();
}

class Parser {
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;

  constructor(
    private readonly formula: string,
    private readonly resolve: Resolve,
  ) {
    this.#tokens = tokensOf(formula, (problem, at) => this.#fail(problem, at));
  }

  whole(): Expression {
    const expression = this.#expression();
    if (this.#next.kind === "end") return expression;
    return this.#fail(
      "Expected an operator. A column whose name has spaces or signs goes in backticks, as in `Yield (%)`.",
    );
  }

  get #next(): Token {
    return this.#tokens[this.#at] ?? { kind: "end", text: "", at: this.formula.length };
  }

  #fail(problem: string, at = this.#next.at): never {
    const rest = this.formula.slice(at).trim();
    throw invalidPlan(`The formula cannot be read at ${rest ? `"${shortened(rest, 40)}"` : "its end"}. ${problem}`);
  }

  /** Passes the next token if it is one of these symbols or keywords. */
  #take(...texts: string[]): string | undefined {
    const { kind, text } = this.#next;
    const found = (kind === "symbol" || kind === "word") && texts.includes(text.toLowerCase());
    if (found) this.#at++;
    return found ? text.toLowerCase() : undefined;
  }

  #expect(text: string): void {
    if (!this.#take(text)) this.#fail(`Expected "${text}". A column whose name has spaces or signs goes in backticks.`);
  }

  #nested(read: () => Expression): Expression {
    if (++this.#depth > PLAN_LIMITS.depth) this.#fail(`It has more than ${PLAN_LIMITS.depth} levels of nesting.`);
    const expression = read();
    this.#depth--;
    return expression;
  }

  #expression(): Expression {
    return this.#nested(() => this.#chain("or", () => this.#chain("and", () => this.#negation())));
  }

  #chain(name: string, read: () => Expression): Expression {
    const first = read();
    const parts = [first];
    while (this.#take(name)) parts.push(read());
    return parts.length > 1 ? { kind: "call", name, of: parts } : first;
  }

  #negation(): Expression {
    return this.#take("not")
      ? call(
          "not",
          this.#nested(() => this.#negation()),
        )
      : this.#comparison();
  }

  #comparison(): Expression {
    const left = this.#sum();
    const op = this.#take("=", "!=", ">", ">=", "<", "<=", ...SEARCHES);
    if (op) return call(op, left, this.#sum());
    if (this.#take("is")) {
      const isNegated = this.#take("not") !== undefined;
      const state =
        this.#take("missing", "null", "present") ??
        this.#fail('Expected "missing" or "present". Compare values with =.');
      return call((state === "present") === isNegated ? "missing" : "present", left);
    }
    if (this.#take("between")) {
      const low = this.#sum();
      this.#expect("and");
      return call("and", call(">=", left, low), call("<=", left, this.#sum()));
    }
    const isNegated = this.#take("not") !== undefined;
    if (!this.#take("in")) return isNegated ? this.#fail('Expected "in". Put "not" before a whole condition.') : left;
    if (this.#next.kind === "reference")
      this.#fail('"in" takes a list. To match the rows of another plan, use a "join" step with "keep".');
    this.#expect("(");
    const tests = this.#list().map((item) => call(isNegated ? "!=" : "=", left, item));
    this.#expect(")");
    return { kind: "call", name: isNegated ? "and" : "or", of: tests };
  }

  #list(): Expression[] {
    const items = [this.#expression()];
    while (this.#take(",")) items.push(this.#expression());
    return items;
  }

  #sum(): Expression {
    return this.#leftToRight(["+", "-"], () => this.#leftToRight(["*", "/"], () => this.#signed()));
  }

  #leftToRight(operators: string[], read: () => Expression): Expression {
    let left = read();
    for (let [op, count] = [this.#take(...operators), 1]; op; [op, count] = [this.#take(...operators), count + 1]) {
      if (count > PLAN_LIMITS.depth) this.#fail(`It has more than ${PLAN_LIMITS.depth} terms in a row.`);
      left = call(op, left, read());
    }
    return left;
  }

  #signed(): Expression {
    if (this.#take("-")) {
      const operand = this.#nested(() => this.#signed());
      const isNumber = operand.kind === "value" && typeof operand.value === "number";
      return isNumber ? value(-operand.value, operand.unit) : call("*", value(-1), operand);
    }
    const base = this.#atom();
    return this.#take("^")
      ? call(
          "power",
          base,
          this.#nested(() => this.#signed()),
        )
      : base;
  }

  #atom(): Expression {
    if (this.#take("(")) {
      const inner = this.#expression();
      this.#expect(")");
      return inner;
    }
    const { kind, text, at } = this.#next;
    this.#at++;
    if (kind === "number")
      return Number.isFinite(Number(text))
        ? value(Number(text), this.#unit())
        : this.#fail("The number is too large.", at);
    if (kind === "text") return value(text, this.#next.kind === "unit" ? this.#unit() : undefined);
    if (kind === "column") return column(text);
    if (kind === "reference") return this.resolve(text, "scalar");
    if (kind === "word" && this.#take("(")) return this.#application(text.toLowerCase(), at);
    if (kind === "word" && !KEYWORDS.has(text.toLowerCase())) return column(text);
    return this.#fail("Expected a column in backticks, a number, text in single quotes, a function or a $name.", at);
  }

  /** A unit of one word follows its number as it is. Any other goes in square brackets. */
  #unit(): string | undefined {
    const { kind, text } = this.#next;
    const isBare = (kind === "word" && !KEYWORDS.has(text.toLowerCase())) || (kind === "symbol" && /^[%°]/.test(text));
    if (kind !== "unit" && !isBare) return undefined;
    this.#at++;
    const { text: after, at } = this.#next;
    if (isBare && /^[/^%]$/.test(after) && this.formula[at] === after)
      this.#fail("Put such a unit in square brackets, as in 5 [S/cm].");
    return text;
  }

  #application(written: string, at: number): Expression {
    const name = SPELLINGS.get(written) ?? written;
    let expression: Expression;
    if (name === "position") expression = { kind: "position" };
    else if (name === "exists") {
      if (this.#next.kind !== "reference")
        this.#fail('exists takes a name from "let", as in exists($rows). For a condition, write some(...).');
      expression = this.resolve(this.#next.text, "exists");
      this.#at++;
    } else if (aggregateNamed(name)) expression = this.#aggregate(name);
    else if (functionNamed(name)) expression = { kind: "call", name, of: this.#list() };
    else
      this.#fail(
        `There is no function "${written}". If this is a column, put it in backticks. The functions are ${functionNames()}.`,
        at,
      );
    this.#expect(")");
    return expression;
  }

  #aggregate(name: string): Expression {
    const isDistinct = name === "count" && this.#take("distinct") !== undefined;
    const { kind, text } = this.#next;
    const isEmpty =
      this.#take("*") || (kind !== "column" && kind !== "text" && [")", "where"].includes(text.toLowerCase()));
    const node = {
      kind: "aggregate",
      name: isDistinct ? "count_distinct" : name,
      of: isEmpty ? [] : this.#list(),
    } as const;
    return this.#take("where")
      ? { ...node, of: [...node.of], where: this.#expression() }
      : { ...node, of: [...node.of] };
  }
}

function functionNames(): string {
  return [
    ...Object.keys(FUNCTIONS).filter((name) => /^\w/.test(name) && !KEYWORDS.has(name)),
    ...Object.keys(AGGREGATE_TABLE),
  ].join(", ");
}
