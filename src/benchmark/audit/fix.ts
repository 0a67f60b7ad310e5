import { realpath, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { CatatqaError } from "../../support/errors.ts";
import { explainFileError } from "../../support/files.ts";
import { answerJsonOf, type RecordJson } from "../layout.ts";
import { writeRecords } from "../record-file.ts";
import type { Verdict } from "./verdict.ts";

export interface Fixed {
  file: string;
  setAsideFile: string;
  kept: number;
  corrected: number;
  setAside: number;
}

function setAsidePath(file: string): string {
  return `${file.replace(/\.jsonl?$/, "")}.set-aside.jsonl`;
}

/** Fails before the long work if the copy cannot be written, or would replace an original. */
export async function refuseOverwriting(inputs: readonly string[], file: string): Promise<void> {
  await stat(dirname(file)).catch((error) => Promise.reject(explainFileError(error, dirname(file))));
  if ((await stat(file).catch(() => undefined))?.isDirectory()) {
    throw new CatatqaError("usage", `${file} is a folder. Give --fix a file's name, such as fixed.jsonl.`);
  }
  const real = (path: string): Promise<string> => realpath(path).catch(() => path);
  const originals = await Promise.all(inputs.map(real));
  for (const path of [file, setAsidePath(file)]) {
    if (originals.includes(await real(path))) {
      throw new CatatqaError("usage", `${path} is being audited, and originals are kept. Give --fix another name.`);
    }
  }
}

/** Writes the sound and corrected records to `file`, and the others beside it. */
export async function writeFixed(file: string, verdicts: () => AsyncIterable<Verdict>): Promise<Fixed> {
  const fixed = { file, setAsideFile: setAsidePath(file), kept: 0, corrected: 0, setAside: 0 };
  async function* records(isSetAside: boolean): AsyncGenerator<RecordJson> {
    for await (const verdict of verdicts()) {
      const fate = fateOf(verdict);
      if ((fate === "setAside") !== isSetAside) continue;
      fixed[fate]++;
      yield fixedJson(verdict);
    }
  }
  await writeRecords(fixed.setAsideFile, records(true));
  await writeRecords(file, records(false));
  return fixed;
}

function fateOf({ defects, repair }: Verdict): "kept" | "corrected" | "setAside" {
  return defects.length === 0 ? "kept" : repair === undefined ? "setAside" : "corrected";
}

/** The record as `--fix` writes it. A changed or set-aside one says where it came from, and why. */
function fixedJson({ record, defects, repair }: Verdict): RecordJson {
  const { json, file, line, tool } = record;
  if (defects.length === 0) return json;
  const audit = { file, line, findings: defects };
  if (repair === undefined) return { ...json, audit };
  return { ...json, answer: answerJsonOf(tool, repair), audit: { ...audit, original_answer: json.answer } };
}
