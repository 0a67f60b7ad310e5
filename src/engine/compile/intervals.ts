// Arithmetic on limits. The SQL of an interval is one array, so that it does not multiply as operations nest, and is
// worked out only in the rows that have a limit.
import { joinSql, raw, type Sql, sql } from "../../db/sql.ts";
import type { FunctionRow } from "../../plan/functions.ts";
import type { Backend } from "../backend.ts";
import { all, any, double, endsOf, type Field, filled, mapField, NO_HIGH, NO_LOW, only } from "./fields.ts";

function packedOf(field: Field): Sql {
  const { low, high, isStrict, packed } = endsOf(field);
  return packed ?? sql`ARRAY[${low}, ${high}, CASE WHEN ${isStrict} THEN 1e0 ELSE 0e0 END]`;
}

/** Where a function has no value at an end of its arguments, its result has no end on that side. */
export function overIntervals(backend: Backend, row: FunctionRow, of: readonly Field[]): Field {
  const { sql: template = "", rises, breaksAtZero, isStepped } = row;
  const operands = of.map((field, at) => {
    const [low, high, strictness] = [1, 2, 3].map((part) => raw(`p[${at + 1}][${part}]`)) as [Sql, Sql, Sql];
    return { low, high, strictness, ends: field.interval ? [low, high] : [low] };
  });
  const at = (ends: Sql[], otherwise: Sql): Sql => {
    const result = filled(template, ends);
    return sql`CASE WHEN ${result} BETWEEN ${NO_LOW} AND ${NO_HIGH} THEN ${result} ELSE ${otherwise} END`;
  };
  const corners = operands.reduce<Sql[][]>(
    (found, { ends }) => found.flatMap((some) => ends.map((end) => [...some, end])),
    [[]],
  );
  const end = (isLow: boolean): Sql => {
    const none = isLow ? NO_LOW : NO_HIGH;
    if (rises)
      return at(
        operands.map(({ low, high }, index) => (rises[index] === isLow ? low : high)),
        none,
      );
    return sql`${raw(isLow ? "least" : "greatest")}(${joinSql(corners.map((ends) => at(ends, none)))})`;
  };
  const broken = operands[breaksAtZero ?? -1];
  const exact = filled(
    template,
    operands.map(({ low }) => low),
  );
  const strictness = isStepped
    ? double(0)
    : joinSql(
        operands.map((one) => one.strictness),
        " + ",
      );
  const body = sql`CASE WHEN ${any(operands.map(({ low }) => sql`${low} IS NULL`))} THEN NULL
    WHEN ${all(operands.map(({ low, high }) => sql`${low} = ${high}`))} THEN ARRAY[${exact}, ${exact}, 0e0]
    WHEN ${broken ? sql`${broken.low} < 0 AND ${broken.high} > 0` : raw("false")} THEN ARRAY[${NO_LOW}, ${NO_HIGH}, 0e0]
    ELSE ARRAY[${end(true)}, ${end(false)}, ${strictness}] END`;
  const hasEnds = sql`p[1] < p[2] AND (p[1] > ${NO_LOW} OR p[2] < ${NO_HIGH})`;
  const result = backend.bind(sql`ARRAY[${joinSql(of.map(packedOf))}]`, body);
  const packed = backend.bind(result, sql`ARRAY[p[1], p[2], CASE WHEN ${hasEnds} THEN p[3] ELSE 0e0 END]`);
  const plain = filled(
    template,
    of.map(({ value, interval }) => interval?.plain ?? value),
  );
  return {
    value: sql`coalesce(${plain}, ${backend.bind(packed, only(raw("p[1] = p[2]"), raw("p[1]")))})`,
    interval: {
      low: sql`coalesce(${plain}, ${packed}[1])`,
      high: sql`coalesce(${plain}, ${packed}[2])`,
      isStrict: sql`CASE WHEN ${plain} IS NULL THEN coalesce(${packed}[3] > 0, false) ELSE false END`,
      packed,
      plain,
    },
  };
}

/** The same field, from two columns of a subquery. */
export function named(field: Field, name: (part: Sql) => Sql): Field {
  if (!field.interval?.packed || !field.interval.plain) return mapField(field, name);
  const [plain, packed] = [
    name(field.interval.plain),
    name(only(sql`${field.interval.plain} IS NULL`, field.interval.packed)),
  ];
  const [low, high] = [sql`coalesce(${plain}, ${packed}[1])`, sql`coalesce(${plain}, ${packed}[2])`];
  const isStrict = sql`coalesce(${packed}[3] > 0, false)`;
  return {
    value: only(sql`${low} = ${high}`, low),
    interval: { low, high, isStrict },
    text: field.text && name(field.text),
  };
}
