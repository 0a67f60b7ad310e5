import { numberOf } from "../../notation/values.ts";
import { OPPOSITE } from "../../plan/parts.ts";
import type { Expression } from "../../plan/tree.ts";
import { aggregate, call, column, value as literal } from "../../plan/tree.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { isNamedFor } from "../lexicon/dimensions.ts";
import { specificity, type ValueMention } from "../mentions/value.ts";
import type { Feature } from "../ranker/features.ts";
import { bindNumber } from "./bind-number.ts";
import { bindText, TEXT_MODES, type TextMode } from "./bind-text.ts";
import { operatorFor } from "./context.ts";
import { joined, membersOf } from "./expressions.ts";
import { type Condition, isSingle, type Measure, type Values } from "./meanings.ts";
import { type Built, mergedRemarks, type Remarks } from "./rule.ts";

/** How one value would serve as a test of one column. */
export interface Binding {
  test: Expression;
  features: Feature[];
  /** The value alone points to the column, without words that name it. */
  isEvident?: boolean;
  remarks?: Remarks;
}

/** The conditions that values can put on a measure. No feature looks at whole rows, which would turn false claims true. */
export function bind(
  lattice: Lattice,
  measure: Measure,
  values: Values,
): (Built<Condition> & { isEvident: boolean })[] {
  const { members, joiner } = values;
  const modes = measure.type === "text" && members[0]?.kind === "text" ? TEXT_MODES : TEXT_MODES.slice(0, 1);
  return modes.flatMap((mode) => {
    const bindings = members.flatMap(
      (value) =>
        bindOne(lattice, turnedForAge(lattice, value, measure), measure, mode, Boolean(values.isContained)) ?? [],
    );
    if (bindings.length < members.length) return [];
    const tests = bindings.map(({ test }) => test);
    const features = bindings.flatMap((binding) => binding.features);
    const isEvident = bindings.some((binding) => binding.isEvident);
    const remarks =
      bindings.length > 1 ? mergedRemarks(bindings.map((binding) => binding.remarks)) : bindings[0]?.remarks;
    const isEquality = members.every(({ op }) => op === "=");
    const condition = (test: Expression, more: Partial<Condition>, ...extra: Feature[]) => ({
      meaning: {
        test,
        measure,
        values,
        isAggregate: measure.isAggregate,
        sort: isEquality ? "is" : "compares",
        ...more,
      } as Condition,
      features: [...features, ...extra],
      remarks,
      isEvident,
    });
    if (members.length === 1 || joiner === "range") {
      const test = joined("and", tests);
      return condition(test, { opposite: isSingle(measure) ? oppositeOf(test) : undefined });
    }
    const either = joined("or", tests);
    const list = {
      sort: "list",
      members: tests,
      opposite: isSingle(measure) ? oppositeOf(either) : undefined,
    } as const;
    if (joiner === "or") return condition(either, isEquality ? list : {}, "list with or");
    if (!isEquality) return condition(joined("and", tests), {}, "bounds with and");
    // One cell cannot be two things, so "A and B" lists them, or asks for groups that have both.
    const isTogether = mode !== "whole" || !isSingle(measure);
    const both = lattice.tokens[(members[0]?.from ?? 0) - 1]?.lower === "both" || lattice.text.includes("both");
    return [
      condition(either, list, `and as a list ${isTogether} ${both}`),
      isTogether
        ? condition(joined("and", tests), { sort: "mixed" }, `and in one row ${both}`)
        : condition(
            joined(
              "and",
              tests.map((test) => aggregate("some", test)),
            ),
            { sort: "mixed", isAggregate: true },
            `and in one group ${both}`,
          ),
    ];
  });
}

export function oppositeOf(test: Expression): Expression | undefined {
  const flipped = membersOf("or", test).flatMap((one) =>
    one.kind === "call" && Object.hasOwn(OPPOSITE, one.name)
      ? call(OPPOSITE[one.name as keyof typeof OPPOSITE], ...one.of)
      : [],
  );
  return flipped.length === membersOf("or", test).length ? joined("and", flipped) : undefined;
}

/** "Older than 2010" is the other way round from "older than 60". */
function turnedForAge({ tokens }: Lattice, value: ValueMention, measure: Measure): ValueMention {
  const isOfAge = tokens
    .slice(value.from, value.trailer?.to ?? value.to)
    .some(({ lower }) => /^(old|young)er$/.test(lower));
  if (!isOfAge || operatorFor("oldest", measure) === ">") return value;
  return { ...value, op: value.op.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<")) as typeof value.op };
}

function bindOne(
  lattice: Lattice,
  value: ValueMention,
  measure: Measure,
  mode: TextMode,
  isContained: boolean,
): Binding | undefined {
  const { field } = measure;
  if (!field || measure.value.kind !== "column") {
    if (measure.type === "date") return bindDate(value, measure.value, false);
    return value.kind === "number" && measure.type === "number"
      ? bindNumber(lattice, value, measure, false)
      : undefined;
  }
  const hits = value.hits.filter(
    (hit) => hit.table === field.table && (hit.column === field.column.name || field.names.includes(hit.column)),
  );
  const bindings = field.names.flatMap((name): Binding | [] => {
    const cell = column(name);
    const { type, annotation, profile } = field.column;
    if (type === "date") return bindDate(value, cell, hits.length > 0) ?? [];
    if (type === "unknown" && value.kind !== "number")
      return annotation.unit ? [] : { test: call(value.op, cell, literal(value.text)), features: ["unseen text"] };
    if (type !== "text") {
      if (value.kind === "number")
        return bindNumber(lattice, value, { ...measure, value: cell }, hits.length > 0) ?? [];
      if (value.likeness && hits[0])
        return { test: call("=", cell, literal(hits[0].value)), features: ["number by its code"], isEvident: true };
      if (value.kind === "date" && value.number && /month/i.test(name))
        return { test: call(value.op, cell, literal(value.number)), features: ["month by number"], isEvident: true };
      if (!value.element || annotation.holds !== "atomic_number") return [];
      return { test: call("=", cell, literal(value.element.number)), features: ["element by number"], isEvident: true };
    }
    if (value.kind === "text") return bindText(value, field, cell, hits, mode, isContained) ?? [];
    const isNumbered = value.op === "=" && !value.unit && measure.cover > 0.5;
    const stored =
      (hits.find((hit) => hit.value === value.text) ?? hits[0])?.value ??
      (isNumbered ? lattice.labels.numbered(field.column, value.text) : undefined);
    if (
      stored === undefined &&
      (value.unit || value.kind === "date" || !profile?.examples.some((one) => numberOf(one) !== undefined))
    )
      return [];
    // "At 1 bar" is not about the run that is called 1.
    if (value.unit && !annotation.unit && numberOf(stored ?? "") !== undefined && !isNamedFor(field, value.unit))
      return [];
    const how = value.op === "=" ? "equals" : "compares";
    const features: Feature[] = [
      `${how} text ${stored === undefined ? "absent" : "held"}`,
      stored !== undefined && [`${how} held digits`, specificity(value)],
    ];
    return { test: call(value.op, cell, literal(stored ?? value.text)), features, isEvident: stored !== undefined };
  });
  const [first] = bindings;
  if (!first || bindings.length === 1) return first;
  const holders = new Set(hits.map((hit) => hit.column)).size;
  return {
    ...first,
    test: joined(
      "or",
      bindings.map(({ test }) => test),
    ),
    features: [...first.features, `family with ${Math.min(2, holders)} holders`],
  };
}

function bindDate(value: ValueMention, cell: Expression, isHeld: boolean): Binding | undefined {
  if (value.kind === "date" && value.number)
    return {
      test: call(value.op, call("month_of_year", cell), literal(value.number)),
      features: ["date by month"],
      isEvident: true,
    };
  const isYear = value.kind === "number" && /^(1[5-9]|20)\d\d$/.test(value.text) && !value.unit;
  if (value.kind !== "date" && !isYear) return undefined;
  return {
    test: call(value.op, cell, literal(value.text)),
    features: [isYear ? "date by year" : "date", isHeld && "date held"],
    isEvident: true,
  };
}
