import { type Command, Option } from "commander";
import { refreshedText } from "../../ingest/refresh-words.ts";
import { describePlan } from "../../plan/describe.ts";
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
        const out = options.out ?? `${(file ?? "study").replace(/\.ya?ml$/i, "")}.html`;
        const { answers, refreshed } = await runStudy(catalog, {
          file,
          out,
          force: options.force,
          refresh: options.refresh,
          onProgress: progress.update,
        }).finally(progress.done);
        for (const table of refreshed?.tables ?? []) notify(refreshedText(table));
        for (const { file, reason } of refreshed?.skipped ?? []) notify(`Skipped: ${file}: ${reason}`);
        for (const { file, message } of refreshed?.failures ?? []) notify(`catatqa: ${file}: ${message}`);
        const lines = answers.map(({ name, status, now, before }) => [
          name,
          status,
          now?.answer,
          status === "changed" ? before?.answer : "",
        ]);
        if (options.json) printJson({ report: out, answers, refreshed });
        else print(`${textTable(["name", "status", "answer", "before"], lines, 60)}\n\nWrote ${out}.`);
        for (const warning of new Set(answers.flatMap(({ warnings }) => warnings))) notify(`Note: ${warning}`);
        for (const { name, problem } of answers) if (problem) notify(`catatqa: ${name}: ${problem}`);
        if (refreshed?.failures.length || answers.some(({ problem }) => problem)) process.exitCode = 1;
      }),
    );
}
