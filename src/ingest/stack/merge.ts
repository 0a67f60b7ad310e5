// One query lines up the columns of all the members, converts their units, and writes the stack.
import { type Column, SOURCE_ROW } from "../../catalog/table.ts";
import { queryAll, type SqlValue } from "../../db/database.ts";
import { fileLiteral, literal, raw, sql } from "../../db/sql.ts";
import { conversion } from "../../notation/units.ts";
import { profiled } from "../profile.ts";
import type { ReadTable } from "../read-table.ts";
import { parquetSettings } from "../store.ts";
import { fitToCopy, scratchFile, type Workspace } from "../workspace.ts";
import { columnIn, type Target } from "./line-up.ts";
import type { Content, Member } from "./member.ts";

type Stored = NonNullable<Column["stored"]>;
/** The SQL for each physical column of one column, by its first letter. */
type Cells = Partial<Record<keyof typeof TYPES, string>>;

const TYPES = { t: "VARCHAR", v: "", s: "VARCHAR", b: "DOUBLE", e: "DOUBLE", u: "DOUBLE", i: "VARCHAR" };
const LETTERS = Object.keys(TYPES) as (keyof typeof TYPES)[];
/** A difference of temperatures converts with no offset. */
const DIFFERENCE = new RegExp(
  [
    /[Δ∆]|\b(d ?T|delta ?(T|temp\w*)|diff|differences?|differential(?! scan| therm)|sd|stdev|uncertainty)\b/,
    // "Temperature drop" is a difference. "Drop temperature" and "T at phase change" are temperatures.
    /(?<!\bphase[ -]|\b(T|temp\w*) (of|at|after|before) .*)\b(delta|rise|drop|change|std|err(or)?)\b(?!.*(?<!\b(in|of) .*)\b(T|temp\w*|point|onset)\b)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** Members whose rows one scan gives. */
interface Scan {
  contents: Content[];
  /** For each slot, its member's place in the stack. */
  places: number[];
}

export interface Merged extends Pick<ReadTable, "rows" | "columns" | "path" | "rowBytes"> {
  stride: number;
}

/** `labels` has a row for each member. `targets` may also hold columns that only some members have. */
export async function merge(
  members: readonly Member[],
  targets: readonly Target[],
  labels: ReadTable,
  workspace: Workspace,
): Promise<Merged> {
  const { database } = workspace;
  const stride = members.reduce((most, { lastRow }) => Math.max(most, lastRow), 0) + 1;
  const scans = scansOf(members);
  const first = labels.columns.length;
  const filled = targets.filter(({ type }) => type);
  const cells = scans.map(({ contents: [content] }) => filled.map((target) => cellsOf(content as Content, target)));
  const layouts = filled.map((_, at) =>
    LETTERS.filter((letter) => cells.some((own) => own[at]?.[letter]) || letter === "t"),
  );
  const selects = scans.map((scan, place) => {
    const selected = filled.flatMap(({ type }, at) => {
      const own = cells[place]?.[at] ?? {};
      const fallback: Cells = { v: type === "number" ? undefined : own.t, i: own.v ?? own.t };
      const typeOf = (letter: keyof Cells): string => TYPES[letter] || (type === "number" ? "DOUBLE" : "VARCHAR");
      return (layouts[at] ?? []).map(
        (letter) => `CAST(${own[letter] ?? fallback[letter] ?? "NULL"} AS ${typeOf(letter)}) AS ${letter}${first + at}`,
      );
    });
    const numbered = `${listOf(
      Array.from(scan.places, (one) => one ?? null),
      "BIGINT",
    )}[slot + 1] * ${stride} + line`;
    return `SELECT ${numbered} AS ${SOURCE_ROW}, ${selected.join(", ")} FROM (${rowsOf(scan)})`;
  });
  const { columns: labelColumns, selected } = await labelCells(labels, `${SOURCE_ROW} // ${stride} + 1`, workspace);
  const isInOrder = scans.flatMap(({ places }) => places.flat()).every((place, at) => place === at);
  const [path, rowBytes] = [
    scratchFile(workspace, "parquet"),
    Math.max(...scans.map(({ contents }) => contents[0]?.rowBytes ?? 0)) + labels.rowBytes,
  ];
  const width = selected.length + layouts.flat().length;
  await fitToCopy(database, width);
  workspace.onStep("stacking");
  const [[count] = []] = await queryAll(
    database,
    sql`COPY (SELECT *, ${raw(selected.join(", "))} FROM (${raw(selects.join(" UNION ALL "))}) WHERE ${raw(SOURCE_ROW)} IS NOT NULL
      ${raw(isInOrder ? "" : `ORDER BY ${SOURCE_ROW}`)}) TO ${literal(path)} (${parquetSettings(rowBytes, width)})`,
  );
  const contents = scans.flatMap(({ contents: [content] }) => content ?? []);
  const columns = filled.flatMap((target, at) =>
    columnsOf(target, storedAs(layouts[at] ?? [], first + at), contents, targets),
  );
  workspace.onStep("profiling");
  const rows = Number(count);
  const relation = sql`read_parquet(${fileLiteral(path)})`;
  return {
    rows,
    columns: await profiled(database, relation, [...labelColumns, ...columns], rows),
    path,
    rowBytes,
    stride,
  };
}

function scansOf(members: readonly Member[]): Scan[] {
  const scans = new Map<Content | string, Scan>();
  for (const [place, { content, slot }] of members.entries()) {
    const isAlone = content.source.kind === "table";
    const key = isAlone
      ? JSON.stringify([content.shape, content.columns.map(({ name, type, stored }) => [name, type, stored])])
      : content;
    const scan = scans.get(key) ?? { contents: isAlone ? [] : [content], places: [] };
    scans.set(key, scan);
    scan.places[isAlone ? scan.contents.push(content) - 1 : slot] = place;
  }
  return [...scans.values()];
}

/** Gives `slot`, `line` and the physical columns. */
function rowsOf({ contents }: Scan): string {
  const { source, stride, columns } = contents[0] as Content;
  const files = `[${contents.map((one) => fileLiteral(one.source.path).text).join(", ")}], hive_partitioning = false`;
  if (source.kind === "table")
    return `SELECT CAST(file_index AS BIGINT) AS slot, ${SOURCE_ROW} AS line, * FROM read_parquet(${files})`;
  const place = `${SOURCE_ROW} // ${stride} AS slot, ${SOURCE_ROW} % ${stride} AS line`;
  if (source.kind !== "lines") return `SELECT ${place}, * FROM read_parquet(${files})`;
  const values = columns.flatMap(({ type }, at) => {
    if (type === "number")
      return `CAST(${source.decimal === "," ? `replace(t${at}, ',', '.')` : `t${at}`} AS DOUBLE) AS v${at}`;
    return type === "date" ? `replace(t${at}, ' ', 'T') AS v${at}` : [];
  });
  const fields = columns.map((_, at) => `t${at}: 'VARCHAR'`).join(", ");
  return `SELECT ${place}, *, ${values.join(", ")} FROM read_csv(${files}, columns = {${SOURCE_ROW}: 'BIGINT', ${fields}},
    auto_detect = false, header = false, delim = ${literal(source.separator).text}, quote = '', escape = '', new_line = '\\n')`;
}

function cellsOf(content: Content, target: Target): Cells {
  const column =
    columnIn(content, target.key) ?? content.columns.find(({ name }) => target.key === "" && name === target.name);
  if (!column?.stored) return {};
  const { value, text = value, limit, uncertainty, instant } = column.stored;
  if (column.type !== target.type) return target.type === "text" ? { t: text, v: `trim(${text})` } : {};
  if (column.type !== "number") return { t: text, v: value === text ? undefined : value, i: instant };
  const unit = content.shape.find(({ key }) => key === target.key)?.unit;
  const { factor = 1, offset = 0 } = (unit && target.unit && conversion(unit, target.unit)) || {};
  const shift = DIFFERENCE.test(target.name.replaceAll("_", " ")) ? 0 : offset;
  const converted = (cell: string | undefined, added = shift): string | undefined => {
    if (!cell || (factor === 1 && added === 0)) return cell;
    const exact = `${cell} * ${factor.toExponential()} + ${added.toExponential()}`;
    return `CAST(printf('${added === 0 ? "%.15g" : "%.10f"}', ${exact}) AS DOUBLE)`;
  };
  // Under the stack's heading, a cell as typed would seem to be in the stack's unit.
  const withUnit = `CASE WHEN regexp_matches(${text}, '[0-9)] *$') THEN trim(${text}) || ${literal(` ${unit}`).text} ELSE ${text} END`;
  return {
    t: converted(value) === value ? text : withUnit,
    v: converted(value),
    s: limit?.sign,
    b: converted(limit?.bound),
    e: converted(limit?.upper),
    u: converted(uncertainty, 0),
  };
}

function storedAs(letters: readonly (keyof Cells)[], at: number): Stored {
  const name = (letter: keyof Cells): string | undefined => (letters.includes(letter) ? `${letter}${at}` : undefined);
  return {
    value: name("v") ?? `t${at}`,
    text: name("t"),
    limit: name("s") ? { sign: `s${at}`, bound: `b${at}`, upper: name("e") } : undefined,
    uncertainty: name("u"),
    instant: name("i"),
  };
}

function columnsOf(
  { key, name, unit, type = "text" }: Target,
  stored: Stored,
  contents: readonly Content[],
  targets: readonly Target[],
): Column[] {
  const own = contents.flatMap((content) => columnIn(content, key) ?? []);
  const meaning = own.find(({ annotation }) => annotation.meaning && annotation.origin === "inferred")?.annotation
    .meaning;
  const annotation = { unit: type === "number" ? unit : undefined, origin: "inferred" as const };
  const noise = Math.max(0, ...new Set(own.map((one) => one.stored?.noise ?? 0))) || undefined;
  const missing = own.find(({ annotation }) => annotation.missing && annotation.origin === "inferred")?.annotation
    .missing;
  const others = [
    ...own.flatMap((one) => one.stored?.typedUnits ?? []),
    ...contents.flatMap(({ shape }) => shape.find((one) => one.key === key)?.unit ?? []),
  ].filter((other) => other !== unit);
  const typedUnits = type === "number" && others.length > 0 ? [...new Set(others)] : undefined;
  const column: Column = {
    name,
    type,
    annotation: { ...annotation, meaning, missing },
    stored: { ...stored, noise, typedUnits },
  };
  const spread = `${name} uncertainty`;
  if (!stored.uncertainty || targets.some((other) => other.name === spread)) return [column];
  return [column, { name: spread, type: "number", annotation, stored: { value: stored.uncertainty } }];
}

/** Each label is looked up in a list, since a join would not keep the order of the rows. */
async function labelCells(
  { columns, path }: ReadTable,
  place: string,
  { database }: Workspace,
): Promise<{ columns: Column[]; selected: string[] }> {
  const selected: string[] = [];
  const renamed: Column[] = [];
  for (const [at, column] of columns.entries()) {
    const { value = "", text, limit, instant } = column.stored ?? {};
    const cells: Cells = {
      t: text,
      v: value === text ? undefined : value,
      s: limit?.sign,
      b: limit?.bound,
      e: limit?.upper,
      i: instant,
    };
    const letters = LETTERS.filter((letter) => cells[letter]);
    const rows = await queryAll(
      database,
      sql`SELECT ${raw(letters.map((letter) => cells[letter]).join(", "))} FROM read_parquet(${fileLiteral(path)})`,
    );
    for (const [field, letter] of letters.entries()) {
      const type = TYPES[letter] || (column.type === "number" ? "DOUBLE" : "VARCHAR");
      selected.push(
        `${listOf(
          rows.map((row) => row[field] ?? null),
          type,
        )}[${place}] AS ${letter}${at}`,
      );
    }
    renamed.push({
      ...column,
      annotation: { unit: column.annotation.unit, origin: "inferred" },
      stored: { ...storedAs(letters, at), typedUnits: column.stored?.typedUnits },
    });
  }
  return { columns: renamed, selected };
}

function listOf(values: readonly SqlValue[], type: string): string {
  return `from_json(${literal(JSON.stringify(values)).text}, '["${type}"]')`;
}
