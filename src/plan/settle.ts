// From a checked query to its answer, for whatever can run a relation. No inner value depends on the row, so each is
// found first and put in its place. What is left of a number or a claim then has no rows, and is worked out here.
import { cleanText } from "../notation/text.ts";
import { counted } from "../support/words.ts";
import { AGGREGATE_TABLE, type AggregateRow } from "./aggregates.ts";
import type { InnerValue, Result } from "./answer.ts";
import { answerCell, rowOf } from "./answer-rows.ts";
import { MIRRORED } from "./check/comparisons.ts";
import {
  type Checked,
  type CheckedQuery,
  type CheckedRelation,
  constant,
  type NodeOf,
  nodesOf,
  nodesOfQuery,
  nodesOfStep,
  type Type,
  typeOf,
  withExpressions,
} from "./checked.ts";
import { cellsOf } from "./plain/expressions.ts";
import { aggregate, column, namedColumns } from "./tree.ts";
import { between, cellOf, FALSE, isInterval, isWord, OPEN, TRUE, type Value } from "./values.ts";
import { describeExpression } from "./words.ts";

/** A relation to run. It holds no inner value. */
export interface Request {
  relation: CheckedRelation;
  /** The most rows to give. With 0, only whether there is one is wanted. */
  most: number;
  /** The answer rests on these rows. Others only give a value that some step uses. */
  isOuter: boolean;
  isUndetectedZero: boolean;
}

export interface Found {
  rows: Value[][];
  hasMore: boolean;
  /** How many rows a limit or a word kept out of its filters. */
  open: number;
  rowNumbers?: number[];
  /** Why the cells do not settle which rows it has. */
  unsettled?: string;
}

export type Settled = Omit<Result, "evidence" | "warnings"> & { innerValues: InnerValue[] };
export type Settling<T> = Generator<Request, T, Found>;

type Inner = NodeOf<"scalar" | "exists">;
type Reason = Pick<Settled, "unsettled" | "lacking">;

export const NOT_SETTLED = "The rows do not settle it:";
const isInner = (node: Checked): node is Inner => node.kind === "scalar" || node.kind === "exists";

export function leftOpen(what: string, rows: number): string {
  return `${NOT_SETTLED} the ${what} is left open in ${counted(rows, "row")} by a limit or a word in place of a number.`;
}

/** The tables' numeric columns that a claim uses. Only a claim asks whether they have cells such as "n.d.". */
export function measuredColumns(query: CheckedQuery): NonNullable<Type["origin"]>[] {
  if (query.kind === "rows" || query.value.type !== "truth") return [];
  const nodes = nodesOfQuery(query);
  // A claim that asks for a missing cell has said how to read it.
  const asked = nodes.flatMap((node) =>
    node.kind === "call" && ["missing", "present", "typed_as"].includes(node.name) ? [node.of[0]?.origin] : [],
  );
  return [
    ...new Set(nodes.flatMap(({ type, origin }) => (type === "number" && !asked.includes(origin) && origin) || [])),
  ];
}

export function* settle(query: CheckedQuery, options: { limit: number; hasUndetected: boolean }): Settling<Settled> {
  const settled = yield* new Settlement(false).answer(query, options.limit);
  if (!options.hasUndetected || typeof settled.answer !== "boolean") return settled;
  // "n.d." is either no measurement or next to nothing. A claim is answered only where both readings agree.
  const other = yield* new Settlement(true).answer(query, options.limit);
  if (other.answer === settled.answer) return settled;
  return {
    ...settled,
    answer: null,
    unsettled: `${NOT_SETTLED} the claim turns on cells such as "n.d.", which give no number.`,
  };
}

/** A relation with its inner values in place, or why one of them has none. */
export function* withInnerValues(relation: CheckedRelation): Settling<CheckedRelation | undefined> {
  return yield* new Settlement(false).resolved(relation);
}

class Settlement {
  readonly #values = new Map<string, Value>();
  readonly #shown: InnerValue[] = [];
  readonly #rowNumbers = new Map<CheckedRelation, number[] | undefined>();
  #reason: Reason = {};
  #isClaim = false;

  constructor(private readonly isUndetectedZero: boolean) {}

  *answer(query: CheckedQuery, limit: number): Settling<Settled> {
    const none = { answer: null, truncated: false, units: {}, innerValues: this.#shown };
    if (query.kind === "rows") {
      const relation = yield* this.resolved(query.relation);
      if (!relation) return { ...none, ...this.#reason };
      const { rows, hasMore, unsettled } = yield this.#request(relation, Math.max(1, limit), true);
      if (unsettled) return { ...none, unsettled };
      const units = Object.fromEntries(
        [...relation.columns].flatMap(([name, { unit }]) => (unit ? [[name, unit]] : [])),
      );
      return {
        ...none,
        answer: rows.slice(0, limit).map((values) => rowOf(values, relation.columns)),
        columns: [...relation.columns.keys()],
        truncated: hasMore || rows.length > limit,
        units,
      };
    }
    const { value: node, name } = query;
    this.#isClaim = node.type === "truth";
    for (const inner of nodesOf(node).filter(isInner)) yield* this.#find(inner, true, inner !== node);
    const value = isInner(node) ? this.#valueOf(node) : this.#evaluate(this.#substituted(node));
    const unit = node.unit || undefined;
    if (node.type === "truth") {
      if (value === TRUE || value === FALSE) return { ...none, answer: value === TRUE };
      const sides = this.#shown.map((one) => `${one.reading} is ${one.value}`).join(", and ");
      const isApart =
        value === OPEN && node.kind === "call" && Object.hasOwn(MIRRORED, node.name) && !this.#reason.lacking;
      return {
        ...none,
        ...this.#reason,
        ...(isApart && { unsettled: `${NOT_SETTLED} ${sides}. Compare their means, or narrow the rows.` }),
      };
    }
    const cell = answerCell(value, name, node);
    const hasTwoEnds = isInterval(value) && Number.isFinite(value.low) === Number.isFinite(value.high);
    if (hasTwoEnds && value.text === undefined && (!node.hasRanges || isWord(value) || this.#reason.unsettled)) {
      const reach = cell === null ? "anything" : `anything from ${cell}${unit ? ` ${unit}` : ""}`;
      return {
        ...none,
        unit,
        unsettled: this.#reason.unsettled ?? `${NOT_SETTLED} with limits among the cells, it could be ${reach}.`,
      };
    }
    if (cell === null) return { ...none, unit, ...this.#reason };
    if (typeof cell === "number") return { ...none, answer: cell, unit };
    return { ...none, answer: [{ [name]: cell }], columns: [name], unit, units: unit ? { [name]: unit } : {} };
  }

  /** Undefined where an inner value is missing or open, since any rows found with it would mislead. */
  *resolved(step: CheckedRelation): Settling<CheckedRelation | undefined> {
    if (step.kind === "scan") return step;
    const input = yield* this.resolved(step.input);
    if (!input) return undefined;
    if (step.kind === "join") {
      const other = yield* this.resolved(step.other);
      return other && { ...step, input, other };
    }
    for (const inner of nodesOfStep(step).filter(isInner))
      if (!(yield* this.#find(inner, false, true))) return undefined;
    return withExpressions({ ...step, input }, (node) => this.#substituted(node));
  }

  #request(relation: CheckedRelation, most: number, isOuter: boolean): Request {
    return { relation, most, isOuter, isUndetectedZero: this.isUndetectedZero };
  }

  /** Finds an inner value once. False where a step could not use it. */
  *#find(node: Inner, isOuter: boolean, isShown: boolean): Settling<boolean> {
    const key = JSON.stringify(node.source);
    if (this.#values.has(key) && !isOuter && this.#values.get(key) !== null && !this.#reason.unsettled) return true;
    const relation = yield* this.resolved(node.relation);
    const reading = (): string => describeExpression(node.source, { place: "" });
    let [value, isOne]: [Value, boolean] = [node.type === "truth" ? OPEN : null, relation !== undefined];
    if (relation && node.kind === "exists") {
      const { hasMore, open, unsettled } = yield this.#request(relation, 0, isOuter);
      this.#reason.unsettled ??= unsettled;
      value = unsettled ? OPEN : this.#unlessOpen(hasMore ? TRUE : FALSE, hasMore ? 0 : open);
    } else if (relation) [value, isOne] = yield* this.#scalar(relation, node, isOuter, reading);
    this.#values.set(key, value);
    if (isShown && node.type !== "truth" && !this.#shown.some((one) => one.reading === reading())) {
      const rows = relation && this.#rowNumbers.get(relation);
      this.#shown.push({
        reading: reading(),
        value: cellOf(value, node),
        ...(node.unit && { unit: node.unit }),
        ...(rows?.length && { rows }),
      });
    }
    if (value === null && isOne && isShown) this.#reason.lacking ??= `There is no value for ${reading()}.`;
    return isOne && value !== null && !(node.type === "truth" && value === OPEN);
  }

  #unlessOpen(truth: Value, open: number): Value {
    if (open === 0) return truth;
    this.#reason.unsettled ??= leftOpen("claim", open);
    return OPEN;
  }

  /** A relation's value, and whether its rows agree on it. */
  *#scalar(relation: CheckedRelation, type: Type, isOuter: boolean, reading: () => string): Settling<[Value, boolean]> {
    const [summary] = relation.kind === "aggregate" && relation.keys.length === 0 ? relation.results : [];
    const { rows, hasMore, open, unsettled, rowNumbers } = yield this.#request(
      summary ? relation : distinctOf(relation),
      1,
      isOuter,
    );
    this.#reason.unsettled ??= unsettled;
    this.#rowNumbers.set(relation, rowNumbers);
    if (unsettled) return [type.type === "truth" ? OPEN : null, false];
    const value = rows[0]?.[0] ?? (type.type === "truth" ? OPEN : null);
    const name = summary?.value.kind === "aggregate" ? summary.value.name : undefined;
    if (type.type === "truth" && !hasMore) {
      const isProven = (name === "every" && value === FALSE) || (name === "some" && value === TRUE);
      return [this.#unlessOpen(value, isProven ? 0 : open), true];
    }
    if (this.#isClaim && isOuter && name === "count") return [between(Number(value), Number(value) + open), true];
    if (!hasMore) return [value, true];
    const ends = type.type === "number" ? (yield this.#request(endsOf(relation), 1, isOuter)).rows[0] : undefined;
    const [least = null, most = null] = ends ?? [];
    const end = (one: Value, side: "low" | "high"): number => (isInterval(one) ? one[side] : Number(one));
    const spread = least === null ? null : between(end(least, "low"), end(most, "high"));
    if (typeof spread === "number") return [spread, true];
    this.#reason.unsettled ??= `${NOT_SETTLED} ${reading()} differs from row to row. Narrow the rows, or take one value such as their mean.`;
    return [type.type === "truth" ? OPEN : spread, false];
  }

  #valueOf({ source }: Inner): Value {
    return this.#values.get(JSON.stringify(source)) ?? null;
  }

  #substituted(node: Checked): Checked {
    if (isInner(node)) {
      const value = this.#valueOf(node);
      return constant(typeof value === "string" ? cleanText(value) : value, typeOf(node));
    }
    if (!("of" in node)) return node;
    const of = node.of.map((part) => this.#substituted(part));
    if (node.kind === "aggregate") return { ...node, of, where: node.where && this.#substituted(node.where) };
    if (of.every(({ kind }) => kind === "value")) return constant(this.#evaluate({ ...node, of }), typeOf(node));
    const mirrored = of[0]?.kind === "value" && Object.hasOwn(MIRRORED, node.name) && MIRRORED[node.name];
    return mirrored ? { ...node, name: mirrored, of: of.toReversed() } : { ...node, of };
  }

  #evaluate(node: Checked): Value {
    const value = cellsOf(node, () => ({ value: () => null })).value(0);
    const hasAll = node.kind === "call" && node.of.every((part) => part.kind === "value" && part.value !== null);
    if (value === null && hasAll && node.row?.gap)
      this.#reason.lacking ??= `There is no value, because of ${node.row.gap}.`;
    // Without rows to pass over, a claim about a missing value is as open as its opposite.
    return node.type === "truth" && value === 0 ? OPEN : value;
  }
}

function onlyColumn({ columns }: CheckedRelation): [string, NodeOf<"column">] {
  const [[name, type]] = [...columns] as [[string, Type]];
  return [name, { ...type, kind: "column", name }];
}

function distinctOf(input: CheckedRelation): CheckedRelation {
  const [name, value] = onlyColumn(input);
  const source = { kind: "project", input: input.source, columns: namedColumns([name]), distinct: true } as const;
  return {
    kind: "project",
    input,
    made: [{ name, value }],
    distinct: true,
    columns: input.columns,
    width: 1,
    isGrouped: true,
    source,
  };
}

function endsOf(input: CheckedRelation): CheckedRelation {
  const [subject, cell] = onlyColumn(input);
  const results = ["min", "max"].map((name) => {
    const value: Checked = {
      ...typeOf(cell),
      kind: "aggregate",
      name,
      row: AGGREGATE_TABLE[name] as AggregateRow,
      of: [cell],
      subject,
    };
    return { name, value };
  });
  const written = results.map(({ name }) => ({ name, value: aggregate(name, column(subject)) }));
  const columns = new Map(results.map(({ name }) => [name, typeOf(cell)]));
  const source = { kind: "aggregate" as const, input: input.source, keys: [], results: written };
  return { kind: "aggregate", input, keys: [], results, columns, width: 1, isGrouped: true, source };
}
