import type { Reply } from "../../ask/reply.ts";
import type { Answer } from "../../plan/answer.ts";
import { shortened } from "../../support/words.ts";

/** A result goes into a model's context, which is small and paid for. */
export const MOST_CHARACTERS = 40_000;
const LONGEST_CELL = 500;

/** The first items whose JSON fits in `room` characters. */
export function fitting<T>(items: readonly T[], room: number): T[] {
  let used = 0;
  return items.filter((item) => {
    used += JSON.stringify(item).length + 1;
    return used <= room;
  });
}

/** A reply cut to size. Whatever is cut from the answer is declared in it. */
export function boundedReply(reply: Reply): Reply {
  const warnings = [...reply.warnings];
  let { answer, truncated } = reply;
  if (Array.isArray(answer)) {
    const short = answer.map((row) =>
      Object.fromEntries(
        Object.entries(row).map(([name, cell]) => [
          name,
          typeof cell === "string" ? shortened(cell, LONGEST_CELL) : cell,
        ]),
      ),
    );
    if (JSON.stringify(short) !== JSON.stringify(answer)) warnings.push(`Cells are cut at ${LONGEST_CELL} characters.`);
    answer = fitting(short, MOST_CHARACTERS / 2);
    truncated ||= answer.length < short.length;
    if (truncated)
      warnings.push(`Only the first ${answer.length} rows are given. Narrow the conditions or the columns.`);
  }
  const isSmall = (other?: Answer | null): boolean => JSON.stringify(other ?? null).length <= LONGEST_CELL;
  const alternatives = reply.alternatives.map((one) => (isSmall(one.answer) ? one : { ...one, answer: undefined }));
  const rows = reply.details?.rows.slice(0, Array.isArray(answer) ? answer.length : undefined) ?? [];
  const details =
    reply.details && JSON.stringify(rows).length <= MOST_CHARACTERS / 8 ? { ...reply.details, rows } : undefined;
  // What a model must not miss comes before the long SQL.
  const first = { status: reply.status, answer, reading: reply.reading, warnings };
  return {
    ...first,
    ...reply,
    answer,
    truncated,
    details,
    warnings,
    tables: reply.tables.slice(0, 10),
    evidence: reply.evidence && { ...reply.evidence, rows: fitting(reply.evidence.rows, MOST_CHARACTERS / 8) },
    alternatives: fitting(alternatives, MOST_CHARACTERS / 8),
  };
}
