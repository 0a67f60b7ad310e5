import type { Command } from "commander";
import { z } from "zod";
import { type AskOptions, ask, askPlan } from "../../ask/ask.ts";
import { askBatch } from "../../ask/batch.ts";
import type { Reply } from "../../ask/reply.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { figureSpecSchema } from "../../figure/spec.ts";
import { parsePlan } from "../../plan/plan.ts";
import { CatatqaError } from "../../support/errors.ts";
import { readJson } from "../../support/files.ts";
import { counted } from "../../support/words.ts";
import { addOutputOptions, checkOutputs, type OutputFlags, printExport, writeAll } from "../answer-outputs.ts";
import { addModelOptions, type ModelFlags, modelFrom } from "../model-options.ts";
import { type CommonOptions, wholeNumber, withCatalog } from "../options.ts";
import { print, printJson, printPart, startProgress } from "../output.ts";
import { formatReply } from "../reply-text.ts";

interface Options extends CommonOptions, ModelFlags, OutputFlags {
  table?: string;
  reading?: number;
  batch?: string;
  plan?: string;
  limit?: number;
  explain?: boolean;
}

export function define(command: Command): void {
  addModelOptions(command, "a model to propose the plan")
    .argument("[question]", "the question, in quotes; leave it out for a conversation")
    .option("--table <name>", "answer from this table alone")
    .option("--reading <n>", "run one of the readings that the question is offered", wholeNumber(1))
    .option(
      "--batch <file>",
      'answer JSON lines of {"id", "question" or "plan", "table"?, "after"?, "reading"?}, one reply a line',
    )
    .option("--plan <file>", "run a saved plan, or the plan of a saved reply")
    .option("--limit <n>", "the most rows in an answer (default: 10000)", wholeNumber(1))
    .option("--explain", "add the SQL and the runners-up");
  addOutputOptions(command).action(async (question: string | undefined, options: Options) => {
    const given = [question, options.batch, options.plan].filter((one) => one !== undefined).length;
    if (given > 1 || (given === 0 && (options.format || options.reading))) {
      throw new CatatqaError("usage", "Give one of a question in quotes, --batch FILE or --plan FILE.");
    }
    if (options.batch !== undefined && options.format && options.format !== "json") {
      throw new CatatqaError("usage", "--batch writes JSON lines. Leave --format out, or ask one question.");
    }
    checkOutputs(options, given === 1 && options.batch === undefined);
    const { table, reading, limit } = options;
    const settings: AskOptions = {
      table,
      reading,
      limit,
      wantsFigure: options.figure !== undefined,
      model: await modelFrom(options),
    };
    await withCatalog(options, async (catalog) => {
      catalog.warmUp();
      if (options.batch !== undefined) return printBatch(catalog, options.batch, settings);
      if (given === 0) {
        const { converse } = await import("../conversation.ts");
        return converse(catalog, settings, (reply) =>
          print(options.json ? JSON.stringify(reply) : formatReply(reply, { ...options, isConversation: true })),
        );
      }
      const reply = await (options.plan === undefined
        ? ask(catalog, question ?? "", settings)
        : runSaved(catalog, options.plan, settings));
      if (options.format && options.out === undefined) await printExport(catalog, reply, question, options);
      else if (options.json) printJson(reply);
      else print(formatReply(reply, options));
      await writeAll(catalog, reply, question, options);
    });
  });
}

async function runSaved(catalog: Catalog, file: string, settings: AskOptions): Promise<Reply> {
  const saved = await readJson(file, z.looseObject({ figure: figureSpecSchema.optional() }));
  return { ...(await askPlan(catalog, parsePlan(saved.plan ?? saved, file), settings)), figure: saved.figure };
}

async function printBatch(catalog: Catalog, file: string, settings: AskOptions): Promise<void> {
  const progress = startProgress();
  let done = 0;
  const failures: string[] = [];
  for await (const reply of askBatch(catalog, file, settings)) {
    await printPart(`${JSON.stringify(reply)}\n`, "json");
    progress.update(`${counted(++done, "question")} done`);
    if (reply.failed) failures.push(reply.reason ?? "");
  }
  progress.done();
  if (failures.length > 0)
    throw new CatatqaError("remote", `${counted(failures.length, "question")} failed. ${failures[0]}`);
}
