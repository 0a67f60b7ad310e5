// What a colleague would point out in a table. It only reads.
import type { Catalog } from "../catalog/catalog.ts";
import { inOwnFiles } from "../catalog/stacked-rows.ts";
import type { Column, Table } from "../catalog/table.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import { tableRowsOf } from "../engine/evidence.ts";
import { openRows } from "../engine/open-rows.ts";
import { conversion, convert } from "../notation/units.ts";
import { scan } from "../plan/tree.ts";
import { counted, listed, shortened } from "../support/words.ts";
import { nearLabels, type Tally } from "./near-labels.ts";

export const REMARK_KINDS = [
  "duplicate_rows",
  "above_100_percent",
  "below_absolute_zero",
  "far_from_neighbours",
  "near_labels",
] as const;

export interface Remark {
  kind: (typeof REMARK_KINDS)[number];
  column?: string;
  text: string;
  /** The first rows that it is about. */
  rows: { row: number | null; file?: string; storedRow?: number }[];
}

const MOST = { rows: 3, columns: 200, labels: 5000, pairs: 3 };
/** A slip of a unit's prefix is a factor of 1,000, give or take the spread of the neighbours. */
const FAR = 300;
const DIFFERENCE =
  /[Δ∆δ]|\b(d ?T|delta|diff\w*|change|increase|growth|rise|drop|gain|relative|error|deviation|rsd|offset|shift|anomaly|weiss|uncertainty|elongation|strain|swelling|uptake)\b/i;

interface Looking {
  table: Table;
  from: Sql;
  rowNumber: Sql;
  cell(column: Column): Sql;
  query(query: Sql): Promise<unknown[][]>;
}

/** A table in a cluster gets none, since each would be a scan there. */
export function firstLook(catalog: Catalog, name: string, signal?: AbortSignal): Promise<Remark[]> {
  return catalog.read(async () => {
    const table = catalog.table(name);
    if (table.data?.kind !== "parquet") return [];
    const { scope, frame } = await openRows(catalog, scan(name), signal);
    const looking: Looking = {
      table,
      from: frame.from,
      rowNumber: tableRowsOf(frame).rowNumber ?? raw("NULL"),
      cell: (column) => frame.field(column.name).value,
      query: (query) => scope.query(query),
    };
    const typed = table.columns.filter(({ formula }) => !formula).map(({ name }) => frame.field(name));
    const remarks = await duplicates(
      looking,
      typed.map(({ value, text, interval }) => (interval && text ? text : value)),
    );
    for (const column of table.columns.slice(0, MOST.columns)) {
      if (column.type === "number")
        remarks.push(...(await impossible(looking, column)), ...(await farOff(looking, column)));
      if (column.type === "text") remarks.push(...(await alike(looking, column)));
    }
    return remarks;
  });
}

function placed({ table }: Looking, numbers: readonly unknown[]): Remark["rows"] {
  return inOwnFiles(
    numbers.map((row) => ({ row: Number(row) })),
    table.data,
  );
}

const placeOf = ({ row, file }: Remark["rows"][number]): string => `row ${row}${file ? ` of ${file}` : ""}`;

async function duplicates(looking: Looking, cells: Sql[]): Promise<Remark[]> {
  const { from, rowNumber, query, table } = looking;
  if (cells.length < 2 || table.columns.some(({ profile }) => profile?.distinct === table.rows)) return [];
  const [found] = await query(sql`SELECT sum(n - 1) OVER (), rows[1], rows[2] FROM (
    SELECT count(*) AS n, min(${rowNumber}, 2) AS rows FROM ${from} GROUP BY hash(row(${joinSql(cells)})) HAVING count(*) > 1) ORDER BY 3 LIMIT 1`);
  const [first, second] = placed(looking, found?.slice(1) ?? []);
  if (!found || !first || !second) return [];
  const text = `${counted(Number(found[0]), "row repeats", "rows repeat")} an earlier one in every column, as ${placeOf(second)} does row ${first.row}.`;
  return [{ kind: "duplicate_rows", text, rows: [first, second] }];
}

/** `found` gives each row's number as `line`, and its value as `v`. */
async function remarkOn(
  looking: Looking,
  kind: Remark["kind"],
  { name }: Column,
  found: Sql,
  words: string,
): Promise<Remark[]> {
  const cells = await looking.query(
    sql`SELECT line, v, count(*) OVER () FROM (${found}) ORDER BY line LIMIT ${raw(String(MOST.rows))}`,
  );
  const [rows, count] = [
    placed(
      looking,
      cells.map(([line]) => line),
    ),
    Number(cells[0]?.[2] ?? 0),
  ];
  const examples = [
    ...rows.map((row, at) => `${Number(Number(cells[at]?.[1]).toPrecision(8))} in ${placeOf(row)}`),
    ...(count > rows.length ? ["more"] : []),
  ];
  return count > 0
    ? [{ kind, column: name, text: `"${name}" has ${counted(count, "value")} ${words}: ${listed(examples)}.`, rows }]
    : [];
}

async function impossible(looking: Looking, column: Column): Promise<Remark[]> {
  const {
    name,
    profile,
    annotation: { unit = "" },
  } = column;
  if (DIFFERENCE.test(name.replaceAll("_", " "))) return [];
  const where = (test: Sql): Sql =>
    sql`SELECT ${looking.rowNumber} AS line, ${looking.cell(column)} AS v FROM ${looking.from} WHERE v ${test}`;
  if (conversion(unit, "%")?.factor === 1 && Number(profile?.max) > 100)
    return remarkOn(looking, "above_100_percent", column, where(raw("> 100")), "above 100 %");
  const fromKelvin = unit ? conversion("K", unit) : undefined;
  const zero = fromKelvin && convert(0, fromKelvin);
  return zero !== undefined && Number(profile?.min) < zero
    ? remarkOn(looking, "below_absolute_zero", column, where(sql`< ${zero}`), "below absolute zero")
    : [];
}

async function farOff(looking: Looking, column: Column): Promise<Remark[]> {
  const { from, rowNumber, query } = looking;
  const [low, high] = [Number(column.profile?.min), Number(column.profile?.max)];
  const [isOfOneSign, sizes] = [low * high > 0, [Math.abs(low), Math.abs(high)]];
  if (column.annotation.holds || column.formula || (isOfOneSign && Math.max(...sizes) < FAR * Math.min(...sizes)))
    return [];
  const values = sql`(SELECT ${rowNumber} AS line, ${looking.cell(column)} AS v FROM ${from} WHERE v <> 0)`;
  const [[count, lower, middle, upper] = []] = (
    await query(
      sql`SELECT count(*), quantile_disc(abs(v), 0.3), quantile_disc(abs(v), 0.5), quantile_disc(abs(v), 0.7) FROM ${values}`,
    )
  ).map((row) => row.map(Number));
  // Values that span decades, as conductivities do, have no usual size to be far from.
  if (!count || count < 4 || !lower || !middle || !upper || upper > 5 * lower) return [];
  const isFar = sql`(abs(v) > ${(FAR / 3) * middle} OR ${raw(String(isOfOneSign))} AND abs(v) < ${(3 * middle) / FAR})`;
  const [[far] = []] = await query(sql`SELECT count(*) FROM ${values} WHERE ${isFar}`);
  if (Number(far) === 0 || Number(far) > 3 + count / 100) return [];
  const beside = sql`SELECT line, v, abs(coalesce(lag(v) OVER w, lead(v, 2) OVER w)) AS a, abs(coalesce(lead(v) OVER w, lag(v, 2) OVER w)) AS b FROM ${values} WINDOW w AS (ORDER BY line)`;
  const found = sql`SELECT line, v FROM (${beside}) WHERE ${isFar} AND (abs(v) > ${FAR} * greatest(a, b) OR abs(v) * ${FAR} < least(a, b))`;
  return remarkOn(
    looking,
    "far_from_neighbours",
    column,
    found,
    "about 1,000 times larger or smaller than the neighbours, or more",
  );
}

async function alike(looking: Looking, column: Column): Promise<Remark[]> {
  const { name, profile, annotation } = column;
  if ((profile?.distinct ?? 0) > MOST.labels || (profile?.longest ?? 0) > 200 || annotation.holds === "doi") return [];
  const found = await looking.query(
    sql`SELECT ${looking.cell(column)} AS v, count(*), min(${looking.rowNumber}) FROM ${looking.from} WHERE v IS NOT NULL GROUP BY v ORDER BY 2 DESC, 3`,
  );
  const pairs = nearLabels(found.map(([label, rows]): Tally => [String(label), Number(rows)]));
  const words = ([label, rows]: Tally): string => `"${shortened(label, 60)}" (${counted(rows, "row")})`;
  const shown = pairs.slice(0, MOST.pairs);
  const more = pairs.length > shown.length ? `; and ${counted(pairs.length - shown.length, "more pair")}` : "";
  const text = `"${name}" has labels that are nearly the same: ${shown.map((pair) => pair.map(words).join(" and ")).join("; ")}${more}.`;
  const rows = placed(
    looking,
    shown.map(([[label]]) => found.find(([one]) => one === label)?.[2]),
  );
  return pairs.length > 0 ? [{ kind: "near_labels", column: name, text, rows }] : [];
}
