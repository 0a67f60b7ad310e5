import type { Catalog } from "../catalog/catalog.ts";
import { streamRows } from "../engine/run-plan.ts";
import type { Row } from "../plan/answer.ts";
import { csvLine, markdownHeader, markdownLine } from "../support/table-formats.ts";
import type { Reply } from "./reply.ts";

export const EXPORT_FORMATS = ["csv", "markdown", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const TABLES = { csv: { header: csvLine, line: csvLine }, markdown: { header: markdownHeader, line: markdownLine } };

/** A reply's answer as a table, or the whole reply as JSON. It has every row, even of an answer that was cut short. */
export async function* exportAnswer(catalog: Catalog, reply: Reply, format: ExportFormat): AsyncGenerator<string> {
  const { answer, plan, unit, units = {} } = reply;
  if (!Array.isArray(answer)) {
    if (format === "json") yield `${JSON.stringify(reply, null, 2)}\n`;
    else if (answer !== null) yield TABLES[format].header([headingOf("answer", unit)]) + TABLES[format].line([answer]);
    return;
  }
  const { columns = [] } = reply;
  const batches = reply.truncated && plan ? streamRows(catalog, plan) : [answer];
  if (format === "json") return yield* jsonReply(reply, columns, batches);
  const { header, line } = TABLES[format];
  const unitOf = new Map(Object.entries(units));
  yield header(columns.map((name) => headingOf(name, unitOf.get(name))));
  for await (const rows of batches) yield rows.map((row) => line(columns.map((name) => row[name]))).join("");
}

async function* jsonReply(
  { answer: _, ...rest }: Reply,
  columns: readonly string[],
  batches: Iterable<Row[]> | AsyncIterable<Row[]>,
): AsyncGenerator<string> {
  const keys = [...columns];
  let count = 0;
  yield `${JSON.stringify({ ...rest, truncated: false }, null, 2).slice(0, -2)},\n  "answer": [`;
  for await (const rows of batches) {
    yield rows.map((row) => `${count++ > 0 ? "," : ""}\n    ${JSON.stringify(row, keys)}`).join("");
  }
  yield "\n  ]\n}\n";
}

/** A column's heading, with its unit unless the name already shows it. */
export function headingOf(name: string, unit: string | undefined): string {
  const folded = (text: string): string => text.normalize("NFKC");
  const words = folded(name).split(/[\s,()[\]_]+/);
  const isShown = !unit || words.includes(folded(unit)) || (unit.length > 2 && folded(name).includes(folded(unit)));
  return isShown ? name : `${name} (${unit})`;
}
