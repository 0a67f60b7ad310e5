import { columnsIn } from "../../plan/folds.ts";
import { aggregate, call, column, type Expression, type Ordering, type Query } from "../../plan/tree.ts";
import { orderFor } from "../grammar/context.ts";
import { denied, joined, keyOf, named, over, where } from "../grammar/expressions.ts";
import {
  type Condition,
  isSingle,
  type Measure,
  measureOf,
  type Placed,
  ROW_COUNT,
  sortOf,
} from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { rowNamesOf } from "../lexicon/row-names.ts";
import { isRowNoun } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import { ASKING_WORDS, DETERMINERS } from "../vocabulary/english.ts";
import { chain, conditionsOf, type Frame, isYesOrNo, type RequestRule, splitsOf, testsOf } from "./frame.ts";
import { type Ranked, rankingsOf } from "./rankings.ts";
import { countOf, queryOfSelection, relationOf, type Selection } from "./selection.ts";
import { applied, measuresOf, type Statistic } from "./statistics.ts";

/** A request with its statistics, shares and rankings tied to their measures. */
interface Request extends Ranked {
  conditions: Placed<Condition>[];
  having: Expression[];
  outer?: Statistic;
}

const MOST_UNMARKED_GROUPS = 40;

const valuesOf = (measures: readonly Measure[]): Expression[] =>
  measures.flatMap((measure) => (isSingle(measure) ? measure.value : (measure.field?.names.map(column) ?? [])));

function requestsOf(frame: Frame): Built<Request>[] {
  return chain(conditionsOf(frame), (all) =>
    chain(measuresOf(frame), ({ measures, outer }) =>
      chain(quantified(frame, all, measures), ({ conditions, having, measures: withShare }) =>
        chain(rankingsOf(frame, withShare), (ranked) => [made({ ...ranked, conditions, having, outer })]),
      ),
    ),
  );
}

type Quantified = Pick<Request, "conditions" | "having"> & { measures: Placed<Measure>[] };

/** "What share", "all" and "no" test some of the conditions among the rows that meet the others. */
function quantified(frame: Frame, all: Placed<Condition>[], measures: Placed<Measure>[]): Built<Quantified>[] {
  const conditions = all.filter(({ isAggregate }) => !isAggregate);
  const having = testsOf(all.filter(({ isAggregate }) => isAggregate));
  const [share, quantifiers] = [frame.first("share"), frame.all("quantifier")];
  const marker = share ?? quantifiers[0];
  if (!marker) return [made({ conditions, having, measures })];
  const isAside = /^(these|the following)/.test(
    frame.lattice.text.slice(frame.lattice.tokens[marker.to]?.start).replace(/^of /, ""),
  );
  if (quantifiers.length > (share ? 0 : 1) || (!share && isAside)) return [];
  return chain(splitsOf(frame, conditions, marker), ({ base, tested }) => {
    const test = joined("and", testsOf(tested));
    if (!share) {
      if (!measures.some(({ isAggregate, type }) => !isAggregate || type === "number")) return [];
      const holds = marker.name === "none" ? denied(aggregate("some", test)) : aggregate("every", test);
      return [made({ conditions: base, having: [...having, holds], measures })];
    }
    const shareOf = (value: Expression, ...features: Feature[]): Built<Quantified> => {
      const measure = { ...ROW_COUNT, value, from: share.from, to: share.to };
      return made(
        { conditions: base, having, measures: [...measures.filter(({ isAggregate }) => !isAggregate), measure] },
        ...features,
      );
    };
    const total = measures.find(({ isAggregate }) => isAggregate)?.value;
    if (total?.kind === "aggregate" && total.name === "sum")
      return [
        shareOf(
          call("*", call("/", { ...total, where: test }, total), { kind: "value", value: 100 }),
          "share of a sum",
        ),
      ];
    if (total && keyOf(total) !== keyOf(ROW_COUNT.value)) return [];
    const gaps = tested.flatMap(({ measure, sort }) =>
      measure?.field?.column.profile?.missing && isSingle(measure) && /is|list|compares/.test(sort)
        ? measure.value
        : [],
    );
    const isRuledOut = (cell: Expression): boolean =>
      base.some((one) => columnsIn(one.test).includes(columnsIn(cell)[0] ?? ""));
    const open = gaps.filter((cell) => !isRuledOut(cell));
    const ofAll = joined("and", [...open.map((cell) => call("present", cell)), test]);
    return [
      shareOf(aggregate("share", ofAll)),
      open.length > 0 && shareOf(aggregate("share", test), `share of those with a ${tested[0]?.measure?.type}`),
    ];
  });
}

/** What a question that names no column to show is about: the things that it lists or refers to, or the rows' names. */
function subjectsOf({ lattice }: Frame, conditions: Condition[]): Built<Measure[]>[] {
  const fixed = conditions
    .filter(({ sort, test }) => sort === "is" && test.kind === "call" && test.name === "=")
    .map(({ measure }) => measure?.field);
  const names = rowNamesOf(lattice.lexicon, (field) => fixed.includes(field)).map((field) => measureOf(field, 0));
  const mentioned = conditions.flatMap(({ sort, measure, test }) => {
    const isAnchor = sort === "refers" && keyOf(test).includes('"position"');
    return measure && isSingle(measure) && (sort === "list" || isAnchor) ? made([measure], `subject from ${sort}`) : [];
  });
  return names.length > 0 && !/^(how much|how|when|why)$/.test(lattice.opening)
    ? [...mentioned, made(names, `subject from row names in ${lattice.opening}`)]
    : mentioned;
}

function describe({ lattice }: Frame, shape: string, { asked, conditions }: Request): Feature[] {
  const plain = asked.filter(({ isAggregate }) => !isAggregate);
  const isListedAfter = (before: Placed<Measure> | undefined, { from }: Placed<Measure>): boolean =>
    lattice.tokens
      .slice(before?.to, from)
      .some(({ lower }, at, between) => /^(and|,|with|\?|\.)$/.test(lower) && between.length - at <= 4);
  const tests = (measure: Measure): Condition | undefined =>
    conditions.find((one) => measure.field && one.measure?.field === measure.field);
  return [
    `shape ${shape}`,
    `shape ${shape} in ${lattice.opening}`,
    lattice.text.includes(" or ") && `shape ${shape} in ${lattice.opening} with or`,
    ...plain.slice(1).map((measure, at) => `shows another ${isListedAfter(plain[at], measure)}`),
    `shape ${shape} showing ${Math.min(3, plain.length)}`,
    conditions.length === 0 && `shape ${shape} of all rows`,
    shape.startsWith("rows") &&
      plain.length > 0 &&
      plain.every((measure) => /^(is|has)$/.test(tests(measure)?.sort ?? "")) &&
      "shows only what it is given",
    ...plain.flatMap((measure) => [
      `shape ${shape} shows ${sortOf(measure)}`,
      `shows ${sortOf(measure)} in ${lattice.opening}`,
      tests(measure) && `shows what it tests as ${tests(measure)?.sort}`,
    ]),
  ];
}

/** "The highest yield" is a number, unless the question asks what has it. */
function isPlainExtreme(frame: Frame): boolean {
  const { cues, tokens, opening } = frame.lattice;
  const [rank, measure] = [frame.first("rank"), frame.first("measure")];
  if (!rank || rank.by || !measure || measure.from < rank.to || frame.first("amount") || frame.first("place"))
    return false;
  const isSuperlative = cues.some(({ kind, from }) => kind === "superlative" && from === rank.from);
  const before = tokens.slice(0, rank.from).findLast(({ lower }) => !DETERMINERS.includes(lower))?.lower;
  const isAsked = before === undefined || /^(is|was|s|me)$/.test(before) || ASKING_WORDS.includes(before);
  return isSuperlative && isAsked && /^(what|none|list)$/.test(opening);
}

function rowsQueries(frame: Frame, request: Request, rows: Selection["rows"]): Built<Query>[] {
  const { asked, basis, rankings, conditions } = request;
  const keys = frame.measures("key");
  const [ranking] = rankings;
  if (frame.first("each") && !conditions.some(({ sort }) => sort === "list")) return [];
  const listed = frame.first("each")
    ? conditions.flatMap(({ sort, measure }) => (sort === "list" && measure) || [])
    : [];
  const isCut = ranking?.count !== undefined;
  const isTested = basis?.field && conditions.some(({ measure }) => measure?.field === basis.field);
  const shape = `rows${ranking ? (isCut ? ` top${ranking.count === 1 ? "" : " few"}` : " sorted") : ""}${keys.length > 0 ? " per key" : ""}`;
  const subjects =
    asked.length > 0
      ? [made<Measure[]>(asked)]
      : [
          ...subjectsOf(frame, conditions),
          ...(basis
            ? [
                made(
                  [],
                  `only the basis of ${shape} in ${frame.lattice.opening}`,
                  `only the basis, with a noun for rows ${frame.lattice.tokens.some((token, at) => isRowNoun(token) && at < (ranking?.count ? 6 : 0))}`,
                ),
              ]
            : []),
        ];
  if (
    keys.some(({ field }) => field && field === basis?.field) ||
    (asked.length === 0 && frame.lattice.opening === "statement" && rows.kind === "filter" && !ranking)
  )
    return [];
  if (asked.length === 0 && frame.lattice.opening === "how many") return [];
  const asksMore = /\b(which|what|where|when|who|its)\b/.test(
    frame.lattice.text
      .slice(frame.lattice.tokens[frame.first("rank")?.to ?? 0]?.start)
      .replace(/\b(where|when) the\b/g, ""),
  );
  if ((asked.length === 0 || !asksMore) && keys.length === 0 && isPlainExtreme(frame)) return [];
  if (asked.length === 0 && conditions.length === 0 && !ranking && rows.kind === "scan") return [];
  return chain(subjects, (subject) => {
    const shown = [...listed, ...subject, ...(basis ? [basis] : [])];
    const per = isCut ? valuesOf([...keys, ...listed]) : [];
    const relation = relationOf({
      rows,
      keys: valuesOf(keys),
      shown: valuesOf(shown),
      having: [],
      rankings: rankings.map((one, at) => (at === 0 ? { ...one, per } : one)),
    });
    const isDistinct =
      Boolean(frame.first("distinct")) || (!ranking && shown.length === 1 && asked[0]?.type === "text");
    const isLookup = !ranking && conditions.length > 0 && conditions.every(({ sort }) => sort === "is");
    const query: Query = {
      kind: "rows",
      relation: isDistinct && relation.kind === "project" ? { ...relation, distinct: true } : relation,
      ...(isLookup && { isLookup }),
    };
    return [made(query, isTested && "ranks by what it tests", ...describe(frame, shape, request))];
  });
}

function groupQueries(frame: Frame, request: Request, rows: Selection["rows"]): Built<Query>[] {
  const { asked, basis, rankings, conditions, having, outer } = request;
  const [plain, stated] = [asked.filter(({ isAggregate }) => !isAggregate), frame.measures("key")];
  let results: Measure[] = [...asked.filter(({ isAggregate }) => isAggregate), ...(basis?.isAggregate ? [basis] : [])];
  if (outer && basis && !basis.isAggregate) results = [...results, applied(outer, basis)];
  const isNested = outer !== undefined && (!basis || basis.isAggregate);
  // "How many supports have a mean above 5?" counts groups.
  const [counted] =
    having.length > 0 && plain.length + stated.length === 0 && sortOf(results[0] ?? ROW_COUNT) === "count"
      ? results
      : [];
  const [countedKey] = counted?.value.kind === "aggregate" ? counted.value.of : [];
  const keys = [...stated, ...plain];
  if (
    !keys.every(isSingle) ||
    (frame.first("distinct") && plain.length === 0) ||
    (basis && !basis.isAggregate && plain.length > 0 && rankings[0]?.count)
  )
    return [];
  // Nobody groups by a measured number without saying so, or by what is being calculated over.
  const isMeasured = (key: Measure): boolean =>
    /number|formula/.test(sortOf(key)) && (key.field?.column.profile?.distinct ?? Infinity) > MOST_UNMARKED_GROUPS;
  if (
    plain.some(isMeasured) ||
    keys.some(
      (key) =>
        key.value.kind === "column" &&
        results.some(({ value }) => columnsIn(value).includes(columnsIn(key.value)[0] ?? "")),
    )
  )
    return [];
  if (
    plain.some(({ field }) =>
      conditions.some(({ sort, measure }) => sort === "is" && field && measure?.field === field),
    )
  )
    return [];
  const needsKeys = having.length > 0 || basis?.isAggregate || isNested || frame.first("each");
  const isListed = ({ features: [name] }: Built<unknown>): boolean => name === "subject from list";
  const floating = subjectsOf(frame, conditions).filter(
    (one) => isListed(one) || (needsKeys && keys.length === 0 && !frame.first("each")),
  );
  const choices: Built<Measure[]>[] = [
    ...(countedKey || (needsKeys ? keys.length > 0 && !frame.first("each") : true) ? [made([])] : []),
    ...(countedKey
      ? []
      : floating.map(({ meaning, features }) =>
          made(
            meaning.slice(0, 1),
            `key ${features[0]}`,
            `key ${features[0]} ${needsKeys ? "needed" : `unasked ${frame.lattice.text.includes(" and ")}`}`,
          ),
        )),
  ];
  return chain(choices, (more) => {
    const all = countedKey
      ? [countedKey]
      : valuesOf(
          [...more, ...keys].filter(
            (key, at, list) => list.findIndex(({ value }) => keyOf(value) === keyOf(key.value)) === at,
          ),
        );
    const neverRepeats = (key: Expression): boolean =>
      key.kind === "column" &&
      frame.lattice.lexicon.table.columns.some(
        ({ name, profile }) => name === key.name && profile?.distinct === frame.lattice.lexicon.table.rows,
      );
    if (
      having.length > 0 &&
      all.some((key) => having.some((test) => columnsIn(test).includes(columnsIn(key)[0] ?? "")))
    )
      return [];
    // Groups of one row are rows, and a plainer reading says so.
    if (all.some(neverRepeats) && (having.length > 0 || basis?.isAggregate || plain.length > 0)) return [];
    if (frame.first("quantifier") && more.length > 0) return [];
    const per = plain.length > 0 || !basis?.isAggregate ? valuesOf(stated) : [];
    const shown = valuesOf(results.filter((result) => result !== counted));
    const selection = {
      rows,
      keys: all,
      shown,
      having,
      rankings: rankings.map((one, at) => (at === 0 && one.count ? { ...one, per } : one)),
    };
    const sort = results.length > 1 ? "several" : frame.first("share") ? "share" : results[0] && sortOf(results[0]);
    const cut = basis?.isAggregate
      ? rankings[0]?.count
        ? " top"
        : " sorted"
      : rankings.length > 0
        ? " of top rows"
        : "";
    const shape = counted
      ? "count of groups"
      : isNested
        ? "statistic of groups"
        : `${all.length > 0 ? "groups" : "total"} ${sort}${cut}${having.length > 0 ? " having" : ""}`;
    const features = [
      ...describe(frame, shape, request),
      ...plain.map((key) => `key unmarked ${sortOf(key)} ${needsKeys ? "needed" : "unasked"}`),
      all.some(neverRepeats) && `key that never repeats ${sort}`,
      stated.length > 0 && plain.length > 0 && `keys marked and not${cut}`,
    ];
    if (counted) return [made(countOf(relationOf(selection)), ...features)];
    if (!isNested || !outer) return [made(queryOfSelection(selection), ...features)];
    const [inner, other] = results;
    const value = inner && applied(outer, { ...inner, value: column(named(inner.value).name) }).value;
    return [value && !other && made<Query>({ kind: "number", value: over(relationOf(selection), value) }, ...features)];
  });
}

export const LISTING: RequestRule = {
  name: "listing",
  takes: [
    "measure",
    "key",
    "mention",
    "condition",
    "statistic",
    "relation",
    "rank",
    "sort",
    "amount",
    "place",
    "unit",
    "each",
    "distinct",
    "share",
    "quantifier",
    "or",
  ],
  build: (frame) =>
    chain(requestsOf(frame), (request) => {
      const { asked, basis, having, outer, conditions } = request;
      const { opening, text } = frame.lattice;
      if (opening === "statement" && /\.$|(true|right|correct)\?$/i.test(text)) return [];
      if (
        isYesOrNo(frame) &&
        !(text.includes(" or ") && frame.first("rank") && conditions.some(({ sort }) => sort === "list"))
      )
        return [];
      const isGrouped =
        having.length > 0 || outer || basis?.isAggregate || asked.some(({ isAggregate }) => isAggregate);
      return (isGrouped ? groupQueries : rowsQueries)(frame, request, where(frame.source, testsOf(conditions)));
    }),
};

export const PARETO: RequestRule = {
  name: "pareto",
  takes: ["pareto", "measure", "mention", "condition", "rank", "level"],
  build(frame) {
    const measures = frame.measures("measure");
    const goals = measures.filter((measure) => /number|formula/.test(sortOf(measure)));
    const ways = frame.parts.filter((part) => part.role === "rank" || part.role === "level");
    if (
      !frame.first("pareto") ||
      goals.length < 2 ||
      goals.length > 3 ||
      frame.conditions.some(({ isAggregate }) => isAggregate)
    )
      return [];
    const keys = goals.map((goal): Ordering => {
      const way = ways.findLast(({ to }) => to <= goal.from) ?? ways.at(-1);
      return { by: goal.value, order: orderFor(way && "name" in way ? way.name : "best", goal) };
    });
    const asked = measures.filter((measure) => !goals.includes(measure));
    const subject = asked.length > 0 ? asked : (subjectsOf(frame, []).at(-1)?.meaning ?? []).slice(0, 1);
    const rows = { kind: "pareto", input: where(frame.source, testsOf(frame.conditions)), keys } as const;
    return [
      made(queryOfSelection({ rows, keys: [], shown: valuesOf([...subject, ...goals]), having: [], rankings: [] })),
    ];
  },
};
