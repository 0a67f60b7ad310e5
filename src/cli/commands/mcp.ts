import type { Command } from "commander";
import { type CommonOptions, wholeNumber, withCatalog } from "../options.ts";

export function define(command: Command): void {
  command
    .option("--timeout <seconds>", "stop a call after this long", wholeNumber(1, 3600), 30)
    .action(async (options: CommonOptions & { timeout: number }) => {
      const { serveMcp } = await import("../../server/mcp/server.ts");
      await withCatalog(options, (catalog) => serveMcp(catalog, options.timeout));
    });
}
