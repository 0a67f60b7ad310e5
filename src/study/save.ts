import { isDeepStrictEqual } from "node:util";
import type { Reply } from "../ask/reply.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { FigureSpec } from "../figure/spec.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { lastOf } from "./last-answer.ts";
import { changeStudy, studyPath } from "./study-file.ts";

const LONGEST_NAME = 200;

export interface SaveOptions {
  /** The study's file. The default is `study.yaml` in the catalog's folder. */
  file?: string;
  /** The words that were asked, as a label. */
  question?: string;
  /** Changes to its figure. */
  figure?: FigureSpec;
  /** Lets another plan take the place of a saved one. */
  replace?: boolean;
}

/** Keeps a reply's plan under a name, so that its meaning stays whatever becomes of the reader. Gives the study's file. */
export async function saveToStudy(
  catalog: Catalog,
  given: string,
  reply: Reply,
  { file, question, figure, replace }: SaveOptions = {},
): Promise<string> {
  const [name, { plan }] = [given.trim(), reply];
  if (name === "" || name.length > LONGEST_NAME || /\p{Cc}/u.test(name))
    throw new CatatqaError("usage", `A question's name is one line of 1 to ${LONGEST_NAME} characters. Give another.`);
  if (!plan || (reply.status !== "answered" && reply.status !== "no_match"))
    throw new CatatqaError(
      "no_answer",
      `Nothing was saved, since the question has no one reading that runs. ${reply.reason}`,
    );
  const choices = [reply.figure, figure]
    .flatMap((one) => Object.entries(one ?? {}))
    .filter(([, value]) => value !== undefined);
  const entry = {
    name,
    question,
    plan,
    figure: choices.length > 0 ? Object.fromEntries(choices) : undefined,
    last: await lastOf(catalog, reply),
  };
  await changeStudy(catalog, file, ({ entries, put }) => {
    const old = entries.find((one) => one.name === name);
    if (old && !replace && !isDeepStrictEqual(JSON.parse(JSON.stringify(plan)), old.plan))
      throw new CatatqaError(
        "exists",
        `The study has another question named "${name}". Replace it ${hint("--force")}, or give another name.`,
      );
    put(old ? entries.indexOf(old) : entries.length, entry);
  });
  return studyPath(catalog, file);
}

export function removeFromStudy(catalog: Catalog, name: string, file?: string): Promise<void> {
  return changeStudy(catalog, file, ({ entries, remove }) => {
    const names = entries.map((one) => one.name);
    if (!names.includes(name)) throw unknownName("question", name, names, " in the study");
    remove(names.indexOf(name));
  });
}
