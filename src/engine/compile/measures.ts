// One aggregate in SQL, from its row in the table of aggregates.
import { joinSql, raw, type Sql, sql } from "../../db/sql.ts";
import type { NodeOf } from "../../plan/checked.ts";
import { leftOpen } from "../../plan/settle.ts";
import { ENDLESS, NEAR_ENDLESS, NUDGE } from "../../plan/values.ts";
import { counted } from "../../support/words.ts";
import type { Scope } from "../scope.ts";
import type { Expressions } from "./expressions.ts";
import {
  all,
  any,
  booleanField,
  coarse,
  double,
  type Ends,
  type Field,
  filled,
  intervalField,
  isLimit,
  isWord,
  NO_HIGH,
  NO_LOW,
  not,
  only,
  presence,
} from "./fields.ts";
import { openTallies, warnOfLeftOut } from "./filters.ts";
import { type Frame, type Link, rowsOf, type Selection, type Tally, tallyOf } from "./frame.ts";

const LARGE_PERCENTILE_ROWS = 1_000_000;

/** The subqueries of one aggregate step, innermost first, and what is counted in it. */
export interface Grouping {
  scope: Scope;
  input: Frame;
  expressions: Expressions;
  cells: Selection;
  once: Selection;
  windows: Selection;
  groups: Selection;
  /** The group's keys, as `cells` names them. */
  keys: Sql[];
  /** Tallies of `input`, and counts of what `cells` or `once` name. */
  tallies: Tally[];
  count(cells: Sql[], report: Tally["report"]): void;
}

export interface Measure {
  /** As `groups` names it. */
  field: Field;
  /** Of the input, null in the rows that do not go in. */
  taken: Sql;
  /** The number of those rows in a group, where it is at hand. */
  takenCount?: Sql;
  /** Its own condition. */
  within?: Sql;
  /** Where a result rests on only some of those: what it has in common with them, and an order that puts them first. */
  link?: Link & { rank?: Sql };
  /** Of the groups, not null where there is no result for cells that could give one. */
  gap?: Sql;
}

/** Whether a percentile is too large for its engine to gather, and takes queries of its own. */
export function hasLargePercentiles({ backend }: Scope, { origin }: Frame): boolean {
  return backend.largePercentile !== undefined && "table" in origin && origin.table.rows > LARGE_PERCENTILE_ROWS;
}

export function templateOf({ backend }: Scope, { row }: NodeOf<"aggregate">): string {
  return typeof row.sql === "object" ? row.sql[backend.dialect] : (row.sql ?? "");
}

export async function measure(grouping: Grouping, node: NodeOf<"aggregate">): Promise<Measure> {
  const { scope, input, expressions, cells, groups } = grouping;
  const known = expressions.comparisons.length;
  const where = node.where && (await expressions.truth(node.where));
  const within = where ? [where.holds] : [];
  if (where)
    grouping.tallies.push(
      ...openTallies(scope, input, expressions.comparisons.slice(known), [where.mayHold, not(where.holds)], {
        place: "inResult",
      }),
    );
  if (node.of.length === 0) {
    const taken = where ? only(where.holds) : raw("1");
    return {
      taken,
      within: where?.holds,
      field: { value: groups.add(sql`CAST(count(${where ? cells.add(taken) : raw("*")}) AS DOUBLE)`) },
    };
  }
  const found = await (node.row.takes[0] === "truth" ? measureCondition : measureCells)(grouping, node, within);
  return { ...found, within: where?.holds };
}

async function measureCondition(grouping: Grouping, node: NodeOf<"aggregate">, within: Sql[]): Promise<Measure> {
  const { scope, input, expressions, cells, groups } = grouping;
  const known = expressions.comparisons.length;
  const { holds, mayHold, fails, mayFail } = await expressions.truth(node.of[0] ?? node, within);
  const countOf = (test: Sql): Sql => sql`coalesce(CAST(count_if(${cells.add(all([...within, test]))}) AS BIGINT), 0)`;
  const counts = [holds, mayHold, fails, mayFail].map(countOf);
  const takenCount = sql`(${countOf(holds)} + ${countOf(fails)})`;
  const value = groups.add(filled(templateOf(scope, node), counts));
  const isOpen = node.name === "every" ? [mayFail, not(fails)] : [mayHold, not(holds)];
  grouping.tallies.push(...openTallies(scope, input, expressions.comparisons.slice(known), [...within, ...isOpen]));
  const taken = only(all([...within, any([holds, fails])]));
  // A share rests on the rows that it counts, and a claim that one row decides on such rows.
  const decides = all([...within, node.name === "every" ? fails : holds]);
  const outer = groups.add(sql`${countOf(node.name === "every" ? fails : holds)} > 0`);
  const link = { outer, inner: sql`coalesce(${decides}, false)`, rank: sql`CASE WHEN ${decides} THEN 0 ELSE 1 END` };
  if (node.type !== "truth") {
    const report = ([open = 0]: number[]): void => {
      if (open > 0) scope.gaps.unsettled ??= leftOpen(node.row.noun, open);
    };
    if (mayHold !== holds) grouping.tallies.push(tallyOf(input, [only(all([...within, ...isOpen]))], report));
    return { taken, takenCount, link, field: { value } };
  }
  if (grouping.keys.length === 0) {
    const report = ([rows = 0, deciding = 0, open = 0, judged = 0]: number[]): void => {
      if (deciding > 0)
        return void (
          node.name === "every" &&
          scope.warnings.add(`The condition on every row fails in ${counted(deciding, "row")}.`)
        );
      if (open > 0) scope.gaps.unsettled ??= leftOpen("claim", open);
      else if (judged > 0 && judged < rows)
        scope.warnings.add(`The claim says nothing of ${counted(rows - judged, "row")} with no value.`);
    };
    grouping.tallies.push(
      tallyOf(input, [only(all(within)), only(decides), only(all([...within, ...isOpen])), taken], report),
    );
  }
  return { taken, takenCount, link, field: booleanField(value) };
}

async function measureCells(grouping: Grouping, node: NodeOf<"aggregate">, within: Sql[]): Promise<Measure> {
  const { scope, input, expressions, cells, groups, keys } = grouping;
  const { row, percent, subject } = node;
  const of = await expressions.fields(node.of, within);
  const [first] = of as [Field];
  const usable = of.map((field) => {
    if (!field.interval || !row.limits) return field.value;
    return row.limits === "all" ? presence(field) : only(not(isWord(field)), presence(field));
  });
  const tests = [...within, ...(of.length > 1 ? usable.map((cell) => sql`${cell} IS NOT NULL`) : [])];
  const restricted = (cell: Sql): Sql => (tests.length > 0 ? only(all(tests), cell) : cell);
  const taken = restricted(usable[0] ?? first.value);
  const take = takerOf(grouping, node, taken);

  if (row.limits !== "all" && of.some(({ interval }) => interval)) {
    // A count of plain values asks for just those.
    const leftOut = [
      row.limits || node.name === "count_numbers" ? raw("false") : any(of.map(isLimit)),
      any(of.map(isWord)),
    ];
    grouping.count(
      leftOut.map((test) => cells.add(only(all([...within, test])))),
      (counts) => warnOfLeftOut(scope, subject, ...counts),
    );
  }
  const template = templateOf(scope, node);
  const fixed = percent === undefined ? [] : [double(percent)];
  const isExtreme = node.name === "min" || node.name === "max";
  if (row.limits === "bounded" && first.interval) {
    const isTaken = sql`${taken} IS NOT NULL`;
    const { low, high, isStrict } = boundedEnds(first.interval, (end) =>
      filled(template, [take(only(isTaken, end)), ...fixed]),
    );
    const ends = { low: groups.add(low), high: groups.add(high), isStrict: groups.add(isStrict) };
    const side = node.name === "min" ? "high" : "low";
    return {
      taken,
      field: intervalField(ends),
      link: isExtreme ? { outer: ends[side], inner: first.interval[side], isNumber: true } : undefined,
    };
  }
  if (isExtreme && first.instant) {
    const value = groups.add(sql`${raw(node.name)}_by(${take(taken)}, ${take(restricted(first.instant))})`);
    return { taken, field: { value }, link: { outer: value, inner: taken } };
  }
  // Those that count equal values must not tell two apart by noise.
  const countsEquals = row.windows !== undefined || node.name === "count_distinct";
  const inputs = usable.map((cell, at) => take(restricted(countsEquals && node.of[at]?.digits ? coarse(cell) : cell)));
  const partition = keys.map(({ text }) => `${text}, `).join("");
  const windows = (row.windows ?? []).map((window) =>
    grouping.windows.add(filled(window.replaceAll("$group ", partition), inputs)),
  );
  const isLarge = percent !== undefined && keys.length === 0 && !node.once && hasLargePercentiles(scope, input);
  const banded = isLarge
    ? await scope.backend.largePercentile?.(taken, rowsOf(input), percent, scope.signal)
    : undefined;
  const value = groups.add(banded?.(inputs[0] as Sql) ?? filled(template, [...inputs, ...fixed, ...windows]));
  const rank = node.type === "number" ? (node.name === "min" ? taken : sql`(0 - ${taken})`) : undefined;
  return {
    taken,
    field: { value },
    link: isExtreme ? { outer: value, inner: taken, rank } : undefined,
    gap: row.gap ? only(sql`${value} IS NULL AND ${groups.add(sql`count(${inputs[0] as Sql})`)} > 0`) : undefined,
  };
}

/** Names a cell for the aggregate. Where a join repeats a table's row within a group, only one of them keeps it. */
function takerOf(grouping: Grouping, { once, subject }: NodeOf<"aggregate">, taken: Sql): (cell: Sql) => Sql {
  const { scope, input, cells, keys } = grouping;
  if (!once?.every((at) => (input.repeated ?? 0) & (1 << at))) return cells.add;
  const ids = once.flatMap((at) => input.ids[at] ?? []).map(cells.add);
  const isFirst = sql`row_number() OVER (PARTITION BY ${joinSql([...keys, ...ids, sql`${cells.add(taken)} IS NULL`])}) = 1`;
  const first = grouping.once.add(isFirst);
  const take = (cell: Sql): Sql => only(first, cells.add(cell));
  grouping.count([cells.add(taken), take(taken)], ([all = 0, kept = 0]) => {
    if (kept < all)
      scope.warnings.add(
        `The join repeats cells of ${subject}. Each was taken once, which left ${counted(kept, "value")} of ${all}.`,
      );
  });
  return take;
}

/** A statistic that never falls as a value rises lies between its results for the cells' lower and upper ends. */
function boundedEnds(interval: Ends, statistic: (end: Sql) => Sql): Ends {
  const [low, high] = (
    [
      [interval.low, 1],
      [interval.high, -1],
    ] as const
  ).map(([end, inwards]) => {
    const orEndless = (finite: Sql): Sql =>
      sql`CASE WHEN abs(${end}) < ${NO_HIGH} THEN ${finite} ELSE ${double(-inwards * ENDLESS)} END`;
    const step = sql`CASE WHEN ${interval.isStrict} THEN ${double(inwards * NUDGE)} * coalesce(nullif(abs(${end}), 0), 1) ELSE 0 END`;
    const [found, nudged] = [statistic(orEndless(end)), statistic(orEndless(sql`${end} + ${step}`))];
    const isEndless = sql`abs(${found}) > ${double(NEAR_ENDLESS)}`;
    return {
      end: sql`CASE WHEN ${isEndless} THEN ${inwards > 0 ? NO_LOW : NO_HIGH} ELSE ${found} END`,
      isEndless,
      isStrict: any([isEndless, sql`${nudged} <> ${found}`]),
    };
  }) as [{ end: Sql; isEndless: Sql; isStrict: Sql }, { end: Sql; isEndless: Sql; isStrict: Sql }];
  const isStrict = all([
    low.isStrict,
    high.isStrict,
    sql`${low.end} < ${high.end}`,
    not(all([low.isEndless, high.isEndless])),
  ]);
  return { low: low.end, high: high.end, isStrict: sql`coalesce(${isStrict}, false)` };
}
