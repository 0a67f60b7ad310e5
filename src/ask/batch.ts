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

/** `failed` marks a line whose cluster gave an error, so that asking it again may answer it. */
export type BatchReply = Reply & { id: string | number; failed?: true };

/** Replies to each line of a JSON Lines file, in order. A line without an id gets its line number. */
export async function* askBatch(catalog: Catalog, file: string, options: AskOptions = {}): AsyncGenerator<BatchReply> {
  for await (const { line, value } of readJsonLines(file, lineSchema)) {
    const reply = await ask(catalog, value.question, { ...options, table: value.table ?? options.table }).catch(
      (error) => {
        // One line's wrong table name or absent cluster is no reason to lose the other replies.
        if (!(error instanceof CatatqaError)) throw error;
        if (error.code === "remote") return { ...declined("unanswerable", error.message), failed: true as const };
        if (value.table && error.code === "unknown_table") return declined("unanswerable", error.message);
        throw error;
      },
    );
    yield { id: value.id ?? line, ...reply };
  }
}
