import type { Row } from "../sources/grid.ts";
import { isEmptyAt, numberIn, type Shape } from "./shape.ts";

const NAME_OF_LABELS =
  /^\s*(catalyst|sample|name|id|material|compound|entry|site|station|country|region|species|year|time|temp\w*|run)s?\s*([([/\\].*)?$/i;

/** Whether a first row of numbers is a header, as in `Catalyst, 300, 350, 400, 450`, and not the first of the data. */
export function namesByNumber(shape: Shape, row: Row): { isHeader: boolean; isInDoubt?: boolean } {
  if (shape.cellsOf(row, "word").length > 0) return { isHeader: true };
  const named = [...shape.valueColumns]
    .toSorted((a, b) => a - b)
    .flatMap((at) => {
      const number = numberIn(row.cells[at]);
      return number === undefined ? [] : [{ at, number }];
    });
  const steps = named.slice(1).map(({ number }, at) => number - (named[at]?.number ?? 0));
  const isOrdered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  const isCounting = steps.length > 0 && steps.every((step) => step === 1) && named[0]?.number === 0;
  const outliers = named.filter(({ at, number }) => {
    const below = shape.rows.filter((other) => other.number > row.number).slice(0, 20);
    const values = below.flatMap((other) => numberIn(other.cells[at]) ?? []);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return number > most + 2 * (most - least) || number < least - 2 * (most - least);
  });
  const isUnlikeData = outliers.length * 2 > named.length;
  const isEven = steps.length > 1 && steps.every((step) => Math.abs(step - (steps[0] ?? 0)) < 1e-9 && step !== 0);
  const isYears = named.every(({ number }) => Number.isInteger(number) && number >= 1900 && number <= 2100);
  const [corner] = [...shape.labelColumns].sort((a, b) => a - b);
  const below = shape.rows.filter((other) => other.number > row.number).slice(0, 20);
  const isOrderedRow = (other: Row): boolean =>
    named.slice(1).every(({ at }, index) => {
      const step = (numberIn(other.cells[at]) ?? 0) - (numberIn(other.cells[named[index]?.at ?? 0]) ?? 0);
      return step * (steps[0] ?? 0) > 0;
    });
  const outline = (cell = ""): string =>
    cell
      .replace(/\d+/g, "0")
      .replace(/[A-Z]$/, "A")
      .trim();
  const label = row.cells[corner ?? -1];
  const isLikeLabels = label !== undefined && below.some(({ cells }) => outline(cells[corner ?? 0]) === outline(label));
  const isCornerNamed = label !== undefined && (isEmptyAt(row, corner ?? 0) || NAME_OF_LABELS.test(label));
  const isRound = named.every(({ number }) => Number.isInteger(number));
  const hasFractions = below.some((other) => named.some(({ at }) => !Number.isInteger(numberIn(other.cells[at]) ?? 0)));
  const isTens = ({ cells }: Row): boolean => named.every(({ at }) => (numberIn(cells[at]) ?? 1) % 5 === 0);
  const signs = [
    isCounting && named.length > 2,
    isCounting && named.length > 5,
    isEven,
    isYears && isRound && named.length > 1,
    isYears && isRound && named.length > 1 && label !== undefined && steps.every((step) => Math.abs(step) <= 10),
    isUnlikeData && below.length > 1,
    label !== undefined && named.length > 1 && isTens(row) && !below.some(isTens),
    isCornerNamed,
    isCornerNamed && !isLikeLabels,
    isRound && hasFractions,
    named.length > 3 && !below.some(isOrderedRow),
  ];
  const weight = signs.filter(Boolean).length - Number(isLikeLabels) - Number(!isOrdered);
  if (label === undefined && named.length < 3) return { isHeader: isCounting, isInDoubt: isCounting || weight > 1 };
  return {
    isHeader: weight > 1 || (weight > 0 && (isCounting || label !== undefined)),
    isInDoubt: weight === 1 || (weight === 2 && label === undefined && !isCounting),
  };
}
