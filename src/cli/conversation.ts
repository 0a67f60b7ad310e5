import { createInterface } from "node:readline";
import { editAnnotations } from "../annotate/edit.ts";
import { type AskOptions, ask, following } from "../ask/ask.ts";
import type { Reply } from "../ask/reply.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { columnOf } from "../catalog/table.ts";
import { CatatqaError } from "../support/errors.ts";
import { notify, print } from "./output.ts";

const WELCOME =
  'Ask a question, then follow it up: "and at 300 °C?", "median instead", "split by support". Ctrl-D ends.';

/** Answers each line of standard input, with the line before as its context. */
export async function converse(catalog: Catalog, settings: AskOptions, show: (reply: Reply) => void): Promise<void> {
  const { isTTY } = process.stdin;
  const lines = createInterface({
    input: process.stdin,
    ...(isTTY && { output: process.stdout }),
    prompt: "? ",
    historySize: 1000,
  });
  let context: AskOptions = {};
  let last: { question: string; context: AskOptions; reply: Reply } | undefined;
  const turn = async (text: string): Promise<void> => {
    if (text === "keep" && last?.reply.aliases) return keep(catalog, last.reply.aliases);
    const isOffer =
      last &&
      last.reply.status !== "answered" &&
      /^[1-9]$/.test(text) &&
      Number(text) <= last.reply.alternatives.length;
    const asked =
      last && isOffer ? { ...last, reading: Number(text) } : { question: text, context, reading: undefined };
    const reply = await ask(catalog, asked.question, { ...settings, ...asked.context, reading: asked.reading });
    last = { question: asked.question, context: asked.context, reply };
    context = following(reply);
    show(reply);
    if (reply.aliases) notify('Type "keep" to save that as an alias.');
    else if (reply.status !== "answered" && reply.alternatives.some(({ settles }) => !settles))
      notify("Type a reading's number to run it.");
  };
  if (isTTY) notify(WELCOME);
  lines.prompt();
  for await (const line of lines) {
    const text = line.trim();
    if (/^(exit|quit)$/.test(text)) break;
    if (text !== "")
      await turn(text).catch((error) =>
        error instanceof CatatqaError && isTTY ? notify(error.message) : Promise.reject(error),
      );
    if (isTTY) print();
    lines.prompt();
  }
  lines.close();
}

async function keep(catalog: Catalog, aliases: NonNullable<Reply["aliases"]>): Promise<void> {
  for (const { table, column, alias } of aliases) {
    const known = columnOf(catalog.table(table), column).annotation.aliases ?? [];
    await editAnnotations(catalog, table, { columns: { [column]: { aliases: [...new Set([...known, alias])] } } });
    notify(`"${alias}" now names ${column}.`);
  }
}
