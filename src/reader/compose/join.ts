import type { Column, Table } from "../../catalog/table.ts";
import { planColumns } from "../../plan/parts.ts";
import type { FlatPlan } from "../../plan/plan.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Draft } from "./draft.ts";

/** Whether a column has one row for each thing that it names, so that another table can look things up in it. */
function isKey(table: Table, { profile }: Column): boolean {
  return (
    profile !== undefined &&
    profile.distinct >= 0.9 * (table.rows - profile.missing) &&
    profile.distinct > table.rows / 2
  );
}

/** The column of `joined` that names the same things as `column`. A shared header alone is not enough for numbers. */
export function keyFor(column: Column, joined: Table): Column | undefined {
  const { holds } = column.annotation;
  return joined.columns.find((other) => {
    if (other.type !== column.type || !isKey(joined, other)) return false;
    if (holds && /^(element_symbol|atomic_number|formula|doi)$/.test(holds)) return other.annotation.holds === holds;
    const shape = ({ profile }: Column): string => String(profile?.examples[0]).replace(/\d+/g, "0");
    const isSameHeader = other.name.toLowerCase() === column.name.toLowerCase();
    return (
      column.type === "text" &&
      (holds === "id" ? shape(column) === shape(other) && /\p{L}/u.test(shape(column)) : isSameHeader)
    );
  });
}

/** Picks the column to join on: the one that the question names, or else the only one that fits. */
export function readJoin(draft: Draft): FlatPlan["join"] {
  const { lexicon, fields } = draft.context;
  const { table, joined } = lexicon;
  if (!joined) return undefined;
  const isKeyField = (field: Field): boolean =>
    field.table === table.name && field.names.length === 1 && keyFor(field.column, joined) !== undefined;
  const named = draft.phrases
    .filter(({ field }) => isKeyField(field))
    .sort((a, b) => b.cover + b.words.size - a.cover - a.words.size);
  const keys = fields.filter(isKeyField);
  const field = named[0]?.field ?? keys[0];
  const key = field && keyFor(field.column, joined);
  if (!field || !key) return undefined;
  if (named[0]) draft.use(named[0], "condition");
  else if (keys.length > 1)
    draft.doubts.push(
      `It is not clear which of ${keys.map(({ names }) => names).join(", ")} to look up in ${joined.name}.`,
    );
  // A bare "above 450 °C" is about the rows themselves, and not about something that they name.
  const unnamed = draft.bindings.find(
    (one) => one.field.table === joined.name && !one.phrase && one.value.kind === "number",
  );
  if (unnamed) draft.doubts.push(`Name the column that ${unnamed.value.text} is meant for.`);
  draft.add({ join: 1 });
  return { table: joined.name, column: field.column.name, equals: key.name };
}

/** A join is pointless where the plan takes nothing from the joined table. */
export function usesJoin(plan: FlatPlan): boolean {
  const prefix = `${plan.join?.table}.`;
  return planColumns(plan).some((name) => name.startsWith(prefix) && name !== prefix + plan.join?.equals);
}
