import { columnsIn } from "../../plan/folds.ts";
import { column, type Expression, type Query } from "../../plan/tree.ts";
import { keyOf, named, over, where } from "../grammar/expressions.ts";
import { type Condition, isSingle, type Measure, type Placed, ROW_COUNT, sortOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import type { Feature } from "../ranker/features.ts";
import { ASKING_WORDS, DETERMINERS } from "../vocabulary/english.ts";
import {
  chain,
  conditionsOf,
  type Frame,
  isYesOrNo,
  keyedTests,
  namesOneRow,
  type RequestRule,
  testsOf,
} from "./frame.ts";
import { type Ranked, rankingsOf } from "./rankings.ts";
import { countOf, queryOfSelection, relationOf, type Selection } from "./selection.ts";
import { quantified } from "./shares.ts";
import { applied, measuresOf, type Statistic } from "./statistics.ts";
import { subjectsOf, valuesOf } from "./subjects.ts";

/** A request with its statistics, shares and rankings tied to their measures. */
interface Request extends Ranked {
  conditions: Placed<Condition>[];
  having: Expression[];
  outer?: Statistic;
}

const MOST_UNMARKED_GROUPS = 40;

function requestsOf(frame: Frame): Built<Request>[] {
  return chain(conditionsOf(frame), (all) =>
    chain(measuresOf(frame), ({ measures, outer }) =>
      chain(quantified(frame, all, measures), ({ conditions, having, measures: withShare }) =>
        chain(rankingsOf(frame, withShare), (ranked) => [made({ ...ranked, conditions, having, outer })]),
      ),
    ),
  );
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
    conditions.some(({ sort }) => sort === "list") &&
      /\bboth\b/.test(lattice.text) &&
      `list with both ${shape.split(" ")[0]}`,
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
  // "The best run by yield" names what it ranks before what it ranks by.
  if (
    frame.measures("measure")[0]?.type === "text" ||
    tokens.slice(rank.to, measure.from).some(({ lower }) => /^(by|for|on|in)$/.test(lower))
  )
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
  const namesNothing = asked.every(({ value }) => basis && keyOf(value) === keyOf(basis.value));
  const subjects = namesNothing ? subjectsOf(frame, conditions) : [made<Measure[]>(asked)];
  if (basis && subjects.length === 0) subjects.push(made([], "only the basis"));
  // A tested column that is named again afterwards is wanted: "..., with their yields".
  const again = frame
    .measures("mention")
    .filter(({ field, from }) =>
      conditions.some(({ sort, measure, to }) => sort === "compares" && measure?.field === field && to + 1 < from),
    );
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
    // Values of several named rows say which is whose.
    const whose = conditions.flatMap(({ sort, measure }) =>
      sort === "list" && measure?.field?.column.profile?.distinct === frame.lattice.lexicon.table.rows ? measure : [],
    );
    // Rows that are only named also show the value that chose them.
    const compared = conditions.flatMap(({ sort, measure }) => (sort === "compares" && measure?.cover ? measure : []));
    const why = asked.length === 0 && !basis && again.length === 0 ? compared.slice(0, 1) : [];
    const shown = [...listed, ...whose, ...subject, ...why, ...again, ...(basis ? [basis] : [])];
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
  const isSum = ({ value }: Measure): boolean => value.kind === "aggregate" && value.name === "sum";
  if (results.length > 1 && results.every(isSum) && conditions.some((one) => namesOneRow(frame, one))) return [];
  const countsToo = asked.filter(({ isAggregate }) => isAggregate).length > 1 && frame.lattice.opening === "how many";
  if (countsToo && !/\band\b|[,?]./.test(frame.lattice.text)) return [];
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
            `key ${features[0]} ${needsKeys ? "needed" : `unasked ${/ (and|or|vs|versus) /.exec(frame.lattice.text)?.[1]}`}`,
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
      rows: where(rows, keyedTests(frame, all)),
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
      conditions.some((one) => namesOneRow(frame, one)) && `sums up one row ${sort}`,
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
    "those",
  ],
  build: (frame) =>
    chain(requestsOf(frame), (request) => {
      const { asked, basis, having, outer, conditions } = request;
      const { opening, text } = frame.lattice;
      if (frame.first("those") && /scan|join/.test(frame.source.kind)) return [];
      if (opening === "statement" && /\.$|(true|right|correct)\?$/i.test(text)) return [];
      if (
        isYesOrNo(frame) &&
        !(
          text.includes(" or ") &&
          !/\b(any|there|either)\b/i.test(text) &&
          conditions.some(({ sort }) => sort === "list")
        )
      )
        return [];
      const isGrouped =
        having.length > 0 || outer || basis?.isAggregate || asked.some(({ isAggregate }) => isAggregate);
      return (isGrouped ? groupQueries : rowsQueries)(frame, request, where(frame.source, testsOf(conditions)));
    }),
};
