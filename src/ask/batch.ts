import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { CatatqaError } from "../support/errors.ts";
import { readJsonLines } from "../support/files.ts";
import { type AskOptions, ask } from "./ask.ts";
import { declined, type Reply } from "./reply.ts";

const lineSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  question: z.string(),
  table: z.string().nullish(),
});

/** Replies to each line of a JSON Lines file, in order. A line without an id gets its line number. */
export async function* askBatch(
  catalog: Catalog,
  file: string,
  options: AskOptions = {},
): AsyncGenerator<Reply & { id: string | number }> {
  for await (const { line, value } of readJsonLines(file, lineSchema)) {
    const reply = await ask(catalog, value.question, { ...options, table: value.table ?? options.table }).catch(
      (error) => {
        // One line's wrong table name is no reason to lose the other replies.
        const isOwnFault = value.table && error instanceof CatatqaError && error.code === "unknown_table";
        return isOwnFault ? declined("unanswerable", error.message) : Promise.reject(error);
      },
    );
    yield { id: value.id ?? line, ...reply };
  }
}
