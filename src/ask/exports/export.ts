import type { Catalog } from "../../catalog/catalog.ts";
import type { Row } from "../../plan/answer.ts";
import { CatatqaError } from "../../support/errors.ts";
import { csvLine, markdownHeader, markdownLine } from "../../support/table-formats.ts";
import type { Reply } from "../reply.ts";
import { answerTable, everyRow } from "./answer-table.ts";

export const EXPORT_FORMATS = ["csv", "xlsx", "markdown", "latex", "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions {
  /** Adds the question, its reading, the source, its checksum and the cited DOIs. It is the default for xlsx alone. */
  cite?: boolean;
  question?: string;
  /** It goes to a file, which Excel may open. */
  isFile?: boolean;
}

const ENDINGS: Record<string, ExportFormat> = { csv: "csv", xlsx: "xlsx", md: "markdown", tex: "latex", json: "json" };

export function exportFormatOf(path: string): ExportFormat {
  const format = ENDINGS[/\.(csv|xlsx|md|tex|json)$/i.exec(path)?.[1]?.toLowerCase() ?? ""];
  if (format) return format;
  throw new CatatqaError("usage", `End ${path} in .csv, .xlsx, .md, .tex or .json, or give --format.`);
}

/** A reply's answer as a table, or the whole reply as JSON. It has every row, even of an answer that was cut short. */
export async function* exportAnswer(
  catalog: Catalog,
  reply: Reply,
  format: ExportFormat,
  options: ExportOptions = {},
): AsyncGenerator<string | Uint8Array> {
  const { cite = format === "xlsx", question, isFile } = options;
  if (reply.answer === null && format !== "json") return;
  const facts = cite ? await (await import("./provenance.ts")).provenanceOf(catalog, reply, question) : [];
  if (format === "json") return yield* jsonReply(catalog, { ...reply, ...(cite && { provenance: facts }) });
  if (format === "latex") return yield* (await import("./latex-table.ts")).latexTable(catalog, reply, facts);
  // Plain CSV has the rows' own cells, and nothing that was not asked for beyond those.
  const isWorkedOut =
    reply.details?.about !== "rows" ||
    Object.values(reply.details.spreads ?? {}).some((name) => !name.endsWith(" uncertainty"));
  const table = answerTable(
    catalog,
    format === "csv" && !cite && isWorkedOut ? { ...reply, details: undefined } : reply,
  );
  if (format === "xlsx") return yield await (await import("./workbook.ts")).workbookOf(table, facts);
  if (format === "markdown") {
    yield markdownHeader(table.header);
    for await (const rows of table.batches) yield rows.map(markdownLine).join("");
    if (cite) yield `\n${facts.map(([label, text]) => `- ${label}: ${markdownLine([text]).slice(2, -3)}\n`).join("")}`;
    return;
  }
  // Without the byte-order mark, Excel reads UTF-8 as the local code page.
  if (
    isFile &&
    (reply.truncated || /\P{ASCII}/u.test(JSON.stringify([table.header, reply.answer, reply.details, facts])))
  )
    yield "\ufeff";
  yield facts.map(([label, text]) => csvLine([`# ${label}: ${text.replace(/\s+/g, " ")}`])).join("") +
    csvLine(table.header);
  for await (const rows of table.batches) yield rows.map(csvLine).join("");
}

async function* jsonReply(catalog: Catalog, reply: Reply): AsyncGenerator<string> {
  const { answer, ...rest } = reply;
  if (!Array.isArray(answer)) return yield `${JSON.stringify(reply, null, 2)}\n`;
  const details = reply.truncated ? undefined : reply.details;
  const keys = [...(reply.columns ?? [])];
  let count = 0;
  yield `${JSON.stringify({ ...rest, details, truncated: false }, null, 2).slice(0, -2)},\n  "answer": [`;
  for await (const rows of everyRow(catalog, { ...reply, details })) {
    yield rows.map((row: Row) => `${count++ > 0 ? "," : ""}\n    ${JSON.stringify(row, keys)}`).join("");
  }
  yield "\n  ]\n}\n";
}
