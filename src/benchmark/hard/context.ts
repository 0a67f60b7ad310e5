import type { Table } from "../../catalog/table.ts";
import { purposeOf } from "../columns/purposes.ts";
import { counterpartsIn, topicOf } from "../columns/similar-tables.ts";
import type { Composer } from "./composer.ts";
import { rewordedTopic } from "./rewording.ts";

/** Words for a table that fit none of the similar ones: its topic, or its name where it has no topic of its own. */
export function placeAmong(table: Table, similar: readonly Table[]): string {
  const topic = topicOf(table, similar);
  return topic ? `the data on ${rewordedTopic(topic)}` : `the "${table.name}" table`;
}

/** The other tables with data that have all that a question measures, and at least half of what it gives. */
export function tablesThatCouldAnswer({ subject: { table }, used }: Composer, tables: readonly Table[]): Table[] {
  const variables = [...used.keys()];
  return tables.filter((other) => {
    if (other === table || !other.data) return false;
    const lacking = variables.filter(({ name, purpose }) =>
      counterpartsIn(other, table, name).every((its) => purpose === "measured" && purposeOf(other, its) !== purpose),
    );
    const given = variables.filter(({ purpose }) => purpose !== "measured");
    return (
      lacking.every(({ purpose }) => purpose !== "measured") &&
      lacking.length <= Math.ceil(given.length / 2) &&
      lacking.length < Math.max(1, variables.length)
    );
  });
}

/** A draft's text as a whole question. Where another table could answer too, it says which is meant. */
export function inContext(composer: Composer, text: string, similar: readonly Table[]): string {
  const capitalized = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
  if (similar.length === 0) return capitalized(text);
  composer.takes("table_choice");
  const place = placeAmong(composer.subject.table, similar);
  const hasOpening = /^(among|for|looking|across)\b/.test(text);
  return composer.anyOf(
    `${capitalized(text)} ${composer.anyOf("Use", "Go by")} ${place}.`,
    hasOpening
      ? `${composer.anyOf("Take", "Use")} ${place}. ${capitalized(text)}`
      : `${composer.anyOf("In", "According to", "Going by", "Based on")} ${place}, ${text}`,
  );
}
