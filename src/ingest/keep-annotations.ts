import { isSameUnit, unitVerdict, withAnnotation } from "../catalog/annotations.ts";
import {
  type Annotation,
  COLUMN_ENTRIES,
  type Entry,
  originOf,
  statedUnitOf,
  TABLE_ENTRIES,
  withEntriesOf,
} from "../catalog/origins.ts";
import type { Column, Table } from "../catalog/table.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import { warning } from "./notes.ts";

/** New content under an old name, with whatever people and models had said of the old. */
export function keepingAnnotations(table: Table, old: Table | undefined): Table {
  if (!old) return table;
  const before = new Map(
    [...(old.absentColumns ?? []), ...old.columns].map(({ name, annotation }) => [name, annotation]),
  );
  // A draft describes the old cells, so it lasts only while they do.
  const lasting = (annotation: Annotation, entries: readonly Entry[]): Entry[] =>
    entries.filter((entry) => old.data?.hash === table.data?.hash || originOf(annotation, entry) !== "inferred");
  const notes = [...table.notes];
  const columns = table.columns.map((column): Column => {
    const said = before.get(column.name);
    if (!said) return column;
    before.delete(column.name);
    const stated = statedUnitOf(column.annotation);
    if (unitVerdict(column, said) === "conflict") throw unitConflict(table.name, column.name, stated, said.unit);
    const kept = withAnnotation(column, said, lasting(said, COLUMN_ENTRIES));
    if (stated && said.unit && !isSameUnit(stated, said.unit)) {
      const outcome =
        kept.annotation.unit === stated ? `It was in ${said.unit} before` : `Its reviewed unit, ${said.unit}, stays`;
      notes.push(warning(`The file gives "${column.name}" in ${stated}. ${outcome}.`));
    }
    return kept;
  });
  const absent = [...before]
    .filter(([, { origin }]) => origin === "reviewed")
    .map(([name, annotation]) => ({ name, annotation }));
  if (absent.length > 0) {
    const names = listed(absent.map(({ name, annotation }) => `"${name}" (${annotation.meaning ?? "no meaning"})`));
    notes.push(
      warning(
        `Columns with reviewed annotations are no longer there: ${names}. These are kept for their return. Annotate any that were renamed.`,
      ),
    );
  }
  return {
    ...table,
    columns,
    notes,
    annotation: withEntriesOf(table.annotation, old.annotation, lasting(old.annotation, TABLE_ENTRIES)),
    absentColumns: absent.length > 0 ? absent : undefined,
    applied: old.applied,
  };
}

function unitConflict(table: string, column: string, stated?: string, reviewed?: string): CatatqaError {
  const clear = hint("catatqa annotate", table, "--column", column, "--unit", "");
  return new CatatqaError(
    "conflict",
    `The file gives "${column}" in ${stated}, and its reviewed unit is ${reviewed}, so the table stays as it was. To take the file's unit, clear the unit in its annotations ${clear} and add it again.`,
  );
}
