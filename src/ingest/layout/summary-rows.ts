import type { Row } from "../sources/grid.ts";
import { numberIn } from "./shape.ts";

const WORDS = {
  total: "(grand |sub-?)?totals?|sum|summe|gesamt|合计|总计|合計",
  mean: String.raw`(overall )?(mean|average)|avg\.?|mittelwert|moyenne|平均[值値]?`,
  other: String.raw`median|min(imum)?|max(imum)?|r?s\.?d\.?|sem|st(d|andard)\.? ?(dev(iation|\.)?|err(or)?)?|stdev|variance|count`,
};
/** A pattern for the start of any summary's label. */
export const SUMMARY_WORDS = `(?:${Object.values(WORDS).join("|")})(?![a-z\\d])`;

const labelled = (words: string): RegExp =>
  new RegExp(String.raw`^\s*(${words})( values?| ?\(.*\)| ?± ?[\w.]+)?[:：]?\s*$`, "i");
const [TOTAL, MEAN, OTHER] = [labelled(WORDS.total), labelled(WORDS.mean), labelled(WORDS.other)];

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
