import type { GenerateFilesOptions } from "../benchmark/generate/generate-files.ts";
import type { DraftOptions } from "../benchmark/templates/draft.ts";
import { Catalog } from "../catalog/catalog.ts";
import type { TableSummary } from "../catalog/summary.ts";
import type { DeriveOptions } from "../ingest/derived/derive.ts";
import type { RefreshOptions, RefreshResult } from "../ingest/refresh.ts";
import type { AddOptions, AddResult } from "../ingest/result.ts";
import type { StudyResult } from "../study/run.ts";
import { CatatqaError, type Problem } from "../support/errors.ts";

/** Work that keeps a processor busy, such as reading a workbook, and so is done in a process of its own. */
export const JOBS = {
  async add(folder: string, path: string, options: AddOptions): Promise<AddResult> {
    const { addPaths } = await import("../ingest/add.ts");
    return inCatalog(folder, (catalog) => addPaths(catalog, [path], options));
  },
  async settle(folder: string, table: string, doubt: string, reading: string): Promise<TableSummary> {
    const { settleDoubt } = await import("../ingest/settle.ts");
    return inCatalog(folder, (catalog) => settleDoubt(catalog, table, doubt, reading));
  },
  async refresh(folder: string, options: RefreshOptions, upload?: string): Promise<RefreshResult> {
    const { refreshTables } = await import("../ingest/refresh.ts");
    const { keepMoreFiles } = await import("../ingest/stack/kept-files.ts");
    return inCatalog(folder, async (catalog) => {
      if (upload) await keepMoreFiles(catalog, options.tables?.[0] ?? "", upload);
      return refreshTables(catalog, options);
    });
  },
  async derive(folder: string, table: string, definition: string, options: DeriveOptions): Promise<TableSummary> {
    const { deriveColumn } = await import("../ingest/derived/derive.ts");
    return inCatalog(folder, (catalog) => deriveColumn(catalog, table, definition, options));
  },
  async underive(folder: string, table: string, column: string): Promise<TableSummary> {
    const { removeDerivedColumn } = await import("../ingest/derived/derive.ts");
    return inCatalog(folder, (catalog) => removeDerivedColumn(catalog, table, column));
  },
  async study(folder: string, refresh: boolean): Promise<StudyResult> {
    const { runStudy } = await import("../study/run.ts");
    return inCatalog(folder, (catalog) => runStudy(catalog, { refresh }));
  },
  async draft(folder: string, options: DraftOptions, file?: string): Promise<number> {
    const { draftTemplates } = await import("../benchmark/templates/draft.ts");
    const { addTemplates } = await import("../benchmark/templates/template-file.ts");
    return inCatalog(folder, async (catalog) => {
      const { templates } = await draftTemplates(catalog, options);
      return (await addTemplates(catalog, templates, file)).length;
    });
  },
  /** Gives remarks on what it made. */
  async generate(folder: string, out: string, options: GenerateFilesOptions): Promise<string[]> {
    const { generateFiles } = await import("../benchmark/generate/generate-files.ts");
    const { describeShortfall } = await import("../benchmark/shortfall.ts");
    const { shortfalls, skippedTemplates } = await inCatalog(folder, (catalog) =>
      generateFiles(catalog, out, { ...options, dataset: false, onProgress: tellProgress }),
    );
    return [
      ...shortfalls.map((shortfall) => `Fewer than asked for: ${describeShortfall(shortfall)}.`),
      ...skippedTemplates.map(({ id, reason }) => `Template ${id} was skipped. ${reason}`),
    ];
  },
  async evaluate(folder: string, questions: string, out: string): Promise<string[]> {
    const { evaluate } = await import("../evaluate/evaluate.ts");
    const { stopped } = await inCatalog(folder, (catalog) =>
      evaluate(catalog, [questions], {
        out,
        onProgress: ({ finished, questions }) => tellProgress(finished, questions),
      }),
    );
    if (stopped) throw new CatatqaError(stopped.code, stopped.message);
    return [];
  },
  async report(folders: string[], names: string[]): Promise<string> {
    const { renderReport } = await import("../report/report.ts");
    return renderReport(folders, { names });
  },
};

export type Jobs = typeof JOBS;
export type JobOutcome = { result: unknown } | { code: string; message: string; problems?: Problem[] };
export type JobProgress = { done: number; total: number };

function tellProgress(done: number, total: number): void {
  process.send?.({ done, total } satisfies JobProgress);
}

async function inCatalog<T>(folder: string, work: (catalog: Catalog) => Promise<T>): Promise<T> {
  const catalog = await Catalog.open(folder);
  return work(catalog).finally(() => catalog.close());
}
