import { distance } from "fastest-levenshtein";
import { memoizedFor } from "../../support/memo.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { termOf } from "../mentions/terms.ts";
import type { Token } from "../mentions/tokens.ts";
import { type ValueMention, valueMention } from "../mentions/value.ts";
import type { Context } from "./context.ts";

interface Alias {
  field: Field;
  stems: string[];
  value: string;
}

const aliasesIn = memoizedFor((lexicon: Lexicon): Alias[] => lexicon.fields.flatMap(aliasesOf));

/** Values that only one table's own words reveal: other names of its labels, or guesses where it has no data. */
export function tableValues(context: Context): ValueMention[] {
  const { tokens, text, fields, lexicon } = context;
  const mention = (from: number, to: number, hits: ValueMention["hits"]): ValueMention => {
    const written = text.slice(tokens[from]?.start, tokens[to - 1]?.end);
    return { ...valueMention("text", written, from, to), hits };
  };
  if (!lexicon.table.data) return unknownRuns(context).map(([from, to]) => mention(from, to, []));

  const words = tokens
    .map(({ text, lower, kind }, at) => ({ at, text, kind, stem: termOf(lower) }))
    .filter(({ text }) => text !== "-");
  const found: ValueMention[] = [];
  for (const { field, stems, value } of aliasesIn(lexicon)) {
    for (let index = 0; index + stems.length <= words.length; index++) {
      if (!stems.every((stem, offset) => isAlike(words[index + offset]?.stem ?? "", stem))) continue;
      const run = words.slice(index, index + stems.length);
      if (!run.some(({ kind }) => kind === "content") || !fields.includes(field)) continue;
      const hit = { table: field.table, column: field.column.name, value, rows: 1 };
      found.push(mention(run[0]?.at ?? 0, (run.at(-1)?.at ?? 0) + 1, [hit]));
    }
  }
  return found;
}

// One letter's difference in a long word is a slip in spelling, unless it is a prefix that says another thing.
function isAlike(a: string, b: string): boolean {
  return (
    a === b ||
    (a.length > 8 &&
      a[0] === b[0] &&
      a.slice(0, 4) === b.slice(0, 4) &&
      a.slice(-2) === b.slice(-2) &&
      distance(a, b) === 1)
  );
}

/** Other forms of a column's commonest labels, and codes that its meaning spells out: "(HT hydrothermal, SG sol-gel)". */
function aliasesOf(field: Field): Alias[] {
  const { type, profile, annotation } = field.column;
  if (type !== "text" || field.names.length > 1) return [];
  const examples = (profile?.examples ?? []).map(String);
  const codes = [
    ...(annotation.meaning ?? "").matchAll(/[(,;:] ?(\w+)(?: ?[=:] ?| )([\p{L} -]{4,40})(?=[,;)]|$)/gu),
  ].flatMap(([, code = "", name = ""]) => (examples.includes(code) || /^[A-Z]{2,5}$/.test(code) ? [[name, code]] : []));
  const glosses = [...(annotation.meaning ?? "").matchAll(/([\w-]+) \(([\p{L} -]{4,40})\)/gu)].flatMap(
    ([, code = "", name = ""]) =>
      examples.includes(code) ? [[name, code]] : examples.includes(name) ? [[code, name]] : [],
  );
  const plain = examples.filter((example) => /^[\p{L} -]{5,40}$/u.test(example) && !/\p{Ll}\p{Lu}/u.test(example));
  return [...codes, ...glosses, ...plain.map((example) => [example, example])].map(([name = "", value = ""]) => ({
    field,
    stems: name.toLowerCase().trim().split(/[ -]+/).map(termOf),
    value,
  }));
}

/** Runs of words that the table's annotations do not know. */
function unknownRuns({ tokens, topic, known, cues }: Context): [from: number, to: number][] {
  const isUnknown = (at: number): boolean =>
    tokens[at]?.kind === "content" && !topic[at] && !known[at] && !cues.some(({ from, to }) => from <= at && at < to);
  const runs: [number, number][] = [];
  for (let from = 0; from < tokens.length; from++) {
    if (!isUnknown(from)) continue;
    let to = from + 1;
    const isGluedOn = (token: Token | undefined): boolean =>
      Boolean(token?.isGlued && !/[,;?]/.test(token.text) && token !== tokens.at(-1));
    while (isUnknown(to) || isGluedOn(tokens[to])) to++;
    runs.push([from, to]);
    from = to;
  }
  return runs;
}
