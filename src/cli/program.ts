import { Command } from "commander";
import { VERSION } from "../support/version.ts";

/** Each command lives in `commands/NAME.ts`, which exports `define`. */
export const COMMANDS: Record<string, string> = {
  demo: "Run the whole loop on bundled example tables",
  add: "Add files, folders or Trino tables to the catalog",
  refresh: "Read changed sources again, and take in a stacked folder's new files",
  extract: "Print the tables of a paper as they are found",
  tables: "List the tables, or describe one",
  settle: "List the doubts about how tables were read, or settle one",
  rename: "Rename a table, with its annotations and templates",
  remove: "Remove tables from the catalog",
  annotate: "Draft or edit what tables and columns mean",
  derive: "Define a column from a table's other columns",
  export: "Write a table or the annotations to a file",
  ask: "Answer a question, with its source rows",
  study: "Run saved questions again, into a report of what changed",
  templates: "Draft, import and review question templates",
  generate: "Generate a benchmark from the tables",
  stats: "Count a question set and its tables",
  audit: "Check the answers and wording of a question set",
  download: "Fetch the published CataTQA data",
  eval: "Measure a solver or model on a question set",
  rescore: "Score a run again, with no model calls",
  compare: "Compare two runs question by question",
  report: "Write runs as one HTML report",
  serve: "Open the browser workbench and HTTP API",
  mcp: "Serve the catalog to an assistant over MCP",
  doctor: "Verify the catalog and this machine",
};

/** The command line. Only the named commands are loaded, which keeps start-up short. */
export async function createProgram(load: readonly string[]): Promise<Command> {
  const program = new Command("catatqa")
    .description("Question answering over scientific tables")
    .version(VERSION)
    .showHelpAfterError("Run it with --help to see the options.")
    .exitOverride();
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (!load.includes(name)) continue;
    const module: { define(command: Command): void } = await import(`./commands/${name}.js`);
    module.define(command);
    command.option("--catalog <folder>", "the catalog (default: $CATATQA_CATALOG, else ./.catatqa)");
    command.option("--json", "print JSON");
  }
  return program;
}
