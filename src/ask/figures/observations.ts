// The rows of a plan as the numbers and labels that a figure is made of.
import type { Catalog } from "../../catalog/catalog.ts";
import { checkedRows } from "../../engine/open-rows.ts";
import { streamRows } from "../../engine/run-plan.ts";
import type { Axis } from "../../figure/figure.ts";
import type { FigureSpec } from "../../figure/spec.ts";
import type { Cell } from "../../plan/answer.ts";
import type { Type } from "../../plan/checked.ts";
import { stepsOf } from "../../plan/folds.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Relation } from "../../plan/tree.ts";
import { stepsPlanOf } from "../../plan/written/steps-codec.ts";
import { CatatqaError, unknownName } from "../../support/errors.ts";
import { counted, grouped, listed } from "../../support/words.ts";
import { withSpreads } from "../details.ts";
import { headingOf } from "../heading.ts";

const MOST_VALUES = 5_000_000;
const STATISTIC_WORDS: Record<string, string> = {
  avg: "Mean",
  median: "Median",
  max: "Highest",
  min: "Lowest",
  sum: "Total",
  stddev: "SD of",
};

/** One entry in each list for each value that can be drawn. */
export interface Observations {
  x: (number | string)[];
  y: number[];
  error: (number | undefined)[];
  series: number[];
  seriesNames: string[];
  seriesTitle?: string;
  hasOrderedSeries: boolean;
  xAxis: Axis;
  yAxis: Axis;
  xType: Type["type"] | undefined;
  /** Each row is a group's own result. */
  isGrouped: boolean;
  /** The plan's order is a ranking, which bars keep. */
  isRanked: boolean;
  notes: string[];
}

export async function observe(
  catalog: Catalog,
  given: Relation,
  spec: FigureSpec,
  limits: Plan["limits"],
  signal?: AbortSignal,
): Promise<Observations> {
  const { y: ys = [], x, series } = spec;
  const { relation, spreads } = withSpreads(catalog, given);
  const { columns } = checkedRows(catalog, relation);
  const unknown = [...ys, x, series].find((name) => name !== undefined && !columns.has(name));
  if (unknown !== undefined) throw unknownName("column", unknown, [...columns.keys()], " among the figure's rows");
  const steps = stepsOf(relation);
  const groups = steps.findLast((step) => step.kind === "aggregate");
  const nameOf = (name: string): string => {
    const result = groups?.results.find((one) => one.name === name)?.value;
    const [of] = result?.kind === "aggregate" && !result.where ? result.of : [];
    if (result?.kind === "aggregate" && result.name === "count" && !of) return "Rows";
    const word = result?.kind === "aggregate" ? STATISTIC_WORDS[result.name] : undefined;
    return word && of?.kind === "column"
      ? `${word} ${of.name.replace(/^\p{Lu}(?=\p{Ll}{3})(?![^(]* \p{Lu}\p{Ll}{2})/u, (letter) => letter.toLowerCase())}`
      : name;
  };
  const titleOf = (name: string): string => headingOf(nameOf(name), columns.get(name)?.unit);
  const units = [...new Set(ys.map((name) => columns.get(name)?.unit))];
  if (units.length > 1)
    throw new CatatqaError(
      "no_figure",
      `One axis cannot hold ${listed(ys.map(titleOf))}, whose units differ. Draw them apart.`,
    );
  const xType = x === undefined ? undefined : columns.get(x)?.type;
  const isAlongX = spec.kind !== "bars" && spec.kind !== "box" && spec.kind !== "heatmap" && xType !== "text";
  const [isLogX, isLogY] =
    spec.kind === "histogram" ? [false, spec.logX] : [spec.logX && isAlongX && xType === "number", spec.logY];

  const found: Pick<Observations, "x" | "y" | "error" | "series"> = { x: [], y: [], error: [], series: [] };
  const places = ys.map(() => new Map<Cell, number>());
  const keys: [key: Cell, y: number][] = [];
  const left = { inexact: 0, missing: 0, negative: 0 };
  for await (const rows of streamRows(catalog, { ...stepsPlanOf({ kind: "rows", relation }), limits }, signal)) {
    for (const row of rows) {
      const cell = x === undefined ? "" : (row[x] ?? null);
      const across = isAlongX && xType === "date" && cell !== null ? timeOf(String(cell)) : cell;
      const key = series === undefined ? "" : (row[series] ?? null);
      for (const [at, name] of ys.entries()) {
        const y = row[name] ?? null;
        if (y === null || across === null) left.missing++;
        else if (typeof y !== "number" || (isAlongX && x !== undefined && typeof across !== "number")) left.inexact++;
        else if ((isLogY && y <= 0) || (isLogX && Number(across) <= 0)) left.negative++;
        else {
          const own = places[at] as Map<Cell, number>;
          if (!own.has(key)) own.set(key, keys.push([key, at]) - 1);
          const error = row[spreads.get(name) ?? ""];
          found.x.push(across);
          found.y.push(y);
          found.error.push(typeof error === "number" ? error : undefined);
          found.series.push(own.get(key) ?? 0);
        }
      }
    }
    if (found.y.length > MOST_VALUES)
      throw new CatatqaError(
        "too_large",
        `A figure takes at most ${grouped(MOST_VALUES)} values. Add a condition, or draw means.`,
      );
  }
  const notes = [
    left.missing > 0 && `${counted(left.missing, "point lacks", "points lack")} a value.`,
    left.inexact > 0 && `${counted(left.inexact, "limit or word", "limits or words")}, such as <0.1, cannot be drawn.`,
    left.negative > 0 && `${counted(left.negative, "point")} at or below zero cannot be drawn on a log scale.`,
  ].filter((note) => note !== false);
  if (found.y.length === 0) throw new CatatqaError("no_figure", `There is nothing to draw. ${notes.join(" ")}`.trim());
  if (found.error.some(Boolean) && spec.kind !== "heatmap")
    notes.unshift(groups ? "Error bars are the SD." : "Error bars are the ± of the cells.");

  const order = keys
    .map((_, at) => at)
    .sort((a, b) => compareCells(keys[a]?.[0] ?? null, keys[b]?.[0] ?? null) || a - b);
  const rank = new Map(order.map((place, at) => [place, at]));
  const seriesNames = order.map((place) => {
    const [key, at = 0] = keys[place] ?? [];
    return [series !== undefined && String(key ?? "missing"), ys.length > 1 && nameOf(ys[at] ?? "")]
      .filter(Boolean)
      .join(", ");
  });
  return {
    ...found,
    series: found.series.map((place) => rank.get(place) ?? 0),
    seriesNames,
    seriesTitle: series === undefined ? undefined : titleOf(series),
    hasOrderedSeries: series !== undefined && ys.length === 1 && columns.get(series)?.type === "number",
    xAxis: { title: x === undefined ? "" : titleOf(x), isLog: isLogX, isDate: isAlongX && xType === "date" },
    yAxis: {
      title:
        ys.length > 1
          ? headingOf(ys.map((name) => nameOf(name).replace(` (${units[0]})`, "")).join(", "), units[0])
          : titleOf(ys[0] ?? ""),
      isLog: isLogY,
    },
    xType,
    isGrouped: groups !== undefined,
    isRanked:
      steps.some((step) => step.kind === "top" && !step.per?.length) ||
      (steps.some(({ kind }) => kind === "sort") && xType === "text" && series === undefined),
    notes,
  };
}

function timeOf(date: string): number {
  return Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date);
}

const NATURAL = new Intl.Collator("en", { numeric: true });

export function compareCells(a: Cell, b: Cell): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return typeof a === "number" && typeof b === "number" ? a - b : NATURAL.compare(String(a), String(b));
}
