import { createHash } from "node:crypto";
import { everyRow } from "../ask/exports/answer-table.ts";
import { quotedNumber, quotedRows, withOwnDetails } from "../ask/quoted.ts";
import type { Reply } from "../ask/reply.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { counted, shortened } from "../support/words.ts";
import type { Last } from "./study-file.ts";

const MOST_KEPT_ROWS = 30;
/** A sum's last digits depend on the order of its terms. */
const COMPARED_DIGITS = 10;

/** What a study keeps of an answer, to tell next time whether it has changed. */
export async function lastOf(catalog: Catalog, reply: Reply): Promise<Last> {
  const { answer, unit, units, details, status } = reply;
  const hash = createHash("sha256");
  const add = (value: unknown): unknown =>
    hash.update(
      JSON.stringify(value, (_, part) =>
        typeof part === "number" && !Number.isInteger(part) ? Number(part.toPrecision(COMPARED_DIGITS)) : part,
      ),
    );
  add([status, unit, units, ...(Array.isArray(answer) ? [] : [answer, details?.rows])]);
  let count = 0;
  for await (const rows of everyRow(catalog, reply)) {
    for (const row of rows) add(row);
    count += rows.length;
  }
  const [on, digest] = [new Date().toISOString().slice(0, 10), `#${hash.digest("hex").slice(0, 16)}`];
  if (!Array.isArray(answer)) return { on, answer: answerInWords(reply), digest };
  const rows = count <= MOST_KEPT_ROWS ? rowsInWords(reply) : undefined;
  return count === 1 && rows
    ? { on, answer: rows.join(""), digest }
    : { on, answer: counted(count, "row"), rows, digest };
}

function answerInWords(reply: Reply): string {
  const { answer, reason } = reply;
  if (typeof answer !== "number") return answer === null ? `No answer. ${reason}` : answer ? "Yes" : "No";
  const { value, beside } = quotedNumber(answer, reply);
  return beside ? `${value} (${beside})` : value;
}

export function rowsInWords(reply: Reply): string[] {
  const { cellsOf } = quotedRows(reply);
  const rows = withOwnDetails(Array.isArray(reply.answer) ? reply.answer.slice(0, MOST_KEPT_ROWS) : [], reply.details);
  return rows.map((row) => shortened(cellsOf(row).join(" | "), 300));
}
