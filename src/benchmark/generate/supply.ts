import type { Catalog } from "../../catalog/catalog.ts";
import { CatatqaError } from "../../support/errors.ts";
import { seededRandom } from "../../support/random.ts";
import { builtInDrafts, type DraftTarget } from "../templates/built-in.ts";
import { type Template, templateKind, templateLevel } from "../templates/template.ts";
import type { GenerateOptions } from "./generate.ts";
import { Source } from "./source.ts";
import { Workshop, type WorkshopOptions } from "./workshop.ts";

export interface SkippedTemplate {
  id: string;
  reason: string;
}

/** The templates that a run may use, by table and part. */
export interface Supply {
  source(table: string, target: DraftTarget): Source;
  skipped: SkippedTemplate[];
}

const BUILT_IN_BREADTH = 12;

/** The names of the chosen tables, or of all that have rows, in an order that does not depend on how they were added. */
export function tablesWithData(catalog: Catalog, chosen: readonly string[] = []): string[] {
  catalog.refresh();
  const empty = chosen.map((name) => catalog.table(name)).find((table) => !table.data);
  if (empty)
    throw new CatatqaError("no_data", `Table "${empty.name}" has annotations but no data. Add its file with "add".`);
  const names =
    chosen.length > 0
      ? [...new Set(chosen)]
      : catalog.tables.filter(({ data, rows }) => data && rows > 0).map(({ name }) => name);
  if (names.length === 0)
    throw new CatatqaError("no_data", `${catalog.folder} has no table with data. Add one with "add".`);
  return names.sort();
}

export async function openSupply(
  catalog: Catalog,
  tables: readonly string[],
  options: GenerateOptions & WorkshopOptions,
): Promise<Supply> {
  const { approvedOnly, builtIn = true, extras } = options;
  const given = (options.templates ?? []).filter(({ table }) => !options.tables?.length || tables.includes(table));
  const workshop = new Workshop(catalog, given, options);
  const usable: Template[] = [];
  const skipped: SkippedTemplate[] = [];
  for (const template of given) {
    const isApproved = template.status === "approved";
    if (template.status === "rejected" || (!isApproved && (approvedOnly || template.join))) continue;
    const { problems, doubts } = await workshop.objections(template);
    const [reason] = isApproved ? problems : [...problems, ...doubts];
    if (reason) skipped.push({ id: template.id, reason });
    else usable.push(template);
  }
  if (approvedOnly && usable.length === 0) {
    throw new CatatqaError(
      "no_templates",
      'No usable template is approved. Run "templates draft", then "templates review".',
    );
  }
  if (extras?.cross_table && !usable.some(({ join }) => join)) {
    const remedy = 'Run "templates draft --kind cross-table", then "templates review".';
    throw new CatatqaError(
      "no_templates",
      `Cross-table questions need templates that a person has approved. ${remedy}`,
    );
  }

  const source = (table: string, target: DraftTarget): Source => {
    const fits = (template: Template): boolean =>
      template.table === table &&
      templateKind(template) === target.kind &&
      (target.tool ?? template.tool) === template.tool &&
      (target.level ?? templateLevel(template)) === templateLevel(template);
    // Built-in drafts never stand in for a table's own templates, which a person may have rejected.
    const hasOwn = given.some((template) => template.table === table && templateKind(template) === target.kind);
    if (builtIn && !approvedOnly && !hasOwn && target.kind !== "cross_table") {
      return new Source(workshop, table, builtInDrafts(workshop, table, target), BUILT_IN_BREADTH);
    }
    const own = seededRandom(options.seed, table).shuffle(usable.filter(fits));
    return new Source(workshop, table, own.values(), own.length);
  };
  return { source, skipped };
}
