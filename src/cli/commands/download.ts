import { relative } from "node:path";
import { type Command, Option } from "commander";
import { DATASETS, type DownloadOptions, download, sizeInWords } from "../../benchmark/download/download.ts";
import { PARTS } from "../../benchmark/download/select.ts";
import { counted, listed } from "../../support/words.ts";
import { type CommonOptions, forceOption } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";
import { textTable } from "../text-table.ts";

interface Options extends CommonOptions, Pick<DownloadOptions, "only" | "hubUrl" | "revision" | "list" | "force"> {
  out: string;
  table?: string[];
  dataset?: string[];
}

export function define(command: Command): void {
  command
    .option("--out <folder>", "where the files go", "catatqa-data")
    .addOption(new Option("--only <parts...>", "fetch only these parts").choices(PARTS))
    .option("--table <names...>", "fetch only these tables, with the annotations")
    .option("--list", "show the files and their sizes, and fetch nothing")
    .option("--dataset <names...>", `other datasets than ${listed(DATASETS)}`)
    .option("--revision <name>", "a branch, tag or commit (default: main)")
    .option("--hub-url <url>", "a mirror of the hub (default: $HF_ENDPOINT, else Hugging Face)")
    .addOption(forceOption())
    .action(async (options: Options) => {
      const progress = startProgress();
      const files = await download(options.out, {
        ...options,
        tables: options.table,
        datasets: options.dataset,
        onWait: (seconds) => notify(`The hub limits requests. Waiting ${seconds} s.`),
        onProgress: ({ path, bytes, total }) =>
          progress.update(`${sizeInWords(bytes)} of ${sizeInWords(total)}: ${path}`),
      }).finally(progress.done);
      if (options.json) return printJson({ files });
      const rows = files.map((file) => [
        relative(options.out, file.path),
        file.part,
        sizeInWords(file.bytes),
        file.status,
      ]);
      print(textTable(["file", "part", "size", "status"], rows, 100));
      const size = sizeInWords(files.reduce((sum, { bytes }) => sum + bytes, 0));
      print(`\n${counted(files.length, "file")}, ${size}${options.list ? "" : `, in ${options.out}`}.`);
      if (!options.list && files.some(({ part }) => part === "tables" || part === "annotations")) {
        print('Next, give "catatqa add" the folder that holds the tables and their annotations.');
      }
    });
}
