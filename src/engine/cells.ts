import type { SqlRow } from "../db/database.ts";
import { type Sql, sql } from "../db/sql.ts";
import { convert } from "../notation/units.ts";
import type { Cell, Row } from "../plan/answer.ts";
import { type Field, unitConversion } from "./scope.ts";

/** How to select one column of an answer, and how to read it back. */
export interface Output {
  name: string;
  unit: string | undefined;
  expressions: Sql[];
  read(values: SqlRow): Cell;
}

export function outputOf(field: Field, unit?: string): Output {
  const { name, value, text, limit, column } = field;
  const conversion = unit === undefined ? undefined : unitConversion(field, unit, "out of");
  const converted = (number: unknown): number => (conversion ? convert(Number(number), conversion) : Number(number));
  const common = { name, unit: unit ?? column.annotation.unit };
  if (column.type !== "number") {
    const shown = column.type === "date" ? value : sql`CASE WHEN ${value} IS NOT NULL THEN ${text} END`;
    return {
      ...common,
      expressions: [shown],
      read: ([label = null]) => (label === null ? null : String(label).trim()),
    };
  }
  return {
    ...common,
    expressions: limit ? [value, limit.sign, limit.bound, text] : [value],
    read([number = null, sign = null, bound, typed]) {
      // Text here is an integer too long for a double.
      if (number !== null) return typeof number === "string" && !conversion ? number : converted(number);
      if (sign === null) return null;
      return conversion ? `${sign}${converted(bound)}` : String(typed).trim();
    },
  };
}

export function readRow(outputs: readonly Output[], values: SqlRow): Row {
  let start = 0;
  return Object.fromEntries(
    outputs.map(({ name, expressions, read }) => {
      start += expressions.length;
      return [name, read(values.slice(start - expressions.length, start))];
    }),
  );
}

export function unitsOf(outputs: readonly Pick<Output, "name" | "unit">[]): Record<string, string> {
  return Object.fromEntries(outputs.flatMap(({ name, unit }) => (unit ? [[name, unit]] : [])));
}
