import type { Column, ColumnAnnotation, Doubt, Profile, Table, TableAnnotation } from "./table.ts";

export interface ColumnSummary extends Omit<ColumnAnnotation, "unit"> {
  name: string;
  type: Column["type"];
  unit: string | null;
  /** Of a derived column. */
  formula?: string;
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
    columns: columns.map(({ name, type, annotation, formula, profile }) => ({
      name,
      type,
      ...annotation,
      unit: annotation.unit ?? null,
      ...(formula && { formula }),
      profile,
    })),
    notes,
    ...(doubts && { doubts: doubts.map(({ other: _, ...doubt }) => doubt) }),
  };
}
