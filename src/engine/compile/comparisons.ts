import { raw, type Sql, sql } from "../../db/sql.ts";
import { equalRange, VALUE_TOLERANCE } from "../../notation/values.ts";
import type { Type } from "../../plan/checked.ts";
import type { Interval } from "../../plan/values.ts";
import { all, any, double, endsOf, type Field, not, presence, truthField, whereKnown } from "./fields.ts";

type Range = [low: Sql, high: Sql];

/** That the left is surely below, at most, at least or above the right. Each is null where either is missing. */
interface Order {
  below: Sql;
  atMost: Sql;
  atLeast: Sql;
  above: Sql;
  equal: Sql;
  unequal: Sql;
}

function verdicts(op: string, { below, atMost, atLeast, above, equal, unequal }: Order): [holds: Sql, fails: Sql] {
  const pairs: Record<string, [Sql, Sql]> = {
    "=": [equal, unequal],
    "!=": [unequal, equal],
    "<": [below, atLeast],
    "<=": [atMost, above],
    ">": [above, atMost],
    ">=": [atLeast, below],
  };
  return pairs[op] as [Sql, Sql];
}

/** A comparison holds only if it would for every value that each side allows. */
function compareEnds(op: string, left: Field, right: Field, least: Range, most: Range): Field {
  const [x, y] = [endsOf(left), endsOf(right)];
  const canBeOpen = left.interval !== undefined || right.interval !== undefined;
  const [atMost, atLeast] = [sql`${x.high} <= ${least[1]}`, sql`${x.low} >= ${most[0]}`];
  const isStrict = any([x.isStrict, y.isStrict]);
  const apart = (surely: Sql, touching: Sql): Sql => (canBeOpen ? any([surely, all([isStrict, touching])]) : surely);
  const [below, above] = [apart(sql`${x.high} < ${least[0]}`, atMost), apart(sql`${x.low} > ${most[1]}`, atLeast)];
  const [equal, unequal] = [all([atMost, atLeast]), any([below, above])];
  const [holds, fails] = verdicts(op, { below, atMost, atLeast, above, equal, unequal });
  return canBeOpen ? truthField(holds, fails, sql`(NOT (${fails}))`, sql`(NOT (${holds}))`) : truthField(holds, fails);
}

export function compareNumbers(op: string, left: Field, right: Field): Field {
  const margin = (end: Sql): Range => {
    const part = sql`sign(${end}) * ${double(VALUE_TOLERANCE)}`;
    return [sql`${end} * (1 - ${part})`, sql`${end} * (1 + ${part})`];
  };
  const { low, high } = endsOf(right);
  return compareEnds(op, left, right, margin(low), margin(high));
}

export function compareWithNumber(op: string, field: Field, type: Type, number: number): Field {
  const [low, high] = equalRange(number);
  const { value, stored = value } = field;
  const whole = Math.ceil(low);
  // Among stored whole numbers at most one is in so narrow a range, and one test is quicker than two.
  const isOneWhole = type.origin?.column.stored && type.isWhole && whole === Math.floor(high);
  // A value that is annotated as missing is still found by "=".
  const equal = isOneWhole ? sql`(${stored} = ${whole})` : sql`(${stored} >= ${low} AND ${stored} <= ${high})`;
  if (field.interval) {
    const range: Range = [sql`${low}`, sql`${high}`];
    const found = compareEnds(op, field, { value: sql`${number}` }, range, range);
    if (!field.isKnown || !found.truth || (op !== "=" && op !== "!=")) return found;
    const { holds, fails, mayHold, mayFail } = found.truth;
    const orEqual = (test: Sql): Sql => any([test, equal]);
    return op === "="
      ? truthField(orEqual(holds), fails, orEqual(mayHold), mayFail)
      : truthField(holds, orEqual(fails), mayHold, orEqual(mayFail));
  }
  const against = (sign: string, edge: number): Sql => whereKnown(field, (cell) => sql`${cell} ${raw(sign)} ${edge}`);
  const unequal = whereKnown(field, (cell) => sql`${cell} NOT BETWEEN ${low} AND ${high}`);
  const order = {
    below: against("<", low),
    atMost: against("<=", high),
    atLeast: against(">=", low),
    above: against(">", high),
  };
  return truthField(...verdicts(op, { ...order, equal, unequal }));
}

/** A test that each cell either meets or fails, unless it is missing. */
export function testOf(field: Field, holds: Sql): Field {
  return truthField(holds, all([sql`${presence(field)} IS NOT NULL`, not(holds)]));
}

export function isSameLimit(field: Field, limit: Interval): Field {
  const { low, high, isStrict } = endsOf(field);
  const isAt = (end: Sql, wanted: number): Sql => {
    const [least, most] = equalRange(wanted);
    return Number.isFinite(wanted) ? sql`${end} BETWEEN ${least} AND ${most}` : sql`${end} = ${double(wanted)}`;
  };
  return testOf(field, all([isAt(low, limit.low), isAt(high, limit.high), limit.isStrict ? isStrict : not(isStrict)]));
}
