import type { Table } from "../../catalog/table.ts";
import { canJoin } from "../../engine/backend.ts";
import type { Random } from "../../support/random.ts";
import type { Pool } from "../generate/pool.ts";
import type { Workshop } from "../generate/workshop.ts";
import { LEVELS } from "../record.ts";
import { labelOf } from "./labels.ts";
import { askedOf, Chooser } from "./outlines.ts";
import { hasCounterpart, placeOf, rivalsOf } from "./rivals.ts";
import { type Entity, entityOf } from "./roles.ts";
import { crossTableSentence } from "./sentences.ts";
import type { TemplateBody } from "./template.ts";

/** A sound join from one table to another. */
export interface Link {
  join: NonNullable<TemplateBody["join"]>;
  entity: Entity;
  other: Pool;
  /** The measured overlap, in words. */
  note: string;
}

/** The joins whose keys name the same entity, name one row of the other table, and overlap well. */
export async function linksFrom(workshop: Workshop, pool: Pool): Promise<Link[]> {
  const { table } = pool;
  const links: Link[] = [];
  const others = workshop.catalog.tables.filter((other) => other !== table && canJoin(table, other));
  for (const { column } of pool.featured) {
    const entity = entityOf(table, column);
    for (const other of entity ? others.toSorted((a, b) => (a.name < b.name ? -1 : 1)) : []) {
      for (const key of other.columns) {
        const couldBeKey = (key.profile?.distinct ?? other.rows) >= 0.8 * (other.rows - (key.profile?.missing ?? 0));
        if (!entity || !couldBeKey || entityOf(other, key) !== entity) continue;
        const join = { table: other.name, column: column.name, equals: key.name };
        if (await workshop.joinProblem(table.name, join)) continue;
        const { shared, left } = await workshop.overlap(table.name, join);
        const note = `${shared} of the ${left} values of "${column.name}" are in ${other.name}.`;
        links.push({ join, entity, other: await workshop.pool(other.name), note });
      }
    }
  }
  return links;
}

/** Asks for a fact that only the other table records, about the entity of one row. */
export function crossTableBody(
  pool: Pool,
  link: Link,
  tables: readonly Table[],
  random: Random,
): TemplateBody | undefined {
  const { join, entity, other } = link;
  const fact = new Chooser(other, random, [join.equals]).ask(
    "reporting",
    ({ column }) => !hasCounterpart(other.table, column.name, pool.table),
  );
  const conditions = new Chooser(pool, random, [join.column]).terms("search_value", random.pick(LEVELS));
  if (!fact || !conditions) return undefined;
  const place = placeOf(other.table, rivalsOf(other.table, [fact.column.name], tables));
  const outline = { ...conditions, asked: [askedOf(other, fact, random)] };
  const text = crossTableSentence(outline, labelOf(pool.table, join.column), entity, place, random);
  return { table: pool.table.name, tool: "search_value", text, answer: [fact.column.name], join };
}
