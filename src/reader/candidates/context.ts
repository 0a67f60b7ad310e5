import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Mentions } from "../mentions/mentions.ts";
import type { Token } from "../mentions/tokens.ts";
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
  };
  const isHere = ({ table }: { table: string }): boolean =>
    table === lexicon.table.name || table === lexicon.joined?.name;
  const values: ValueMention[] = mentions.values
    .map((value) => ({ ...value, hits: value.hits.filter(isHere) }))
    .filter(({ hits, kind, isLiteral }) => hits.length > 0 || kind !== "text" || isLiteral);
  values.push(...tableValues(context));
  return { ...context, values: values.sort((a, b) => a.core.from - b.core.from || b.to - a.to) };
}
