import type { Catalog } from "../../catalog/catalog.ts";
import { hint } from "../../support/command-hints.ts";
import { CatatqaError } from "../../support/errors.ts";
import { seededRandom } from "../../support/random.ts";
import type { GenerateOptions, SkippedTemplate } from "../generation.ts";
import { builtInDrafts, type DraftTarget } from "../templates/built-in.ts";
import { SampledCatalog, type SamplingOptions } from "../templates/sampled-catalog.ts";
import { type Template, templateKind, templateLevel } from "../templates/template.ts";
import { QuestionSource } from "./question-source.ts";

/** The templates that a run may use, by table and part. */
export interface TemplateSources {
  source(table: string, target: DraftTarget): QuestionSource;
  skipped: SkippedTemplate[];
}

const BUILT_IN_BREADTH = 12;

export async function openTemplateSources(
  catalog: Catalog,
  tables: readonly string[],
  options: GenerateOptions & SamplingOptions,
): Promise<TemplateSources> {
  const { approvedOnly, builtIn = true, extras } = options;
  const given = (options.templates ?? []).filter(({ table }) => !options.tables?.length || tables.includes(table));
  const sampled = new SampledCatalog(catalog, given, options);
  const usable: Template[] = [];
  const skipped: SkippedTemplate[] = [];
  for (const template of given) {
    const isApproved = template.status === "approved";
    if (template.status === "rejected" || (!isApproved && (approvedOnly || template.join))) continue;
    const { problems, doubts } = await sampled.objections(template);
    const [reason] = isApproved ? problems : [...problems, ...doubts];
    if (reason) skipped.push({ id: template.id, reason });
    else usable.push(template);
  }
  if (approvedOnly && usable.length === 0) {
    throw new CatatqaError(
      "no_templates",
      `No usable template is approved. Draft some ${hint("catatqa templates draft")}, and review them ${hint("catatqa templates review")}.`,
    );
  }
  if (extras?.cross_table && !usable.some(({ join }) => join)) {
    const remedy = 'Run "templates draft --kind cross-table", then "templates review".';
    throw new CatatqaError(
      "no_templates",
      `Cross-table questions need templates that a person has approved. ${remedy}`,
    );
  }

  const source = (table: string, target: DraftTarget): QuestionSource => {
    const fits = (template: Template): boolean =>
      template.table === table &&
      templateKind(template) === target.kind &&
      (target.tool ?? template.tool) === template.tool &&
      (target.level ?? templateLevel(template)) === templateLevel(template);
    // Built-in drafts never stand in for a table's own templates, which a person may have rejected.
    const hasOwn = given.some((template) => template.table === table && templateKind(template) === target.kind);
    if (builtIn && !approvedOnly && !hasOwn && target.kind !== "cross_table") {
      return new QuestionSource(sampled, table, builtInDrafts(sampled, table, target), BUILT_IN_BREADTH);
    }
    const own = seededRandom(options.seed, table).shuffle(usable.filter(fits));
    return new QuestionSource(sampled, table, own.values(), own.length);
  };
  return { source, skipped };
}
