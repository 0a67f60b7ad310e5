import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ask } from "../ask/ask.ts";
import type { Reply } from "../ask/reply.ts";
import { generate } from "../benchmark/generate/generate.ts";
import type { RecordJson } from "../benchmark/layout.ts";
import { recordLines } from "../benchmark/record-file.ts";
import { Catalog } from "../catalog/catalog.ts";
import type { TableSummary } from "../catalog/summary.ts";
import { type Evaluation, evaluate } from "../evaluate/evaluate.ts";
import { addPaths } from "../ingest/add.ts";
import { writeOutputs } from "../output/outputs.ts";
import { CatatqaError } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";
import { EXAMPLE_SEED, exampleFiles, exampleNames } from "./example-files.ts";

const PER_TYPE = 24;
/** Marks a folder as the demo's own, in which it may replace what it wrote before. */
const MARKER = "ABOUT-THIS-DEMO.txt";
const ABOUT = `"catatqa demo" wrote this folder, and writes it again at each run. It can be deleted.
The tables named synthetic_* are invented by a seeded script. They are not measurements.
`;

/** One question for each tool, and one that the tables cannot answer. */
const QUESTIONS = [
  "What is the melting point of platinum?",
  "Is there a run with Li on MgO at 800 °C?",
  "Which photocatalysts have a band gap below 2.6 eV?",
  "What is the mean C2 yield at temperatures above 750 °C?",
  "What is the price of palladium?",
];

export interface DemoPaths {
  tables: string;
  catalog: string;
  questions: string;
  run: string;
}

export type DemoStep =
  | { step: "add"; tables: TableSummary[] }
  | { step: "generate"; records: RecordJson[] }
  | { step: "evaluate"; summary: Evaluation }
  | { step: "ask"; replies: { question: string; reply: Reply }[] };

/** The demo's catalog is in its folder unless one is named. `CATATQA_CATALOG` is a user's own, and is never used. */
export function demoPaths(folder: string, catalog = join(folder, "catalog")): DemoPaths {
  return {
    tables: join(folder, "tables"),
    catalog,
    questions: join(folder, "questions.jsonl"),
    run: join(folder, "run"),
  };
}

/** Runs the whole loop on the example tables, a step at a time. */
export async function* runDemo(folder: string, namedCatalog?: string, force = false): AsyncGenerator<DemoStep> {
  const [paths, names] = [demoPaths(folder, namedCatalog), exampleNames()];
  const catalog = await Catalog.open(paths.catalog);
  try {
    const isDemos = (table: (typeof catalog.tables)[number]): boolean => names.includes(table.name);
    if (namedCatalog && catalog.tables.length > 0 && catalog.tables.filter(isDemos).length < names.length) {
      throw new CatatqaError(
        "usage",
        `${namedCatalog} holds tables of your own. Leave --catalog out, or name a new folder.`,
      );
    }
    await claimFolder(folder);
    await writeOutputs(await exampleFiles(paths.tables), { force });
    const { tables, failures } = await addPaths(catalog, [paths.tables], { replace: !namedCatalog });
    if (failures[0]) throw new CatatqaError("demo", `${failures[0].file}: ${failures[0].message}`);
    yield { step: "add", tables };

    const { records } = await generate(catalog, { seed: EXAMPLE_SEED, perType: PER_TYPE, tables: names });
    await writeOutputs([{ path: paths.questions, content: recordLines(records) }], { force });
    yield { step: "generate", records };

    await rm(paths.run, { recursive: true, force: true });
    const summary = await evaluate(catalog, [paths.questions], { out: paths.run });
    if (summary.stopped) throw new CatatqaError(summary.stopped.code, summary.stopped.message);
    yield { step: "evaluate", summary };

    const replies = [];
    for (const question of QUESTIONS)
      replies.push({ question, reply: await ask(catalog, question, { evidenceRows: 3 }) });
    yield { step: "ask", replies };
  } finally {
    await catalog.close();
  }
}

async function claimFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    const names = await readdir(folder);
    if (names.length > 0 && !names.includes(MARKER)) {
      throw new CatatqaError("usage", `${folder} holds files of your own. Name a new folder with --out.`);
    }
    await writeFile(join(folder, MARKER), ABOUT);
    // Keeps the demo out of whichever repository it is run in.
    await writeFile(join(folder, ".gitignore"), "*\n");
  } catch (error) {
    throw explainFileError(error, folder);
  }
}
