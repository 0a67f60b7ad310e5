import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "yaml";
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { TableSummary } from "../catalog/summary.ts";
import { columnOf, originSchema, type Table } from "../catalog/table.ts";
import { type ForceOption, writeOutputs } from "../output/outputs.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { validate } from "../support/validate.ts";
import { type AnnotationEdit, annotationEditSchema, columnEditSchema, edited, updateTables } from "./edit.ts";

const FORMAT = "catatqa-annotations";
const VERSION = 1;
const GUIDE = `# Edit this file, then run: catatqa annotate --from FILE
# What you change becomes reviewed. To approve an entry as it stands, set its origin to reviewed.
`;

const origin = originSchema.optional();
const versionSchema = z.object({ format: z.literal(FORMAT), version: z.coerce.number().int().positive() });
const entrySchema = annotationEditSchema.extend({
  origin,
  columns: z.record(z.string(), columnEditSchema.extend({ origin })).optional(),
});
const fileSchema = z.object({ tables: z.record(z.string(), entrySchema) });

/** Writes annotations as YAML for a person to edit. */
export async function writeAnnotationFile(
  catalog: Catalog,
  names: readonly string[],
  path: string,
  { force }: ForceOption = {},
): Promise<void> {
  const entries = names.map((name) => {
    const { annotation, columns } = catalog.table(name);
    const { description = "", field = "", source = "", licence = "", origin } = annotation;
    const described = columns.map((column) => {
      const { meaning = "", unit = "", aliases = [], holds = "", missing = [], origin } = column.annotation;
      return [column.name, { meaning, unit, aliases, holds, missing, origin }] as const;
    });
    return [name, { description, field, source, licence, origin, columns: new Map(described) }] as const;
  });
  const content = GUIDE + stringify({ format: FORMAT, version: VERSION, tables: new Map(entries) }, { lineWidth: 0 });
  await writeOutputs([{ path, content }], { catalog, force });
}

/** Applies an edited file in one commit, and gives the tables that it names. */
export async function applyAnnotationFile(catalog: Catalog, path: string): Promise<TableSummary[]> {
  const data = parseYaml(await readText(path), path);
  const { version } = validate(versionSchema, data, path);
  if (version > VERSION) {
    throw new CatatqaError(
      "newer_format",
      `${path} has format version ${version}, and this catatqa reads up to ${VERSION}. Upgrade catatqa.`,
    );
  }
  const { tables } = validate(fileSchema, data, path);
  return updateTables(catalog, Object.keys(tables), (table) => withEntry(table, tables[table.name] ?? {}));
}

function parseYaml(text: string, path: string): unknown {
  try {
    // Every scalar stays text, so that the alias NO and the mark 0.0 arrive as they were typed.
    return parse(text, (_, value) => (value === "" || value === "null" ? null : value), {
      schema: "failsafe",
      logLevel: "error",
    });
  } catch (error) {
    throw new CatatqaError(
      "invalid_input",
      `${path} is not valid YAML (${messageOf(error).split("\n")[0]}). Correct it.`,
    );
  }
}

function withEntry(table: Table, { columns = {}, origin, ...own }: z.infer<typeof entrySchema>): Table {
  const touched = Object.entries(columns).flatMap(([name, { origin, ...edit }]) =>
    origin === "reviewed" || differs(edit, columnOf(table, name).annotation) ? [[name, edit] as const] : [],
  );
  const edit: AnnotationEdit = origin === "reviewed" || differs(own, table.annotation) ? own : {};
  return edited(table, { ...edit, columns: Object.fromEntries(touched) });
}

function differs(edit: Record<string, string | string[] | null | undefined>, stored: Record<string, unknown>): boolean {
  return Object.entries(edit).some(
    ([key, value]) => !isDeepStrictEqual(value?.length ? value : undefined, stored[key]),
  );
}
