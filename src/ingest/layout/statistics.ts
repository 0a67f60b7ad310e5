import { looksLikeCode } from "../../notation/cell-number.ts";
import type { Row } from "../sources/grid.ts";
import { numberIn } from "./shape.ts";

/** What a summary row may give. `other` ones are too often labels to count by themselves. */
export type Statistic = "sum" | "mean" | "spread" | "relative" | "other";

const MOST_CHECKED_COLUMNS = 50;
/** The rows were rounded after their summary was worked out, which tells most on a deviation. */
const SLACK: Record<Statistic, number> = { sum: 0.002, mean: 0.002, spread: 0.03, relative: 0.03, other: 0 };
const NEAR = 0.15;

/** Summaries are checked before the rules for cells are known, so marks and codes are passed over here. */
function measurementIn(cell = ""): number | undefined {
  return looksLikeCode(cell) ? undefined : (numberIn(cell) ?? numberIn(cell.replace(/ ?\(?[a-z,]{1,3}\)?\s*$/, "")));
}

function resultsOf(values: readonly number[]): Record<Statistic, number[]> {
  const { length: count } = values;
  const sorted = values.toSorted((a, b) => a - b);
  const [least = 0, most = 0] = [sorted[0], sorted.at(-1)];
  const sum = values.reduce((total, value) => total + value, 0);
  const squares = values.reduce((total, value) => total + (value - sum / count) ** 2, 0);
  const deviations = [count - 1, count].map((degrees) => Math.sqrt(squares / degrees));
  const logs = values.reduce((total, value) => total + Math.log(value), 0);
  const median = ((sorted[count >> 1] ?? 0) + (sorted[(count - 1) >> 1] ?? 0)) / 2;
  return {
    sum: [sum],
    mean: [sum / count],
    spread: deviations.flatMap((deviation) => [deviation, deviation ** 2, deviation / Math.sqrt(count)]),
    relative: deviations.flatMap((deviation) => [1, 100].map((scale) => Math.abs((scale * deviation * count) / sum))),
    other: [least, most, median, most - least, count, Math.exp(logs / count)],
  };
}

/** How many of a row's numbers could be checked against a group, and how many are its statistic, or near it. */
export function matchesOf(
  row: Row,
  group: readonly Row[],
  statistic: Statistic,
): { checked: number; exact: number; near: number } {
  const tally = { checked: 0, exact: 0, near: 0 };
  let means = 0;
  for (const [at, cell] of row.cells.slice(0, MOST_CHECKED_COLUMNS).entries()) {
    const stated = numberIn(cell);
    const values = stated === undefined ? [] : group.flatMap(({ cells }) => measurementIn(cells[at]) ?? []);
    // A number that all the rows share proves nothing.
    if (stated === undefined || values.every((value) => value === stated && (value === 0 || group.length > 1)))
      continue;
    const rounding = /e/i.test(cell)
      ? 0.01 * Math.abs(stated)
      : 0.51 * 10 ** -(/[.,](\d+)/.exec(cell)?.[1]?.length ?? 0);
    const results = resultsOf(values);
    const isWithin = (kind: Statistic, slack: number): boolean =>
      results[kind].some((result) => Math.abs(result - stated) <= rounding + Math.abs(stated) * slack);
    tally.checked++;
    if (isWithin(statistic, SLACK[statistic])) tally.exact++;
    else if (statistic === "sum" && isWithin("mean", SLACK.mean)) means++;
    if (isWithin(statistic, NEAR)) tally.near++;
  }
  // A row of totals gives the mean of whatever does not add, such as a percentage.
  return { ...tally, exact: tally.exact + (tally.exact > 0 ? means : 0) };
}

/** The statistic of a group that all of a row's numbers are, if any. */
export function statisticsOf(row: Row, group: readonly Row[]): Statistic | undefined {
  return (["sum", "mean", "spread", "relative"] as const).find((statistic) => {
    const { checked, exact } = matchesOf(row, group, statistic);
    return exact > 0 && exact === checked;
  });
}
