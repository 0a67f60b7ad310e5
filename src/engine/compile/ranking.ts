import type { SqlValue } from "../../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../../db/sql.ts";
import { equalRange } from "../../notation/values.ts";
import type { CheckedOrdering, StepOf } from "../../plan/checked.ts";
import { counted } from "../../support/words.ts";
import { Expressions } from "./expressions.ts";
import {
  all,
  type Field,
  finite,
  identityOf,
  isLimit,
  isWord,
  not,
  only,
  rankKey,
  sortKey,
  whereKnown,
  withoutNoise,
} from "./fields.ts";
import { warnOfLeftOut } from "./filters.ts";
import {
  type Compiling,
  type Frame,
  isSameSource,
  narrowed,
  orderBy,
  rowsOf,
  Selection,
  type SortKey,
  type Tally,
  tallyOf,
} from "./frame.ts";
import { wrapped } from "./subqueries.ts";

/** Engines keep at most this many values in the heap of one aggregate. */
const MOST_IN_HEAP = 10_000;

const TIES_IN_GROUPS = "Some rows tie within their group, and all of them are kept.";

const SIDES = {
  highest: { best: "max", worst: "min", better: ">", worse: "<", end: "high" },
  lowest: { best: "min", worst: "max", better: "<", worse: ">", end: "low" },
} as const;

export interface Key extends CheckedOrdering {
  field: Field;
  /** What the row is ranked by, and the same without noise. */
  exact: Sql;
  rounded: Sql;
}

export async function keysOf(
  expressions: Expressions,
  orderings: readonly CheckedOrdering[],
): Promise<[Key, ...Key[]]> {
  const fields = await expressions.fields(orderings.map(({ by }) => by));
  return orderings.map((ordering, at) => {
    const field = fields[at] as Field;
    const exact = rankKey(field, ordering.order);
    return { ...ordering, field, exact, rounded: withoutNoise(exact, ordering.by) };
  }) as [Key, ...Key[]];
}

/** The frame in a new order, in which its old one settles ties. */
export function ordered(frame: Frame, keys: SortKey[]): Frame {
  const origin = "table" in frame.origin ? { ...frame.origin, isRanked: true } : frame.origin;
  return { ...frame, origin, order: [...keys, ...frame.order] };
}

export async function sortFrame(
  { scope }: Compiling,
  input: Frame,
  orderings: readonly CheckedOrdering[],
): Promise<Frame> {
  const expressions = Expressions.on(scope, input);
  const keys = await keysOf(expressions, orderings);
  const order = keys.map(({ field, by, order }): SortKey => [withoutNoise(sortKey(field), by), order]);
  return { ...ordered(input, order), tallies: [...input.tallies, ...expressions.tallies] };
}

/** Counts the rows that a ranking takes, and the words that it cannot place. */
export function countedForRanking({ scope }: Compiling, input: Frame, keys: Key[], isRanked: Sql): Frame {
  const counts = "table" in input.origin ? { matched: 0, skipped: 0 } : undefined;
  const tallies = keys.flatMap(({ field, subject }): Tally[] =>
    field.interval ? [tallyOf(input, [only(isWord(field))], ([words]) => warnOfLeftOut(scope, subject, 0, words))] : [],
  );
  if (counts)
    tallies.push(
      tallyOf(input, [raw("1"), only(isRanked)], ([rows = 0, ranked = 0]) =>
        Object.assign(counts, { matched: rows, skipped: rows - ranked }),
      ),
    );
  return { ...input, counts: counts ?? input.counts, tallies: [...input.tallies, ...tallies] };
}

export function warnOfUnplaced(scope: Compiling["scope"], subject: string, limits = 0, words = 0): void {
  if (limits > 0)
    scope.passOver(
      "inResult",
      `${counted(limits, "limit")} in ${subject} could rank among these; the bounds do not settle it.`,
    );
  warnOfLeftOut(scope, subject, 0, words);
}

export async function topFrame(compiling: Compiling, given: Frame, step: StepOf<"top">): Promise<Frame> {
  const { scope } = compiling;
  const expressions = Expressions.on(scope, given);
  const keys = await keysOf(expressions, step.keys);
  const [first] = keys;
  const groups = (await expressions.fields(step.per)).map((field, at) => ({ field, type: step.per[at] ?? first.by }));
  const partition = groups.map(({ field, type }) => identityOf(field, type));
  const order = keys.map(({ rounded, order }): SortKey => [rounded, order]);
  const isRanked = all([first.exact, ...partition.map(([part]) => part)].map((part) => sql`${part} IS NOT NULL`));
  const byGroups = groups.map(({ field, type }): SortKey => [withoutNoise(sortKey(field), type), "lowest"]);
  const input = ordered({ ...given, tallies: [...given.tallies, ...expressions.tallies] }, [...byGroups, ...order]);
  const isTable = "table" in input.origin;

  if (groups.length > 0) {
    if (first.field.interval) await countRivalsInGroups(compiling, input, step, first, partition);
    const rows = countedForRanking(compiling, input, [first], isRanked);
    const isBestOnly =
      isTable && step.from + step.count === 2 && keys.length === 1 && partition.every((parts) => parts.length === 1);
    return isBestOnly
      ? bestOfEach(compiling, rows, first, partition.flat())
      : inPlaces(compiling, narrowed(rows, isRanked), step, order, partition.flat());
  }
  // Groups are ranked in the query that makes them. A table is read once for its last place, and can then be skipped through.
  const hasEdges = isTable || first.field.interval !== undefined;
  const isDone = isTable && keys.length === 1 && step.from + step.count - 1 <= MOST_IN_HEAP;
  let kept = hasEdges ? await withinEdges(compiling, input, step, first, isDone) : narrowed(input, isRanked);
  if (!isDone) kept = inPlaces(compiling, kept, step, order, []);
  const ties = tallyOf(kept, [raw("1")], ([rows = 0]) => {
    if (rows > step.count)
      scope.warnings.add(
        `Some ${isTable ? "rows" : "groups"} tie, so there are ${rows} for ${counted(step.count, "place")}.`,
      );
  });
  return { ...kept, expected: step.count, tallies: [...kept.tallies, ties] };
}

/** The best that a key can be. It is infinite for a limit with no end on that side. */
export function bestCase({ field, order, rounded, by }: Key): Sql {
  if (!field.interval) return rounded;
  const end = field.interval[SIDES[order].end];
  return sql`coalesce(${withoutNoise(finite(end), by)}, ${end})`;
}

/** Warns of the limits that are not kept, and could beat the last place of their group or fill an empty one. */
async function countRivalsInGroups(
  { scope }: Compiling,
  input: Frame,
  step: StepOf<"top">,
  key: Key,
  partition: [Sql, ...Sql[]][],
): Promise<void> {
  const { better, worse } = SIDES[key.order];
  const [cells, places] = [new Selection(scope), new Selection(scope)];
  const [own, best, limit] = [cells.add(key.rounded), cells.add(bestCase(key)), cells.add(only(isLimit(key.field)))];
  const groups = joinSql([...new Set(partition.flat().map(cells.add))]);
  const last = places.add(
    sql`nth_value(${own}, ${wholeNumber(step.from + step.count - 1)}) OVER (PARTITION BY ${groups}${orderBy([[own, key.order]])}
      ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)`,
  );
  const isLeftOut = sql`(${own} IS NULL OR ${own} ${raw(worse)} ${last})`;
  const couldEnter = sql`(${last} IS NULL OR ${best} ${raw(better)} ${last})`;
  const inGroups = narrowed(input, ...partition.map(([part]) => sql`${part} IS NOT NULL`));
  const [rivals] = await scope.numbers(
    sql`SELECT count(${limit}) FROM ${places.from(cells.from(rowsOf(inGroups)), true)} WHERE ${isLeftOut} AND ${couldEnter}`,
  );
  warnOfUnplaced(scope, key.subject, Number(rivals));
}

/** Keeps the rows whose first key reaches the last place and, if `isExact`, does not pass the first. */
async function withinEdges(
  compiling: Compiling,
  input: Frame,
  step: StepOf<"top">,
  key: Key,
  isExact: boolean,
): Promise<Frame> {
  const { scope } = compiling;
  const { field, exact, order, subject, by } = key;
  const { best, worst, better, worse, end } = SIDES[order];
  const last = step.from + step.count - 1;
  const heap = sql`${raw(best)}(${exact}, ${wholeNumber(last)})`;
  let places = [sql`${raw(best)}(${exact})`];
  if (last > MOST_IN_HEAP) {
    places = [
      sql`(SELECT ${raw(worst)}(k) FROM (SELECT ${exact} AS k FROM ${rowsOf(input)}${orderBy([[raw("k"), order]])} LIMIT ${wholeNumber(last)}) AS best)`,
    ];
  } else if (last > 1)
    places = [scope.backend.extreme(worst, heap), ...(step.from > 1 ? [scope.backend.item(heap, step.from)] : [])];
  const [[rows, ranked, lastKey = null, firstKey] = []] = await scope.query(
    sql`SELECT count(*), count(${exact}), ${joinSql(places)} FROM ${rowsOf(input)}`,
  );

  const edge = (place: SqlValue, isWorse: boolean): string | number =>
    typeof place === "number" ? equalRange(place)[isWorse === (order === "highest") ? 0 : 1] : String(place);
  const passes = (sign: string, bound: string | number): Sql => {
    const test = (cell: Sql): Sql => sql`${cell} ${raw(sign)} ${bound}`;
    return exact === field.value && by.type === "number" ? whereKnown(field, test) : test(exact);
  };
  const reaches = lastKey === null ? raw("false") : passes(`${better}=`, edge(lastKey, true));
  const tests =
    isExact && firstKey !== undefined
      ? [reaches, firstKey === null ? raw("false") : passes(`${worse}=`, edge(firstKey, false))]
      : [reaches];
  if (field.interval) {
    const couldWin =
      lastKey === null ? raw("false") : sql`${field.interval[end]} ${raw(better)} ${edge(lastKey, false)}`;
    const cells = [all([isLimit(field), couldWin]), isLimit(field), isWord(field)].map(
      (test) => sql`count(${only(test)})`,
    );
    const [rivals, limits, words] = await scope.numbers(
      sql`SELECT ${joinSql(cells)} FROM ${rowsOf(narrowed(input, not(reaches)))}`,
    );
    if (rivals)
      compiling.unsettled ??= `The rows do not settle it: ${counted(rivals, "limit")} in ${subject} could rank among the ${order}.`;
    warnOfUnplaced(scope, subject, Number(ranked) < last ? Number(limits) : 0, Number(words));
  }
  const counts =
    "table" in input.origin ? { matched: Number(rows), skipped: Number(rows) - Number(ranked) } : input.counts;
  return { ...narrowed(input, ...tests), counts };
}

/** The best of each group is found as a table of its own, which holds far less than a sort of every row. */
function bestOfEach({ scope }: Compiling, input: Frame, { exact, rounded, order, by }: Key, partition: Sql[]): Frame {
  const [cells, groups] = [new Selection(scope), new Selection(scope)];
  const keys = partition.map(cells.add);
  const best = groups.add(withoutNoise(sql`${raw(SIDES[order].best)}(${cells.add(exact)})`, by));
  const same = partition.map((part) => sql`${part} = ${groups.add(cells.add(part))}`);
  // What was to be counted in all the rows is counted as the groups are made.
  const total = (cell: Sql): Sql => groups.add(sql`sum(count(${cells.add(cell)})) OVER ()`);
  const tallies = input.tallies.map((tally) =>
    isSameSource(tally, input) ? { ...tally, carried: tally.cells.map(total) } : tally,
  );
  const isPlace = only(all([best, ...keys.map(groups.add)].map((part) => sql`${part} IS NOT NULL`)));
  const hasBest = all([sql`count(${cells.add(exact)}) > 0`, ...keys.map((key) => sql`${key} IS NOT NULL`)]);
  const groupCount = groups.add(sql`count(${only(hasBest)}) OVER ()`);
  const bests = groups.from(sql`${cells.from(rowsOf(input))} GROUP BY ${joinSql(keys)}`);
  const kept = {
    ...input,
    isJoined: true,
    from: sql`${input.from} JOIN ${bests} ON ${all([...same, sql`${rounded} = ${best}`])}`,
    expected: 1,
  };
  let places = 0;
  const countPlaces = tallyOf({ from: bests, where: [] }, [isPlace], ([count = 0]) => {
    places = count;
  });
  const ties = tallyOf(kept, [raw("1")], ([rows = 0]) => rows > places && scope.warnings.add(TIES_IN_GROUPS));
  return { ...kept, tallies: [...tallies, { ...countPlaces, carried: [groupCount] }, ties] };
}

function inPlaces(compiling: Compiling, input: Frame, step: StepOf<"top">, order: SortKey[], partition: Sql[]): Frame {
  const selection = new Selection(compiling.scope);
  const { add } = selection;
  const over = sql`OVER (${partition.length > 0 ? sql`PARTITION BY ${joinSql(partition)}` : raw("")}${orderBy(order)})`;
  const where = [sql`${add(sql`rank() ${over}`)} <= ${wholeNumber(step.from + step.count - 1)}`];
  const reached = (): Sql => add(sql`count(*) ${over}`);
  if (step.from > 1) where.push(sql`${reached()} >= ${wholeNumber(step.from)}`);
  const isTied =
    partition.length > 0 ? only(sql`${reached()} > ${wholeNumber(step.from + step.count - 1)}`) : undefined;
  const kept = { ...wrapped(compiling, input, step.input, selection), where, expected: step.count };
  if (!isTied) return kept;
  const ties = tallyOf(kept, [isTied], ([rows]) => rows && compiling.scope.warnings.add(TIES_IN_GROUPS));
  return { ...kept, tallies: [...kept.tallies, ties] };
}
