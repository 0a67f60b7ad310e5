import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Overlap } from "../lexicon/overlap.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { indicesOf, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { findPhrases, type Phrase } from "./phrases.ts";
import { tableValues } from "./table-values.ts";

/** A question's mentions as one table sees them. */
export interface Context extends Mentions, Overlap {
  lexicon: Lexicon;
  fields: Field[];
  phrases: Phrase[];
  /** How far the question's words single out this table's description among the others. */
  rareTopicWords: number;
  /** Words that look like values or that cells hold, including those that were taken as part of a name. */
  literals: ValueMention[];
}

/** How much it counts to account for a token. */
export function weightOf({ kind }: Token): number {
  return kind === "content" || kind === "number" ? 1 : kind === "filler" ? 0.45 : 0;
}

/** `rarity` is 1 for a token that one table knows, and falls towards 0 for one that many do. */
export function contextOf(
  mentions: Mentions,
  lexicon: Lexicon,
  { topic, known }: Overlap,
  rarity: number[],
  columns?: readonly string[],
): Context {
  const allows = ({ names }: Field): boolean => !columns || names.every((name) => columns.includes(name));
  const fields = columns ? lexicon.fields.filter(allows) : lexicon.fields;
  const rareTopicWords = mentions.tokens.reduce(
    (sum, token, at) => sum + weightOf(token) * (topic[at] ?? 0) * (rarity[at] ?? 0),
    0,
  );
  // Spelt out, since a spread would give each context a shape of its own and slow every function that reads one.
  const context: Context = {
    text: mentions.text,
    tokens: mentions.tokens,
    senses: mentions.senses,
    cues: mentions.cues,
    units: mentions.units,
    top: mentions.top,
    isYesOrNo: mentions.isYesOrNo,
    lexicon,
    fields,
    phrases: findPhrases(mentions, lexicon, allows),
    topic,
    known,
    rareTopicWords,
    values: [],
    literals: [],
  };
  const isHere = ({ table }: { table: string }): boolean =>
    table === lexicon.table.name || table === lexicon.joined?.name;
  const values = mentions.values
    .map((value) => ({ ...value, hits: value.hits.filter(isHere) }))
    .filter(({ hits, kind, isLiteral }) => hits.length > 0 || kind !== "text" || isLiteral)
    .concat(tableValues(context));
  context.literals = values.filter(({ isLiteral, hits }) => isLiteral || hits.length > 0);
  context.values = values
    .filter((value) => !belongsToName(context, value))
    .sort((a, b) => a.core.from - b.core.from || b.to - a.to);
  return context;
}

/** The 0 of "internal energy at 0 K", the Tc of "temperature (Tc)" and the 2019 of a table's own description. */
function belongsToName({ tokens, phrases, topic }: Context, value: ValueMention): boolean {
  const inside = indicesOf(value.core);
  const isCompared = value.op !== "=" && value.isLiteral;
  const isNamePart = ({ words, cover, gaps, quotes, field, from }: Phrase): boolean => {
    if (!words.has(value.core.from) || (value.unit && from === value.from)) return false;
    const isHeldThere = value.kind === "text" && value.hits.some(({ column }) => field.names.includes(column));
    const isFirm =
      (words.size > inside.length && cover >= 0.7 && gaps < 0.6) || (quotes === 1 && tokens[value.from]?.isInBrackets);
    return (
      Boolean(isFirm) &&
      !isHeldThere &&
      inside.every((at) => words.get(at)?.terms.some((term) => field.terms.get(term) === 1))
    );
  };
  if (isCompared) return false;
  if (phrases.some(isNamePart)) return true;
  if (value.kind === "text" || !inside.every((at) => topic[at] || tokens[at]?.kind === "mark")) return false;
  const around = [tokens.slice(0, value.core.from).reverse(), tokens.slice(value.core.to)].flatMap((side) =>
    side.filter(({ kind }) => kind !== "function" && kind !== "mark").slice(0, 1),
  );
  return around.length === 2 && around.every((token) => (topic[tokens.indexOf(token)] ?? 0) > 0.95);
}
