import { columnsIn, expressionsOf, outerRelationsOf, partsOf, relationsOf, stepsOf } from "../../plan/folds.ts";
import { call, column, type Expression, value as literal, type Query, type Relation } from "../../plan/tree.ts";
import { orderFor } from "../grammar/context.ts";
import { joined, keyOf, membersOf, named, over, where, withoutRepeats } from "../grammar/expressions.ts";
import type { Condition, Measure } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { chain, type Frame, type RequestRule } from "./frame.ts";
import { rewritten } from "./rewrite.ts";
import { applied } from "./statistics.ts";

type Edit = (frame: Frame, query: Query) => (Built<Query> | false | undefined)[];

const isBase = ({ kind }: Relation): boolean => kind === "scan" || kind === "join";
const columnsKey = (test: Expression): string => columnsIn(test).sort().join("\n");

/** Every condition of a query, in order. */
export function testsIn(query: Query): Expression[] {
  const found: Expression[] = [];
  rewritten(query, { test: (test) => (found.push(test) ? [test] : []) });
  return withoutRepeats(found, keyOf);
}

/** A bare number keeps the comparison of the one that it replaces, as in "make that 500". */
function inPlaceOf(old: Expression, test: Expression): Expression {
  const isBare = test.kind === "call" && test.name === "=" && old.kind === "call" && /^[<>]|contains/.test(old.name);
  return isBare ? { ...test, name: old.name } : test;
}

function withCondition(query: Query, { test, members, sort, isAggregate }: Condition): Built<Query>[] {
  const olds = testsIn(query).filter((old) => columnsKey(old) === columnsKey(test));
  const [first, second] = olds;
  const replacing = (replace: (old: Expression, at: number) => Expression): Query =>
    rewritten(query, {
      test(old) {
        const at = olds.findIndex((one) => keyOf(one) === keyOf(old));
        return membersOf("and", at < 0 ? old : replace(old, at));
      },
    });
  const added = rewritten(query, { step: (step) => (isBase(step) ? where(step, [test]) : step) });
  if (isAggregate) return [];
  if (!first) return [made(added, "adds a condition"), ...againstGroups(query, test)];
  const isPair = second !== undefined && outerRelationsOf(query).length > 1;
  const isOpposed = first.kind === "call" && test.kind === "call" && first.name[0] !== test.name[0];
  return [
    made(added, `narrows a condition ${sort} ${isOpposed}`),
    made(
      replacing((old) => joined("or", [old, test])),
      "widens a condition",
    ),
    ...(isPair
      ? members?.length === 2
        ? [
            made(
              replacing((old, at) => members[at] ?? old),
              "replaces both sides",
            ),
          ]
        : [0, 1].map((side) =>
            made(
              replacing((old, at) => (at === side ? test : old)),
              `replaces side ${side}`,
            ),
          )
      : [
          made(
            replacing((old) => (second ? test : inPlaceOf(old, test))),
            "replaces a condition",
            `replaces a condition ${sort} ${isOpposed}`,
          ),
        ]),
  ];
}

/** "And above 50?" after a question about groups changes the number that the groups are held against. */
function againstGroups(query: Query, test: Expression): Built<Query>[] {
  const [cell, number] = test.kind === "call" ? test.of : [];
  const isOfCell = (old: Expression): boolean =>
    cell?.kind === "column" && columnsIn(old).some((name) => name !== cell.name && name.endsWith(cell.name));
  if (number?.kind !== "value" || test.kind !== "call" || !testsIn(query).some(isOfCell)) return [];
  const change = (old: Expression): Expression =>
    isOfCell(old) && old.kind === "call" ? inPlaceOf(old, { ...test, of: [...old.of.slice(0, 1), number] }) : old;
  return [made(rewritten(query, { test: (old) => [change(old)] }), "replaces a condition")];
}

const conditions: Edit = (frame, query) => {
  const any = frame.first("any");
  if (!any)
    return frame.conditions.reduce<Built<Query>[]>(
      (queries, condition) => chain(queries, (one) => withCondition(one, condition)),
      [made(query)],
    );
  const dropped = [
    ...frame.measures("mention").flatMap(({ field }) => field?.names ?? []),
    ...frame.conditions.flatMap(({ test }) => columnsIn(test)),
  ];
  const isDropped = (test: Expression): boolean =>
    dropped.length === 0 || columnsIn(test).some((name) => dropped.includes(name));
  return [
    testsIn(query).some(isDropped) &&
      made(
        rewritten(query, { test: (test) => (isDropped(test) ? [] : [test]) }),
        `drops ${dropped.length > 0 ? "a condition" : "all conditions"}`,
      ),
  ];
};

/** What a query calculates over, ranks by or shows, likeliest first. */
function measuredIn(query: Query): Expression[] {
  const steps = relationsOf(query)
    .flatMap(stepsOf)
    .filter(({ kind }) => kind !== "filter");
  const parts = steps.flatMap(expressionsOf).flatMap(partsOf);
  const calculated = parts.flatMap((part) =>
    part.kind === "aggregate" && !/^(share|every|some)$/.test(part.name) ? part.of.slice(0, 2) : [],
  );
  const ranked = steps.flatMap((step) => (step.kind === "top" || step.kind === "sort" ? expressionsOf(step) : []));
  const shown = steps.flatMap((step) =>
    step.kind === "project" ? expressionsOf(step).flatMap(partsOf).reverse() : [],
  );
  const all = calculated.length > 0 ? calculated : [...ranked, ...shown];
  return withoutRepeats(
    all.filter(({ kind }) => kind !== "value"),
    keyOf,
  ).slice(0, 2);
}

const measures: Edit = (frame, query) => {
  const [measure, other] = frame.measures("measure");
  if (!measure) return [made(query)];
  if (other || measure.isAggregate) return [];
  return measuredIn(query).map((old, at) => {
    const before = frame.lattice.fields.find(({ names }) => names[0] === columnsIn(old)[0])?.column;
    const isAlike = before?.type === measure.type;
    const changed = rewritten(query, { measure: (part) => (keyOf(part) === keyOf(old) ? measure.value : undefined) });
    return (
      isAlike &&
      made(
        changed,
        `replaces measure ${at} of ${query.kind}`,
        before?.annotation.unit === measure.field?.column.annotation.unit && "replaces measure of one unit",
      )
    );
  });
};

const statistics: Edit = (frame, query) => {
  const [statistic, other] = frame.all("statistic");
  if (!statistic) return [made(query)];
  let isChanged = false;
  const changed = rewritten(query, {
    measure(part) {
      if (part.kind !== "aggregate" || part.name.startsWith("count") || !part.of[0]) return undefined;
      isChanged = true;
      const field = frame.lattice.fields.find(({ names }) => names[0] === columnsIn(part)[0]);
      return applied<Measure>(statistic, { value: part.of[0], type: "number", isAggregate: false, cover: 1, field })
        .value;
    },
  });
  return [isChanged && !other && made(changed, "replaces the statistic")];
};

const rankings: Edit = (frame, query) => {
  const [rank, count, from] = [
    frame.first("rank") ?? frame.first("sort"),
    frame.first("amount")?.count,
    frame.first("place")?.count,
  ];
  if (!rank && !count && !from) return [made(query)];
  const order = rank && !/^(best)?$/.test(rank.name) ? orderFor(rank.name, undefined) : undefined;
  if (
    relationsOf(query)
      .flatMap(stepsOf)
      .some(({ kind }) => kind === "top" || kind === "sort")
  ) {
    const step = (old: Relation): Relation => {
      if (old.kind !== "top" && old.kind !== "sort") return old;
      const keys = old.keys.map((key) => ({ ...key, order: order ?? key.order }));
      return old.kind === "top" || count
        ? { ...old, kind: "top", keys, count: count ?? (old.kind === "top" ? old.count : 1), from }
        : { ...old, keys };
    };
    return [!rank?.by && made(rewritten(query, { step }), "changes the ranking")];
  }
  const input = query.kind === "rows" && query.relation.kind === "aggregate" ? query.relation : undefined;
  const keys = [{ by: column(input?.results[0]?.name ?? ""), order: order ?? "highest" }];
  const relation =
    input &&
    rank &&
    (rank.role === "sort" && !count
      ? ({ kind: "sort", input, keys } as const)
      : ({ kind: "top", input, keys, count: count ?? 1, from } as const));
  return [relation && made({ kind: "rows", relation }, "ranks the groups")];
};

const keys: Edit = (frame, query) => {
  const added = frame.measures("key").map(({ value }) => named(value));
  if (added.length === 0) return [made(query)];
  const relation =
    query.kind === "rows" ? query.relation : query.value.kind === "scalar" ? query.value.relation : undefined;
  if (!relation) return [];
  const step =
    (isKept: boolean) =>
    (old: Relation): Relation => {
      if (!stepsOf(relation).some((own) => own.kind === old.kind)) return old;
      if (old.kind === "aggregate") return { ...old, keys: [...(isKept ? old.keys : []), ...added] };
      if (old.kind === "top" && isKept)
        return { ...old, per: added.map(({ name, value }) => (old.input.kind === "aggregate" ? column(name) : value)) };
      return old.kind === "project" ? { ...old, columns: [...added, ...old.columns] } : old;
    };
  const hasKeys = stepsOf(relation).some((one) => one.kind === "aggregate" && one.keys.length > 0);
  const onOwnSteps = (own: Relation, change: (old: Relation) => Relation): Relation =>
    change(own.kind === "scan" ? own : { ...own, input: onOwnSteps(own.input, change) });
  const regrouped = (isKept: boolean): Query => ({ kind: "rows", relation: onOwnSteps(relation, step(isKept)) });
  return [made(regrouped(true), `adds a key to ${hasKeys}`), hasKeys && made(regrouped(false), "replaces the key")];
};

const units: Edit = (frame, query) => {
  const unit = frame.first("unit")?.name;
  if (!unit) return [made(query)];
  const converted = (part: Expression): Expression =>
    call("convert", (part.kind === "call" && part.name === "convert" && part.of[0]) || part, literal(unit));
  if (query.kind === "number" && query.value.kind !== "scalar")
    return [made({ ...query, value: converted(query.value) }, "changes the unit")];
  const [relation] = outerRelationsOf(query);
  const last = relation && stepsOf(relation).findLast(({ kind }) => kind === "project" || kind === "aggregate");
  const shown = last?.kind === "project" ? last.columns : last?.kind === "aggregate" ? last.results.slice(0, 1) : [];
  // The checker drops those that the unit does not fit.
  return shown.map(({ name }) => {
    const item = (old: (typeof shown)[number]) => (old.name === name ? { name, value: converted(old.value) } : old);
    const step = (old: Relation): Relation =>
      old.kind === "project"
        ? { ...old, columns: old.columns.map(item) }
        : old.kind === "aggregate"
          ? { ...old, results: old.results.map(item) }
          : old;
    return made(rewritten(query, { step }), "changes the unit");
  });
};

/** The rule that edits an earlier query with a few words: another value, statistic, measure, key or unit. */
export function editing(earlier: Query): RequestRule {
  return {
    name: "edit",
    takes: ["condition", "mention", "any", "measure", "statistic", "rank", "sort", "amount", "place", "key", "unit"],
    build: (frame) =>
      frame.parts.every(({ role }) => role === "mention")
        ? []
        : [conditions, measures, statistics, rankings, keys, units].reduce<Built<Query>[]>(
            (queries, edit) => chain(queries, (query) => edit(frame, query)),
            [made(earlier)],
          ),
  };
}

/** The rows that an earlier answer came from, which "those" and "it" refer to. */
export function rowsBehind(earlier: Query): Built<Relation>[] {
  const [relation] = outerRelationsOf(earlier);
  if (!relation) return [];
  const steps = stepsOf(relation);
  const end = steps.findIndex(({ kind }) => kind === "project" || kind === "aggregate");
  const [input = relation, head] = [steps[end - 1], steps[end]];
  const all = made(input, `behind ${head?.kind}`);
  if (input.kind === "top") return [all, made(input.input, "behind, before its ranking")];
  if (head?.kind !== "aggregate") return [all];
  const [result] = head.results.map(({ value }) => value);
  if (head.keys.length === 0 && result?.kind === "aggregate" && result.of[0] && /^(min|max)$/.test(result.name)) {
    const order = result.name === "max" ? "highest" : "lowest";
    return [all, made({ kind: "top", input, keys: [{ by: result.of[0], order }], count: 1 }, "behind the extreme")];
  }
  if (result?.kind === "aggregate" && result.name === "share")
    return [all, made(where(input, result.of), "behind the share")];
  const [key, other] = head.keys;
  if (!key || other || relation.kind !== "top") return [all];
  return [all, made(where(input, [call("=", key.value, over(relation, column(key.name)))]), "behind the best group")];
}
