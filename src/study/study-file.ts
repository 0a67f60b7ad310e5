// A study is one YAML file that people may edit, so a change keeps its comments and its order.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Document, isMap, isSeq, parseDocument, visit, type YAMLSeq } from "yaml";
import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { LOCK_WAIT_MS } from "../catalog/catalog.ts";
import { figureSpecSchema } from "../figure/spec.ts";
import { planSchema } from "../plan/plan.ts";
import { CatatqaError } from "../support/errors.ts";
import { makeFolder, readText, writeAtomically } from "../support/files.ts";
import { lockFolder } from "../support/lock.ts";
import { validate } from "../support/validate.ts";

const VERSION = 1;
const INTRODUCTION =
  ' A study. "catatqa study" runs each plan again; the question is only its label. "last" is what it gave before.';

export const lastSchema = z.object({
  on: z.string(),
  /** The answer in words, or how many rows it has. */
  answer: z.string(),
  /** Those of a short answer, each in words. */
  rows: z.array(z.string()).optional(),
  /** Stands for the whole answer. */
  digest: z.coerce.string(),
});

export const entrySchema = z.strictObject({
  name: z.coerce.string().min(1),
  question: z.string().optional(),
  plan: planSchema,
  figure: figureSpecSchema.strict().optional(),
  last: lastSchema.optional(),
});

const studySchema = z.object({
  study: z.number().max(VERSION, "it is from a newer catatqa, so upgrade"),
  title: z.string().optional(),
  questions: z
    .array(entrySchema)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "two questions have one name"),
});

export type Last = z.infer<typeof lastSchema>;
export type StudyEntry = z.infer<typeof entrySchema>;
export type Study = z.infer<typeof studySchema>;

export function studyPath(catalog: Catalog, file?: string): string {
  return file ?? join(catalog.folder, "study.yaml");
}

async function open(path: string): Promise<{ document: Document; study: Study }> {
  const document = existsSync(path)
    ? parseDocument(await readText(path))
    : Object.assign(new Document({ study: VERSION, questions: [] }), { commentBefore: INTRODUCTION });
  const [error] = document.errors;
  if (error)
    throw new CatatqaError(
      "invalid_input",
      `${path} is not valid YAML: ${error.message.split("\n")[0]?.replace(/:$/, "")}. Correct it.`,
    );
  return { document, study: validate(studySchema, document.toJS(), `The study ${path}`) };
}

/** A study that has no file yet has no questions. */
export async function readStudy(catalog: Catalog, file?: string): Promise<Study> {
  return (await open(studyPath(catalog, file))).study;
}

/** Edits the entries of a study, by their places in it. */
export interface Editing {
  entries: readonly StudyEntry[];
  put(at: number, entry: StudyEntry): void;
  setLast(at: number, last: Last): void;
  remove(at: number): void;
}

export async function changeStudy(
  catalog: Catalog,
  file: string | undefined,
  edit: (editing: Editing) => void,
): Promise<void> {
  const path = studyPath(catalog, file);
  const release = await lockFolder(catalog.folder, LOCK_WAIT_MS);
  try {
    const { document, study } = await open(path);
    const list = document.get("questions") as YAMLSeq;
    list.flow = false;
    edit({
      entries: study.questions,
      put: (at, entry) => list.set(at, compact(document, entry)),
      setLast: (at, last) => list.setIn([at, "last"], document.createNode(last)),
      remove: (at) => void list.delete(at),
    });
    await makeFolder(dirname(path));
    await writeAtomically(path, document.toString({ lineWidth: 0 }));
  } finally {
    await release();
  }
}

/** A list of names, and a condition, each take one line. */
function compact(document: Document, entry: StudyEntry): unknown {
  const node = document.createNode(entry, { aliasDuplicateObjects: false });
  visit(node, {
    Collection(_, one, path) {
      const isFlat = one.items.every((item) =>
        [item, (item as { value?: unknown }).value].every((part) => !isMap(part) && !isSeq(part)),
      );
      if (isFlat && path.length > 2 && one.items.length < 9 && JSON.stringify(one).length < 100) one.flow = true;
    },
  });
  return node;
}
