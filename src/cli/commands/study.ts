import { type Command, Option } from "commander";
import { refreshTables } from "../../ingest/refresh.ts";
import { refreshedText } from "../../ingest/refresh-words.ts";
import { describePlan } from "../../plan/describe.ts";
import { planTables } from "../../plan/parts.ts";
import { runStudy } from "../../study/run.ts";
import { removeFromStudy } from "../../study/save.ts";
import { readStudy } from "../../study/study-file.ts";
import { type CommonOptions, forceOption, withCatalog } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";
import { textTable } from "../text-table.ts";

interface Options extends CommonOptions {
  out?: string;
  refresh?: boolean;
  list?: boolean;
  remove?: string;
  force?: boolean;
}

export function define(command: Command): void {
  command
    .argument("[file]", "the study (default: study.yaml in the catalog's folder)")
    .option("--out <file>", "the report (default: the study's name with .html)")
    .option("--refresh", "first read the changed sources of its tables again")
    .addOption(new Option("--list", "list its questions, and run none").conflicts(["out", "refresh"]))
    .addOption(new Option("--remove <name>", "take a question out, and run none").conflicts(["out", "refresh"]))
    .addOption(forceOption())
    .action((file: string | undefined, options: Options) =>
      withCatalog(options, async (catalog) => {
        if (options.remove !== undefined) await removeFromStudy(catalog, options.remove, file);
        const { questions } = await readStudy(catalog, file);
        if (options.list || options.remove !== undefined) {
          const lines = questions.map(({ name, plan, last }) => [name, describePlan(plan), last?.answer]);
          return options.json
            ? printJson({ questions })
            : print(
                lines.length > 0
                  ? textTable(["name", "reading", "last answer"], lines, 70)
                  : "The study has no questions.",
              );
        }
        const progress = startProgress();
        if (options.refresh) {
          const used = questions.flatMap(({ plan }) => planTables(plan));
          const tables = catalog.tables.flatMap(({ name, data }) =>
            used.includes(name) && data?.kind === "parquet" ? name : [],
          );
          const refreshed = await refreshTables(catalog, { tables, onProgress: progress.update });
          for (const table of refreshed.tables) notify(refreshedText(table));
          for (const { file, message } of refreshed.failures) notify(`catatqa: ${file}: ${message}`);
          if (refreshed.failures.length > 0) process.exitCode = 1;
        }
        const out = options.out ?? `${(file ?? "study").replace(/\.ya?ml$/i, "")}.html`;
        const { answers } = await runStudy(catalog, {
          file,
          out,
          force: options.force,
          onProgress: progress.update,
        }).finally(progress.done);
        const lines = answers.map(({ name, status, now, before }) => [
          name,
          status,
          now?.answer,
          status === "changed" ? before?.answer : "",
        ]);
        if (options.json) printJson({ report: out, answers });
        else print(`${textTable(["name", "status", "answer", "before"], lines, 60)}\n\nWrote ${out}.`);
        for (const warning of new Set(answers.flatMap(({ warnings }) => warnings))) notify(`Note: ${warning}`);
        for (const { name, problem } of answers) if (problem) notify(`catatqa: ${name}: ${problem}`);
        if (answers.some(({ problem }) => problem)) process.exitCode = 1;
      }),
    );
}
