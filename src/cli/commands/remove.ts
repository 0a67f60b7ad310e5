import type { Command } from "commander";
import { listed } from "../../support/words.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command.argument("<names...>", "the tables").action((names: string[], options: CommonOptions) =>
    withCatalog(options, async (catalog) => {
      await catalog.remove(...names);
      if (options.json) printJson({ removed: names });
      else print(`Removed ${listed(names)}.`);
    }),
  );
}
