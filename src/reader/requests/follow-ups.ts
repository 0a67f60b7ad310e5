import { columnsIn, expressionsOf, outerRelationsOf, partsOf, relationsOf, stepsOf } from "../../plan/folds.ts";
import {
  aggregate,
  call,
  column,
  type Expression,
  value as literal,
  type Named,
  type Query,
  type Relation,
} from "../../plan/tree.ts";
import { orderFor } from "../grammar/context.ts";
import { hasAggregate, joined, keyOf, named, over, where, withoutRepeats } from "../grammar/expressions.ts";
import { sortOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { conditions, reversals } from "./condition-edits.ts";
import { type Edit, isBase, isRanked, keyedBy, mainRelationOf, numberOf } from "./edit.ts";
import { chain, type Frame, keyedTests, type RequestRule } from "./frame.ts";
import { rewritten } from "./rewrite.ts";
import { countOf } from "./selection.ts";
import { applied } from "./statistics.ts";
import { isOfTheFound, keepsOld } from "./turns.ts";

/** "The SD too" and "with their yields" show more beside what the answer has. */
const additions: Edit = (frame, query) => {
  const relation = mainRelationOf(query);
  const last = relation && stepsOf(relation).findLast(({ kind }) => kind === "project" || kind === "aggregate");
  const old = last?.kind === "aggregate" ? last.results[0]?.value : undefined;
  const [statistics, measures] = [frame.all("statistic"), frame.measures("measure")];
  const own = old?.kind === "aggregate" && old.of.length === 1 ? old : undefined;
  const subjects = measures.length > 0 ? measures : (own?.of ?? []).map((value) => numberOf(frame, value));
  const values = subjects.flatMap((measure): Expression[] => {
    if (statistics.length > 0 && !measure.isAggregate) return statistics.map((one) => applied(one, measure).value);
    return [own && !measure.isAggregate ? { ...own, of: [measure.value] } : measure.value];
  });
  const fits = values.every((value) => hasAggregate(value) === (last?.kind === "aggregate"));
  if (!relation || values.length === 0 || !fits) return [];
  const more = (shown: Named[]): Named[] => withoutRepeats([...shown, ...values.map(named)], ({ name }) => name);
  const added = (step: Relation): Relation => {
    if (step === last && step.kind === "project") return { ...step, columns: more(step.columns) };
    if (step === last && step.kind === "aggregate") return { ...step, results: more(step.results) };
    return step.kind === "scan" ? step : { ...step, input: added(step.input) };
  };
  return [made({ kind: "rows", relation: added(relation) }, `shows more in ${last?.kind}`)];
};

/** "Which ones?" after a count of labels or of groups. Other rows are listed by reading the question over them. */
const counted: Edit = (frame, query) => {
  if (!frame.first("those") || frame.first("rank")) return [made(query)];
  const count = query.kind === "number" && query.value.kind === "scalar" ? query.value.relation : undefined;
  const value = count?.kind === "aggregate" ? count.results[0]?.value : undefined;
  if (count?.kind !== "aggregate" || value?.kind !== "aggregate") return [];
  const { input } = count;
  if (value.name === "count_distinct")
    return [
      made(
        { kind: "rows", relation: { kind: "project", input, columns: value.of.map(named), distinct: true } },
        "lists the labels",
      ),
    ];
  return [
    stepsOf(input).some(({ kind }) => kind === "aggregate") &&
      made({ kind: "rows", relation: input }, "lists the groups"),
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
  const isCount = sortOf(measure) === "count";
  // "How many hours is that?" counts nothing.
  if (isCount && frame.first("unit") && !other) return [made(query, "asks how many of a unit")];
  if (other || (measure.isAggregate && !isCount)) return [];
  if (isCount) {
    const recounted = rewritten(query, { measure: (part) => (part.kind === "aggregate" ? measure.value : undefined) });
    const isGrouped = query.kind === "rows" && stepsOf(query.relation).some(({ kind }) => kind === "aggregate");
    return [
      isGrouped && made(recounted, "counts each group"),
      query.kind === "rows" &&
        (isGrouped || (query.relation.kind === "project" && query.relation.distinct)) &&
        made(countOf(query.relation), `counts the answer ${isGrouped}`),
    ];
  }
  if (isRanked(query) && isOfTheFound(frame.lattice)) return [];
  const regrouped = measure.type === "text" ? withKeys(frame, query, [measure.value], false) : [];
  // "B instead of A" says which one goes.
  const instead = frame.lattice.cues.find(({ kind }) => kind === "instead");
  const isNamedOld = (old: Expression): boolean =>
    frame.lattice.links.some(
      ({ from, field, cover }) =>
        instead && from >= instead.to && cover > 0.5 && columnsIn(old).includes(field.names[0] ?? ""),
    );
  const olds = measuredIn(query);
  const remeasured = (olds.some(isNamedOld) ? olds.filter(isNamedOld) : olds).map((old, at) => {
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
  return [...remeasured, ...regrouped.map((one) => made(one, `replaces the key in ${frame.lattice.opening}`))];
};

const statistics: Edit = (frame, query) => {
  const [statistic, other] = frame.all("statistic");
  if (!statistic) return [made(query)];
  if (isRanked(query) && isOfTheFound(frame.lattice) && frame.first("measure")) return [];
  const of = (value: Expression): Expression => applied(statistic, numberOf(frame, value)).value;
  const listing = query.kind === "rows" && query.relation.kind === "project" ? query.relation : undefined;
  const shown = listing?.columns.findLast(
    ({ value }) => value.kind !== "column" || numberOf(frame, value).field?.column.type === "number",
  );
  if (listing && shown)
    return [!other && made({ kind: "number", value: over(listing.input, of(shown.value)) }, "sums up the list")];
  let isChanged = false;
  const changed = rewritten(query, {
    measure(part) {
      if (part.kind !== "aggregate" || part.name.startsWith("count") || !part.of[0]) return undefined;
      isChanged = true;
      return of(part.of[0]);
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
  const [basis] = measuredIn(query);
  const order =
    rank && !/^(best|ranked)?$/.test(rank.name) ? orderFor(rank.name, basis && numberOf(frame, basis)) : undefined;
  if (isRanked(query)) {
    const step = (old: Relation): Relation => {
      if (old.kind !== "top" && old.kind !== "sort") return old;
      const keys = old.keys.map((key) => ({ ...key, order: order ?? key.order }));
      return old.kind === "top" || count
        ? { ...old, kind: "top", keys, count: count ?? (old.kind === "top" ? old.count : 1), from }
        : { ...old, keys };
    };
    const uncut = (old: Relation): Relation =>
      old.kind === "top" ? { kind: "sort", input: old.input, keys: old.keys } : old;
    return [
      !rank?.by && made(rewritten(query, { step }), "changes the ranking"),
      rank?.role === "sort" &&
        !count &&
        made(rewritten(rewritten(query, { step }), { step: uncut }), `ranks them all ${frame.parts.length}`),
    ];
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

function keysOf(query: Query): Expression[] {
  const relation = mainRelationOf(query);
  const steps = relation ? stepsOf(relation) : [];
  return steps.flatMap((step) => (step.kind === "aggregate" ? step.keys.map(({ value }) => value) : []));
}

/** A key that goes takes with it the test that left out rows without one. */
function withKeys(frame: Frame, query: Query, added: Expression[], keepsOwn: boolean): Query[] {
  const own = keysOf(query);
  if (!keepsOwn && own.length === 0) return [];
  const stale = keepsOwn ? [] : own.map((key) => keyOf(call("present", key)));
  // "For every type" after a question about one type is about them all.
  const picksOne = (test: Expression): boolean =>
    test.kind === "call" && test.name === "=" && added.some((key) => test.of[0] && keyOf(key) === keyOf(test.of[0]));
  const bare = rewritten(query, { test: (test) => (stale.includes(keyOf(test)) || picksOne(test) ? [] : [test]) });
  const keyed = rewritten(bare, { step: (old) => (isBase(old) ? where(old, keyedTests(frame, added)) : old) });
  return keyedBy(keyed, added.map(named), keepsOwn);
}

const keys: Edit = (frame, query) => {
  const added = frame.measures("key").map(({ value }) => value);
  if (added.length === 0) return [made(query)];
  const also = frame.lattice.cues.some(({ kind }) => kind === "also");
  return [
    ...withKeys(frame, query, added, true).map((one) => made(one, `adds a key to ${keysOf(query).length > 0}`)),
    ...withKeys(frame, query, added, false).map((one) =>
      made(one, "replaces the key", also && "replaces though it adds"),
    ),
  ];
};

/** "As a percentage" after a count. */
const shares: Edit = (frame, query) => {
  if (!frame.first("share")) return [made(query)];
  const count = query.kind === "number" ? mainRelationOf(query) : undefined;
  if (count?.kind !== "aggregate" || count.input.kind !== "filter" || count.results[0]?.name !== "count") return [];
  const { input, where: test } = count.input;
  const cells = columnsIn(test).map(column);
  const share = aggregate("share", joined("and", [...keyedTests(frame, cells), test]));
  return [made({ kind: "number", value: over(input, share) }, "makes a share")];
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
    takes: [
      "condition",
      "mention",
      "any",
      "measure",
      "statistic",
      "rank",
      "sort",
      "amount",
      "place",
      "key",
      "unit",
      "those",
      "reverse",
      "also",
      "share",
      "comparative",
    ],
    build(frame) {
      if (frame.parts.every(({ role }) => role === "mention" || role === "also")) return [];
      const adds = frame.first("also") && (frame.first("measure") || frame.first("statistic"));
      const saysAlso = frame.lattice.cues.some(({ kind }) => kind === "also");
      const isReplacing = !adds && saysAlso && Boolean(frame.first("measure") || frame.first("statistic"));
      if ((isReplacing && frame.first("statistic") && keepsOld(frame.lattice)) || /^any of/i.test(frame.lattice.text))
        return [];
      const edits = [
        counted,
        conditions,
        reversals,
        ...(adds ? [additions] : [measures, statistics]),
        rankings,
        keys,
        units,
        shares,
      ];
      return edits.reduce<Built<Query>[]>(
        (queries, edit) => chain(queries, (query) => edit(frame, query)),
        [made(earlier, isReplacing && "replaces though it adds")],
      );
    },
  };
}
