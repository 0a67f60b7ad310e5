import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import type { BenchmarkRecord, Level, QuestionType } from "../benchmark/record.ts";
import { readRecords } from "../benchmark/record-file.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";
import { gapOf } from "./gold.ts";
import { hashOf } from "./hash.ts";

export interface Selection {
  types?: readonly QuestionType[];
  levels?: readonly Level[];
  tables?: readonly string[];
  /** Only records whose answer the catalog can give. */
  withData?: boolean;
  /** The most records of each type. With one seed, a smaller sample lies within a larger one. */
  sample?: number;
  seed?: number;
  /** How many times each question is asked. The default is 1. */
  epochs?: number;
}

export interface Question {
  index: number;
  id: string;
  /** Counts from 0, where there are several. */
  epoch?: number;
  record: BenchmarkRecord;
}

/** The records of a run. They stay in their files, and are read again for each pass. */
export interface Questions {
  count: number;
  hash: string;
  /** Whether any of them is on a table of the catalog. If none is, the first table that they name. */
  unknownTable?: string;
  stream(): AsyncGenerator<Question>;
}

/** Checks every line of the files, and chooses the records of a run. */
export async function selectQuestions(
  catalog: Catalog,
  files: readonly string[],
  selection: Selection,
): Promise<Questions> {
  for (const file of files) await requireRereadable(file);
  const sampled = selection.sample === undefined ? undefined : await drawSample(catalog, files, selection);
  async function* chosen(): AsyncGenerator<Question> {
    let [position, index] = [0, 0];
    for await (const record of filtered(catalog, files, selection)) {
      if (!sampled || sampled.has(position++)) yield { index: index++, id: idOf(record), record };
    }
  }
  const fingerprint = ({ id, record }: Question): string =>
    JSON.stringify([id, record.plan, record.columns, record.answer, record.level, record.template]);

  const hash = createHash("sha256");
  const tables = new Set<string>();
  let count = 0;
  for await (const question of chosen()) {
    hash.update(fingerprint(question));
    tables.add(question.record.table);
    count++;
  }
  if (count === 0) {
    const isFiltered = selection.types || selection.levels || selection.tables || selection.withData;
    const remedy = isFiltered ? "Loosen the filters." : 'Make some with "generate".';
    throw new CatatqaError("no_questions", `There is no question to evaluate in ${files.join(", ")}. ${remedy}`);
  }
  const digest = hash.digest("hex");
  const { epochs = 1 } = selection;
  return {
    count: count * epochs,
    hash: digest,
    unknownTable: catalog.tables.some(({ name }) => tables.has(name)) ? undefined : [...tables][0],
    async *stream() {
      for (let epoch = 0; epoch < epochs; epoch++) {
        const again = createHash("sha256");
        for await (const question of chosen()) {
          again.update(fingerprint(question));
          if (question.index < count)
            yield epochs > 1 ? { ...question, index: epoch * count + question.index, epoch } : question;
        }
        if (again.digest("hex") === digest) continue;
        throw new CatatqaError("changed", "A question file changed during the run. Start again, in a new folder.");
      }
    },
  };
}

/** A question is the same in any file, and whichever answer it is given. */
function idOf({ question, table, tool, conditions }: BenchmarkRecord): string {
  return hashOf([question, table, tool, conditions]);
}

async function requireRereadable(file: string): Promise<void> {
  const found = await stat(file).catch((error) => Promise.reject(explainFileError(error, file)));
  if (found.isFile()) return;
  throw new CatatqaError("usage", `${file} is not a plain file. Name JSON Lines files, not a folder or a pipe.`);
}

async function* filtered(
  catalog: Catalog,
  files: readonly string[],
  { types, levels, tables, withData }: Selection,
): AsyncGenerator<BenchmarkRecord> {
  const named = new Set<string>();
  for await (const record of readRecords(files)) {
    named.add(record.table);
    const isLeftOut =
      types?.includes(record.type) === false ||
      levels?.includes(record.level) === false ||
      tables?.includes(record.table) === false ||
      (withData && gapOf(catalog, record) !== undefined);
    if (!isLeftOut) yield record;
  }
  const stray = tables?.find((table) => !named.has(table));
  if (stray !== undefined) throw unknownName("table", stray, [...named], " in the questions");
}

/** The positions of the records with the lowest seeded hashes of each type, whatever the order of the files. */
async function drawSample(catalog: Catalog, files: readonly string[], selection: Selection): Promise<Set<number>> {
  const { sample = 0, seed = 0 } = selection;
  const draws = new Map<QuestionType, { lot: string; position: number }[]>();
  const lowest = <T extends { lot: string }>(some: T[]): T[] =>
    some.sort((a, b) => (a.lot < b.lot ? -1 : Number(a.lot > b.lot))).slice(0, sample);
  let position = 0;
  for await (const record of filtered(catalog, files, selection)) {
    const some = draws.get(record.type) ?? [];
    some.push({ lot: hashOf([seed, idOf(record)]), position: position++ });
    draws.set(record.type, some.length > 2 * sample ? lowest(some) : some);
  }
  return new Set([...draws.values()].flatMap(lowest).map((draw) => draw.position));
}
