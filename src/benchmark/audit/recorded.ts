import type { Table } from "../../catalog/table.ts";
import { isMissingMark } from "../../notation/cell-number.ts";
import { cleanText } from "../../notation/text.ts";
import { numberOf, sameValue } from "../../notation/values.ts";
import type { Answer, Cell, Row } from "../../plan/answer.ts";
import { leavesOf } from "../../plan/parts.ts";
import type { Comparison } from "../../plan/plan.ts";
import { significantDigits } from "../../support/digits.ts";
import { counted, shortened } from "../../support/words.ts";
import type { BenchmarkRecord } from "../record.ts";

/** The labels that pandas reads as missing unless told otherwise. */
export const LABELS_READ_AS_MISSING = ["None", "NA", "N/A", "n/a", "null", "NULL"];

/** Whether a record has only the published keys, and so may come from the program that wrote the published ones. */
export function isLayoutOnly({ json }: BenchmarkRecord): boolean {
  return !json.plan;
}

export function comparisonsOf({ conditions }: Pick<BenchmarkRecord, "conditions">): Comparison[] {
  return leavesOf(conditions).filter((leaf) => "value" in leaf);
}

export function isEmpty(answer: Answer | null): boolean {
  return answer === null || (Array.isArray(answer) && answer.length === 0);
}

export function hasNumberEquality(record: BenchmarkRecord): boolean {
  return (
    isLayoutOnly(record) &&
    (record.tool === "calculate_data" || record.tool === "data_filtering") &&
    comparisonsOf(record).some(({ op, value }) => op === "=" && numberOf(value) !== undefined)
  );
}

/** The recorded answer with its cells in the plan's order, and typed as the table's columns are. */
export function recordedAnswer(record: BenchmarkRecord, table: Table): Answer | null {
  const { answer, plan } = record;
  if (!Array.isArray(answer) || !plan || !("select" in plan)) return answer;
  const numeric = new Set(table.columns.flatMap(({ name, type }) => (type === "number" ? [name] : [])));
  const typed = (name: string, cell: Cell): Cell => {
    if (cell === "") return null;
    if (typeof cell !== "string" || !numeric.has(name)) return cell;
    // Published records give a missing number as its mark, such as "n.d.". A word such as "trace" is an answer.
    return numberOf(cell) ?? (isMissingMark(cleanText(cell)) ? null : cell);
  };
  return answer.map((row): Row => {
    const names = plan.select.every((name) => name in row) ? plan.select : Object.keys(row);
    return Object.fromEntries(names.map((name) => [name, typed(name, row[name] ?? null)]));
  });
}

/** Half a unit of a number's last decimal. Whole and short numbers are not taken for rounded ones. */
export function roundingMargin(value: string | number | null): number | undefined {
  const number = value === null ? undefined : numberOf(value);
  if (number === undefined || Number.isInteger(number) || significantDigits(number) < 3) return undefined;
  return 0.500001 * 10 ** (Number(number.toExponential().split("e")[1]) - significantDigits(number) + 1);
}

/** Whether two answers of one number or one row differ only by the rounding of either. */
export function differByRounding(a: Answer | null, b: Answer | null): boolean {
  const cellsOf = (answer: Answer | null): Cell[] =>
    typeof answer === "number"
      ? [answer]
      : Array.isArray(answer) && answer.length === 1
        ? Object.values(answer[0] ?? {})
        : [];
  const [first, second] = [cellsOf(a), cellsOf(b)];
  const isClose = (x: Cell, y: Cell): boolean =>
    sameValue(x, y) ||
    (typeof x === "number" &&
      typeof y === "number" &&
      Math.abs(x - y) <= Math.max(roundingMargin(x) ?? 0, roundingMargin(y) ?? 0));
  return first.length > 0 && first.length === second.length && first.every((x, at) => isClose(x, second[at] ?? null));
}

export function shown(answer: Answer | null): string {
  if (answer === null || !Array.isArray(answer)) return answer === null ? "nothing" : String(answer);
  if (answer.length === 0) return "no rows";
  const cells = answer.slice(0, 3).map((row) =>
    Object.values(row)
      .map((cell) => cell ?? "a missing cell")
      .join(", "),
  );
  const sample = shortened(cells.join("; "), 80);
  return answer.length === 1 ? sample : `${counted(answer.length, "row")} (${sample}${answer.length > 3 ? "; …" : ""})`;
}
