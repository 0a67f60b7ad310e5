import { joinSql, raw, type Sql, sql, wholeNumber } from "../../db/sql.ts";
import { type Checked, type CheckedNamed, type NodeOf, nodesOf } from "../../plan/checked.ts";
import { counted } from "../../support/words.ts";
import { evidenceCells } from "../evidence.ts";
import { shareMeeting } from "./estimate.ts";
import { Expressions } from "./expressions.ts";
import {
  all,
  any,
  booleanField,
  type Field,
  finite,
  hasNoise,
  identityOf,
  intervalField,
  not,
  only,
  sortKey,
  withoutNoise,
} from "./fields.ts";
import {
  type Compiling,
  type Frame,
  type Groups,
  isSameSource,
  narrowed,
  orderBy,
  rowsOf,
  Selection,
  type SortKey,
  type Source,
  type Tally,
  tallyOf,
} from "./frame.ts";
import { type Grouping, type Measure, measure } from "./measures.ts";

const MOST_GATHERED_CELLS = 200;
const MOST_GATHERED_ROWS = 1000;

interface Step {
  keys: readonly CheckedNamed[];
  results: readonly CheckedNamed[];
  /** Distinct rows keep the order of their first rows, and need only one of their keys. */
  isDistinct?: boolean;
}

/** A row for each group, or one row where there are no keys. A row that lacks a key is in no group. */
export async function groupFrame(compiling: Compiling, given: Frame, step: Step): Promise<Frame> {
  const { scope } = compiling;
  const input = await withinConditions(compiling, given, step);
  const expressions = Expressions.on(scope, input);
  const [cells, once, windows, groups] = [
    new Selection(scope),
    new Selection(scope),
    new Selection(scope),
    new Selection(scope),
  ];
  const counting: Pick<Tally, "cells" | "report">[] = [];
  const count: Grouping["count"] = (cells, report) => counting.push({ cells, report });

  const keyFields = await expressions.fields(step.keys.map(({ value }) => value));
  const identities = step.keys.map(({ value }, at) => identityOf(keyFields[at] as Field, value));
  const keys = [...new Set(identities.flat().map(cells.add))];
  const grouping: Grouping = { scope, input, expressions, cells, once, windows, groups, keys, tallies: [], count };
  const fields = new Map(
    step.keys.map(({ name, value }, at) => [name, keyField(grouping, keyFields[at] as Field, value)]),
  );
  const hasKeys = (named: (part: Sql) => Sql): Sql =>
    (step.isDistinct ? any : all)(identities.map(([first]) => sql`${named(first)} IS NOT NULL`));
  const outer = (part: Sql): Sql => groups.add(cells.add(part));

  const measures = new Map<Checked, Measure>();
  const aggregates = step.results.flatMap(({ value }) =>
    nodesOf(value).filter((node): node is NodeOf<"aggregate"> => node.kind === "aggregate"),
  );
  for (const node of aggregates) if (!measures.has(node)) measures.set(node, await measure(grouping, node));
  // A row is used if it has the cells of every aggregate that looks at all the rows.
  const takens = new Map(
    [...measures].flatMap(([node, { taken }]) =>
      node.kind === "aggregate" && !node.where && node.of.length > 0 ? [[cells.add(taken), taken]] : [],
    ),
  );
  const isUsed = (named: Iterable<Sql>): Sql[] => [...named].map((cell) => sql`${cell} IS NOT NULL`);
  const counts = "table" in input.origin ? { matched: 0, skipped: 0 } : input.counts;
  const [onlyTaken = raw("1")] = takens.keys();
  const parts = [...measures.values()];
  // Where each aggregate has a condition of its own, the rows that match are those that meet one.
  const sides = parts.length > 0 && parts.every(({ within }) => within) ? parts : [];
  const matching =
    sides.length > 0 && input === given ? cells.add(only(any(sides.flatMap(({ within }) => within ?? [])))) : raw("1");
  const isOnASide = sides.length > 0 ? [any(isUsed(sides.map(({ taken }) => taken)))] : [];
  let used = takens.size > 1 ? only(all(isUsed(takens.keys()))) : onlyTaken;
  if (sides.length > 0) used = only(any(isUsed(sides.map(({ taken }) => cells.add(taken)))));
  const usedCount = parts.length === 1 ? parts[0]?.takenCount : undefined;

  const first = step.isDistinct ? firstOf(grouping) : [];
  const link = parts.length === 1 ? parts[0]?.link : undefined;
  const support = [...(keys.length > 0 ? [hasKeys((part) => part)] : []), ...isUsed(takens.values()), ...isOnASide];
  const canGather = keys.length === 0 && sides.length < 2 && (!link || link.rank);
  const gathered = canGather ? gather(compiling, grouping, only(all(support), link?.rank ?? raw("0"))) : undefined;

  // Counts are taken group by group and summed over the groups, so that each group's row has them all.
  const total = (cell: Sql, isInGroup = false, count = sql`count(${cell.text === "1" ? raw("*") : cell})`): Sql => {
    return groups.add(
      keys.length === 0 ? count : sql`sum(${isInGroup ? only(hasKeys(cells.add), count) : count}) OVER ()`,
    );
  };
  const ownTallies = [...input.tallies, ...expressions.tallies, ...grouping.tallies].map((tally): Tally => {
    const isOwn = isSameSource(tally, input);
    return {
      ...tally,
      carried: isOwn ? tally.cells.map((cell) => total(cell.text === "1" ? cell : cells.add(cell))) : undefined,
    };
  });
  const report = ([rows = 0, keyed = 0, taken = 0]: number[]): void => {
    if (counts && counts !== input.counts) Object.assign(counts, { matched: rows, skipped: rows - taken });
    if (keyed === rows || step.isDistinct) return;
    scope.warnings.add(
      `The groups leave out ${counted(rows - keyed, "row")} with no ${step.keys.map(({ name }) => name).join(" or ")}.`,
    );
  };
  const inGroup = (cell: Sql): Sql => (keys.length > 0 ? only(hasKeys(cells.add), cell) : cell);
  const pending = [
    ...counting.map((one) => ({
      cells: one.cells.map(inGroup),
      carried: one.cells.map((cell) => total(cell, true)),
      report: one.report,
    })),
    {
      cells: [matching, inGroup(matching), inGroup(used)],
      carried: [total(matching), total(matching, true), total(used, true, usedCount)],
      report,
    },
  ];
  const links = identities.flatMap((parts, key) =>
    parts.map((inner, at) => ({
      outer: outer(inner),
      inner,
      isNumber: at < 2 && step.keys[key]?.value.type === "number",
    })),
  );
  const where = keys.length > 0 ? [hasKeys(outer)] : [];
  const rows: Source = { from: windows.from(once.from(cells.from(rowsOf(input)), true), true), where: [] };
  const source = {
    from: groups.from(keys.length > 0 ? sql`${rows.from} GROUP BY ${joinSql(keys)}` : rows.from),
    where,
  };

  const results = new Expressions(
    scope,
    source,
    (node) => (node.kind === "column" ? fields.get(node.name) : measures.get(node)?.field) as Field,
    "group",
  );
  const made = await results.fields(step.results.map(({ value }) => value));
  const byKeys = step.keys.flatMap(({ name, value }) => {
    const field = fields.get(name) as Field;
    const { low, high, isStrict } = field.interval ?? {};
    const parts = [withoutNoise(sortKey(field), value), ...(low && high && isStrict ? [low, high, not(isStrict)] : [])];
    return parts.map((part): SortKey => [part, "lowest"]);
  });
  const named = new Map([...fields, ...step.results.map(({ name }, at) => [name, made[at] as Field] as const)]);
  const origin: Groups = {
    input: narrowed(input, ...support),
    links: link ? [...links, link] : links,
    whole: link ? undefined : source,
    sides: sides.length > 1 ? isUsed(sides.map(({ taken }) => taken)) : undefined,
    gathered,
  };
  return {
    ...source,
    field: (name) => named.get(name) as Field,
    order: step.isDistinct ? first : byKeys,
    ids: [links.map((one) => one.outer)],
    expected: keys.length > 0 ? input.expected : 1,
    origin,
    tallies: [
      ...ownTallies,
      ...pending.map((tally) => ({ ...rows, ...tally })),
      ...results.tallies,
      ...resultTallies(grouping, source, measures),
    ],
    // Distinct rows of a ranking leave its counts as they are.
    counts: step.isDistinct ? (input.counts ?? counts) : counts,
  };
}

/** Where each of one row's aggregates has its own condition, the rows that meet none need not be read. */
async function withinConditions({ scope }: Compiling, input: Frame, { keys, results }: Step): Promise<Frame> {
  const aggregates = results.flatMap(({ value }) => nodesOf(value).filter((node) => node.kind === "aggregate"));
  const conditions = aggregates.flatMap((node) => (node.kind === "aggregate" && node.where) || []);
  if (keys.length > 0 || conditions.length === 0 || conditions.length < aggregates.length) return input;
  const expressions = Expressions.on(scope, input);
  const truths = (await expressions.fields(conditions)).flatMap(({ truth }) => truth ?? []);
  const hasMoreToCount = expressions.tallies.length > 0 || truths.some(({ holds, mayHold }) => holds !== mayHold);
  if (hasMoreToCount) return input;
  const share = Math.min(
    1,
    conditions.reduce((sum, condition) => sum + shareMeeting(condition), 0),
  );
  return { ...narrowed(input, any(truths.map(({ holds }) => holds))), expected: input.expected * share };
}

/** A group shows the spelling that is its value if it has one, and otherwise the least. */
function keyField({ cells, groups }: Grouping, field: Field, type: Checked): Field {
  const least = (cell: Sql): Sql => sql`min(${cells.add(cell)})`;
  // A computed number is grouped without its last digits, and shown with them.
  const part = (cell: Sql): Sql => groups.add(hasNoise(type) ? least(cell) : cells.add(cell));
  const { text, stored = field.value, instant, interval } = field;
  if (interval) {
    const ends = {
      low: part(interval.low),
      high: part(interval.high),
      isStrict: groups.add(cells.add(interval.isStrict)),
    };
    return { ...intervalField(ends), text: text && groups.add(least(sql`trim(${text})`)) };
  }
  const value = part(field.value);
  if (type.type === "truth") return booleanField(value);
  // The least of a group's spellings takes as long to find as its result, and a key shown as it is has only one.
  if (type.type !== "text" || !text || text.text === stored.text)
    return { value, instant: instant && groups.add(least(instant)) };
  const typed = sql`trim(${text})`;
  return {
    value,
    text: groups.add(sql`coalesce(${least(only(sql`${typed} = ${field.value}`, field.value))}, ${least(typed)})`),
  };
}

/** The order of each group's first row. */
function firstOf({ input, cells, groups }: Grouping): SortKey[] {
  const [first, ...others] = input.order;
  if (!first) return [];
  const [key, order]: SortKey =
    others.length === 0 ? first : [sql`row_number() OVER (${orderBy(input.order)})`, "lowest"];
  return [[groups.add(sql`${raw(order === "highest" ? "max" : "min")}(${cells.add(key)})`), order]];
}

/** Where few rows are expected, a second query for evidence would search the whole table again without stopping early. */
function gather(
  { scope, shown, evidenceRows }: Compiling,
  { input, cells, groups }: Grouping,
  rank: Sql,
): Sql | undefined {
  const { origin, expected } = input;
  const { gather, fewRows } = scope.backend;
  const isSmall = evidenceRows > 0 && evidenceRows <= MOST_GATHERED_ROWS && shown.length < MOST_GATHERED_CELLS;
  if (!gather || !isSmall || expected > fewRows || !("table" in origin) || origin.isRanked) return undefined;
  const texts = joinSql(
    [rank, ...evidenceCells(origin, shown)].map((cell) => sql`CAST(${cells.add(cell)} AS VARCHAR)`),
  );
  const key = only(
    sql`${cells.add(rank)} IS NOT NULL`,
    sql`ROW(${cells.add(rank)}, ${cells.add(input.position ?? raw("0"))})`,
  );
  return groups.add(gather(sql`ARRAY[${texts}]`, key, wholeNumber(evidenceRows)));
}

/** Says why a result is no number. */
function resultTallies({ scope, keys }: Grouping, groups: Source, measures: Map<Checked, Measure>): Tally[] {
  return [...measures].flatMap(([node, { gap, field }]) => {
    if (node.kind !== "aggregate") return [];
    const { interval } = field;
    const hasTwoEnds =
      interval &&
      !node.hasRanges &&
      only(
        sql`${interval.low} < ${interval.high} AND (${finite(interval.low)} IS NULL) = (${finite(interval.high)} IS NULL)`,
      );
    const cell = gap ?? hasTwoEnds;
    if (!cell) return [];
    return tallyOf(groups, [cell], ([count = 0]) => {
      if (count === 0) return;
      const place = keys.length > 0 ? ` in ${counted(count, "group")}` : "";
      const result = `${node.percent === 50 ? "median" : node.row.noun} of ${node.subject}`;
      const message = gap
        ? `There is no ${result}${place}, because ${node.row.gap}.`
        : `Limits do not settle the ${result}${place}, so only its bounds are known.`;
      scope.warnings.add(message);
      if (gap) scope.gaps.lacking ??= message;
    });
  });
}
