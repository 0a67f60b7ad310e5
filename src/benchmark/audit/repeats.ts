import { createHash } from "node:crypto";
import { basename } from "node:path";
import { cleanText, foldedText } from "../../notation/text.ts";
import type { BenchmarkRecord } from "../record.ts";
import type { Finding } from "./finding.ts";

const SPLIT_IN_NAME = /(?<![a-z])(train|dev|val(?:id(?:ation)?)?|test)(?![a-z])/i;

/** Finds questions that come twice, and templates that let a training split give a test split away. */
export class Repeats {
  /** Short hashes keep memory small. */
  readonly #questions = new Map<string, string>();
  readonly #templates = new Map<string, string[]>();

  /** What this record repeats of those before it. A template is reported once for each further split. */
  findingsOf({ file, line, question, table, json }: BenchmarkRecord): Finding[] {
    const findings: Finding[] = [];
    const asked = keyOf(`${table} ${question}`);
    const first = this.#questions.get(asked);
    if (first) findings.push({ file, line, kind: "repeated_question", detail: `The same question is at ${first}.` });
    else this.#questions.set(asked, `${basename(file)} line ${line}`);

    const split = typeof json.split === "string" ? json.split : SPLIT_IN_NAME.exec(basename(file))?.[0].toLowerCase();
    if (split === undefined || !json.refer_template) return findings;
    const template = keyOf(`${table} ${json.refer_template}`);
    const splits = this.#templates.get(template) ?? [];
    if (splits.includes(split)) return findings;
    this.#templates.set(template, [...splits, split]);
    if (splits.length > 0)
      findings.push({
        file,
        line,
        kind: "shared_template",
        detail: `Its template is in the split ${splits[0]} as well as in ${split}.`,
      });
    return findings;
  }
}

function keyOf(text: string): string {
  return createHash("sha256")
    .update(foldedText(cleanText(text)))
    .digest("base64")
    .slice(0, 16);
}
