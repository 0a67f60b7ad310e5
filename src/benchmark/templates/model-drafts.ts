import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Model } from "../../models/model.ts";
import { ModelError } from "../../models/model-error.ts";
import { parseJsonReply } from "../../models/parse-reply.ts";
import { CatatqaError } from "../../support/errors.ts";
import { tablesWithData } from "../chosen-tables.ts";
import { type DraftOptions, type Drafts, STANDARD_TARGETS, shortfallOf } from "./draft.ts";
import { checkIn } from "./examples.ts";
import { draftPrompt, type Target } from "./model-prompt.ts";
import { SampledCatalog } from "./sampled-catalog.ts";
import { draftOf, ownColumns, TEMPLATE_AGGREGATES, type Template, templateLevel } from "./template.ts";

export interface ModelDrafts extends Drafts {
  /** Suggestions that failed their check. */
  discarded: number;
  /** Why some requests went unanswered. What was drafted before is still in `templates`. */
  failures: string[];
}

const MOST_ROUNDS = 3;

const replySchema = z.union([
  z.object({ templates: z.array(z.unknown()) }).transform(({ templates }) => templates),
  z.array(z.unknown()),
]);
const suggestionSchema = z.object({
  text: z.string().min(1).max(5000),
  answer: z.union([z.array(z.string()).max(20), z.string().transform((name) => [name])]).nullish(),
  aggregate: z.enum(TEMPLATE_AGGREGATES).nullish(),
});

/** Has a model word the templates. Those that fail their check are dropped, and it is told why and asked for more. */
export async function draftWithModel(catalog: Catalog, model: Model, options: DraftOptions = {}): Promise<ModelDrafts> {
  const { count = 10, kind = "standard", seed = 1, signal } = options;
  if (kind !== "standard")
    throw new CatatqaError("usage", "A model drafts only the paper's four types. Leave out --model or --kind.");
  const tables = tablesWithData(catalog, options.tables);
  const drafts: ModelDrafts = { templates: [], shortfalls: [], discarded: 0, failures: [] };
  for (const [done, table] of tables.entries()) {
    options.onProgress?.(table, done, tables.length);
    const sampled = new SampledCatalog(catalog, [], { seed, signal });
    const sample = await sampled.sample(table);
    const offered = new Set(sample.featured.map(({ column }) => column.name));
    let isFatal = false;

    const draftFor = async (target: Target): Promise<Template[]> => {
      const kept = new Map<string, Template>();
      const faults: string[] = [];
      for (let round = 0; round < MOST_ROUNDS && kept.size < count; round++) {
        const content = draftPrompt(sample, target, count - kept.size, [...kept.values()], faults.splice(0));
        const reply = await model
          .complete({ messages: [{ role: "user", content }], signal })
          .catch((error: unknown) => {
            if (!(error instanceof ModelError)) throw error;
            isFatal ||= error.kind === "fatal";
            if (!drafts.failures.includes(error.message)) drafts.failures.push(error.message);
          });
        if (!reply) break;
        const suggestions = parseJsonReply(reply.text, replySchema) ?? [];
        if (suggestions.length === 0) faults.push("The reply was not the JSON that was asked for.");
        const fresh = suggestions
          .slice(0, 4 * count)
          .flatMap((item) => templateFrom(item, table, target, model.name) ?? []);
        const usable = fresh.filter((template) => ownColumns(template).every((name) => offered.has(name)));
        if (usable.length < fresh.length) faults.push("A template named a column that is not in the list.");
        const before = kept.size;
        for (const { template, problems, doubts } of await checkIn(sampled, usable, 0)) {
          const wrongLevel = templateLevel(template) === target.level ? [] : ["It has the wrong number of slots."];
          const [fault] = [...problems, ...doubts, ...wrongLevel];
          if (fault) faults.push(`${template.text} (${fault})`);
          else kept.set(template.id, template);
        }
        drafts.discarded += suggestions.length - (kept.size - before);
      }
      return [...kept.values()];
    };

    const found = await Promise.all(STANDARD_TARGETS.map(draftFor));
    STANDARD_TARGETS.forEach((target, at) => {
      const templates = found[at] ?? [];
      drafts.templates.push(...templates);
      if (templates.length < count) drafts.shortfalls.push(shortfallOf(table, target, count, templates.length));
    });
    if (isFatal) break;
  }
  return drafts;
}

function templateFrom(item: unknown, table: string, { tool }: Target, model: string): Template | undefined {
  const { data } = suggestionSchema.safeParse(item);
  if (!data) return undefined;
  const { text, answer, aggregate } = data;
  return draftOf(
    { table, tool, text, answer: answer ?? [], ...(aggregate ? { aggregate } : {}) },
    "model",
    `Worded by ${model}.`,
  );
}
