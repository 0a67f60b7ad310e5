import { z } from "zod";
import { readRecords } from "../benchmark/record-file.ts";
import { digestOf } from "../output/ledger.ts";
import { NoResult } from "../solvers/attempt.ts";
import type { OpenSolver } from "../solvers/open-solver.ts";
import type { Solution } from "../solvers/solver.ts";
import { toAnswer } from "../solvers/to-answer.ts";
import { CatatqaError } from "../support/errors.ts";
import { readJsonLines } from "../support/files.ts";
import { parsePythonJson } from "../support/validate.ts";

const lineSchema = z.object({
  id: z.union([z.string(), z.number()], 'each line needs the "id" of its question').transform(String),
  answer: z.unknown().refine((answer) => answer !== undefined, 'each line needs an "answer", which is null for none'),
});

/** Answers that were made elsewhere, as a solver. A question that has none counts as wrong. */
export async function openPredictions(path: string, files: readonly string[]): Promise<OpenSolver> {
  const answers = new Map<string, unknown>();
  for await (const { line, value } of readJsonLines(path, lineSchema, parsePythonJson)) {
    if (answers.has(value.id))
      throw new CatatqaError(
        "invalid_input",
        `${path} line ${line} answers "${value.id}" again. Keep one answer for each id.`,
      );
    answers.set(value.id, value.answer);
  }
  const questions = new Map<string, string>();
  for await (const { id, question, file, line } of readRecords(files)) {
    if ((questions.get(id) ?? question) !== question)
      throw new CatatqaError(
        "invalid_input",
        `${file} line ${line} has the id "${id}" of another question. Give each its own.`,
      );
    questions.set(id, question);
  }
  const unknownIds = [...answers.keys()].filter((id) => !questions.has(id)).length;
  if (unknownIds === answers.size && questions.size > 0) {
    const remedy = `The questions have ids such as "${questions.keys().next().value}".`;
    throw new CatatqaError("invalid_input", `${path} answers none of these questions. ${remedy}`);
  }
  const solve = (_: unknown, { id }: { id: string }): Solution => {
    const answer = answers.get(id);
    if (answer === undefined || (typeof answer === "string" && answer.trim() === ""))
      throw new NoResult("empty", "The predictions have no answer to it.");
    return answer === null ? { declined: "The prediction is null." } : { answer: toAnswer(answer) };
  };
  return {
    name: "predictions",
    solver: { solve, isClosedBook: true },
    usesModel: false,
    sources: { predictions: await digestOf(path) },
    parameters: unknownIds > 0 ? { unknownIds } : {},
  };
}
