import { isDeepStrictEqual } from "node:util";
import type { Catalog } from "../../catalog/catalog.ts";
import { CatatqaError, unknownName } from "../../support/errors.ts";
import { validate } from "../../support/validate.ts";
import type { RecordKind } from "../record.ts";
import { type CheckedTemplate, checkTemplates } from "./examples.ts";
import { type Status, type Template, type TemplateBody, templateKind, templateSchema } from "./template.ts";
import { changeTemplates, loadTemplates } from "./template-file.ts";

export interface ReviewOptions {
  /** The template file. The default is the catalog's. */
  file?: string;
  note?: string;
  /** The templates as the reviewer saw them. One that has changed since is left alone. */
  seen?: readonly Template[];
}

export type TemplateChanges = Partial<Pick<TemplateBody, "text" | "answer" | "aggregate">>;

export function templateWithId(templates: readonly Template[], id: string): Template {
  const template = templates.find((one) => one.id === id);
  if (template) return template;
  throw unknownName(
    "template",
    id,
    templates.map((one) => one.id),
  );
}

export interface Selection {
  ids?: readonly string[];
  tables?: readonly string[];
  status?: Status;
  kind?: RecordKind;
}

/** The templates that meet every given part of a selection. An unknown id or table is an error. */
export function selectTemplates(catalog: Catalog, templates: readonly Template[], selection: Selection): Template[] {
  const { ids = [], tables = [], status, kind } = selection;
  for (const name of tables) if (!templates.some(({ table }) => table === name)) catalog.table(name);
  return (ids.length > 0 ? [...new Set(ids)].map((id) => templateWithId(templates, id)) : templates).filter(
    (one) =>
      (tables.length === 0 || tables.includes(one.table)) &&
      (!status || one.status === status) &&
      (!kind || templateKind(one) === kind),
  );
}

/** Records a person's verdict. A template that fails its check cannot be approved. */
export async function setStatus(
  catalog: Catalog,
  ids: readonly string[],
  status: Status,
  options: ReviewOptions = {},
): Promise<Template[]> {
  const templates = options.seen ?? (await loadTemplates(catalog, options.file));
  const changed = ids.map((id) => ({
    ...templateWithId(templates, id),
    status,
    ...(options.note ? { note: options.note } : {}),
  }));
  if (status === "approved") refuseProblems(await checkTemplates(catalog, changed, { examples: 0 }));
  await replace(catalog, templates, changed, options.file);
  return changed;
}

/** Saves a person's edit, which counts as their approval. One that fails its check changes nothing. */
export async function editTemplate(
  catalog: Catalog,
  id: string,
  changes: TemplateChanges,
  options: ReviewOptions = {},
): Promise<CheckedTemplate> {
  const templates = options.seen ?? (await loadTemplates(catalog, options.file));
  const given = Object.entries({ ...changes, note: options.note }).filter(([, value]) => value !== undefined);
  const merged = {
    ...templateWithId(templates, id),
    ...Object.fromEntries(given),
    status: "approved",
    origin: "edited",
  };
  const template = { ...validate(templateSchema, merged, "The edited template"), id };
  const checked = await checkTemplates(catalog, [template]);
  refuseProblems(checked);
  await replace(catalog, templates, [template], options.file);
  return checked[0] as CheckedTemplate;
}

/** Takes a verdict or an edit back: `template` is what was there before `seen`. */
export async function restoreTemplate(
  catalog: Catalog,
  template: Template,
  seen: Template,
  file?: string,
): Promise<void> {
  if (template.status === "approved") refuseProblems(await checkTemplates(catalog, [template], { examples: 0 }));
  await replace(catalog, [seen], [template], file);
}

function refuseProblems(checked: readonly CheckedTemplate[]): void {
  const [first, ...others] = checked.filter(({ problems }) => problems.length > 0);
  if (!first) return;
  const ids = others.map(({ template }) => template.id).join(" ");
  const more = ids && ` Nothing was approved. Mend or reject it first, and these too: ${ids}`;
  throw new CatatqaError(
    "invalid_template",
    `Template ${first.template.id} fails its check. ${first.problems.join(" ")}${more}`,
  );
}

/** A verdict is on the template as it was read, so one that has changed since is left alone. */
function replace(
  catalog: Catalog,
  read: readonly Template[],
  changed: readonly Template[],
  file?: string,
): Promise<void> {
  const byId = new Map(changed.map((template) => [template.id, template]));
  return changeTemplates(
    catalog,
    (latest) => {
      for (const template of changed) {
        const stored = templateWithId(latest, template.id);
        // A verdict that is sent again, because its reply was lost, finds its own result.
        if ([templateWithId(read, template.id), template].some((one) => isSame(one, stored))) continue;
        const now = `It is now ${stored.status === "draft" ? "a draft" : stored.status}, and reads "${stored.text}"`;
        throw new CatatqaError("conflict", `Template ${stored.id} was changed meanwhile. ${now}. Look at it again.`);
      }
      return latest.map((template) => byId.get(template.id) ?? template);
    },
    file,
  );
}

function isSame(a: Template, b: Template): boolean {
  const stated = (template: Template): unknown => JSON.parse(JSON.stringify(template));
  return isDeepStrictEqual(stated(a), stated(b));
}
