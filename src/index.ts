// What this file exports is a promise to every later release, so it exports little.
import type { ReportOptions } from "./report/report.ts";

export { type AnnotationEdit, editAnnotations } from "./annotate/edit.ts";
export { type AskOptions, ask, askPlan } from "./ask/ask.ts";
export { type WriteAnswerOptions, writeAnswer } from "./ask/exports/write-answer.ts";
export { writeFigure } from "./ask/figures/write-figure.ts";
export type { Alternative, Details, Reply, Status } from "./ask/reply.ts";
export { type AuditOptions, type AuditSummary, audit } from "./benchmark/audit/audit.ts";
export type { Finding } from "./benchmark/audit/finding.ts";
export { type GenerateFilesOptions, generateFiles } from "./benchmark/generate/generate-files.ts";
export type { BenchmarkRecord } from "./benchmark/record.ts";
export { readRecords } from "./benchmark/record-file.ts";
export { Catalog } from "./catalog/catalog.ts";
export type { Column, Table } from "./catalog/table.ts";
export { compareRuns } from "./evaluate/compare.ts";
export { type EvaluateOptions, type Evaluation, evaluate } from "./evaluate/evaluate.ts";
export { scoreRun } from "./evaluate/read-run.ts";
export type { RunSummary } from "./evaluate/summary.ts";
export type { FigureSpec } from "./figure/spec.ts";
export { type AddOptions, type AddResult, addPaths } from "./ingest/add.ts";
export { type DeriveOptions, deriveColumn, removeDerivedColumn } from "./ingest/derived/derive.ts";
export { type Refreshed, type RefreshOptions, type RefreshResult, refreshTables } from "./ingest/refresh.ts";
export { settleDoubt } from "./ingest/settle.ts";
export { firstLook, type Remark } from "./look/first-look.ts";
export type { Model, ModelOptions } from "./models/model.ts";
export { ModelError } from "./models/model-error.ts";
export { openModel } from "./models/open-model.ts";
export type { Answer, Cell, Evidence, Row } from "./plan/answer.ts";
export { type Condition, type Plan, parsePlan } from "./plan/plan.ts";
export { renameTable } from "./rename/rename-table.ts";
export type { Solution, Solver, SolverContext } from "./solvers/solver.ts";
export { runStudy, type StudyAnswer, type StudyOptions, type StudyResult } from "./study/run.ts";
export { removeFromStudy, type SaveOptions, saveToStudy } from "./study/save.ts";
export { CatatqaError } from "./support/errors.ts";
export type { ReportOptions };

/** Run folders as one self-contained HTML page. */
export async function renderReport(runs: readonly string[], options?: ReportOptions): Promise<string> {
  // The plotting libraries are slow to load, and most programs never need them.
  return (await import("./report/report.ts")).renderReport(runs, options);
}
