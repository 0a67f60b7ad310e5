import { raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { equalRange, VALUE_TOLERANCE } from "../notation/values.ts";
import { counted } from "../support/words.ts";
import { nonNumbersOf, warnOfLeftOut } from "./non-numbers.ts";
import { type Field, invalidPlan, type Scope, whereKnown } from "./scope.ts";

/** Engines keep at most this many values in the heap of one aggregate. */
const MOST_IN_HEAP = 10_000;

export interface Rank {
  order: "highest" | "lowest";
  top: number;
}

/** The winners of a ranking, found by the value in its last place. */
export interface Ranking {
  wins: Sql;
  /** Rows that met the conditions, and those of them that have a value to rank by. */
  matched: number;
  ranked: number;
}

const SIDES = {
  highest: { best: "max", worst: "min", direction: "DESC", better: ">" },
  lowest: { best: "min", worst: "max", direction: "ASC", better: "<" },
} as const;

/** The value that rows are ranked by. A limit takes part at its bound only if it can be no worse than that. */
export function rankKey(field: Field, order: Rank["order"]): Sql {
  if (field.column.type === "text") {
    throw invalidPlan(`"${field.name}" holds text, so it has no ${order} value. Rank by a column of numbers or dates.`);
  }
  if (!field.limit) return field.value;
  const { better } = SIDES[order];
  const signs = raw(`'${better}', '${better}='`);
  return sql`coalesce(${field.value}, CASE WHEN ${field.limit.sign} IN (${signs}) THEN ${field.limit.bound} END)`;
}

export function direction(order: Rank["order"]): Sql {
  return raw(SIDES[order].direction);
}

/** SQL that is true for the best `top` values of `key` among the rows of `source`, and for their ties. */
export function isInTop(key: Sql, source: Sql, rank: Rank, isNumber: boolean): Sql {
  const margin = raw(`${rank.order === "highest" ? "-" : "+"} abs(k) * ${VALUE_TOLERANCE}`);
  const last = lastPlace(key, source, rank, isNumber ? sql`k ${margin}` : raw("k"));
  return sql`${key} ${raw(SIDES[rank.order].better)}= ${last}`;
}

function lastPlace(key: Sql, source: Sql, { order, top }: Rank, shown = raw("k")): Sql {
  return sql`(SELECT ${raw(SIDES[order].worst)}(${shown}) FROM (SELECT ${key} AS k FROM ${source} AND ${key} IS NOT NULL
    ORDER BY k ${direction(order)} LIMIT ${wholeNumber(top)}) AS best)`;
}

/** Counts the rows and finds the last place in one scan, so that the scan for the winners can skip most of the table. */
export async function rankRows(scope: Scope, field: Field, where: Sql, rank: Rank): Promise<Ranking> {
  const { best, worst, better } = SIDES[rank.order];
  const key = rankKey(field, rank.order);
  const source = sql`${scope.from} WHERE ${where}`;
  let place = sql`${raw(best)}(${key})`;
  if (rank.top > MOST_IN_HEAP) place = lastPlace(key, source, rank);
  else if (rank.top > 1) place = scope.backend.extreme(worst, sql`${raw(best)}(${key}, ${wholeNumber(rank.top)})`);
  const [[matched, ranked, last = null] = []] = await scope.query(
    sql`SELECT count(*), count(${key}), ${place} FROM ${source}`,
  );
  let wins = raw("false");
  if (last !== null) {
    const edge = typeof last === "number" ? equalRange(last)[rank.order === "highest" ? 0 : 1] : String(last);
    const reaches = (value: Sql): Sql => sql`${value} ${raw(better)}= ${edge}`;
    wins = field.limit ? reaches(key) : whereKnown(field, reaches);
  }
  if (field.limit) {
    const isFull = typeof last === "number" && Number(ranked) >= rank.top;
    const couldWin = isFull ? sql`(${key} IS NOT NULL OR ${field.limit.bound} ${raw(better)} ${last})` : raw("true");
    const [limit, word] = nonNumbersOf(field);
    const [open, words] = await scope.numbers(
      sql`SELECT count(CASE WHEN ${couldWin} THEN ${limit} END), count(${word}) FROM ${source} AND NOT coalesce(${wins}, false)`,
    );
    const doubt = `${counted(open ?? 0, "limit")} in ${field.name} could rank among these; the bounds do not settle it.`;
    if (open) scope.warnings.add(doubt);
    warnOfLeftOut(scope, field.name, 0, words ?? 0);
  }
  return { wins, matched: Number(matched), ranked: Number(ranked) };
}
