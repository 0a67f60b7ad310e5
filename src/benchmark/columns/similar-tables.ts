import type { Column, Table } from "../../catalog/table.ts";
import { labelOf, stemsOf, uncapitalized } from "./labels.ts";
import { entityOf } from "./roles.ts";

interface Likeness {
  header: string;
  stems: string[];
  entity: string | undefined;
  /** Its likes in other tables, as far as that has been asked. */
  isIn: WeakMap<Table, string[]>;
}

const LONGEST_TOPIC = 16;
const PREAMBLE =
  /^(this|the) (table|data ?set|data|file) (contains|holds|lists|gives|records|describes|provides|presents) |^(an?|the) /i;
const CLAUSE_END =
  /[:;,(]|\.(?:\s|$)| (?=(?:with|from|used|taken|gathered|mined|derived|obtained|including|giving|for|as|in) )/g;
// Words that any table's description could hold, so they tell no two apart.
const GENERIC = new Set(
  stemsOf(
    "data dataset table result experiment published literature record article paper study property measured reported computed",
  ),
);
const likenesses = new WeakMap<Table, Map<string, Likeness>>();

function likenessesOf(table: Table): Map<string, Likeness> {
  const describe = (column: Column): [string, Likeness] => [
    column.name,
    {
      header: stemsOf(column.name.replace(/\s*[([].*[)\]]\s*$/, "")).join(""),
      stems: stemsOf(labelOf(table, column.name).noun),
      entity: entityOf(table, column),
      isIn: new WeakMap(),
    },
  ];
  const known = likenesses.get(table) ?? new Map(table.columns.map(describe));
  likenesses.set(table, known);
  return known;
}

/** Whether `other` has a column that the words for this one could mean. */
export function hasCounterpart(table: Table, column: string, other: Table): boolean {
  return counterpartsIn(other, table, column).length > 0;
}

export function counterpartsIn(other: Table, table: Table, column: string): string[] {
  const own = likenessesOf(table).get(column);
  if (own && !own.isIn.has(other))
    own.isIn.set(
      other,
      [...likenessesOf(other)].flatMap(([name, its]) => (areAlike(own, its) ? name : [])),
    );
  return own?.isIn.get(other) ?? [];
}

function areAlike(own: Likeness, { header, stems, entity }: Likeness): boolean {
  const within = (some: string[], all: string[]): boolean =>
    some.length > 0 && some.every((stem) => all.includes(stem));
  return (
    header === own.header ||
    within(stems, own.stems) ||
    within(own.stems, stems) ||
    (entity !== undefined && entity !== "element" && entity === own.entity)
  );
}

/** The other tables that could answer a question about these columns, perhaps differently. */
export function similarTables(table: Table, columns: readonly string[], tables: readonly Table[]): Table[] {
  return tables.filter(
    (other) => other.name !== table.name && columns.every((column) => hasCounterpart(table, column, other)),
  );
}

/** Words for a table that fit none of the similar ones: the start of its description where that will do, else its name. */
export function placeOf(table: Table, similar: readonly Table[]): string {
  const topic = topicOf(table, similar);
  return topic ? `the table of ${topic}` : `the table "${table.name}"`;
}

/** The shortest start of a table's description that fits none of the similar ones. */
export function topicOf(table: Table, similar: readonly Table[]): string | undefined {
  const { description = "", origin } = table.annotation;
  const text = origin === "inferred" ? "" : `${description.replace(/\s+/g, " ").replace(PREAMBLE, "")}.`;
  const theirs = similar.map((other) => new Set(stemsOf(other.annotation.description ?? "")));
  for (const { 0: mark, index } of text.matchAll(CLAUSE_END)) {
    const topic = text.slice(0, index).trim();
    const size = topic.split(" ").length;
    if (size > LONGEST_TOPIC) break;
    const stems = stemsOf(topic).filter((stem) => !GENERIC.has(stem));
    const dangles = mark === " " && /ed$/.test(topic);
    if (
      !dangles &&
      stems.length >= (mark === " " ? 3 : 2) &&
      theirs.every((known) => stems.some((stem) => !known.has(stem)))
    ) {
      return uncapitalized(topic);
    }
    if (mark !== " ") break;
  }
  return undefined;
}
