import { isDeepStrictEqual } from "node:util";
import { askPlan } from "../ask/ask.ts";
import { type Fact, provenanceOf } from "../ask/exports/provenance.ts";
import { figureOf } from "../ask/figures/figure-of.ts";
import type { Reply } from "../ask/reply.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Figure } from "../figure/figure.ts";
import { type RefreshResult, refreshTables } from "../ingest/refresh.ts";
import { type ForceOption, writeOutputs } from "../output/outputs.ts";
import { planTables } from "../plan/parts.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { lastOf } from "./last-answer.ts";
import { changeStudy, type Last, readStudy, type StudyEntry, studyPath } from "./study-file.ts";

export interface StudyOptions extends ForceOption {
  /** The study's file. The default is `study.yaml` in the catalog's folder. */
  file?: string;
  /** Where to write the report. */
  out?: string;
  /** First reads the changed sources of its tables again. */
  refresh?: boolean;
  signal?: AbortSignal;
  onProgress?: (text: string) => void;
}

/** What one question gives now, beside what it gave. */
export interface StudyAnswer {
  name: string;
  question?: string;
  /** `new` has no earlier answer, and `failed` is a plan that no longer fits its table. */
  status: "same" | "changed" | "new" | "failed";
  before?: Last;
  now?: Last;
  problem?: string;
  warnings: string[];
}

export interface StudyResult {
  answers: StudyAnswer[];
  html: string;
  refreshed?: RefreshResult;
}

/** An answer with all that its report shows. */
export interface Reported extends StudyAnswer {
  reply?: Reply;
  figure?: Figure;
  facts: Fact[];
}

/** Runs a study's plans again, and remembers their answers once the report is written. */
export async function runStudy(catalog: Catalog, options: StudyOptions = {}): Promise<StudyResult> {
  const { file, out, force, signal, onProgress } = options;
  const { title = "Study", questions } = await readStudy(catalog, file);
  if (questions.length === 0)
    throw new CatatqaError(
      "no_study",
      `There are no questions in ${studyPath(catalog, file)}. Ask one, and keep it ${hint("catatqa ask QUESTION --save NAME")}.`,
    );
  catalog.refresh();
  const used = questions.flatMap(({ plan }) => planTables(plan));
  const tables = catalog.tables.flatMap(({ name, data }) =>
    used.includes(name) && data?.kind === "parquet" ? name : [],
  );
  const refreshed = options.refresh ? await refreshTables(catalog, { tables, onProgress }) : undefined;
  const found: Reported[] = [];
  for (const entry of questions) {
    onProgress?.(`${found.length} of ${questions.length}: ${entry.name}`);
    found.push(await answerOf(catalog, entry, signal));
  }
  // The plotting libraries are slow to load, and most programs never need them.
  const html = (await import("./page.ts")).studyPage(title, found);
  if (out !== undefined)
    await writeOutputs([{ path: out, content: html }], { catalog, force, inputs: [studyPath(catalog, file)] });
  await changeStudy(catalog, file, ({ entries, setLast }) => {
    for (const [at, { name, plan }] of entries.entries()) {
      const place = questions.findIndex((one) => one.name === name && isDeepStrictEqual(one.plan, plan));
      const now = found[place]?.now;
      if (now) setLast(at, now);
    }
  });
  return { answers: found.map(({ reply, figure, facts, ...answer }) => answer), html, refreshed };
}

async function answerOf(
  catalog: Catalog,
  { name, question, plan, figure: spec, last: before }: StudyEntry,
  signal?: AbortSignal,
): Promise<Reported> {
  try {
    const reply = await askPlan(catalog, plan, { signal });
    const [now, facts, warnings] = [
      await lastOf(catalog, reply),
      await provenanceOf(catalog, reply),
      [...reply.warnings],
    ];
    const drawing = reply.status === "answered" ? figureOf(catalog, reply, spec, signal) : undefined;
    const figure = await drawing?.catch((error) => {
      if (!(error instanceof CatatqaError)) throw error;
      facts.unshift(["Figure", error.message]);
      warnings.push(error.message);
      return undefined;
    });
    return {
      name,
      question,
      status: before ? (before.digest === now.digest ? "same" : "changed") : "new",
      before,
      now,
      warnings,
      reply,
      figure,
      facts,
    };
  } catch (error) {
    if (!(error instanceof CatatqaError)) throw error;
    return { name, question, status: "failed", before, problem: error.message, warnings: [], facts: [] };
  }
}
