import { type ScaleOptions, scale } from "@observablehq/plot";
import type { Axis } from "./figure.ts";
import { raised, widthOf } from "./labels.ts";

const MOST_LOG_TICKS = 7;

export interface Ticked {
  options: ScaleOptions;
  /** The width of its widest label. */
  widest: number;
}

export function tickText(value: number, isScientific = false): string {
  if (!isScientific || value === 0) return String(Number(value.toPrecision(12))).replace("-", "−");
  const [digits = "", power = ""] = value.toExponential(9).split("e");
  return `${Number(digits) === 1 ? "" : `${tickText(Number(digits))}×`}10${raised(String(Number(power)))}`;
}

/** A scale that holds these values, with round ticks whose labels fit into `length`. */
export function ticked({ isLog, isDate }: Axis, values: readonly number[], length: number, isAcross: boolean): Ticked {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) if (!isLog || value > 0) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) [low, high] = [1, 1];
  if (low === high) {
    const reach = isDate ? 864e5 : Math.abs(low) / 10 || 1;
    [low, high] = isLog ? [low / 2, high * 2] : [low === 0 && !isDate ? 0 : low - reach, high + reach];
  }
  if (isDate)
    return { options: { type: "utc", domain: [low, high], ticks: Math.floor(length / 65), label: null }, widest: 40 };
  for (let count = Math.min(8, Math.floor(length / 34)); ; count--) {
    const ticks = isLog && high / low > 4 ? logTicks(low, high, count) : evenTicks(low, high, count, isLog);
    const largest = Math.max(...ticks.map(Math.abs));
    const isScientific =
      largest >= 1e5 ? high - low > largest / 1000 : largest < 1e-3 || (isLog === true && low < 1e-3);
    const tickFormat = (value: number): string => tickText(value, isScientific);
    const widest = Math.max(...ticks.map((tick) => widthOf(tickFormat(tick))));
    if (count > 1 && isAcross && (widest + 8) * (ticks.length - 1) > length) continue;
    const domain = [Math.min(low, ...ticks), Math.max(high, ...ticks)];
    return { options: { type: isLog ? "log" : "linear", domain, ticks, tickFormat, label: null }, widest };
  }
}

function evenTicks(low: number, high: number, count: number, isLog = false): number[] {
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = power * ([1, 2, 5].find((one) => 1.3 * one * power * count >= high - low) ?? 10);
  // An end that only just passes a tick does not bring in a whole step more.
  const [first, last] = [Math.floor(low / step + 0.15), Math.ceil(high / step - 0.15)];
  const ticks = Array.from({ length: Math.min(20, last - first + 1) }, (_, at) =>
    Number(((first + at) * step).toPrecision(14)),
  );
  return ticks.filter((tick) => !isLog || tick > 0);
}

function logTicks(low: number, high: number, count: number): number[] {
  const slack = high / low > 100 ? 0.4 : 1e-9;
  const [first, last] = [Math.floor(Math.log10(low) + slack), Math.ceil(Math.log10(high) - slack)];
  const step = Math.ceil((last - first) / Math.min(count, MOST_LOG_TICKS));
  const powers = Array.from({ length: Math.ceil((last - first) / step) + 1 }, (_, at) => first + at * step);
  if (high / low > 100 || count < 4) return powers.map((power) => Number(`1e${power}`));
  const ticks = powers.flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`)));
  return ticks
    .filter((_, at) => (ticks[at + 1] ?? 0) > low || at === ticks.length - 1)
    .filter((_, at, kept) => (kept[at - 1] ?? 0) < high);
}

/** Viridis, which is even in lightness, from 0 to 1. */
export function rampAt(share: number): string {
  return scale({ color: { type: "linear", scheme: "viridis", domain: [0, 1] } }).apply(share);
}
