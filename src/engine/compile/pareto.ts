import type { SqlRow } from "../../db/database.ts";
import { raw, type Sql, sql, wholeNumber } from "../../db/sql.ts";
import type { CheckedOrdering } from "../../plan/checked.ts";
import { invalidPlan } from "../../plan/problems.ts";
import { counted } from "../../support/words.ts";
import { Expressions } from "./expressions.ts";
import { all, any, isLimit, isWord, not, presence } from "./fields.ts";
import { type Compiling, type Frame, narrowed, orderBy, rowsOf, Selection, type SortKey, selectList } from "./frame.ts";
import { bestCase, countedForRanking, keysOf, ordered, warnOfUnplaced } from "./ranking.ts";

const ROWS_AT_ONCE = 1000;
const MOST_POINTS = 1000;

/**
 * Reads the best rows by the first key, keeps those that no earlier one matches or beats on every key, and asks again
 * for the rows that none of those does. Each round rules out nearly all that is left.
 */
export async function paretoFrame(
  compiling: Compiling,
  given: Frame,
  orderings: readonly CheckedOrdering[],
): Promise<Frame> {
  const { scope } = compiling;
  const expressions = Expressions.on(scope, given);
  const keys = await keysOf(expressions, orderings);
  const isRanked = all(keys.map(({ exact }) => sql`${exact} IS NOT NULL`));
  const input = countedForRanking(
    compiling,
    { ...given, tallies: [...given.tallies, ...expressions.tallies] },
    keys,
    isRanked,
  );
  const selection = new Selection(scope);
  const names = keys.map(({ rounded }) => selection.add(rounded));
  const from = selection.from(rowsOf(narrowed(input, isRanked)));
  const order = (parts: Sql[]): SortKey[] => keys.map(({ order }, at) => [parts[at] as Sql, order]);
  const isHighest = keys.map(({ order }) => order === "highest");
  const covers = (point: SqlRow, other: SqlRow): boolean =>
    point.every((value, at) => value === other[at] || (value ?? 0) > (other[at] ?? 0) === isHighest[at]);
  const test = (parts: Sql[], point: SqlRow, sign: (at: number) => string): Sql[] =>
    parts.map((part, at) => sql`${part} ${raw(sign(at))} ${point[at] as string | number}`);

  const front: SqlRow[] = [];
  const passesFront = (parts: Sql[]): Sql =>
    balanced(
      front.map((point) => any(test(parts, point, (at) => (isHighest[at] ? ">" : "<")))),
      all,
    );
  for (let isDone = false; !isDone; ) {
    const rows = await scope.query(
      sql`SELECT ${selectList(names)} FROM ${rowsOf({ from, where: [passesFront(names)] })}${orderBy(order(names))} LIMIT ${wholeNumber(ROWS_AT_ONCE)}`,
    );
    for (const row of rows) if (!front.some((point) => covers(point, row))) front.push(row);
    if (front.length > MOST_POINTS) {
      throw invalidPlan(
        `The Pareto front has more than ${counted(MOST_POINTS, "point")}. Round its columns, or narrow the rows first.`,
      );
    }
    isDone = rows.length < ROWS_AT_ONCE;
  }
  const rounded = keys.map((key) => key.rounded);
  const isOnFront = balanced(
    front.map((point) => all(test(rounded, point, () => "="))),
    any,
  );
  const withLimits = keys.filter(({ field }) => field.interval);
  if (withLimits.length > 0) {
    // A row with a limit could be on the front unless a point is as good as its best case.
    const cells = new Selection(scope);
    const best = keys.map((key) => cells.add(bestCase(key)));
    const isWhole = keys.map(({ field }) => all([sql`${presence(field)} IS NOT NULL`, not(isWord(field))]));
    const left = narrowed(input, any(withLimits.map(({ field }) => isLimit(field))), ...isWhole, not(isOnFront));
    const [rivals] = await scope.numbers(
      sql`SELECT count(*) FROM ${rowsOf({ from: cells.from(rowsOf(left)), where: [passesFront(best)] })}`,
    );
    warnOfUnplaced(scope, withLimits.map(({ subject }) => subject).join(" or "), Number(rivals));
  }
  return { ...ordered(narrowed(input, isOnFront), order(rounded)), expected: front.length };
}

/** A long chain of tests would nest too deeply for a parser. */
function balanced(tests: Sql[], join: (tests: Sql[]) => Sql): Sql {
  const half = tests.length >> 1;
  return tests.length <= 8
    ? join(tests)
    : join([balanced(tests.slice(0, half), join), balanced(tests.slice(half), join)]);
}
