import { settleCommand } from "../catalog/doubts.ts";
import { type Annotation, weakestOrigin } from "../catalog/origins.ts";

import type { ColumnSummary, TableSummary } from "../catalog/summary.ts";
import type { Doubt } from "../catalog/table.ts";
import { counted, listed } from "../support/words.ts";
import { textTable } from "./text-table.ts";

export function sizeOf({ hasData, rows, columns }: TableSummary): string {
  return `${hasData ? counted(rows, "row") : "no data"}, ${counted(columns.length, "column")}`;
}

/** "2 tables with 27 rows, and 1 without data." */
export function totalsText(tables: readonly TableSummary[]): string {
  const withData = tables.filter((table) => table.hasData);
  const rows = withData.reduce((sum, table) => sum + table.rows, 0);
  const rest = tables.length > withData.length ? `, and ${tables.length - withData.length} without data` : "";
  return `${counted(withData.length, "table")} with ${counted(rows, "row")}${rest}.`;
}

/** A table's columns, one a line, without the headings that none of them fills. */
export function columnsText(
  columns: readonly ColumnSummary[],
  details: "values" | "annotations",
  most = columns.length,
): string {
  const fields: [string, (column: ColumnSummary) => string | number | null | undefined][] = [
    ["column", ({ name }) => name],
    ["type", ({ type }) => type],
    ["unit", ({ unit }) => unit],
    ["holds", ({ holds }) => holds],
    ...(details === "values" ? VALUE_FIELDS : ANNOTATION_FIELDS),
  ];
  const shown = columns.slice(0, most);
  const used = fields.filter(([, read]) => shown.some((column) => read(column)));
  const rows = shown.map((column) => used.map(([, read]) => read(column) || ""));
  const rest = columns.length > most ? `\n… and ${counted(columns.length - most, "more column")}` : "";
  const headings = used.map(([heading]) => heading);
  if (details === "annotations") return textTable(headings, rows, 80) + rest;
  return textTable(headings, rows, 48) + rest + outsideRanges(shown);
}

/** Without this, "0.3 to 2.5" would deny a cell such as `<0.1`. */
function outsideRanges(columns: readonly ColumnSummary[]): string {
  const counts = columns.flatMap(({ name, profile }) => (profile?.limits ? [`${profile.limits} in ${name}`] : []));
  return counts.length > 0
    ? `\nThe ranges leave out limits such as <0.1, and words among numbers: ${listed(counts)}.`
    : "";
}

type Fields = [string, (column: ColumnSummary) => string | number | undefined][];

const VALUE_FIELDS: Fields = [
  ["missing", ({ profile }) => profile?.missing],
  [
    "values",
    ({ profile }) =>
      profile?.min === undefined ? profile?.examples.join(", ") : `${short(profile.min)} to ${short(profile.max)}`,
  ],
  ["meaning", ({ meaning }) => meaning],
  ["formula", ({ formula }) => formula?.replaceAll("`", "")],
];

const ANNOTATION_FIELDS: Fields = [
  ["origin", originText],
  ["meaning", ({ meaning }) => meaning],
  ["aliases", ({ aliases }) => aliases?.join(", ")],
  ["means missing", ({ missing }) => missing?.join(", ")],
];

/** "reviewed", or where only some entries are, "inferred; unit reviewed". */
export function originText(annotation: Annotation): string {
  const weakest = weakestOrigin(annotation);
  const reviewed = Object.entries(annotation.origins ?? {}).flatMap(([entry, origin]) =>
    origin === "reviewed" ? [entry] : [],
  );
  return weakest === "reviewed" || reviewed.length === 0 ? weakest : `${weakest}; ${listed(reviewed)} reviewed`;
}

function short(value: string | number | undefined): string | number | undefined {
  return typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
}

/** A doubt, with the command for each of its readings. */
export function doubtText(table: string, { id, why, readings }: Doubt): string {
  const choices = readings.map(
    ({ name, text }, at) => `  ${text}${at === 0 ? " (as stored)" : ""}:\n    ${settleCommand(table, id, name)}`,
  );
  return [`In doubt: ${why}`, ...choices].join("\n");
}

/** One table in full. */
export function tableText(table: TableSummary, details: "values" | "annotations"): string {
  const { name, description, field, source, licence, columns, notes } = table;
  const facts = Object.entries({ Description: description, Field: field, Source: source, Licence: licence });
  const said = facts.flatMap(([label, text]) => (text ? [`${label}: ${text}`] : []));
  const head = [`${name}: ${sizeOf(table)}`, ...said, ...(said.length > 0 ? [`Annotation: ${originText(table)}`] : [])];
  const parts = [
    head.join("\n"),
    columns.length > 0 ? columnsText(columns, details) : "",
    details === "values" ? notes.join("\n") : "",
    ...(table.doubts ?? []).map((doubt) => doubtText(name, doubt)),
  ];
  return parts.filter(Boolean).join("\n\n");
}
