import type { Table } from "../../catalog/table.ts";
import { purposeOf } from "../columns/purposes.ts";
import { counterpartsIn, topicOf } from "../columns/similar-tables.ts";
import type { Composer } from "./composer.ts";
import type { Draft } from "./draft.ts";
import { rewordedTopic } from "./rewording.ts";

/** A topic such as "literature results for ..." can be named as it is. */
const NAMES_DATA =
  /^(?!.* (with|for) .*(results|experiments|tests))(.* )?(results|experiments|tests|measurements|calculations|data)\b/;

/** Words for a table that fit none of the similar ones: its topic, or its name where it has no topic of its own. */
export function placeAmong(table: Table, similar: readonly Table[]): string {
  const topic = topicOf(table, similar);
  if (!topic) return `the "${table.name}" table`;
  return `the ${NAMES_DATA.test(topic) ? "" : "dataset of "}${rewordedTopic(topic)}`;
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

/** A draft as a whole question. Where another table could answer too, it says which is meant. */
export function inContext(composer: Composer, { text, remark }: Draft, similar: readonly Table[]): string {
  const asked = (...sentences: (string | undefined)[]): string =>
    sentences.flatMap((one) => (one ? one.charAt(0).toUpperCase() + one.slice(1) : [])).join(" ");
  if (similar.length === 0) return asked(text, remark);
  composer.takes("table_choice");
  const place = placeAmong(composer.subject.table, similar);
  return /^(among|for|across)\b/.test(text) || composer.chance(0.2)
    ? asked(text, remark, `use ${place}.`)
    : asked(`${composer.anyOf("in", "in", "according to")} ${place}, ${text}`, remark);
}
