import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Catalog } from "../../catalog/catalog.ts";
import { type ForceOption, writeOutputs } from "../../output/outputs.ts";
import { CatatqaError } from "../../support/errors.ts";
import type { Reply } from "../reply.ts";
import { type ExportFormat, type ExportOptions, exportAnswer, exportFormatOf } from "./export.ts";

export interface WriteAnswerOptions extends Omit<ExportOptions, "isFile">, ForceOption {
  /** The default goes by the file's ending. */
  format?: ExportFormat;
}

/** Writes a reply's whole answer as CSV, xlsx, Markdown, LaTeX or JSON. */
export async function writeAnswer(
  catalog: Catalog,
  reply: Reply,
  path: string,
  { format = exportFormatOf(path), force, ...options }: WriteAnswerOptions = {},
): Promise<void> {
  if (reply.status !== "answered") throw new CatatqaError("no_answer", `There is nothing to export. ${reply.reason}`);
  const content = (file: string): Promise<void> =>
    pipeline(exportAnswer(catalog, reply, format, { ...options, isFile: true }), createWriteStream(file));
  await writeOutputs([{ path, content }], { catalog, force });
}
