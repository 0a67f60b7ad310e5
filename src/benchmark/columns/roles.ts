import type { Column, Table } from "../../catalog/table.ts";
import { labelOf } from "./labels.ts";

/**
 * What a column is good for. Only a `measure` is calculated over. An `ordinal`, such as a year, can be compared too.
 * An `id` labels rows, a `code` stands for a category, and `prose` is too long to quote.
 */
export type Role = "measure" | "ordinal" | "id" | "code" | "flag" | "category" | "prose";

export const LONGEST_VALUE = 80;

const ID_WORDS =
  /(^|[^a-z])(ids?|identifiers?|doi|isbn|pmid|cid|cas|ref|refs|reference|citation|serial|key|url)([^a-z]|$)/i;
const NUMBERING =
  /^(no|nr|num|n°|#|idx|index|row|run|entry|sample|exp|experiment|batch|unnamed\W+\d+)\.?$|(number|\bno\.?|\bnr\.?|#|\bindex)$|^(no|nr)\.? of (the )?(publication|paper|article)|^number of the\b|\b(row|line|record) number\b/i;
const CODE_WORDS =
  /\b(codes?|atomic number|space ?group|group|period|class|type|category|label|position|periodic-table)\b|\d ?= ?[a-z]/i;
const YEAR = /(^|[^a-z])year([^a-z]|$)/i;

export function roleOf(table: Table, column: Column): Role {
  const { type, profile, annotation, name } = column;
  const names = [
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .replaceAll("_", " ")
      .trim(),
    labelOf(table, name).noun,
  ];
  const says = (pattern: RegExp): boolean => names.some((text) => pattern.test(text));
  const isId = annotation.holds === "id" || annotation.holds === "doi" || annotation.holds === "reference";
  if (type === "date") return "ordinal";
  if (type !== "number") {
    const examples = profile?.examples.map(String) ?? [];
    const isProse = (text: string): boolean => text.length >= LONGEST_VALUE || /^(\{|\[[[{'"])/.test(text);
    if (examples.filter(isProse).length > examples.length / 4) return "prose";
    return isId || says(ID_WORDS) ? "id" : "category";
  }
  if (annotation.holds === "atomic_number") return "code";
  if (isId || names.some((text) => /^(id|doi)$|\b(id|identifier|doi)$/i.test(text))) return "id";
  if (annotation.unit || profile?.isInteger === false) return "measure";
  if (profile?.min === 0 && profile.max === 1) return "flag";
  if (says(YEAR)) return "ordinal";
  if (says(CODE_WORDS)) return "code";
  if (says(ID_WORDS) || says(NUMBERING)) return "id";
  return countsRows(table, column) ? "id" : "measure";
}

/** Whether its cells are the rows' numbers, from 0 or 1. */
export function countsRows({ rows }: Table, { profile }: Column): boolean {
  return (
    profile?.distinct === rows && Number(profile.max) - Number(profile.min) + 1 === rows && Number(profile.min) <= 1
  );
}

/** Whether some cells are limits such as `<0.1`, which leave a comparison or a mean open to argument. */
export function hasLimits({ profile, stored }: Column): boolean {
  return Boolean(profile?.limits ?? stored?.limit);
}

export type Entity = "element" | "formula" | "DOI" | "material id";

/** What a column's cells name, where that is the same thing in any table. */
export function entityOf(table: Table, column: Column): Entity | undefined {
  const { holds } = column.annotation;
  if (column.type !== "text") return undefined;
  const examples = column.profile?.examples.map(String) ?? [];
  const allAre = (pattern: RegExp): boolean => examples.length > 0 && examples.every((text) => pattern.test(text));
  if (holds === "doi" || allAre(/^(https?:\/\/(dx\.)?doi\.org\/)?10\.\d{4,}\//)) return "DOI";
  // Ids such as 7 or S-12 are local to a table. A database's ids carry its prefix.
  if (roleOf(table, column) === "id")
    return allAre(/^(mp|mvc|JVASP|oqmd|icsd|cod|aflow|2dm|hMOF|qmof)[-:_]\w+$/i) ? "material id" : undefined;
  return holds === "element_symbol" ? "element" : holds === "formula" ? "formula" : undefined;
}
