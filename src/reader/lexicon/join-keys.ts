import type { Column, Table } from "../../catalog/table.ts";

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
