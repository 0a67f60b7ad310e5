import { z } from "zod";
import { unitVerdict, withAnnotation } from "../catalog/annotations.ts";
import { COLUMN_ENTRIES, TABLE_ENTRIES, withEntries, withEntriesOf } from "../catalog/origins.ts";
import {
  type Column,
  type ColumnAnnotation,
  columnAnnotationSchema,
  originSchema,
  type Table,
  type TableAnnotation,
} from "../catalog/table.ts";
import { cleanText, singleSpaced } from "../notation/text.ts";
import { readJson } from "../support/files.ts";
import { warning } from "./notes.ts";

export const PARAMETERS_FILE = "parameters.json";

const text = z.string().nullish();
const entrySchema = z.object({
  "tabular name": z.string().trim().min(1),
  "tabular description": text,
  "field description": z.union([z.string(), z.array(z.string()), z.record(z.string(), z.string())]).nullish(),
  domain: text,
  // The keys below are catatqa's own, and carry what the published layout has no place for.
  /** The table's file beside this one, where the name itself cannot be a file's. */
  "table file": text.catch(undefined),
  source: text.catch(undefined),
  licence: text.catch(undefined),
  origin: originSchema.optional().catch(undefined),
  origins: z.record(z.string(), originSchema).optional().catch(undefined),
  "column annotations": z.array(columnAnnotationSchema.extend({ name: z.string() })).optional(),
});
const parametersSchema = z.object({ tabular_parameters: z.array(entrySchema) });

type Entry = z.infer<typeof entrySchema>;

/** The annotations in a `parameters.json`, a table at a time. */
export type Parameters = {
  name: string;
  file?: string;
  annotation: TableAnnotation;
  columns: Map<string, ColumnAnnotation>;
}[];

export async function readParameters(file: string): Promise<Parameters> {
  return (await readJson(file, parametersSchema)).tabular_parameters.map((entry) => {
    const columns = new Map<string, ColumnAnnotation>();
    const details = new Map(entry["column annotations"]?.map(({ name, ...annotation }) => [name, annotation]));
    for (const [name, meaning] of meaningsOf(entry["field description"])) {
      const known = details.get(name);
      // A meaning that was edited in the published text wins over its copy.
      if (known && singleSpaced(known.meaning) === meaning) columns.set(name, known);
      else columns.set(name, withEntries(withoutMeaning(known), { meaning: meaning || undefined }, "imported"));
    }
    const annotation: TableAnnotation = {
      description: entry["tabular description"] || undefined,
      field: entry.domain || undefined,
      source: entry.source || undefined,
      licence: entry.licence || undefined,
      origin: entry.origin ?? "imported",
      origins: entry.origins,
    };
    return {
      name: entry["tabular name"].replace(/\.csv$/i, "").normalize("NFC"),
      file: entry["table file"]?.normalize("NFC"),
      annotation,
      columns,
    };
  });
}

function withoutMeaning(known: ColumnAnnotation = { origin: "inferred" }): ColumnAnnotation {
  const others = COLUMN_ENTRIES.filter((entry) => entry !== "meaning");
  return { ...withEntriesOf<ColumnAnnotation>({ origin: "inferred" }, known, others), statedUnit: known.statedUnit };
}

/** Splits `1.[column] - [meaning]` items, whatever stands between them. Items are found by their running numbers. */
function meaningsOf(description: Entry["field description"]): [name: string, meaning: string][] {
  if (description && typeof description === "object" && !Array.isArray(description)) return Object.entries(description);
  const items = [description ?? ""].flat().join("\n");
  const bracketed = [...items.matchAll(/(?:^|(?<=[\]\s,;|.]))\d+[.)] ?(?=\[)/g)];
  let next = 1;
  const numbered = [...items.matchAll(/(?:^|(?<=[\s,;|]))(\d+)[.)](?!\d+\b(?! - )) ?/g)].filter(
    ([, number]) => Number(number) === next && next++,
  );
  const starts = bracketed.length > 0 ? bracketed : numbered;
  const parts = starts.map((start, at) => items.slice(start.index + start[0].length, starts[at + 1]?.index));
  return (starts.length > 0 ? parts : items.split("\n")).flatMap((part) => {
    const item = part.trim().replace(/(\\n|[\s,;|])+$|(?<=\])\.$/, "");
    const match =
      /^\[(.*?)\] ?[-–:] ?\[(.*)\]$/s.exec(item) ??
      /^\[(.*?)\] ?[-–:] ?(.*)$/s.exec(item) ??
      /^(.*?)(?: [-–] |: )(.*)$/s.exec(item);
    return match ? [[String(match[1]).trim(), singleSpaced(match[2])] as [string, string]] : [];
  });
}

/** A column's name in an exported table, where the name itself has no unit. */
export function withUnit(name: string, unit: string | undefined): string {
  return unit ? `${name} (${unit})` : name;
}

/** A table with these annotations, where nothing more trusted stands in the way. With no table, one without data. */
export function annotated(stored: Table | undefined, { name, annotation, columns }: Parameters[number]): Table {
  const table: Table = stored ?? { name, rows: 0, columns: [], annotation, notes: [] };
  const known = new Set(table.columns.map((column) => column.name));
  const unseen = table.data ? [] : [...columns.keys()].filter((column) => !known.has(column));
  const all = [
    ...table.columns,
    ...unseen.map((column): Column => ({ name: column, type: "unknown", annotation: { origin: "inferred" } })),
  ];
  const byCleanName = new Map([
    ...[...columns].map(([column, given]) => [cleanText(withUnit(column, given.unit)), given] as const),
    ...[...columns].map(([column, given]) => [cleanText(column), given] as const),
  ]);
  const notes = new Set(table.notes);
  const merged = all.map((found) => {
    // Trino folds names to lower case, and case matters in a unit or a formula.
    const spelling = [...columns.keys()].find((one) => found.remote && one.toLowerCase() === found.name);
    const column = spelling && !columns.has(found.name) ? { ...found, name: spelling } : found;
    const given = columns.get(column.name) ?? byCleanName.get(cleanText(column.name));
    if (given && unitVerdict(column, given) === "conflict") {
      notes.add(
        warning(`${PARAMETERS_FILE} gives "${column.name}" in ${given.unit}. The unit in the table's own file stays.`),
      );
    }
    return given ? withAnnotation(column, given, COLUMN_ENTRIES) : column;
  });
  return {
    ...table,
    annotation: withEntriesOf(table.annotation, annotation, TABLE_ENTRIES),
    columns: merged,
    notes: [...notes],
  };
}

/** The annotations of tables in the published layout. */
export function formatParameters(tables: readonly Table[], files?: ReadonlyMap<string, string>): string {
  const entries = tables.map(({ name, annotation, columns }): Entry => {
    const items = columns.map(
      (column, at) => `${at + 1}.[${column.name}] - [${singleSpaced(column.annotation.meaning)}]`,
    );
    return {
      "tabular name": name,
      "tabular description": annotation.description ?? "",
      "field description": items.join("\n"),
      domain: annotation.field,
      "table file": files?.get(name),
      source: annotation.source,
      licence: annotation.licence,
      origin: annotation.origin,
      origins: annotation.origins,
      "column annotations": columns.map((column) => ({ name: column.name, ...column.annotation })),
    };
  });
  return `${JSON.stringify({ tabular_parameters: entries }, null, 2)}\n`;
}
