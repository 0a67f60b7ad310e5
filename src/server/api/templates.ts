import { z } from "zod";
import { LEVELS, QUESTION_TYPES, RECORD_KINDS } from "../../benchmark/record.ts";
import { type CheckedTemplate, checkTemplates } from "../../benchmark/templates/examples.ts";
import { editTemplate, restoreTemplate, setStatus, templateWithId } from "../../benchmark/templates/review.ts";
import { STATUSES, templateSchema } from "../../benchmark/templates/template.ts";
import { loadTemplates } from "../../benchmark/templates/template-file.ts";
import { planSchema } from "../../plan/plan.ts";
import { endpoint } from "../endpoint.ts";
import { runJob } from "../run-job.ts";
import { answerSchema, nameSchema } from "../schemas.ts";

const id = nameSchema;
const note = z.string().max(5000).optional();
const storedSchema = templateSchema.extend({ id });
const SEEN = "As the reviewer saw it. If it has changed since, the reply is a 409";
const templatesSchema = z.object({ templates: z.array(templateSchema) });
const checkedSchema = z.object({
  template: templateSchema,
  type: z.enum(QUESTION_TYPES),
  level: z.enum(LEVELS),
  kind: z.enum(RECORD_KINDS),
  approvedBy: z.enum(["person", "check"]).nullable(),
  problems: z.array(z.string()),
  doubts: z.array(z.string()),
  examples: z.array(z.object({ question: z.string(), plan: planSchema, answer: answerSchema })),
});

export const TEMPLATES = {
  "GET /api/templates": endpoint({
    summary: "List the templates",
    input: z.object({}),
    output: templatesSchema,
    run: async (_, { catalog, templateFile }) => ({ templates: await loadTemplates(catalog, templateFile) }),
  }),
  "POST /api/templates/check": endpoint({
    summary: "Check a template, and fill it with examples",
    input: z.object({ id, seed: z.number().int().min(0).default(1) }),
    output: checkedSchema,
    async run({ id, seed }, { catalog, templateFile, signal }) {
      const template = templateWithId(await loadTemplates(catalog, templateFile), id);
      return (await checkTemplates(catalog, [template], { seed, signal }))[0] as CheckedTemplate;
    },
  }),
  "POST /api/templates/status": endpoint({
    summary: "Approve or reject templates, or make them drafts again",
    input: z.object({
      ids: z.array(id).min(1).max(1000),
      status: z.enum(STATUSES),
      note,
      seen: z.array(storedSchema.describe(SEEN)).optional(),
    }),
    output: templatesSchema,
    run: async ({ ids, status, note, seen }, { catalog, templateFile: file }) => ({
      templates: await setStatus(catalog, ids, status, { file, note, seen }),
    }),
  }),
  "POST /api/templates/edit": endpoint({
    summary: "Change a template's wording, which approves it if it passes its check and reads back as its query",
    input: z.object({ id, text: templateSchema.shape.text, note, seen: storedSchema.describe(SEEN).optional() }),
    output: checkedSchema,
    run: ({ id, text, note, seen }, { catalog, templateFile: file }) =>
      editTemplate(catalog, id, { text }, { file, note, seen: seen && [seen] }),
  }),
  "POST /api/templates/restore": endpoint({
    summary: "Take a verdict or an edit back",
    input: z.object({ template: storedSchema.describe("As it was before"), seen: storedSchema.describe(SEEN) }),
    output: templatesSchema,
    async run({ template, seen }, { catalog, templateFile }) {
      await restoreTemplate(catalog, template, seen, templateFile);
      return { templates: [template] };
    },
  }),
  "POST /api/templates/draft": endpoint({
    summary: "Draft built-in templates for one table, or for all",
    input: z.object({ table: nameSchema.optional(), count: z.number().int().min(1).max(100).default(10) }),
    output: z.object({ added: z.number() }),
    isLong: true,
    run: async ({ table, count }, { catalog, templateFile, signal }) => ({
      added: await runJob(
        signal,
        "draft",
        catalog.folder,
        { tables: table ? [table] : undefined, count },
        templateFile,
      ),
    }),
  }),
};
