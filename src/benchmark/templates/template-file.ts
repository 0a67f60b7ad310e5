import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Document, isMap, isSeq, parseDocument, type YAMLSeq } from "yaml";
import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.ts";
import { CatatqaError } from "../../support/errors.ts";
import { makeFolder, readText, writeAtomically } from "../../support/files.ts";
import { lockFolder } from "../../support/lock.ts";
import { validate } from "../../support/validate.ts";
import { idOf, type Template, templateSchema } from "./template.ts";

const FORMAT = 1;
const LOCK_WAIT_MS = 60_000;
const HEADING = ` Question templates. A slot is {column operator}, with one of = != > >= < <=.
 Set status to approved or rejected, and run "catatqa templates check" after an edit.`;

const fileSchema = z.strictObject({ format: z.literal(FORMAT), templates: z.array(templateSchema) });

/** The text last read or written. A review reads the file at every key, and parsing it is slow. */
let parsed: { text: string; document: Document } | undefined;

/** Where a catalog keeps its templates. */
export function templatesPath(catalog: Catalog): string {
  return join(catalog.folder, "templates.yaml");
}

/** The templates of a file. Without a path they are the catalog's, of which there may be none. */
export async function loadTemplates(catalog: Catalog, path?: string): Promise<Template[]> {
  if (path === undefined && !existsSync(templatesPath(catalog))) return [];
  return (await readTemplateFile(path ?? templatesPath(catalog))).templates;
}

/** Saves what `update` makes of the latest templates, keeping people's comments. The file is made if need be. */
export async function changeTemplates(
  catalog: Catalog,
  update: (templates: Template[]) => Template[],
  path = templatesPath(catalog),
): Promise<void> {
  await makeFolder(dirname(path));
  const release = await lockFolder(catalog.folder, LOCK_WAIT_MS);
  try {
    const { document, templates } = existsSync(path) ? await readTemplateFile(path) : emptyFile();
    const list = document.get("templates") as YAMLSeq;
    const earlier = new Map(templates.map((template, at) => [template.id, { template, node: list.items[at] }]));
    list.flow = false;
    list.items = update(templates).map((template) => {
      const old = earlier.get(template.id);
      const node = isMap(old?.node) ? old.node : document.createNode({});
      const before: Record<string, unknown> = (node === old?.node && old.template) || {};
      const after: Record<string, unknown> = {
        ...template,
        answer: template.answer.length > 0 ? template.answer : undefined,
      };
      for (const key of Object.keys(templateSchema.shape)) {
        if (after[key] === undefined) node.delete(key);
        else if (!node.has(key) || JSON.stringify(after[key]) !== JSON.stringify(before[key])) {
          node.set(key, document.createNode(after[key], { flow: true }));
        }
      }
      return node;
    });
    parsed = { text: document.toString({ lineWidth: 0 }), document };
    await writeAtomically(path, parsed.text);
  } finally {
    await release();
  }
}

/** Adds the drafts that the file lacks, and gives them. Earlier reviews stand. */
export async function addTemplates(catalog: Catalog, drafts: readonly Template[], path?: string): Promise<Template[]> {
  let added: Template[] = [];
  await changeTemplates(
    catalog,
    (templates) => {
      const known = new Set(templates.flatMap((template) => [template.id, idOf(template)]));
      added = drafts.filter(({ id }) => !known.has(id) && known.add(id));
      return [...templates, ...added];
    },
    path,
  );
  return added;
}

interface TemplateFile {
  document: Document;
  templates: Template[];
}

function emptyFile(): TemplateFile {
  const document = new Document({ format: FORMAT, templates: [] });
  document.commentBefore = HEADING;
  return { document, templates: [] };
}

async function readTemplateFile(path: string): Promise<TemplateFile> {
  const text = await readText(path);
  if (parsed?.text !== text) parsed = { text, document: parseDocument(text) };
  const { document } = parsed;
  const invalid = (problem: string): CatatqaError => new CatatqaError("invalid_input", `${path} ${problem}`);
  const [error] = document.errors;
  if (error) {
    const cause = error.message.split("\n")[0]?.replace(/:$/, "");
    throw invalid(`is not valid YAML (${cause}). Correct it: text with a colon or a leading brace needs quotes.`);
  }
  if (Number(document.get("format")) > FORMAT) throw invalid("comes from a newer catatqa. Upgrade to read it.");
  const templates = validate(fileSchema, document.toJS(), path).templates.map((template) => ({
    ...template,
    id: template.id ?? idOf(template),
  }));
  if (!isSeq(document.get("templates"))) throw invalid("must hold its templates as a plain list.");
  const ids = new Set<string>();
  const repeated = templates.find(({ id }) => ids.has(id) || !ids.add(id));
  if (repeated) throw invalid(`has two templates with the id ${repeated.id}. Delete the id of the copy, or the copy.`);
  return { document, templates };
}
