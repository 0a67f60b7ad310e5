// What one phrase of a request for a figure stands for: columns, a statistic of them, and conditions.

import type { Column, Table } from "../../catalog/table.ts";
import { parseDefinition } from "../../ingest/derived/definition.ts";
import { withoutUnit } from "../../ingest/stack/shape.ts";
import { conversion } from "../../notation/units.ts";
import { columnsIn, outerRelationsOf, statisticOf, stepsOf } from "../../plan/folds.ts";
import { queryOf } from "../../plan/plan.ts";
import { call, column, conjunctsOf, type Expression, type Named, value } from "../../plan/tree.ts";
import { parseFormula } from "../../plan/written/formula-parser.ts";
import { hint } from "../../support/command-hints.ts";
import { CatatqaError } from "../../support/errors.ts";
import { listed } from "../../support/words.ts";
import { headingOf } from "../heading.ts";
import type { Reply } from "../reply.ts";

export interface Phrase {
  columns: Named[];
  statistic?: string;
  conditions: Expression[];
  warnings: string[];
  /** Why the reader would not stand by this reading. */
  doubt?: string;
}

/** Asks the reader about one table. */
export type Asking = (question: string) => Promise<Reply>;

const STATISTICS: Record<string, string> = {
  mean: "avg",
  average: "avg",
  avg: "avg",
  median: "median",
  highest: "max",
  maximum: "max",
  max: "max",
  peak: "max",
  lowest: "min",
  minimum: "min",
  min: "min",
  total: "sum",
  sum: "sum",
};
const COUNT = /^(?:number|count) of (?:rows|records|entries|points|measurements)\b|^(?:row )?counts?$/i;
const STARTS_CONDITION =
  /^(?:of|for|at|in|on|with|where|when|from|between|above|below|under|over|except|excluding|without|only|up|after|before|during|if|that|whose|using|but|[<>=≤≥(])(?![a-z])/i;
const LONGEST_HEAD = 12;

const wordsOf = (text: string): string[] =>
  (text.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? []).map((word) =>
    word.length > 2 ? word.toLowerCase().replace(/(?<=..[^s])s$/, "") : word,
  );

/** The columns that some words name: in full, without the unit or by an alias, or else by some of their words. */
function columnsNamed(text: string, { columns }: Table): Column[] {
  const words = wordsOf(text);
  const namesOf = ({ name, annotation: { unit, aliases = [] } }: Column): string[][] =>
    [name, withoutUnit(name, unit), ...aliases].map(wordsOf);
  const tests = [
    (one: Column): boolean => one.name === text,
    (one: Column): boolean => namesOf(one).some((name) => name.join() === words.join()),
    (one: Column): boolean =>
      namesOf(one).some((name) => name.join().toLowerCase() === words.join().toLowerCase() && words.join().length > 1),
    (one: Column): boolean =>
      !one.name.endsWith(" uncertainty") &&
      words.join().length > 3 &&
      words.every((word) => namesOf(one)[1]?.includes(word)),
  ];
  return words.length === 0 ? [] : (tests.map((test) => columns.filter(test)).find(({ length }) => length > 0) ?? []);
}

function formulaIn(text: string, table: Table): Named | undefined {
  const written = text.replace(/^(ln|log10|log|sqrt)(?: of)? (?!\()(.+)$/i, "$1($2)").replace(/^log ?\(/i, "log10(");
  if (!/[/*×^(]| [-+−] /.test(written) || written.includes("=")) return undefined;
  try {
    const expression = parseFormula(parseDefinition(written, table.columns).formula, column);
    const inputs = columnsIn(expression);
    const isSound =
      inputs.length > 0 &&
      inputs.every((name) => table.columns.some((one) => one.name === name && one.type === "number"));
    if (!isSound || expression.kind !== "call") return undefined;
    // A logarithm has no unit, so its name shows that of its column.
    const [inner] = /^(ln|log10)$/.test(expression.name) ? expression.of : [];
    const own = table.columns.find(({ name }) => inner?.kind === "column" && name === inner.name);
    return {
      name: own ? `${expression.name}(${headingOf(own.name, own.annotation.unit)})` : written,
      value: expression,
    };
  } catch (error) {
    if (error instanceof CatatqaError) return undefined;
    throw error;
  }
}

/** The longest start of a phrase that names a column or works one out, and the words after it. */
export function headOf(text: string, table: Table): { named: Named; rest: string } | undefined {
  const words = text.replace(/^(?:the|all the|all|their|its) /i, "").split(" ");
  for (let count = Math.min(words.length, LONGEST_HEAD); count > 0; count--) {
    const [start, rest] = [
      words.slice(0, count).join(" "),
      words
        .slice(count)
        .join(" ")
        .replace(/^(?:values?|data|curves?)(?: |$)/i, ""),
    ];
    if (rest !== "" && !start.endsWith(",") && !/^and /i.test(rest) && !STARTS_CONDITION.test(rest)) continue;
    const head = start.replace(/,$/, "");
    const formula = table.columns.some(({ name }) => name === head) ? undefined : formulaIn(head, table);
    if (formula) return { named: formula, rest };
    const [found, ...rivals] = columnsNamed(head, table);
    if (!found) continue;
    if (rivals.length > 0)
      throw new CatatqaError(
        "unclear",
        `"${head}" may be ${listed(
          [found, ...rivals].slice(0, 6).map(({ name }) => `"${name}"`),
          "or",
        )}. Name one.`,
      );
    const inUnit = unitAfter(found, rest);
    return inUnit ?? { named: { name: found.name, value: column(found.name) }, rest };
  }
  return undefined;
}

function unitAfter({ name, annotation: { unit } }: Column, text: string): { named: Named; rest: string } | undefined {
  const [, wanted, bracketed, rest = ""] = /^(?:in (\S+?),?|\((\S+)\))(?: (.*))?$/.exec(text) ?? [];
  const target = wanted ?? bracketed;
  if (!unit || !target || !conversion(unit, target)) return undefined;
  return {
    named: { name: `${withoutUnit(name, unit)} (${target})`, value: call("convert", column(name), value(target)) },
    rest,
  };
}

/** Fails with the code `unclear` where some of its words have no place. */
export async function readPhrase(text: string, table: Table, ask: Asking, isMeasure: boolean): Promise<Phrase> {
  const bare = text.replace(/^the /i, "");
  const whole = headOf(bare, table);
  if (isMeasure && !whole && COUNT.test(bare)) {
    return { ...(await conditionsIn(bare.replace(COUNT, "").trim(), undefined, ask)), columns: [], statistic: "count" };
  }
  const [, first = "", after = ""] = /^(\S+) (?:of )?(.+)$/.exec(bare) ?? [];
  const statistic =
    isMeasure && !whole && Object.hasOwn(STATISTICS, first.toLowerCase()) ? STATISTICS[first.toLowerCase()] : undefined;
  const words = statistic ? after : bare;
  let head = whole ?? headOf(words, table);
  if (!head) return { ...(await byReader(words, ask)), statistic };
  const columns = [head.named];
  for (let next = head; isMeasure; columns.push(next.named)) {
    const more: ReturnType<typeof headOf> = STARTS_CONDITION.test(head.rest)
      ? undefined
      : headOf(head.rest.replace(/^and /i, ""), table);
    if (!more) break;
    head = next = more;
  }
  const subject = table.columns.find(({ name, type }) => type === "number" && name === columnsIn(head.named.value)[0]);
  return {
    ...(await conditionsIn(head.rest, subject && withoutUnit(subject.name, subject.annotation.unit), ask)),
    columns,
    statistic,
  };
}

/** The reader knows questions and not phrases, so conditions are put to it as the end of one. */
async function conditionsIn(words: string, subject: string | undefined, ask: Asking): Promise<Omit<Phrase, "columns">> {
  if (words === "") return { conditions: [], warnings: [] };
  const rest = words
    .replace(/^only (?=for |at |where |with )|^but /i, "")
    .replace(/^only (.*)|^(.*) only$/i, (_, a, b) => b ?? `for ${a}`);
  const isOfSubject = subject && /^(?:between|above|below|under|over|from|up to|[<>=≤≥])\s*[-\d]/i.test(rest);
  const starts = [
    ...(isOfSubject ? [`How many rows have ${subject}`] : []),
    ...(subject ? [`What is the mean ${subject}`] : []),
    "How many rows are there",
  ];
  const { conditions, warnings, doubt } = await firstSure(
    starts.map((start) => `${start} ${rest}?`),
    words,
    ask,
  );
  return { conditions, warnings, doubt };
}

async function byReader(words: string, ask: Asking): Promise<Phrase> {
  const found = await firstSure([`What is the mean ${words}?`, `How many different ${words} are there?`], words, ask);
  if (found.columns.length === 1) return found;
  throw new CatatqaError(
    "unclear",
    `No column was found for "${words}". Name it as its table does ${hint("catatqa tables")}.`,
  );
}

async function firstSure(questions: readonly string[], words: string, ask: Asking): Promise<Phrase> {
  let unsure: Phrase | undefined;
  let reason: string | undefined;
  for (const question of questions) {
    const { plan, status, warnings, alternatives, evidence, reading, ...reply } = await ask(question);
    const query = plan && queryOf(plan);
    const statistic = query ? statisticOf(query) : undefined;
    const steps = query ? outerRelationsOf(query).flatMap(stepsOf).slice(1, -1) : [];
    const isLossy =
      warnings.some((warning) => warning.startsWith("Passed over")) ||
      (!evidence && alternatives[0]?.leavesOut !== undefined);
    if (
      !statistic ||
      isLossy ||
      steps.some(({ kind }) => kind !== "filter") ||
      (!evidence && alternatives.length === 0)
    ) {
      reason ??= status === "unanswerable" ? reply.reason : undefined;
      continue;
    }
    const phrase: Phrase = {
      columns: statistic.of.flatMap((one) => (one.kind === "column" ? { name: one.name, value: one } : [])),
      conditions: steps.flatMap((step) => (step.kind === "filter" ? conjunctsOf(step.where) : [])),
      warnings: [
        ...(/\(taking (.*)\)$/.exec(reading ?? "")?.slice(1) ?? []).map((link) => `Taking ${link}.`),
        ...warnings.filter((one) => !/stayed out|skipped/.test(one)),
      ],
    };
    if (evidence) return phrase;
    unsure ??= { ...phrase, doubt: `The reading of "${words}" is not sure enough.` };
  }
  if (unsure) return unsure;
  throw new CatatqaError("unclear", `No place was found for "${words}" in the figure. ${reason ?? ""}`.trim());
}
