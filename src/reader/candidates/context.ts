import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { indicesOf, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { findPhrases, type Phrase } from "./phrases.ts";
import { tableValues } from "./table-values.ts";

/** A question's mentions as one table sees them. */
export interface Context extends Mentions {
  lexicon: Lexicon;
  fields: Field[];
  phrases: Phrase[];
  /** For each token, how well the table's name and description account for it. */
  topic: number[];
  /** For each token, how well the words of any column do. */
  known: number[];
  /** How far the question's words single out this table's description among the others. */
  rareTopicWords: number;
  /** Words that look like values or that cells hold, including those that were taken as part of a name. */
  literals: ValueMention[];
}

/** How much it counts to account for a token. */
export function weightOf({ kind }: Token): number {
  return kind === "content" || kind === "number" ? 1 : kind === "filler" ? 0.45 : 0;
}

/** How well a table's topic and its columns account for each token, wherever the token stands. */
export function wordOverlap({ tokens, senses }: Mentions, lexicon: Lexicon): Pick<Context, "topic" | "known"> {
  const [topic, known] = [tokens.map(() => 0), tokens.map(() => 0)];
  for (const sense of senses) {
    for (const { terms, quality } of lexicon.spellingsOf(sense)) {
      const isTopic = terms.every((term) => lexicon.topic.has(term));
      const isKnown = terms.every((term) => lexicon.fieldsByTerm.has(term));
      for (const at of sense.tokens) {
        if (isTopic) topic[at] = Math.max(topic[at] ?? 0, quality * sense.quality);
        if (isKnown && tokens[at]?.kind !== "number") known[at] = Math.max(known[at] ?? 0, quality * sense.quality);
      }
    }
  }
  return { topic, known };
}

/** `rarity` is 1 for a token that one table knows, and falls towards 0 for one that many do. */
export function contextOf(
  mentions: Mentions,
  lexicon: Lexicon,
  rarity: number[],
  columns?: readonly string[],
): Context {
  const allows = ({ names }: Field): boolean => !columns || names.every((name) => columns.includes(name));
  const fields = lexicon.fields.filter(allows);
  const overlap = wordOverlap(mentions, lexicon);
  const rareTopicWords = mentions.tokens.reduce(
    (sum, token, at) => sum + weightOf(token) * (overlap.topic[at] ?? 0) * (rarity[at] ?? 0),
    0,
  );
  const context = {
    ...mentions,
    lexicon,
    fields,
    phrases: findPhrases(mentions, lexicon, allows),
    ...overlap,
    rareTopicWords,
    literals: [],
  };
  const isHere = ({ table }: { table: string }): boolean =>
    table === lexicon.table.name || table === lexicon.joined?.name;
  const values: ValueMention[] = mentions.values
    .map((value) => ({ ...value, hits: value.hits.filter(isHere) }))
    .filter(({ hits, kind, isLiteral }) => hits.length > 0 || kind !== "text" || isLiteral);
  values.push(...tableValues(context));
  const own = values.filter((value) => !belongsToName(context, value));
  return {
    ...context,
    literals: values.filter(({ isLiteral, hits }) => isLiteral || hits.length > 0),
    values: own.sort((a, b) => a.core.from - b.core.from || b.to - a.to),
  };
}

/** The 0 of "internal energy at 0 K", the Tc of "temperature (Tc)" and the 2019 of a table's own description. */
function belongsToName({ tokens, phrases, topic }: Context, value: ValueMention): boolean {
  const inside = indicesOf(value.core);
  const isCompared = value.op !== "=" && value.isLiteral;
  const isNamePart = ({ words, cover, gaps, quotes, field, from }: Phrase): boolean => {
    if (value.unit && from === value.from) return false;
    const isHeldThere = value.kind === "text" && value.hits.some(({ column }) => field.names.includes(column));
    const isFirm =
      (words.size > inside.length && cover >= 0.7 && gaps < 0.6) || (quotes === 1 && tokens[value.from]?.isInBrackets);
    return (
      Boolean(isFirm) &&
      !isHeldThere &&
      inside.every((at) => words.get(at)?.terms.some((term) => field.terms.get(term) === 1))
    );
  };
  if (!isCompared && phrases.some(isNamePart)) return true;
  const around = [tokens.slice(0, value.core.from).reverse(), tokens.slice(value.core.to)].flatMap((side) =>
    side.filter(({ kind }) => kind !== "function" && kind !== "mark").slice(0, 1),
  );
  const isAmidTopic = around.length === 2 && around.every((token) => (topic[tokens.indexOf(token)] ?? 0) > 0.95);
  return (
    value.kind !== "text" &&
    !isCompared &&
    isAmidTopic &&
    inside.every((at) => topic[at] || tokens[at]?.kind === "mark")
  );
}
