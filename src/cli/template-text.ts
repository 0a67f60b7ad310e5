import { TYPE_NAMES } from "../benchmark/record.ts";
import type { CheckedTemplate, Example } from "../benchmark/templates/examples.ts";
import { describePlan } from "../plan/describe.ts";
import { shortened } from "../support/words.ts";

const LONGEST_ANSWER = 160;

/** A template for a reviewer: its text, what stands against it, and filled examples with their queries. */
export function templateText({ template, type, level, kind, problems, doubts, examples }: CheckedTemplate): string {
  const { id, table, status, origin, text, note } = template;
  const facts = [
    table,
    `${level} ${TYPE_NAMES[type]}`,
    ...(kind === "standard" ? [] : [kind.replace("_", " ")]),
    origin,
    status,
  ];
  return [
    `${id}  ${facts.join(", ")}`,
    `  Text     ${text}`,
    ...(note ? [`  Note     ${note}`] : []),
    ...problems.map((problem) => `  Problem  ${problem}`),
    ...doubts.map((doubt) => `  Doubt    ${doubt}`),
    ...examples.flatMap((example) => [
      "",
      `  Example  ${example.question}`,
      `  Query    ${describePlan(example.plan)}`,
      `  Answer   ${answerText(example)}`,
    ]),
  ].join("\n");
}

function answerText({ answer }: Example): string {
  if (answer === null) return "none: the tables do not record it";
  if (!Array.isArray(answer)) return String(answer);
  return shortened(answer.map((row) => Object.values(row).join(", ")).join("; "), LONGEST_ANSWER);
}
