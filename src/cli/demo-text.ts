import { relative } from "node:path";
import { TYPE_NAMES, TYPE_OF_TOOL } from "../benchmark/record.ts";
import type { DemoPaths, DemoStep } from "../demo/demo.ts";
import { HEADLINE_METRICS, METRIC_NAMES } from "../evaluate/metrics.ts";
import { TOOLS } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { formatReply } from "./reply-text.ts";
import { textTable } from "./text-table.ts";

const ABILITIES = HEADLINE_METRICS.filter((metric) => metric !== "code_runs");

export const SELF_CHECK =
  "This score is a self-check: the built-in reader is answering this project's own templates.\n" +
  "It shows that the loop works, and not how well other people's questions are read.";

function indented(text: string): string {
  return text.replace(/^(?=.)/gm, "   ");
}

function section(title: string, ...parts: string[]): string {
  return `${[title, ...parts.map(indented)].join("\n\n")}\n`;
}

export function formatDemoStep(done: DemoStep, paths: DemoPaths): string {
  switch (done.step) {
    case "add": {
      const rows = done.tables.map(({ name, rows, columns, field }) => [name, rows, columns.length, field]);
      return section(
        `1. Add tables, from ${paths.tables}`,
        textTable(["table", "rows", "columns", "field"], rows),
        "The synthetic tables are invented by a seeded script, and are not measurements.\nThe element table is real, from the periodic-table package.",
      );
    }
    case "generate": {
      const shortestFirst = done.records.toSorted((a, b) => a.question.length - b.question.length);
      const examples = TOOLS.flatMap((tool) => {
        const record = shortestFirst.find((one) => one.tool === tool);
        return record ? [`${TYPE_NAMES[TYPE_OF_TOOL[tool]].padEnd(23)}${record.question}`] : [];
      });
      return section(
        `2. Generate ${counted(done.records.length, "question")}, into ${paths.questions}`,
        examples.join("\n"),
      );
    }
    case "evaluate": {
      const scores = ABILITIES.map((metric) => done.summary.overall[metric]?.toFixed(2));
      const table = textTable(
        ABILITIES.map((metric) => METRIC_NAMES[metric]),
        [scores],
      );
      return section(`3. Evaluate the built-in reader, into ${paths.run}`, table, SELF_CHECK);
    }
    case "ask":
      return section(
        "4. Ask",
        ...done.replies.map(({ question, reply }) => `> ${question}\n\n${indented(formatReply(reply))}`),
      );
  }
}

function quoted(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : `"${path}"`;
}

/** How this user starts the command, which is on the PATH only after a global install. */
function programName(): string {
  const script = process.argv[1] ?? "";
  if (process.env.npm_command === "exec") return "npx catatqa";
  return script.endsWith(".js") ? `node ${quoted(relative(".", script))}` : "catatqa";
}

export function formatNextSteps(paths: DemoPaths): string {
  const catalog = `--catalog ${quoted(paths.catalog)}`;
  const steps = [
    ["Ask a question of your own", `ask "Which element has the highest density?" ${catalog}`],
    ["Open the workbench in a browser", `serve ${catalog}`],
    ["Check the generated questions", `audit ${quoted(paths.questions)} ${catalog}`],
    ["Write the run as a report", `report ${quoted(paths.run)} --out report.html`],
    ["Start a catalog of your own tables", "add YOUR_FILE.csv"],
  ];
  return section("Try next", steps.map(([purpose, command]) => `# ${purpose}\n${programName()} ${command}`).join("\n"));
}
