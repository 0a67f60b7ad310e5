import { raw, type Sql, sql } from "../../db/sql.ts";
import type { Checked, NodeOf } from "../../plan/checked.ts";
import type { FunctionRow } from "../../plan/functions.ts";
import { invalidPlan } from "../../plan/problems.ts";
import { FAILS, HOLDS, isInterval, MAY_FAIL, MAY_HOLD } from "../../plan/values.ts";
import { describeExpression } from "../../plan/words.ts";
import { counted } from "../../support/words.ts";
import type { Scope } from "../scope.ts";
import { compareNumbers, compareWithNumber, isSameLimit, testOf } from "./comparisons.ts";
import {
  all,
  any,
  double,
  endsOf,
  type Field,
  filled,
  intervalField,
  isWord,
  not,
  only,
  presence,
  type Truth,
  truthField,
} from "./fields.ts";
import { type Frame, type Source, type Tally, tallyOf } from "./frame.ts";
import { overIntervals } from "./intervals.ts";
import { compareText, orderLabels } from "./text-conditions.ts";

const LONGEST_SQL = 2_000_000;

/** A comparison that a limit or a word can leave open. */
export interface OpenComparison {
  words: string;
  truth: Truth;
  hasWord: Sql;
}

/** Compiles the expressions of one step, and notes what should be counted about them. */
export class Expressions {
  readonly tallies: Tally[] = [];
  readonly comparisons: OpenComparison[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly rows: Source,
    /** Gives the fields of columns, positions and aggregates. */
    private readonly leaves: (node: Checked) => Field,
    private readonly noun = "row",
    private readonly computed?: Frame["computed"],
  ) {}

  static on(scope: Scope, frame: Frame): Expressions {
    const leaves = (node: Checked): Field => {
      if (node.kind === "column") return frame.field(node.name);
      if (frame.position) return { value: frame.position };
      throw invalidPlan("The rows of a Trino table have no order, and so no position. Rank them by a column instead.");
    };
    return new Expressions(scope, frame, leaves, "table" in frame.origin ? "row" : "group", frame.computed);
  }

  /** `taken` holds in the rows that use the result. */
  async field(node: Checked, taken: Sql[] = []): Promise<Field> {
    if (node.kind === "value") return constantField(node);
    if (node.kind !== "call") return this.leaves(node);
    const field = await this.#call(node, taken);
    if (field.value.text.length > LONGEST_SQL) throw invalidPlan("A formula is too large to run. Make it simpler.");
    return field;
  }

  async fields(nodes: readonly Checked[], taken: Sql[] = []): Promise<Field[]> {
    const fields: Field[] = [];
    for (const node of nodes) fields.push(await this.field(node, taken));
    return fields;
  }

  async truth(node: Checked, taken: Sql[] = []): Promise<Truth> {
    return (await this.field(node, taken)).truth as Truth;
  }

  async #call(node: NodeOf<"call">, taken: Sql[]): Promise<Field> {
    if (node.name === "if") return this.#choice(node, taken);
    const of = await this.fields(node.of, taken);
    const [a, b = a] = of as [Field, ...Field[]];
    if (node.row) return this.#applied(node, node.row, of, taken);
    const truths = of.flatMap(({ truth }) => truth ?? []);
    const each = (part: keyof Truth): Sql[] => truths.map((truth) => truth[part]);
    const isSettled = truths.every(({ holds, mayHold }) => holds === mayHold);
    const combined = (holds: Sql, fails: Sql, mayHold: Sql, mayFail: Sql): Field =>
      isSettled ? truthField(holds, fails) : truthField(holds, fails, mayHold, mayFail);
    const isMissing = sql`(${presence(a)} IS NULL)`;
    const isPresent = sql`(${presence(a)} IS NOT NULL)`;
    switch (node.name) {
      case "and":
        return combined(all(each("holds")), any(each("fails")), all(each("mayHold")), any(each("mayFail")));
      case "or": {
        // It fails where no part can hold and some part fails, so "Pt is in M1 or M2" fails in a row that has only an M1.
        const [holds, mayHold] = [any(each("holds")), any(each("mayHold"))];
        return combined(
          holds,
          all([not(mayHold), any(each("fails"))]),
          mayHold,
          all([not(holds), any(each("mayFail"))]),
        );
      }
      case "not":
        return combined(not(all(each("mayHold"))), all(each("holds")), not(all(each("holds"))), all(each("mayHold")));
      case "missing":
        return truthField(isMissing, isPresent);
      case "present":
        return truthField(isPresent, isMissing);
      case "differs":
        return truthField(all(each("fails")), all(each("holds")));
      default:
        return this.#comparison(node, a, b);
    }
  }

  async #comparison({ name, of, source }: NodeOf<"call">, a: Field, b: Field): Promise<Field> {
    const [left, right, third] = of as [Checked, Checked, Checked?];
    const fixed = right.kind === "value" ? right.value : null;
    if (name === "typed_as") return testOf(a, a.text ? sql`trim(${a.text}) = ${String(fixed)}` : raw("false"));
    if (name === "typed_in")
      return testOf(a, a.text ? sql`ends_with(trim(${a.text}), ${String(fixed)})` : raw("false"));
    if (name === "is_limit" && isInterval(fixed)) return isSameLimit(a, fixed);
    if (name === "label_order" && left.origin && third?.kind === "value") {
      return orderLabels(this.scope, String(fixed), a, left.origin, String(third.value));
    }
    if (typeof fixed === "string") return compareText(this.scope, name, a, left, fixed);
    if (left.type !== "number")
      return truthField(sql`${a.value} ${raw(name)} ${b.value}`, sql`(NOT (${a.value} ${raw(name)} ${b.value}))`);
    const field = typeof fixed === "number" ? compareWithNumber(name, a, left, fixed) : compareNumbers(name, a, b);
    if (source && field.truth && (a.interval || b.interval)) {
      this.comparisons.push({
        words: describeExpression(source),
        truth: field.truth,
        hasWord: any([isWord(a), isWord(b)]),
      });
    }
    return field;
  }

  #result(name: string, row: FunctionRow, of: Field[]): Field {
    const values = of.map(({ value }) => value);
    if (!of.some(({ interval }) => interval)) return { value: filled(row.sql ?? "", values) };
    const [first] = of;
    // A word stays as it was typed in any unit.
    const text = name === "scale" && first?.text ? only(isWord(first), first.text) : undefined;
    return { ...overIntervals(this.scope.backend, row, of), text };
  }

  #applied(node: NodeOf<"call">, row: FunctionRow, of: Field[], taken: Sql[]): Field {
    const { name, source } = node;
    const field = this.computed?.get(node) ?? this.#result(name, row, of);
    if (row.gap && source) {
      const isGap = all([
        ...taken,
        sql`${presence(field)} IS NULL`,
        ...of.map((part) => sql`${presence(part)} IS NOT NULL`),
      ]);
      const report = ([count = 0]: number[]): void => {
        if (count === 0) return;
        const gap = `In ${counted(count, this.noun)}, ${describeExpression(source)} has no value, because of ${row.gap}.`;
        this.scope.warnings.add(gap);
        this.scope.gaps.lacking ??= gap;
      };
      this.tallies.push(tallyOf(this.rows, [only(isGap)], report));
    }
    return field;
  }

  async #choice(node: NodeOf<"call">, taken: Sql[]): Promise<Field> {
    const [test, first, second] = node.of as [Checked, Checked, Checked];
    const { holds, fails } = await this.truth(test, taken);
    const [a, b] = [await this.field(first, [...taken, holds]), await this.field(second, [...taken, fails])];
    const either = (x: Sql, y: Sql): Sql => sql`CASE WHEN ${holds} THEN ${x} WHEN ${fails} THEN ${y} END`;
    const value = either(a.value, b.value);
    if (!a.interval && !b.interval) return { value };
    const [x, y] = [endsOf(a), endsOf(b)];
    const isStrict = sql`coalesce(${either(x.isStrict, y.isStrict)}, false)`;
    return { value, interval: { low: either(x.low, y.low), high: either(x.high, y.high), isStrict } };
  }
}

function constantField({ value, type }: NodeOf<"value">): Field {
  if (type === "truth") {
    const [yes, no] = [raw("(1 = 1)"), raw("(1 = 0)")];
    const has = (bit: number): Sql => (Number(value) & bit ? yes : no);
    return truthField(has(HOLDS), has(FAILS), has(MAY_HOLD), has(MAY_FAIL));
  }
  if (!isInterval(value)) {
    if (typeof value === "number") return { value: sql`CAST(${double(value)} AS DOUBLE)` };
    return {
      value:
        value === null
          ? raw(`CAST(NULL AS ${type === "number" ? "DOUBLE" : "VARCHAR"})`)
          : sql`CAST(${value} AS VARCHAR)`,
    };
  }
  const field = intervalField({
    low: double(value.low),
    high: double(value.high),
    isStrict: raw(String(value.isStrict)),
  });
  return value.text === undefined ? field : { ...field, text: sql`CAST(${value.text} AS VARCHAR)` };
}
