// What a reply in words comes down to, before it is held against the gold.
import { jsonrepair } from "jsonrepair";
import { stemsOf } from "../../benchmark/columns/labels.ts";
import { withoutThinking } from "../../models/parse-reply.ts";
import type { Row } from "../../plan/answer.ts";

const MARKER = /\b(?:final )?(?:answer|result)(?: is\b:?|\s*[:=])\s*/gi;
const SUBSCRIPT = /(?<=[A-Za-z)])\$_\{?([\d.]+)\}?\$/g;
const BOXED = /\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}/g;
/** The end of a paragraph, or of a sentence that no second thought follows. */
const STATEMENT_END =
  /\n\s*\n(?!\s*(?:[-*•|]|\d+[.)] |or\b|maybe\b))|(?<=\S\.) (?!Or\b|Maybe|Perhaps|Alternat)(?=\p{Lu}\p{Ll}+ \p{Ll})/u;
const DECLINES = new RegExp(
  [
    String.raw`^(null|none|nothing|n/?a|nan|unknown|missing|no|undetermined)\.?$`,
    String.raw`\bun(answerable|available)\b|\b(insufficient|not enough) (data|information)`,
    String.raw`\b(can ?not|can't|could ?not|couldn't|unable to|impossible to) (be )?(answer|determin|find|found|tell|say)`,
    String.raw`\bno (answer|data|idea|information|such|match|value|record|row|entr|result)`,
    String.raw`(\bnot|n't) (know|answerable|available|found|recorded|reported|listed|given|present|contain|include|record|report|list|exist|in (the|any) )`,
  ].join("|"),
  "i",
);
const VERDICT =
  /(?:(\bnot|\bcannot|\bnever|n['’]t) (?:(?:be|quite|entirely|really|actually|at all) )?)?\b(yes|true|correct|no|false|incorrect)\b/gi;

/** The part of a reply that gives its answer, without reasoning and markup. */
export function statementOf(reply: string): string {
  const text = withoutThinking(reply)
    .replace(SUBSCRIPT, "$1")
    .replace(/(?<!10)\*\*|\*\*(?![-\d(])|__|```\w*|`|\\[()[\]]|\$/g, "");
  const markers = /^\s*[[{]/.test(text) ? [] : [...text.matchAll(MARKER)];
  // A mere "result" may be a step or a remark, so it gives way to what is called the answer.
  const marker = markers.findLast(([words]) => /answer|final/i.test(words)) ?? markers.at(-1);
  const marked = marker ? (text.slice(marker.index + marker[0].length).split(STATEMENT_END)[0] ?? "") : text;
  return ([...text.matchAll(BOXED)].at(-1)?.[1] ?? marked)
    .replace(/\\(?:text|mathrm)\{([^{}]*)\}/g, "$1")
    .replace(/\\times/g, "×")
    .replace(/\b(?:negative|minus) (?=\d)/gi, "-")
    .replace(/\\(%)|\\[,; ]/g, " $1")
    .trim();
}

/** The value of a statement that is JSON, or Python's way of writing it. */
export function jsonIn(statement: string): unknown {
  if (!/^[[{].*[\]}]$/s.test(statement)) return undefined;
  try {
    return JSON.parse(jsonrepair(statement));
  } catch {
    return undefined;
  }
}

/** The rows of a Markdown table. */
export function tableIn(statement: string): Row[] | undefined {
  const lines = statement.split("\n").filter((line) => line.includes("|"));
  if (!/^[\s|:-]+$/.test(lines[1] ?? "")) return undefined;
  const [names = [], , ...rows] = lines.map((line) =>
    line
      .trim()
      .replace(/^\||\|$/g, "")
      .split("|")
      .map((cell) => cell.trim()),
  );
  return rows.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at] || null])));
}

/** "There are none", or "No catalyst has…" of what was asked about, where "No clue" is about the speaker. */
function findsNone(statement: string, question: string): boolean {
  const [found, word] = /^(?:there (?:is|are|was|were) )?(?:none\b|no (?:such\b|(\S+)))/i.exec(statement) ?? [];
  const asked = stemsOf(question.toLowerCase().replace(/\b(table|data\w*)\b/g, ""));
  return word === undefined ? found !== undefined : stemsOf(word.toLowerCase()).some((stem) => asked.includes(stem));
}

/** Whether it says that there is no answer, and offers none after all. */
export function declines(statement: string, question: string): boolean {
  return (
    (DECLINES.test(statement) || findsNone(statement, question)) &&
    !/\b(but|probably|likely|guess|estimate|maybe|perhaps|or)\b[^.]*\d/i.test(statement)
  );
}

/** Yes or no, where it says just one of them. */
export function verdictOf(statement: string, question: string): boolean | undefined {
  if (/^no (answer|idea|data|information)\b|^none\.?$/i.test(statement)) return undefined;
  if (findsNone(statement, question)) return false;
  if (/^no (?!(there|it|they|that|this|because|since|not|none|the)\b)\p{L}/iu.test(statement)) return undefined;
  if (
    /\b(yes|true|no|false)\b\W*(\bor\b|\band\b|\/|,)\W*(maybe |perhaps )?(yes|true|no|false)\b(?! \w)/i.test(statement)
  )
    return undefined;
  const first = /^\W*(yes|true|no|false)\b(?! (one|such)\b)|^([yn])\.?$/i.exec(statement);
  if (first) return /^[ty]/i.test(first[1] ?? first[2] ?? "");
  if (DECLINES.test(statement) || /\b(whether|if|maybe|perhaps)\b/i.test(statement)) return undefined;
  const verdicts = [...statement.matchAll(VERDICT)].map(([, not, word = ""]) => /^[tyc]/i.test(word) === !not);
  return new Set(verdicts).size === 1 ? verdicts[0] : undefined;
}
