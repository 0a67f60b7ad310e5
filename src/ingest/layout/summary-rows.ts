import type { Row } from "../sources/grid.ts";
import { numberIn } from "./shape.ts";

const END = String.raw`( values?| ?\(.*\)| ?± ?[\w.]+)?[:：]?\s*$`;
const TOTAL = new RegExp(String.raw`^\s*((grand |sub-?)?totals?|sum|summe|gesamt|合计|总计|合計)${END}`, "i");
const MEAN = new RegExp(String.raw`^\s*((overall )?(mean|average)|avg\.?|mittelwert|moyenne|平均[值値]?)${END}`, "i");
const OTHER = new RegExp(
  String.raw`^\s*(median|min(imum)?|max(imum)?|r?s\.?d\.?|sem|st(d|andard)\.? ?(dev(iation|\.)?|err(or)?)?|stdev|variance|count)${END}`,
  "i",
);

/** What a row's first cell says that it is. An `other` statistic is too often a label to count by itself. */
export function summaryKind(label: string): "total" | "mean" | "other" | undefined {
  if (label.length > 40) return undefined;
  return TOTAL.test(label) ? "total" : MEAN.test(label) ? "mean" : OTHER.test(label) ? "other" : undefined;
}

/** Whether most numbers in a row are the sums or means of the rows above, as far as they were rounded. */
export function addsUp(row: Row, above: readonly Row[]): boolean {
  const checks = row.cells.slice(0, 50).flatMap((cell, at) => {
    const stated = numberIn(cell);
    const values = stated === undefined ? [] : above.flatMap(({ cells }) => numberIn(cells[at]) ?? []);
    if (stated === undefined || values.length < 2) return [];
    const sum = values.reduce((total, value) => total + value, 0);
    const margin = 0.51 * 10 ** -(/[.,](\d+)/.exec(cell)?.[1]?.length ?? 0) + Math.abs(stated) * 0.002;
    return [Math.abs(sum - stated) <= margin || Math.abs(sum / values.length - stated) <= margin];
  });
  return checks.length > 0 && checks.filter(Boolean).length * 2 >= checks.length;
}
