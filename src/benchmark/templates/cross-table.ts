import type { Table } from "../../catalog/table.ts";
import { canJoin } from "../../engine/backend.ts";
import type { Random } from "../../support/random.ts";
import { labelOf } from "../columns/labels.ts";
import { type Entity, entityOf } from "../columns/roles.ts";
import { hasCounterpart, placeOf, similarTables } from "../columns/similar-tables.ts";
import type { TableSample } from "../columns/table-sample.ts";
import { LEVELS } from "../record.ts";
import { askedOf, Chooser } from "./outlines.ts";
import type { SampledCatalog } from "./sampled-catalog.ts";
import { crossTableSentence } from "./sentences.ts";
import type { TemplateBody } from "./template.ts";

/** A sound join from one table to another. */
export interface Link {
  join: NonNullable<TemplateBody["join"]>;
  entity: Entity;
  other: TableSample;
  /** The measured overlap, in words. */
  note: string;
}

/** The joins whose keys name the same entity, name one row of the other table, and overlap well. */
export async function linksFrom(
  sampled: SampledCatalog,
  sample: TableSample,
  among?: readonly string[],
): Promise<Link[]> {
  const { table } = sample;
  const links: Link[] = [];
  const others = sampled.catalog.tables.filter(
    (other) => other !== table && (among?.includes(other.name) ?? true) && canJoin(table, other),
  );
  for (const { column } of sample.featured) {
    const entity = entityOf(table, column);
    for (const other of entity ? others.toSorted((a, b) => (a.name < b.name ? -1 : 1)) : []) {
      for (const key of other.columns) {
        const couldBeKey = (key.profile?.distinct ?? other.rows) >= 0.8 * (other.rows - (key.profile?.missing ?? 0));
        if (!entity || !couldBeKey || entityOf(other, key) !== entity) continue;
        const join = { table: other.name, column: column.name, equals: key.name };
        if (await sampled.joinProblem(table.name, join)) continue;
        const { shared, left } = await sampled.overlap(table.name, join);
        const note = `${shared} of the ${left} values of "${column.name}" are in ${other.name}.`;
        links.push({ join, entity, other: await sampled.sample(other.name), note });
      }
    }
  }
  return links;
}

/** Asks for a fact that only the other table records, about the entity of one row. */
export function crossTableBody(
  sample: TableSample,
  link: Link,
  tables: readonly Table[],
  random: Random,
): TemplateBody | undefined {
  const { join, entity, other } = link;
  const fact = new Chooser(other, random, [join.equals]).ask(
    "reporting",
    ({ column }) => !hasCounterpart(other.table, column.name, sample.table),
  );
  const conditions = new Chooser(sample, random, [join.column]).terms("search_value", random.pick(LEVELS));
  if (!fact || !conditions) return undefined;
  const place = placeOf(other.table, similarTables(other.table, [fact.column.name], tables));
  const outline = { ...conditions, asked: [askedOf(other, fact, random)] };
  const text = crossTableSentence(outline, labelOf(sample.table, join.column), entity, place, random);
  return { table: sample.table.name, tool: "search_value", text, answer: [fact.column.name], join };
}
