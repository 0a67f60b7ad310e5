import { createInterface } from "node:readline";
import { checkTemplates } from "../benchmark/templates/examples.ts";
import { editTemplate, setStatus } from "../benchmark/templates/review.ts";
import type { Template } from "../benchmark/templates/template.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { CatatqaError } from "../support/errors.ts";
import { notify, printable } from "./output.ts";
import { templateText } from "./template-text.ts";

export interface ReviewTally {
  approved: number;
  edited: number;
  rejected: number;
  left: number;
}

/** Reads one line, or undefined when the input has ended. `start` is text for the person to change. */
type Ask = (prompt: string, start?: string) => Promise<string | undefined>;
type Verdict = "approved" | "edited" | "rejected" | "skipped" | "quit";

/** Shows each template and takes a verdict from standard input. Each is saved at once, so stopping loses nothing. */
export async function reviewInTerminal(
  catalog: Catalog,
  templates: readonly Template[],
  file?: string,
): Promise<ReviewTally> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal
    .on("SIGINT", () => terminal.close())
    .on("close", () => {
      isOpen = false;
    });
  const ask: Ask = async (prompt, start) => {
    if (isOpen) {
      terminal.setPrompt(prompt);
      terminal.prompt();
      if (start && terminal.terminal) terminal.write(printable(start).replace(/\s+/g, " "));
    }
    return (await lines.next()).value?.trim();
  };
  const tally: ReviewTally = { approved: 0, edited: 0, rejected: 0, left: templates.length };
  try {
    for (const [at, template] of templates.entries()) {
      for (const checked of await checkTemplates(catalog, [template]))
        notify(`\n${at + 1} of ${templates.length}: ${templateText(checked)}\n`);
      const verdict = await decide(catalog, template, ask, file);
      if (verdict === "quit") break;
      if (verdict === "skipped") continue;
      tally[verdict]++;
      tally.left--;
    }
  } finally {
    terminal.close();
  }
  return tally;
}

async function decide(catalog: Catalog, { id, text }: Template, ask: Ask, file?: string): Promise<Verdict> {
  for (;;) {
    const choice = (await ask("[a]pprove, [e]dit, [r]eject, [s]kip or [q]uit? "))?.toLowerCase() ?? "q";
    try {
      if (/^q(uit)?$/.test(choice)) return "quit";
      if (/^s(kip)?$/.test(choice)) return "skipped";
      if (/^(a(pprove)?|r(eject)?)$/.test(choice)) {
        const status = choice.startsWith("a") ? "approved" : "rejected";
        await setStatus(catalog, [id], status, { file });
        return status;
      }
      const edited = /^e(dit)?$/.test(choice) && (await ask("New text: ", text));
      if (!edited) continue;
      notify(`\n${templateText(await editTemplate(catalog, id, { text: edited }, { file }))}`);
      return "edited";
    } catch (error) {
      if (!(error instanceof CatatqaError && error.code === "invalid_template")) throw error;
      notify(error.message);
    }
  }
}
