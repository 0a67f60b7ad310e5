import { once } from "node:events";
import type { Command } from "commander";
import type { ServeOptions } from "../../server/serve.ts";
import { type CommonOptions, repeated, wholeNumber, withCatalog } from "../options.ts";
import { notify, print } from "../output.ts";

type Options = CommonOptions & Omit<ServeOptions, "runs" | "token"> & { runs?: string[] };

export function define(command: Command): void {
  command
    .option("--port <number>", "the port, or 0 for any free one", wholeNumber(0, 65_535), 7341)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--allow-host <name>", "another name to answer to, such as a proxy's (repeatable)", repeated)
    .option("--templates <file>", "the templates to review (default: the catalog's own)")
    .option("--runs <folder>", "a run, or a folder that holds runs (repeatable; default: this folder)", repeated)
    .option("--timeout <seconds>", "stop a query after this long", wholeNumber(1, 3600), 30)
    .option("--max-upload <megabytes>", "refuse a larger file", wholeNumber(1), 2000)
    .addHelpText(
      "after",
      "\nEvery request needs the token: $CATATQA_TOKEN, else a new one, which the printed link carries.",
    )
    .action(serve);
}

async function serve(options: Options): Promise<void> {
  const { startServer } = await import("../../server/serve.ts");
  await withCatalog(
    options,
    async (catalog) => {
      const settings = { ...options, runs: options.runs ?? ["."], token: process.env.CATATQA_TOKEN || undefined };
      const { url, token, link, close } = await startServer(catalog, settings);
      const stopped = Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      print(options.json ? JSON.stringify({ url, token }) : `The workbench is at ${link}`);
      notify(`It serves ${catalog.folder}. Press Ctrl-C to stop.`);
      await stopped;
      await close();
    },
    { mayBeNew: true },
  );
}
