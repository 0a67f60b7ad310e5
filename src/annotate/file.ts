import { resolve } from "node:path";
import { parse, stringify } from "yaml";
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { COLUMN_ENTRIES, TABLE_ENTRIES, weakestOrigin } from "../catalog/origins.ts";
import type { TableSummary } from "../catalog/summary.ts";
import { columnOf, originSchema, type Table } from "../catalog/table.ts";
import { type ForceOption, writeOutputs } from "../output/outputs.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { readText } from "../support/files.ts";
import { validate } from "../support/validate.ts";
import { AsWritten, markOf, marksOf } from "./as-written.ts";
import { annotationEditSchema, checkMissingMarks, columnEditSchema, updateTables } from "./edit.ts";
import { type Conflict, FileMerge } from "./merge-file.ts";

const FORMAT = "catatqa-annotations";
const VERSION = 1;
const GUIDE = `# Edit this file, then run: catatqa annotate --from FILE
# What you change becomes reviewed. To approve a table or a column as it stands, set its origin to reviewed.
`;

const origin = z.string().trim().toLowerCase().pipe(originSchema).optional();
const versionSchema = z.object({ format: z.literal(FORMAT), version: z.coerce.number().int().positive() });
const entrySchema = annotationEditSchema.extend({
  origin,
  columns: z.record(z.string(), columnEditSchema.extend({ origin })).optional(),
});
const fileSchema = z.object({ tables: z.record(z.string(), entrySchema), as_written: z.string().nullish() });

/** Writes annotations as YAML for a person to edit. */
export async function writeAnnotationFile(
  catalog: Catalog,
  names: readonly string[],
  path: string,
  { force }: ForceOption = {},
): Promise<void> {
  const entries = names.map((name) => {
    const { annotation, columns } = catalog.table(name);
    const { description = "", field = "", source = "", licence = "" } = annotation;
    const origin = weakestOrigin(annotation);
    const described = columns.map((column) => {
      const { meaning = "", unit = "", aliases = [], holds = "", missing = [] } = column.annotation;
      const origin = weakestOrigin(column.annotation);
      return [column.name, { meaning, unit, aliases, holds, missing, origin }] as const;
    });
    return [name, { description, field, source, licence, origin, columns: new Map(described) }] as const;
  });
  const marks = names.flatMap((name) => {
    const { annotation, columns } = catalog.table(name);
    const ofColumns = columns.flatMap((column) => marksOf([name, column.name], column.annotation, COLUMN_ENTRIES));
    return [...marksOf([name], annotation, TABLE_ENTRIES), ...ofColumns];
  });
  const body = stringify({ format: FORMAT, version: VERSION, tables: new Map(entries) }, { lineWidth: 0 });
  const content = `${GUIDE}${body}# Leave this line as it is. It tells your edits from the rest.\nas_written: "${marks.join("")}"\n`;
  await writeOutputs([{ path, content }], { catalog, force });
}

/** Applies what was edited in a file, in one commit. With `force`, the file wins its conflicts too. */
export async function applyAnnotationFile(
  catalog: Catalog,
  path: string,
  { force = false }: ForceOption = {},
): Promise<{ tables: TableSummary[]; conflicts: Conflict[] }> {
  const data = parseYaml(await readText(path), path);
  const { version } = validate(versionSchema, data, path);
  if (version > VERSION) {
    throw new CatatqaError(
      "newer_format",
      `${path} has format version ${version}, and this catatqa reads up to ${VERSION}. Upgrade catatqa.`,
    );
  }
  const { tables: parts, as_written: marks } = validate(fileSchema, data, path);
  const asWritten = marks ? new AsWritten(marks) : undefined;
  const file = markOf([resolve(path)], "file", marks);
  const conflicts: Conflict[] = [];
  const tables = await updateTables(catalog, Object.keys(parts), (table) => {
    const merge = new FileMerge(asWritten, table.applied?.file === file ? table.applied.edits : [], force);
    const merged = withPart(table, parts[table.name] ?? {}, merge);
    conflicts.push(...merge.conflicts);
    return { ...merged, applied: asWritten && merge.edits.length > 0 ? { file, edits: merge.edits } : undefined };
  });
  return { tables, conflicts };
}

function parseYaml(text: string, path: string): unknown {
  if (text.includes("\ufffd"))
    throw new CatatqaError("invalid_input", `${path} has characters that are not UTF-8. Save it as UTF-8.`);
  if (text.trim() === "") throw new CatatqaError("invalid_input", `${path} is empty. Write one with "annotate --out".`);
  try {
    // Every scalar stays text, so that the alias NO and the mark 0.0 arrive as they were typed.
    return parse(text.replace(/\r\n?/g, "\n"), (_, value) => (value === "" || value === "null" ? null : value), {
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

function withPart(table: Table, { columns = {}, ...own }: z.infer<typeof entrySchema>, merge: FileMerge): Table {
  const blocks = new Map(Object.entries(columns));
  // A column that has gone since is an error only where it was edited.
  for (const [name, block] of blocks) {
    if (merge.isEdited([table.name, name], block)) checkMissingMarks(columnOf(table, name), block);
  }
  return {
    ...table,
    annotation: merge.merge([table.name], table.annotation, own, TABLE_ENTRIES),
    columns: table.columns.map((column) => {
      const block = blocks.get(column.name) ?? {};
      return {
        ...column,
        annotation: merge.merge([table.name, column.name], column.annotation, block, COLUMN_ENTRIES),
      };
    }),
  };
}
