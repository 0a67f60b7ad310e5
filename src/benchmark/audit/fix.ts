import { type OutputOptions, refuseProtected, writeOutputs } from "../../output/outputs.ts";
import { answerJsonOf, type RecordJson } from "../layout.ts";
import { recordLines } from "../record-file.ts";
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

/** Fails before the long work if the copy would replace an original. */
export function refuseOverwriting(file: string, options: OutputOptions): Promise<void> {
  return refuseProtected([file, setAsidePath(file)], options);
}

/** Writes the sound and corrected records to `file`, and the others beside it. */
export async function writeFixed(
  file: string,
  verdicts: () => AsyncIterable<Verdict>,
  options: OutputOptions,
): Promise<Fixed> {
  const fixed = { file, setAsideFile: setAsidePath(file), kept: 0, corrected: 0, setAside: 0 };
  async function* records(isSetAside: boolean): AsyncGenerator<RecordJson> {
    for await (const verdict of verdicts()) {
      const fate = fateOf(verdict);
      if ((fate === "setAside") !== isSetAside) continue;
      fixed[fate]++;
      yield fixedJson(verdict);
    }
  }
  const outputs = [
    { path: file, content: recordLines(records(false)) },
    { path: fixed.setAsideFile, content: recordLines(records(true)) },
  ];
  await writeOutputs(outputs, options);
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
