import type { Catalog } from "../../catalog/catalog.ts";
import type { Answer } from "../../plan/answer.ts";
import type { FlatPlan } from "../../plan/plan.ts";
import { type Level, type QuestionType, type RecordKind, TYPE_OF_TOOL } from "../record.ts";
import type { Objections } from "./check.ts";
import { SampledCatalog } from "./sampled-catalog.ts";
import { type Template, templateKind, templateLevel } from "./template.ts";
import { type Question, settle } from "./template-filler.ts";

export interface Example {
  question: string;
  plan: FlatPlan;
  answer: Answer | null;
}

/** A template with all that a reviewer needs to judge it. */
export interface CheckedTemplate extends Objections {
  template: Template;
  type: QuestionType;
  level: Level;
  kind: RecordKind;
  /** `check` where no person has approved it and nothing stands against it. Null where it will not be used. */
  approvedBy: "person" | "check" | null;
  examples: Example[];
}

export interface CheckOptions {
  /** How many filled examples to give. The default is 3. */
  examples?: number;
  seed?: number;
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

const TEMPLATES_AT_ONCE = 100;

/** Checks that columns exist, types fit and the words say what is tested, and fills each template from its table. */
export async function checkTemplates(
  catalog: Catalog,
  templates: readonly Template[],
  options: CheckOptions = {},
): Promise<CheckedTemplate[]> {
  catalog.refresh();
  const sampled = new SampledCatalog(catalog, templates, { seed: options.seed ?? 1, signal: options.signal });
  const checked: CheckedTemplate[] = [];
  for (let start = 0; start < templates.length; start += TEMPLATES_AT_ONCE) {
    checked.push(...(await checkIn(sampled, templates.slice(start, start + TEMPLATES_AT_ONCE), options.examples ?? 3)));
    options.onProgress?.(checked.length, templates.length);
  }
  return checked;
}

export async function checkIn(
  sampled: SampledCatalog,
  templates: readonly Template[],
  examples: number,
): Promise<CheckedTemplate[]> {
  const objections: Objections[] = [];
  for (const template of templates) objections.push(await sampled.objections(template));
  const sound = templates.filter((_, at) => objections[at]?.problems.length === 0);
  const found = await fillEach(sampled, sound, Math.max(1, examples));
  return templates.map((template, at) => {
    const { problems, doubts } = objections[at] as Objections;
    const questions = found.get(template);
    if (questions?.length === 0) problems.push("It cannot be filled: no values were found that give a sound question.");
    const passes = template.status === "draft" && doubts.length === 0 && !template.join;
    return {
      template,
      type: TYPE_OF_TOOL[template.tool],
      level: templateLevel(template),
      kind: templateKind(template),
      approvedBy: problems.length > 0 ? null : template.status === "approved" ? "person" : passes ? "check" : null,
      problems,
      doubts,
      examples: (questions ?? []).slice(0, examples).map(({ question, plan, answer }) => ({ question, plan, answer })),
    };
  });
}

async function fillEach(
  sampled: SampledCatalog,
  templates: readonly Template[],
  count: number,
): Promise<Map<Template, Question[]>> {
  const found = new Map<Template, Question[]>(templates.map((template) => [template, []]));
  const trials = [];
  for (const template of templates) trials.push({ filler: await sampled.filler(template), seen: new Set<string>() });
  for (;;) {
    const open = trials.filter(({ filler }) => !filler.isSpent && (found.get(filler.template)?.length ?? 0) < count);
    if (open.length === 0) return found;
    const draws = open.flatMap(({ filler, seen }) =>
      Array.from({ length: 1 + filler.misses }, () => filler.draw(seen) ?? []).flat(),
    );
    for (const question of (await settle(sampled.catalog, draws, sampled.options.signal)).flat())
      found.get(question.template)?.push(question);
  }
}
