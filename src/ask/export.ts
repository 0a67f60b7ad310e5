import type { Catalog } from "../catalog/catalog.ts";
import { streamRows } from "../engine/run-plan.ts";
import type { Row } from "../plan/answer.ts";
import { csvLine, markdownHeader, markdownLine } from "../support/table-formats.ts";
import type { Reply } from "./reply.ts";

export const EXPORT_FORMATS = ["csv", "markdown", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

type ExportRow = Record<string, Row[string] | boolean>;

/** A reply's answer as a table, or the whole reply as JSON. */
export function formatAnswer(reply: Reply, format: ExportFormat): string {
  if (format === "json") return `${JSON.stringify(reply, null, 2)}\n`;
  const rows = rowsOf(reply);
  return header(reply, rows[0], format) + lines(rows, format);
}

/** As `formatAnswer`, in pieces, and with every row of an answer that was cut short. */
export async function* exportAnswer(catalog: Catalog, reply: Reply, format: ExportFormat): AsyncGenerator<string> {
  const { plan } = reply;
  if (!reply.truncated || !plan || !("select" in plan)) return yield formatAnswer(reply, format);
  if (format !== "json") {
    yield header(reply, rowsOf(reply)[0], format);
    for await (const rows of streamRows(catalog, plan)) yield lines(rows, format);
    return;
  }
  const { answer: _, ...rest } = reply;
  let separator = "";
  yield `${JSON.stringify({ ...rest, truncated: false }).slice(0, -1)},"answer":[`;
  for await (const rows of streamRows(catalog, plan)) {
    yield rows.map((row, at) => `${at > 0 ? "," : separator}\n${JSON.stringify(row)}`).join("");
    if (rows.length > 0) separator = ",";
  }
  yield "\n]}\n";
}

function rowsOf({ answer }: Reply): ExportRow[] {
  return answer === null ? [] : Array.isArray(answer) ? answer : [{ answer }];
}

/** A column's heading, with its unit unless the name already shows it. */
export function headingOf(name: string, unit: string | undefined): string {
  const folded = (text: string): string => text.normalize("NFKC");
  const words = folded(name).split(/[\s,()[\]_]+/);
  const isShown = !unit || words.includes(folded(unit)) || (unit.length > 2 && folded(name).includes(folded(unit)));
  return isShown ? name : `${name} (${unit})`;
}

function header({ unit, units }: Reply, first: ExportRow | undefined, format: "csv" | "markdown"): string {
  if (!first) return "";
  const names = Object.keys(first).map((name) =>
    headingOf(name, unit ?? new Map(Object.entries(units ?? {})).get(name)),
  );
  return format === "csv" ? csvLine(names) : markdownHeader(names);
}

function lines(rows: ExportRow[], format: "csv" | "markdown"): string {
  return rows.map((row) => (format === "csv" ? csvLine : markdownLine)(Object.values(row))).join("");
}
