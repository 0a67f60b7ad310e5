import { type Level, type QuestionType, type RecordKind, TYPE_NAMES } from "./record.ts";

/** A part of the work that gave less than its share. */
export interface Shortfall {
  kind: RecordKind;
  /** Absent for the kinds beyond the paper's. */
  type?: QuestionType;
  level?: Level;
  /** Set where it is one table that fell short. */
  table?: string;
  wanted: number;
  made: number;
}

export function describeShortfall({ kind, type, level, table, wanted, made }: Shortfall): string {
  const part = type ? `${level} ${TYPE_NAMES[type]}` : kind.replace("_", " ");
  return `${table === undefined ? "" : `${table}, `}${part}: ${made} of ${wanted}`;
}
