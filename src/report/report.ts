import { extname, join } from "node:path";
import { RUN_FILES } from "../evaluate/run-format.ts";
import { type OutputOptions, writeOutputs } from "../output/outputs.ts";
import { CatatqaError } from "../support/errors.ts";
import { buildReport, type Report } from "./contents.ts";
import { svgFile } from "./figures/drawing.ts";
import { renderPage } from "./page/page.ts";
import type { ReportOptions } from "./runs.ts";
import { scoresAsCsv, TABLE_FORMATS } from "./tables/formats.ts";

export type { ReportOptions };

export interface ReportTargets extends Pick<OutputOptions, "catalog" | "force"> {
  /** One file: the page, or by the extension `.md`, `.tex` or `.csv` its tables. */
  out?: string;
  /** A folder for each table as Markdown, CSV and LaTeX, and each figure as SVG. */
  exportFolder?: string;
}

/** Runs, finished or not, as one HTML page that works offline. */
export async function renderReport(folders: readonly string[], options: ReportOptions = {}): Promise<string> {
  return renderPage(await buildReport(folders, options), options.questions ?? true);
}

/** Writes a report's files, and gives their paths with what a reader must know about the scores. */
export async function writeReport(
  folders: readonly string[],
  { out, exportFolder, catalog, force, ...options }: ReportTargets & ReportOptions,
): Promise<{ files: string[]; warnings: string[] }> {
  if (out === undefined && exportFolder === undefined) {
    throw new CatatqaError("usage", "Say where the report goes: --out FILE.html, --export FOLDER, or both.");
  }
  const extension = extname(out ?? "")
    .slice(1)
    .toLowerCase();
  if (/^(svg|png|pdf|jsonl?|xlsx|docx)$/.test(extension)) {
    throw new CatatqaError(
      "usage",
      `--out writes .html, .md, .tex or .csv, not .${extension}. For figures, use --export.`,
    );
  }
  const report = await buildReport(folders, options);
  const files = new Map<string, string>();
  if (out !== undefined) files.set(out, oneFile(report, extension, options));
  if (exportFolder !== undefined) {
    for (const [name, content] of exportsOf(report)) files.set(join(exportFolder, name), content);
  }
  const inputs = folders.flatMap((folder) => RUN_FILES.map((name) => join(folder, name)));
  await writeOutputs(
    [...files].map(([path, content]) => ({ path, content })),
    { catalog, force, inputs },
  );
  return { files: [...files.keys()], warnings: report.warnings };
}

function oneFile(report: Report, extension: string, options: ReportOptions): string {
  if (extension === "csv") return scoresAsCsv(report.scores);
  if (extension !== "md" && extension !== "tex") return renderPage(report, options.questions ?? true);
  return [...report.scores, ...report.counts].map(TABLE_FORMATS[extension].write).join("\n");
}

function* exportsOf({ scores, counts, figures }: Report): Generator<[name: string, content: string]> {
  for (const table of [...scores, ...counts]) {
    for (const [extension, { write }] of Object.entries(TABLE_FORMATS))
      yield [`${table.id}.${extension}`, write(table)];
  }
  for (const { id, title, drawing } of figures) yield [`${id}.svg`, svgFile(drawing, title)];
}
