import { columnsIn } from "../../plan/folds.ts";
import { call, type Expression, type Query, type Relation } from "../../plan/tree.ts";
import { joined, keyOf, withoutRepeats } from "../grammar/expressions.ts";
import type { Condition, Measure, Part, Placed, Role } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { type Lattice, wordAt, wordBefore } from "../lattice/lattice.ts";
import type { Feature } from "../ranker/features.ts";
import { AUXILIARIES } from "../vocabulary/english.ts";

type PartOf<R extends Role> = Placed<Part & { role: R }>;

/** The parts of a whole question in their order, and the rows that it is about. */
export class Frame {
  readonly conditions: Placed<Condition>[];

  constructor(
    readonly lattice: Lattice,
    readonly parts: readonly Placed<Part>[],
    readonly source: Relation,
  ) {
    const all = this.all("condition").map(
      ({ condition: { test, isAggregate, measure, members, opposite, sort }, from, to }) => ({
        test,
        isAggregate,
        measure,
        members,
        opposite,
        sort,
        from,
        to,
      }),
    );
    this.conditions = withoutRepeats(all, ({ test }) => keyOf(test));
  }

  all<R extends Role>(role: R): PartOf<R>[] {
    return this.parts.filter((part): part is PartOf<R> => part.role === role);
  }

  first<R extends Role>(role: R): PartOf<R> | undefined {
    return this.parts.find((part): part is PartOf<R> => part.role === role);
  }

  measures(role: "measure" | "key" | "mention"): Placed<Measure>[] {
    return this.all(role).map(({ measure: { value, type, isAggregate, field, cover }, from, to }) => ({
      value,
      type,
      isAggregate,
      field,
      cover,
      from,
      to,
    }));
  }
}

/** A rule that makes a whole query. It is tried only where it takes every part, and must put each into the query. */
export interface RequestRule {
  name: string;
  takes: readonly Role[];
  build(frame: Frame): Built<Query>[];
}

/** Chains choices: each of the earlier ones with each that follows from it, and the features of both. */
export function chain<A, B>(
  choices: readonly Built<A>[],
  next: (choice: A) => (Built<B> | false | undefined)[],
): Built<B>[] {
  const all: Built<B>[] = [];
  for (const choice of choices) {
    for (const built of next(choice.meaning))
      if (built) all.push({ meaning: built.meaning, features: choice.features.concat(built.features) });
  }
  return all;
}

/** The conditions of a frame, with a wide "or" applied, and with values that no one cell could equal made a list. */
export function conditionsOf(frame: Frame): Built<Placed<Condition>[]>[] {
  const [or, second] = frame.all("or");
  const { conditions } = frame;
  // "A and (B or C)" cannot hold B or C to a value that A rules out.
  const isInsideOr = (one: Condition, other: Condition): boolean =>
    one.sort === "mixed" &&
    other.sort === "is" &&
    columnsIn(other.test).some((name) => columnsIn(one.test).includes(name));
  if (!or)
    return conditions.some((one) => conditions.some((other) => isInsideOr(one, other))) ? [] : [listed(conditions)];
  const [before, after] = [
    conditions.filter(({ to }) => to <= or.from),
    conditions.filter(({ from }) => from >= or.to),
  ];
  if (second || after.length === 0 || before.length === 0 || conditions.some(({ isAggregate }) => isAggregate))
    return [];
  const side = (some: Condition[]): Expression =>
    joined(
      "and",
      some.map(({ test }) => test),
    );
  const columns = (some: Condition[]): string =>
    some
      .map(({ measure }) => measure?.field?.names[0])
      .sort()
      .join();
  const isSetOff = frame.lattice.tokens[or.from - 1]?.text === ",";
  return before.flatMap((first, shared) => {
    const own = before.slice(shared);
    // In "A and B or C" the choice is between B and C, unless C is another A or a comma sets it off.
    if (own.length > 1 && after.length === 1 && columns([first]) !== columns(after) && !isSetOff) return [];
    const either = {
      test: joined("or", [side(own), side(after)]),
      isAggregate: false,
      sort: "mixed",
      from: first.from,
      to: or.to,
    } as const;
    return made(
      [...before.slice(0, shared), either],
      `wide or of ${Math.min(2, own.length)} and ${Math.min(2, after.length)}`,
      shared > 0 && "wide or shares",
      columns(own) === columns(after) && "wide or of like sides",
    );
  });
}

function listed(conditions: Placed<Condition>[]): Built<Placed<Condition>[]> {
  const kept: Placed<Condition>[] = [];
  const features: Feature[] = [];
  for (const condition of conditions) {
    const earlier = kept.find(
      ({ measure }) => measure?.field !== undefined && measure.field === condition.measure?.field,
    );
    // "Cases and non-cases" are the two kinds that a flag tells apart.
    const isBothKinds =
      condition.measure?.field?.flag?.isAmount === false &&
      [earlier?.sort, condition.sort].sort().join() === "has,lacks";
    if (!earlier || !(isBothKinds || (namesCell(earlier) && namesCell(condition)))) {
      if (earlier) features.push(`column tested twice, ${earlier.sort} and ${condition.sort}`);
      kept.push(condition);
      continue;
    }
    const members = [...(earlier.members ?? [earlier.test]), ...(condition.members ?? [condition.test])];
    kept[kept.indexOf(earlier)] = { ...earlier, sort: "list", members, test: joined("or", members) };
    features.push("values apart made a list");
  }
  return made(kept, ...features);
}

function namesCell({ sort, test, measure }: Condition): boolean {
  return /^(is|list)$/.test(sort) && measure?.field?.names.length === 1 && !keyOf(test).includes('"contains');
}

const MOST_SPLIT = 5;

/** The ways to part conditions into those that choose the rows, and those that "all" or "what share" tests in them. */
export function splitsOf(
  { lattice, parts }: Frame,
  conditions: Placed<Condition>[],
  marker: Placed<{ role: string; name: string }>,
): Built<{ base: Placed<Condition>[]; tested: Placed<Condition>[] }>[] {
  const name = `${marker.role} ${marker.name}`;
  const link = (condition: Placed<Condition>): string[] => {
    const start = Math.max(0, ...parts.map(({ to }) => (to <= condition.from ? to : 0)));
    const between = lattice.tokens.slice(start, condition.to);
    const hasVerb = between.some(
      ({ lower, kind }) =>
        AUXILIARIES.includes(lower) || (kind === "filler" && /ed$|^(gave|give|show|reach|use)/.test(lower)),
    );
    const place =
      condition.from === marker.from
        ? "own"
        : condition.to <= marker.from
          ? "before"
          : start === marker.to
            ? "next"
            : "after";
    return [
      `${place} ${hasVerb ? "verb" : "no verb"}`,
      `after ${wordBefore(lattice, condition.from)}`,
      `${condition.sort} ${place}`,
      `before ${wordAt(lattice, condition.to)}`,
    ];
  };
  const links = conditions.slice(0, MOST_SPLIT).map(link);
  // "Have A and B" tests both.
  const isJoined = (at: number): boolean =>
    at > 0 &&
    conditions[at - 1]?.to === (conditions[at]?.from ?? 0) - 1 &&
    wordBefore(lattice, conditions[at]?.from ?? 0) === "and";
  return links.flatMap((_, start) =>
    (isJoined(start) && marker.role === "share" ? [] : links.slice(start)).map((__, length) => {
      const tested = conditions.slice(start, start + length + 1);
      const features = links.flatMap((words, at) => {
        const part = at === start ? "first tested" : at > start && at <= start + length ? "also tested" : "base";
        return [
          `${name} ${part} ${words[0]}`,
          `${name} ${part} ${words[2]}`,
          ...words.map((word) => `split ${part} ${word}`),
        ];
      });
      return made({ base: conditions.filter((one) => !tested.includes(one)), tested }, ...features);
    }),
  );
}

export function testsOf(conditions: readonly Condition[]): Expression[] {
  return conditions.map(({ test }) => test);
}

/** Rows with no key are in no group. */
export function keyedTests({ lattice, conditions }: Frame, keys: readonly Expression[]): Expression[] {
  const hasGaps = (name: string): boolean =>
    lattice.fields.some(({ names, column }) => names.length === 1 && names[0] === name && column.profile?.missing) &&
    !conditions.some(({ test }) => columnsIn(test).includes(name));
  return keys.flatMap((key) => (key.kind === "column" && hasGaps(key.name) ? call("present", key) : []));
}

/** It gives the value of a column in which no value repeats. */
export function namesOneRow({ lattice }: Frame, { sort, measure, test }: Condition): boolean {
  const { rows } = lattice.lexicon.table;
  // A year or a month is many dates.
  if (measure?.type === "date" && !/\d{4}-\d\d-\d\d/.test(keyOf(test))) return false;
  return (
    sort === "is" && test.kind === "call" && test.name === "=" && measure?.field?.column.profile?.distinct === rows
  );
}

export function isYesOrNo({ lattice: { opening } }: Frame): boolean {
  return opening === "is" || opening === "whether";
}

/** "Is A or B higher?" and "Are there more A or B?" ask which. */
export function isChoice({ lattice: { cues, text }, conditions }: Frame): boolean {
  const isCompared = cues.some(
    ({ kind, phrase }) => kind === "comparative" && /(er|more|less)$/.test(phrase) && !/^(ov|und)er$/.test(phrase),
  );
  return isCompared && / or /.test(text) && !/ than /.test(text) && conditions.some(({ sort }) => sort === "list");
}

/** A statement or a few bare words may be a claim too, but no question that opens with "which" or "how" is. */
export function mayBeClaim(frame: Frame): boolean {
  return (isYesOrNo(frame) || /^(any|statement|none)$/.test(frame.lattice.opening)) && !isChoice(frame);
}
