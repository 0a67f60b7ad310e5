import type { SqlRow } from "../db/database.ts";
import { raw, type Sql, sql } from "../db/sql.ts";
import { convert } from "../notation/units.ts";
import type { Cell, Row } from "../plan/answer.ts";
import { wordOf } from "./non-numbers.ts";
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
    const isAsTyped = column.type === "date" || field.storedValue.text === text.text;
    const shown = isAsTyped ? value : sql`CASE WHEN ${value} IS NOT NULL THEN ${text} END`;
    return {
      ...common,
      expressions: [shown],
      read: ([label = null]) => (label === null ? null : String(label).trim()),
    };
  }
  return {
    ...common,
    expressions: limit ? [value, limit.sign, limit.bound, text] : [value],
    read([number = null, sign = null, bound = null, typed]) {
      if (number !== null) return converted(number);
      if (sign === null) return null;
      return conversion && bound !== null ? `${sign}${converted(bound)}` : String(typed).trim();
    },
  };
}

/** What tells one value of a column from another, however each was typed. */
export function identityOf(field: Field): Sql[] {
  const { value, limit } = field;
  return limit ? [value, limit.sign, limit.bound, wordOf(field) ?? []].flat() : [value];
}

/** Names a subquery's expressions, since no engine can tell that two with bound parameters are the same. */
export function aliased(prefix: string, parts: readonly Sql[]): { names: Sql[]; definitions: Sql[] } {
  const nameOf = (at: number): Sql => raw(`${prefix}${at}`);
  return {
    names: parts.map((_, at) => nameOf(at)),
    definitions: parts.map((part, at) => sql`${part} AS ${nameOf(at)}`),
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
