import type { Answer, Cell, Row } from "../plan/answer.ts";

/** Whatever a model or its code gave, as an answer. An object of equally long lists is read as columns. */
export function toAnswer(value: unknown): Answer | null {
  if (value === null || value === undefined) return null;
  if (typeof value === "boolean" || (typeof value === "number" && Number.isFinite(value))) return value;
  if (Array.isArray(value)) return value.map(toRow);
  const entries = typeof value === "object" ? Object.entries(value) : [];
  const length = entries[0]?.[1]?.length;
  if (entries.length === 0 || !entries.every(([, list]) => Array.isArray(list) && list.length === length)) {
    return [toRow(value)];
  }
  return Array.from({ length }, (_, at) => toRow(Object.fromEntries(entries.map(([key, list]) => [key, list[at]]))));
}

function toRow(item: unknown): Row {
  const entries = typeof item === "object" && item !== null ? Object.entries(item) : [["value", item]];
  return Object.fromEntries(entries.map(([key, cell]) => [key, toCell(cell)]));
}

function toCell(value: unknown): Cell {
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  return value === null || value === undefined ? null : typeof value === "string" ? value : JSON.stringify(value);
}
