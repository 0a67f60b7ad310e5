import type { Template } from "../benchmark/templates/template.ts";
import { changeTemplates, loadTemplates } from "../benchmark/templates/template-file.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { planTables } from "../plan/parts.ts";
import { changeStudy, readStudy, type StudyEntry } from "../study/study-file.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { renamedInPlan } from "./rename-in-plan.ts";

const LONGEST_NAME = 200;

export interface RenameOptions {
  /** A file of templates that follow too, besides the catalog's own. */
  templateFile?: string;
}

export interface Renamed {
  from: string;
  to: string;
  /** How many templates followed. */
  templates: number;
}

/** Gives a table another name. Its annotations, its templates and the catalog's study follow. */
export async function renameTable(
  catalog: Catalog,
  from: string,
  name: string,
  { templateFile }: RenameOptions = {},
): Promise<Renamed> {
  const to = name.trim().normalize("NFC");
  if (to === "" || to.length > LONGEST_NAME || /\p{Cc}/u.test(to)) {
    throw new CatatqaError("usage", `A table's name is one line of 1 to ${LONGEST_NAME} characters. Give another.`);
  }
  // Read first, so that a file that cannot be read stops the work before anything has changed.
  const following: { file?: string; count: number }[] = [];
  for (const file of new Set([undefined, templateFile])) {
    const count = (await loadTemplates(catalog, file)).filter((one) => uses(one, from)).length;
    if (count > 0) following.push({ file, count });
  }
  const isStudied = ({ plan }: StudyEntry): boolean => planTables(plan).includes(from);
  const hasStudy = (await readStudy(catalog)).questions.some(isStudied);
  await catalog.change((tables) => {
    const names = tables.map((table) => table.name);
    if (!names.includes(from)) {
      // A rename that was cut short before what follows it is finished by the same call.
      if (names.includes(to) && (following.length > 0 || hasStudy)) return tables;
      throw unknownName("table", from, names);
    }
    if (to !== from && names.includes(to)) {
      throw new CatatqaError(
        "exists",
        `There is already a table "${to}". Give another name, or remove that one first.`,
      );
    }
    return tables.map((table) => (table.name === from && to !== from ? renamed(table, to, tables) : table));
  });
  for (const { file } of following) {
    await changeTemplates(catalog, (templates) => templates.map((one) => followed(one, from, to)), file);
  }
  if (hasStudy) {
    await changeStudy(catalog, undefined, ({ entries, put }) => {
      for (const [at, entry] of entries.entries()) {
        if (isStudied(entry)) put(at, { ...entry, plan: renamedInPlan(entry.plan, from, to) });
      }
    });
  }
  return { from, to, templates: following.reduce((sum, { count }) => sum + count, 0) };
}

/**
 * A file's only table becomes as if it had been added under that name, so that a later file of its old name leaves it
 * alone. One of several stays with the others, since they are read again together.
 */
function renamed(table: Table, name: string, tables: readonly Table[]): Table {
  const { data } = table;
  if (data?.kind !== "parquet") return { ...table, name };
  const isSibling = ({ data: other }: Table): boolean =>
    other !== data && other?.kind === "parquet" && other.file === data.file && other.stem === data.stem;
  return { ...table, name, data: data.stem !== undefined && tables.some(isSibling) ? data : { ...data, stem: name } };
}

function uses({ table, join }: Template, name: string): boolean {
  return table === name || join?.table === name;
}

function followed(template: Template, from: string, to: string): Template {
  if (!uses(template, from)) return template;
  const { table, join, text } = template;
  const inText = (name: string): string => `table "${name.replace(/[\\{}]/g, "\\$&")}"`;
  return {
    ...template,
    table: table === from ? to : table,
    text: text.split(inText(from)).join(inText(to)),
    ...(join?.table === from && { join: { ...join, table: to } }),
  };
}
