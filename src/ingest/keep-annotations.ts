import { withInferences } from "../catalog/annotations.ts";
import type { Column, Origin, Table } from "../catalog/table.ts";
import { listed } from "../support/words.ts";
import { warning } from "./notes.ts";

/** New content under an old name, with whatever people and models had said of the old. */
export function keepingAnnotations(table: Table, old: Table | undefined): Table {
  if (!old) return table;
  const before = new Map(old.columns.map((column) => [column.name, column]));
  const notes = [...table.notes];
  // A draft describes the old cells, so it lasts only while they do and nothing better is known.
  const isOutdated = (was: Origin, now: Origin): boolean =>
    was === "inferred" && (old.data?.hash !== table.data?.hash || now !== "inferred");
  const columns = table.columns.map((column): Column => {
    const { annotation } = before.get(column.name) ?? column;
    before.delete(column.name);
    if (isOutdated(annotation.origin, column.annotation.origin)) return column;
    const { unit, holds, meaning } = column.annotation;
    if (annotation.origin !== "reviewed") {
      const inferred = { unit: unit ?? annotation.unit, holds: holds ?? annotation.holds };
      return withInferences({
        ...column,
        annotation: { ...annotation, meaning: annotation.meaning ?? meaning, ...inferred },
      });
    }
    if (unit && annotation.unit && unit !== annotation.unit) {
      notes.push(
        warning(
          `The file gives "${column.name}" in ${unit}, and its reviewed unit is ${annotation.unit}. Settle it with "annotate".`,
        ),
      );
    }
    return { ...column, annotation };
  });
  const gone = [...before.values()].filter(({ annotation }) => annotation.origin === "reviewed");
  if (gone.length > 0) {
    const names = listed(gone.map(({ name, annotation }) => `"${name}" (${annotation.meaning ?? "no meaning"})`));
    notes.push(
      warning(`Columns with reviewed annotations are no longer there: ${names}. Annotate any that were renamed.`),
    );
  }
  return {
    ...table,
    columns,
    notes,
    annotation: isOutdated(old.annotation.origin, table.annotation.origin) ? table.annotation : old.annotation,
  };
}
