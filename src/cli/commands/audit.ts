import { once } from "node:events";
import { join } from "node:path";
import type { Command } from "commander";
import { audit } from "../../benchmark/audit/audit.ts";
import type { Finding } from "../../benchmark/audit/finding.ts";
import { counted, listed, shortened } from "../../support/words.ts";
import { formatAudit, formatFinding } from "../audit-text.ts";
import { addModelOptions, type ModelFlags, modelFrom } from "../model-options.ts";
import { type CommonOptions, forceOption, withCatalog } from "../options.ts";
import { notify, print, printableJson, startProgress } from "../output.ts";

const SHOWN_OF_A_KIND = 3;

interface Options extends CommonOptions, ModelFlags {
  fix?: string;
  force?: boolean;
  strict?: boolean;
  all?: boolean;
  wording: boolean;
}

export function define(command: Command): void {
  command
    .argument("<files...>", "question files, a JSON record a line")
    .option("--fix <file>", "write a corrected copy, and set aside what cannot be repaired")
    .addOption(forceOption())
    .option("--strict", "exit with status 1 if there is any finding, or a table that the catalog lacks")
    .option("--all", `print every finding, not ${SHOWN_OF_A_KIND} of each kind`)
    .option("--no-wording", "check the answers only");
  addModelOptions(command, "read the wording back with this model").action((files: string[], options: Options) =>
    withCatalog(options, async (catalog) => {
      const model = await modelFrom(options, { cacheFolder: join(catalog.folder, "cache") });
      const progress = startProgress();
      const printer = options.json
        ? jsonPrinter()
        : textPrinter(options.all ? Number.POSITIVE_INFINITY : SHOWN_OF_A_KIND);
      let unread = 0;
      const summary = await audit(catalog, files, {
        fix: options.fix,
        force: options.force,
        wording: options.wording,
        model,
        onUnread: () => unread++,
        onProgress: (records) => progress.update(`Checked ${counted(records, "record")}`),
        async onFinding(finding) {
          if (options.strict) process.exitCode = 1;
          progress.done();
          printer.add(finding);
          if (process.stdout.writableNeedDrain) await once(process.stdout, "drain");
        },
      }).finally(progress.done);
      printer.end(summary);
      const unknown = summary.withoutData.filter((name) => !catalog.tables.some((table) => table.name === name));
      if (options.strict && unknown.length > 0) {
        notify(`catatqa: --strict fails, since the catalog lacks ${shortened(listed(unknown), 80)}. Check --catalog.`);
        process.exitCode = 1;
      }
      if (unread > 0)
        notify(
          `The model gave no usable reading of ${counted(unread, "wording")}, which had only the built-in checks.`,
        );
    }),
  );
}

interface Printer {
  add(finding: Finding): void;
  end(summary: Parameters<typeof formatAudit>[0]): void;
}

/** Writes one JSON object piece by piece, so that the findings are never all in memory. */
function jsonPrinter(): Printer {
  let count = 0;
  const opening = '{\n  "findings": [';
  return {
    add: (finding) =>
      process.stdout.write(`${count++ === 0 ? opening : ","}\n    ${printableJson(JSON.stringify(finding))}`),
    end: (summary) =>
      process.stdout.write(
        `${count === 0 ? opening : "\n  "}],${printableJson(JSON.stringify(summary, null, 2)).slice(1)}\n`,
      ),
  };
}

function textPrinter(most: number): Printer {
  const counts = new Map<string, number>();
  return {
    add(finding) {
      const count = (counts.get(finding.kind) ?? 0) + 1;
      counts.set(finding.kind, count);
      if (count <= most) print(formatFinding(finding));
    },
    end(summary) {
      if ([...counts.values()].some((count) => count > most)) print("… and more, which --all prints.");
      print(`${counts.size > 0 ? "\n" : ""}${formatAudit(summary)}`);
    },
  };
}
