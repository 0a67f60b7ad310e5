// Derived columns are stored beside the others, so that every reader of a table takes them for ordinary ones.
import { withAnnotation } from "../../catalog/annotations.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { basisOf } from "../../catalog/derived.ts";
import { COLUMN_ENTRIES, originOf } from "../../catalog/origins.ts";
import { type Column, type Derivation, RANGE_SIGN, type Table, WORD_SIGN } from "../../catalog/table.ts";
import { queryAll } from "../../db/database.ts";
import { fileLiteral, joinSql, literal, raw, type Sql, sql, withLiterals } from "../../db/sql.ts";
import { type Field, finite, isWord, only } from "../../engine/compile/fields.ts";
import { orderBy, rowsOf } from "../../engine/compile/frame.ts";
import { checkedRows, openRows } from "../../engine/open-rows.ts";
import type { Type } from "../../plan/checked.ts";
import { columnsIn, partsOf } from "../../plan/folds.ts";
import { call, type Expression, type Relation, scan, value } from "../../plan/tree.ts";
import { parseFormula } from "../../plan/written/formula-parser.ts";
import { CatatqaError } from "../../support/errors.ts";
import { warning } from "../notes.ts";
import { profiled } from "../profile.ts";
import type { ReadTable } from "../read-table.ts";
import { parquetSettings } from "../store.ts";
import { fitToCopy, scratchFile, type Workspace } from "../workspace.ts";
import { checkConvertedOnce } from "./written-factor.ts";

type Rows = Pick<ReadTable, "rows" | "columns" | "path" | "rowBytes">;

export interface Computed extends Rows {
  derived: Derivation[];
  /** Why a column could not be made, by its name. */
  problems: Map<string, CatatqaError>;
}

const NOT_MADE = "The derived column ";

export function notesOn({ problems }: Computed, earlier: readonly string[]): string[] {
  const notes = [...problems].map(([name, { message }]) =>
    warning(`${NOT_MADE}"${name}" is left out until it can be made again. ${message}`),
  );
  return [...earlier.filter((note) => !note.startsWith(warning(NOT_MADE))), ...notes];
}

/** Writes the rows anew with the columns that `table` defines, in place of any that they had. What is said in `table` counts. */
export async function withDerived(
  catalog: Catalog,
  table: Table,
  given: Rows,
  workspace: Workspace,
): Promise<Computed> {
  const rows: Computed = {
    ...given,
    columns: given.columns.filter(({ formula }) => !formula),
    derived: [],
    problems: new Map(),
  };
  const write = async (more?: Sql): Promise<void> => {
    const physical = new Set(
      rows.columns.flatMap(({ stored }) =>
        [...Object.values({ ...stored, ...stored?.limit })].filter((part) => typeof part === "string"),
      ),
    );
    const path = scratchFile(workspace, "parquet");
    const joined = more
      ? sql`, made.* FROM read_parquet(${fileLiteral(rows.path)}) POSITIONAL JOIN (${more}) made`
      : sql` FROM read_parquet(${fileLiteral(rows.path)})`;
    await fitToCopy(workspace.database, physical.size);
    const query = sql`COPY (SELECT source_row, ${raw([...physical].join(", "))}${joined}) TO ${literal(path)} (${parquetSettings(rows.rowBytes, physical.size + 1)})`;
    await queryAll(workspace.database, raw(withLiterals(query)));
    rows.path = path;
  };
  for (const [at, derivation] of (table.derived ?? []).entries()) {
    const { name, formula } = derivation;
    const now = { ...table, rows: rows.rows, columns: withWhatWasSaid(rows.columns, table), doubts: undefined };
    rows.derived.push({ ...derivation, basis: basisOf(now, derivation.inputs) });
    try {
      if (rows.columns.some((column) => column.name === name))
        throw new CatatqaError("exists", `The table has a column "${name}" of its own.`);
      const view = catalog.withTable(now, rows.path);
      const { relation, type } = relationOf(view, table.name, derivation);
      const { frame } = await openRows(view, relation);
      const { stored, cells } = cellsOf(frame.field(name), type, `x${at}`);
      await write(sql`SELECT ${joinSql(cells)} FROM ${rowsOf(frame)}${orderBy(frame.order)}`);
      const kind = type.type === "number" || type.type === "date" ? type.type : "text";
      const column: Column = {
        name,
        type: kind,
        formula,
        annotation: { unit: type.unit || undefined, origin: "inferred" },
        stored,
      };
      rows.columns.push(
        ...(await profiled(workspace.database, sql`read_parquet(${fileLiteral(rows.path)})`, [column], rows.rows)),
      );
    } catch (error) {
      if (!(error instanceof CatatqaError && ["exists", "unknown_column", "invalid_plan"].includes(error.code)))
        throw error;
      rows.problems.set(name, error);
    }
  }
  if (rows.path === given.path) await write();
  return rows;
}

export function withWhatWasSaid(columns: readonly Column[], table: Table): Column[] {
  return columns.map((column) => {
    const said = table.columns.find(
      ({ name, formula }) => name === column.name && formula === column.formula,
    )?.annotation;
    return said
      ? withAnnotation(
          column,
          said,
          COLUMN_ENTRIES.filter((entry) => originOf(said, entry) !== "inferred"),
        )
      : column;
  });
}

function expressionOf(formula: string): Expression {
  return parseFormula(formula, () => {
    throw new CatatqaError("invalid_plan", "A derived column is made of its own row's cells, and takes no $name.");
  });
}

export function inputsOf(formula: string): string[] {
  return columnsIn(expressionOf(formula));
}

/** A result that has a unit is converted to the given one. A bare number is taken to be in it. */
function relationOf(
  catalog: Catalog,
  table: string,
  { name, formula, unit }: Derivation,
): { relation: Relation; type: Type } {
  const checked = (expression: Expression): { relation: Relation; type: Type } => {
    const relation: Relation = { kind: "project", input: scan(table), columns: [{ name, value: expression }] };
    return { relation, type: checkedRows(catalog, relation).columns.get(name) as Type };
  };
  const expression = expressionOf(formula);
  const plain = checked(expression);
  if (!unit || plain.type.unit === unit) return plain;
  if (plain.type.unit) {
    const hasPercent = partsOf(expression).some(
      (part) => part.kind === "column" && checked(part).type.unit?.includes("%"),
    );
    checkConvertedOnce(expression, plain.type.unit, unit, hasPercent);
  }
  if (plain.type.unit || plain.type.type !== "number") return checked(call("convert", expression, value(unit)));
  const isRatio =
    plain.type.unit === "" &&
    unit === "%" &&
    !partsOf(expression).some((part) => part.kind === "value" && part.value === 100);
  const { relation, type } = isRatio ? checked(call("*", expression, value(100))) : plain;
  return { relation, type: { ...type, unit } };
}

/** A result from a limit such as `<0.1` is stored as a limit or a range, as a typed one is. */
function cellsOf(
  field: Field,
  { type, digits = 15 }: Type,
  prefix: string,
): { stored: Column["stored"]; cells: Sql[] } {
  const named = (cell: Sql, letter: string): Sql => sql`${cell} AS ${raw(prefix + letter)}`;
  const stored = { value: `${prefix}v` };
  if (type === "truth")
    return { stored, cells: [named(sql`CASE ${field.value} WHEN true THEN 'yes' WHEN false THEN 'no' END`, "v")] };
  if (type !== "number") return { stored, cells: [named(sql`CAST(${field.value} AS VARCHAR)`, "v")] };
  const rounded = (number: Sql): Sql =>
    sql`CAST(printf(${literal(`%.${digits}g`)}, CAST(${finite(number)} AS DOUBLE)) AS DOUBLE)`;
  if (!field.interval) return { stored, cells: [named(rounded(field.value), "v")] };
  const { low, high, isStrict } = field.interval;
  const orEqual = sql`CASE WHEN ${isStrict} THEN '' ELSE '=' END`;
  const sign = sql`CASE WHEN ${isWord(field)} THEN ${literal(WORD_SIGN)} WHEN ${finite(low)} IS NULL THEN '<' || ${orEqual}
    WHEN ${finite(high)} IS NULL THEN '>' || ${orEqual} ELSE ${literal(RANGE_SIGN)} END`;
  const isOpen = sql`${low} < ${high}`;
  const shown = (number: Sql): Sql => sql`printf(${literal(`%.${digits}g`)}, ${finite(number)})`;
  const text = sql`CASE WHEN ${isWord(field)} THEN 'unknown' WHEN ${isOpen}
    THEN coalesce(${shown(low)} || '–' || ${shown(high)}, ${sign} || coalesce(${shown(low)}, ${shown(high)})) ELSE ${shown(low)} END`;
  return {
    stored: { ...stored, text: `${prefix}w`, limit: { sign: `${prefix}s`, bound: `${prefix}b`, upper: `${prefix}e` } },
    cells: [
      named(rounded(field.value), "v"),
      named(text, "w"),
      named(only(isOpen, sign), "s"),
      named(only(isOpen, sql`coalesce(${rounded(low)}, ${rounded(high)})`), "b"),
      named(only(sql`${isOpen} AND ${finite(low)} IS NOT NULL`, rounded(high)), "e"),
    ],
  };
}

/** A doubt about a column is one about all that is made from it. */
export function withDerivedInDoubt<Doubt extends { columns?: string[] }>(
  doubt: Doubt,
  derived: readonly Derivation[],
  dropped: readonly string[] = [],
): Doubt {
  const columns = doubt.columns?.filter((name) => !dropped.includes(name));
  for (const { name, inputs } of derived) if (inputs.some((input) => columns?.includes(input))) columns?.push(name);
  return { ...doubt, columns };
}
