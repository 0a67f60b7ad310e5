import type { Column, ColumnAnnotation, Doubt, Profile, Table, TableAnnotation } from "./table.ts";

export interface ColumnSummary extends Omit<ColumnAnnotation, "unit"> {
  name: string;
  type: Column["type"];
  unit: string | null;
  profile?: Profile;
}

/** A table as users see it, without the details of its storage. */
export interface TableSummary extends TableAnnotation {
  name: string;
  rows: number;
  hasData: boolean;
  columns: ColumnSummary[];
  notes: string[];
  /** Absent where there are none. */
  doubts?: Doubt[];
}

export function summarizeTable({ name, rows, data, annotation, columns, notes, doubts }: Table): TableSummary {
  return {
    name,
    rows,
    hasData: data !== undefined,
    ...annotation,
    columns: columns.map(({ name, type, annotation, profile }) => ({
      name,
      type,
      ...annotation,
      unit: annotation.unit ?? null,
      profile,
    })),
    notes,
    ...(doubts && { doubts: doubts.map(({ other: _, ...doubt }) => doubt) }),
  };
}
